"""Replaying past exams with several methods, side by side."""

from collections.abc import Sequence

import pandas as pd

from gradecore.cores import one_blas_thread
from gradecore.exams.forecast import methods
from gradecore.exams.forecast.replay import Replay
from gradecore.exams.forecast.setting import usable_standings
from gradecore.progress import Progress, silent
from gradecore.records import ExamRecords

QUICK = tuple(method for method in methods.TITLES if method not in methods.SLOW)
MOST_STUDENTS_SLOW = 100


@one_blas_thread()
def backtest(
    records: ExamRecords,
    chosen: Sequence[str] = QUICK,
    exams: int = 5,
    seed: int = 0,
    device: str = "auto",
    progress: Progress = silent,
) -> pd.DataFrame:
    """A row for each method and real mark in the last `exams`, forecast from the exams before it alone.

    All methods are tried on the same students: a sample, when there are many. `scoring.scores` sums the rows up.
    """
    standings = usable_standings(records)
    tables = []
    for turn, (method, forecaster) in enumerate([(name, methods.create(name, seed, device)) for name in chosen]):

        def report(done: float, stage: str, loss: float | None = None, turn: int = turn) -> None:
            progress((turn + done) / len(chosen), f"Replaying past exams: {methods.TITLES[chosen[turn]]}")

        forecaster.most_replayed = MOST_STUDENTS_SLOW if "paper" in chosen else None
        tables.append(Replay(forecaster, records.pass_line).run(standings, exams, report).assign(method=method))
    return pd.concat(tables, ignore_index=True)
