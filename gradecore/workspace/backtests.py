"""The saved replay of past exams."""

from typing import cast

from gradecore.exams.forecast import methods
from gradecore.exams.forecast.backtest import QUICK, backtest
from gradecore.exams.forecast.scoring import scores
from gradecore.progress import Progress, part
from gradecore.records import ExamRecords
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset, load_records
from gradecore.workspace.results import save_result

KIND = "backtest"


def replay_and_save(workspace: Workspace, dataset: Dataset, progress: Progress, device: str, slow: bool) -> None:
    """Save the default method's `rows`, every method's `scores`, and with `slow`, `slow scores` on a sample."""
    records = cast(ExamRecords, load_records(workspace, dataset))
    split = 0.4 if slow else 1
    rows = backtest(records, QUICK, device=device, progress=part(progress, 0, split))
    tables = {"rows": rows[rows.method == methods.DEFAULT], "scores": scores(rows, ["method"])}
    if slow:
        chosen = (methods.DEFAULT, methods.LAST, *methods.SLOW)
        sample = backtest(records, chosen, device=device, progress=part(progress, split, 1))
        tables["slow scores"] = scores(sample, ["method"])
    save_result(workspace, dataset, KIND, {}, tables)
