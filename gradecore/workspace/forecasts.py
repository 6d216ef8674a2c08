"""Saved forecasts. Each is kept after the records change, so that it can be held against the real exam."""

import datetime
from collections.abc import Mapping, Sequence
from typing import cast

import pandas as pd

from gradecore.exams.forecast.result import Forecast
from gradecore.progress import Progress
from gradecore.records import ExamRecords
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset, load_records
from gradecore.workspace.packing import Damaged
from gradecore.workspace.results import SavedResult, latest_result, load_tables, save_result

KIND = "forecast"
FACTS = ("method", "date", "after", "made_of", "track_record")


def train_and_save(
    workspace: Workspace,
    dataset: Dataset,
    progress: Progress,
    method: str,
    device: str,
    date: str | None = None,
    out_of: Mapping[str, float] | None = None,
    students: Sequence[str] | None = None,
) -> None:
    from gradecore.exams.forecast.making import forecast

    records = cast(ExamRecords, load_records(workspace, dataset))
    day = datetime.date.fromisoformat(date) if date else None
    save_forecast(workspace, dataset, forecast(records, day, out_of, method, students, 0, device, progress))


def save_forecast(workspace: Workspace, dataset: Dataset, forecast: Forecast) -> None:
    """A forecast for some students adds to the current one, if that is of the same papers by the same method."""
    tables = {"table": forecast.table, "totals": forecast.totals}
    current = latest_result(workspace, dataset, KIND)
    earlier = _tables_to_keep(workspace, current, forecast) if current else {}
    for name, table in earlier.items():
        others = table[~table.student.isin(forecast.table.student)]
        tables[name] = pd.concat([others, tables[name]]).sort_values("student", kind="stable")
    facts = {name: getattr(forecast, name) for name in FACTS}
    extends = current if earlier else None
    save_result(workspace, dataset, KIND, facts, tables, forecast.weights, keep_earlier=True, extends=extends)


def load_forecast(workspace: Workspace, saved: SavedResult) -> Forecast:
    tables = load_tables(workspace, saved)
    return Forecast(tables["table"], tables["totals"], **saved.facts)


def latest_forecast(workspace: Workspace, dataset: Dataset) -> Forecast | None:
    """The latest forecast, unless the records have changed since it was made."""
    saved = latest_result(workspace, dataset, KIND)
    return load_forecast(workspace, saved) if saved and not saved.out_of_date else None


def _tables_to_keep(workspace: Workspace, saved: SavedResult, new: Forecast) -> dict[str, pd.DataFrame]:
    if saved.out_of_date or (saved.facts["method"], saved.facts["date"]) != (new.method, new.date):
        return {}
    try:
        tables = load_tables(workspace, saved)
    except Damaged:  # training again is the remedy for it
        return {}
    full_marks = pd.concat([tables["table"], new.table]).groupby("subject").max_score.nunique(dropna=False)
    return tables if full_marks.max() == 1 else {}
