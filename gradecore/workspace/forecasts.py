"""Saved forecasts. Each is kept, so that it can be held against the real exam later."""

from gradecore.exams.forecast.result import Forecast
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset
from gradecore.workspace.results import SavedResult, latest_result, load_tables

KIND = "forecast"


def load_forecast(workspace: Workspace, saved: SavedResult) -> Forecast:
    return Forecast(**load_tables(workspace, saved), **saved.facts)


def latest_forecast(workspace: Workspace, dataset: Dataset) -> Forecast | None:
    """The latest forecast, unless the records have changed since it was made."""
    saved = latest_result(workspace, dataset, KIND)
    return load_forecast(workspace, saved) if saved and not saved.out_of_date else None
