"""The saved forecast, as pages need it."""

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from gradecore.exams.forecast.result import Forecast
from gradecore.exams.forecast.wording import HEADINGS, RANGE_MEANING, forecast_lines, totals_line
from gradecore.records import ExamRecords
from gradecore.workspace.forecasts import KIND, load_forecast
from gradecore.workspace.packing import Damaged
from gradecore.workspace.results import SavedResult, latest_result


def cached_forecast(opened: Opened[ExamRecords], saved: SavedResult) -> Forecast:
    return opened.cached((KIND, saved.id), lambda: load_forecast(opened.workspace, saved))


def current_forecast(opened: Opened[ExamRecords]) -> Forecast | None:
    """The latest forecast, unless the records have changed since it was made."""
    saved = latest_result(opened.workspace, opened.dataset, KIND)
    try:
        return cached_forecast(opened, saved) if saved and not saved.out_of_date else None
    except Damaged:  # the marks can still be shown; the Forecast page says what happened
        return None


def forecast_columns(forecast: Forecast) -> dict[str, str]:
    has_pass_line = forecast.table.below_pass_probability.notna().any()
    return {column: heading for column, heading in HEADINGS.items() if column != "below_pass" or has_pass_line}


def show_student_forecast(opened: Opened[ExamRecords], forecast: Forecast, student: str) -> None:
    rows = forecast.rows(student)
    lines = forecast_lines(rows)
    if lines.empty:
        st.info("This student has no forecast: they have no recent marks, or have not been trained yet.")
        return
    show_table(opened, lines, "student forecast", forecast_columns(forecast), rows, height="content")
    st.write(plain(f"{totals_line(forecast.totals, student)} {RANGE_MEANING}"))
    st.caption(plain(forecast.track_record))
