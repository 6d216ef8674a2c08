"""One student's curves, forecast and marks."""

import streamlit as st

from dashboard.parts.curves import show_curves
from dashboard.parts.forecasts import current_forecast, show_student_forecast
from dashboard.parts.full_marks import full_marks_editor
from dashboard.parts.opened import open_exams
from dashboard.parts.pickers import pick_class, pick_student
from dashboard.parts.tables import show_table
from gradecore.exams.curves import student_marks

MARKS = {
    "exam": "Exam",
    "subject": "Subject",
    "score": "Mark",
    "max_score": "Out of",
    "rank": "Class rank",
    "percentile": st.column_config.NumberColumn("Percentile", format="%.0f"),
    "status": "Note",
}

st.title("Student curves")
opened = open_exams()
standings = opened.standings
with st.container(horizontal=True):
    class_name = pick_class(opened)
    student = pick_student(opened, standings.students[standings.members(class_name)].tolist())
show_curves(opened, student)

if forecast := current_forecast(opened):
    st.subheader("Next exam")
    show_student_forecast(opened, forecast, student)
else:
    st.page_link(
        "views/forecast.py", label="Make a forecast to see it on these curves", icon=":material/arrow_forward:"
    )

marks = st.expander("All of this student's marks", key="all marks", on_change="rerun")
if marks.open:
    with marks:
        show_table(opened, student_marks(standings, student), "marks", MARKS)
if not standings.full_marks_known:
    editor = st.expander("Enter full marks, to see marks as percentages", key="enter full marks", on_change="rerun")
    if editor.open:
        with editor:
            full_marks_editor(opened)
