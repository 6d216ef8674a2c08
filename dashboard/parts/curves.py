"""A student's curves, with the choice of what they measure."""

import math

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.forecasts import current_forecast
from dashboard.parts.opened import Opened
from dashboard.parts.session import choose, chosen
from gradecore.charts.curves import student_curves
from gradecore.exams.curves import MEASURES, measures
from gradecore.records import ExamRecords


def show_curves(opened: Opened[ExamRecords], student: str) -> None:
    standings = opened.standings
    offered = measures(standings)
    current = chosen("measure", opened.dataset)
    st.session_state["measure"] = current if current in offered else offered[0]
    measure = st.segmented_control(
        "Show",
        offered,
        format_func=MEASURES.__getitem__,
        key="measure",
        required=True,
        label_visibility="collapsed",
        on_change=lambda: choose("measure", st.session_state["measure"], opened.dataset),
    )
    if measure == "score":
        st.caption("Marks as written. A paper with higher full marks, or an easier one, lifts everyone's curve.")
    elif measure == "percentile":
        st.caption("A percentile of 70 means ahead of about 70 in every 100 who sat that paper.")
    curves = student_curves(standings, student, measure or offered[0], current_forecast(opened))
    if not curves.charts:
        st.info("This student has no marks yet. Their curves will appear after their first exam.")
        return
    rows = math.ceil(len(curves.charts) / curves.columns)
    show_chart(curves, "curves", max(rows, 2) * 170 + 70)
