"""Training the graph networks, and reading the forecast."""

from datetime import timedelta
from typing import Any

import pandas as pd
import streamlit as st

from dashboard.parts.controls import open_tab
from dashboard.parts.forecasts import cached_forecast, forecast_columns
from dashboard.parts.opened import open_exams
from dashboard.parts.pickers import pick_class, pick_student
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from dashboard.parts.training import job_panel
from gradecore.exams.forecast.methods import DEFAULT, TITLES
from gradecore.exams.forecast.setting import next_day, usable_standings
from gradecore.exams.forecast.wording import RANGE_MEANING, forecast_lines
from gradecore.exams.standings import as_date
from gradecore.workspace.forecasts import KIND
from gradecore.workspace.results import latest_result

MOST_ROWS = 2000  # on screen; the downloads hold everything
RANGE_ENDS = {"": "", "_low": ", from", "_high": ", to"}
TOTALS = {"student": "Student", "subjects": "Subjects"} | {
    name + end: st.column_config.NumberColumn(title + words, format="%.0f")
    for name, title in (("total", "Total"), ("mean_rank", "Average rank"))
    for end, words in RANGE_ENDS.items()
}

st.title("Forecast")
opened = open_exams()
standings = opened.cached("usable standings", lambda: usable_standings(opened.records, whole=opened.standings))


def next_exam() -> dict[str, Any]:
    """The date, full marks and method."""
    options: dict[str, Any] = {}
    left, right = st.columns(2)
    if standings.dated:
        soonest = as_date(standings.days[-1]) + timedelta(1)
        usual = as_date(next_day(standings))
        options["date"] = left.date_input("Date of the next exam", usual, soonest, usual + timedelta(3650)).isoformat()
    options["method"] = left.selectbox("Method", [DEFAULT, "network", "paper"], format_func=TITLES.__getitem__)
    papers = pd.DataFrame({"subject": standings.subjects, "full": standings.latest_full_marks})[standings.held.any(0)]
    columns: Any = {"subject": "Subject", "full": st.column_config.NumberColumn("Next paper is out of", min_value=0.01)}
    edited: Any = right.data_editor(
        papers, hide_index=True, disabled=["subject"], column_config=columns, placeholder=""
    )
    return options | {"out_of": edited.dropna().set_index("subject").full.to_dict()}


with st.container(horizontal=True, vertical_alignment="bottom"):
    class_name = pick_class(opened)
    students = opened.standings.students[opened.standings.members(class_name)].tolist()
    who = st.segmented_control(
        "Train for", ["Everyone", "This class", "One student"], default="Everyone", required=True
    )
    asked = [pick_student(opened, students)] if who == "One student" else students if who == "This class" else None
with st.expander("The next exam's date and full marks, and the method"):
    options = next_exam()
job_panel(opened, KIND, "Train", options | {"students": asked, "device": "auto"})

saved = latest_result(opened.workspace, opened.dataset, KIND)
if saved is None:
    st.info("There is no forecast yet. Training tries the method on your past exams, then forecasts the next.")
    st.stop()
forecast = cached_forecast(opened, saved)
when = f"The exam on {forecast.date}" if forecast.date else f"The exam after {forecast.after}"
st.subheader(plain(when))
if saved.out_of_date:
    st.warning(
        "This forecast is out of date: the records have changed since it was made. Press Train for a new one. "
        "If you have added the exam that it was for, the Accuracy page shows how it did."
    )
st.write(plain(forecast.track_record))
if forecast.table.max_score.isna().any():
    st.caption("Full marks are not known, so marks are for a paper on the same scale as each subject's latest.")

shown = students if asked is None else asked
rows = forecast.table[forecast.table.student.isin(shown)]
if rows.empty:
    st.info("These students are not in the saved forecast yet. Press Train.")
    st.stop()
with open_tab(["By subject", "Totals"], "forecast tab") as tab:
    if tab == "By subject":
        lines = forecast_lines(rows.head(MOST_ROWS))
        show_table(opened, lines, "forecast", {"student": "Student"} | forecast_columns(forecast), rows)
        if len(rows) > MOST_ROWS:
            st.caption("Only the first students are shown. Choose a class, or download the whole table.")
    else:
        show_table(opened, forecast.totals[forecast.totals.student.isin(shown)], "forecast totals", TOTALS)
st.caption(plain(f"{RANGE_MEANING} Click a student to see the forecast on their curves."))
st.caption(plain(f"What it is made of: {forecast.made_of}"))
