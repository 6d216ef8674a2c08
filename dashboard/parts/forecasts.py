"""The saved forecast, as pages need it."""

from dashboard.parts.opened import Opened
from gradecore.exams.forecast.result import Forecast
from gradecore.records import ExamRecords
from gradecore.workspace.forecasts import KIND, load_forecast
from gradecore.workspace.results import SavedResult, latest_result


def cached_forecast(opened: Opened[ExamRecords], saved: SavedResult) -> Forecast:
    return opened.cached((KIND, saved.id), lambda: load_forecast(opened.workspace, saved))


def current_forecast(opened: Opened[ExamRecords]) -> Forecast | None:
    """The latest forecast, unless the records have changed since it was made."""
    saved = latest_result(opened.workspace, opened.dataset, KIND)
    return cached_forecast(opened, saved) if saved and not saved.out_of_date else None
