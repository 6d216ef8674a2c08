"""Next term for everyone: the early-alert list, expected enrolment, and all students' outlooks."""

from typing import Any

import pandas as pd
import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.opened import Opened
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from gradecore.charts.next_term import enrolment_chart
from gradecore.courses.next_term import sentences
from gradecore.courses.next_term.planner import PLAN, checked_plan, early_alerts, grade_plan
from gradecore.courses.next_term.result import NextTerm
from gradecore.records import Transcript
from gradecore.records.reading import read_table
from gradecore.workspace.next_term import read_registrations, save_registrations, saved_registrations

MOST_ROWS = 500  # on screen; the downloads hold everything
OPENING = "opening a student"
FAILS = {
    "expected_fails": st.column_config.NumberColumn("Fails expected", format="%.1f"),
    "riskiest": "Riskiest course",
}
TOTALS = {"gpa": "Term GPA", "range": "Range", "risk": "Chance of failing at least one"}


def show_alerts(opened: Opened[Transcript], result: NextTerm) -> None:
    where = opened.workspace, opened.dataset, result.term
    uploads = st.session_state.get("registration uploads", 0)
    label = f"Registrations for {result.term}: a row for each student and course, under the headings student and course"
    if file := st.file_uploader(plain(label), key=f"registrations/{uploads}"):
        save_registrations(*where, checked_plan(result, read_table(file.name, file.getvalue(), PLAN)))
        st.session_state["registration uploads"] = uploads + 1  # a new key empties the uploader
        st.rerun()
    saved = saved_registrations(*where)
    if saved is None:
        st.info("Upload the real registrations to see who is most likely to fail a course.")
        return

    def make() -> pd.DataFrame:
        rows = read_registrations(opened.workspace, saved)
        return early_alerts(result, grade_plan(result, rows[~rows.student.isin(opened.records.excluded)]))

    alerts = opened.cached(("early alerts", saved.id, result), make)
    st.write(sentences.alerts_sentence(alerts))
    columns = {"student": "Student", "courses": "Courses"} | TOTALS | FAILS
    _show_students(opened, result, alerts, "early alerts", columns | ({"note": "Note"} if alerts.note.any() else {}))


def show_everyone(opened: Opened[Transcript], result: NextTerm) -> None:
    counts = result.students.status.value_counts()
    status = st.segmented_control(
        "Show",
        [name for name in sentences.STATUSES if name in counts],
        format_func=lambda name: f"{sentences.STATUSES[name]} ({counts[name]:,})",
        default=next(name for name in sentences.STATUSES if name in counts),
        required=True,
    )
    students = result.students[result.students.status == status].sort_values("any_fail", ascending=False, kind="stable")
    columns = {
        "student": "Student",
        "major": "Major",
        "here": "Chance of being here",
        "load": st.column_config.NumberColumn("Courses", format="%.0f"),
    }
    st.caption(
        "The GPA and the risk are for each student's likely courses, if they are here. The highest risk is first."
    )
    _show_students(opened, result, students, "next term by student", columns | TOTALS)


def show_enrolment(opened: Opened[Transcript], result: NextTerm) -> None:
    st.write(plain(sentences.enrolment_sentence(result)))
    show_chart(enrolment_chart(result), "expected enrolment chart", height=340)
    table = result.enrolment()
    columns = {"course": "Course", "title": "Title", "expected": "Expected", "expected_low": "From"}
    columns |= {"expected_high": "To", "year_before": "A year before"}
    if (table.title == "").all():
        del columns["title"]
    show_table(opened, table, "expected enrolment", columns)


def _show_students(
    opened: Opened[Transcript], result: NextTerm, table: pd.DataFrame, name: str, columns: dict[str, Any]
) -> None:
    shown = sentences.totals_in_words(result.scale, table.head(MOST_ROWS))
    # A click on a student leaves `show_table` by reloading this page, which then finds the flag and opens their tab.
    st.session_state[OPENING] = bool(st.session_state.get(f"table/{name}", {}).get("selection", {}).get("cells"))
    show_table(opened, shown, name, columns, result.as_numbers(table))
    st.session_state[OPENING] = False
    if len(table) > MOST_ROWS:
        st.caption(f"The first {MOST_ROWS} of {len(table):,} are shown. The downloads hold them all.")
