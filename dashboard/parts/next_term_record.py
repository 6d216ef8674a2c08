"""How the next-term forecast did on a term that it had not seen."""

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.opened import Opened
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from gradecore.charts.next_term import risk_chart
from gradecore.courses.next_term.result import NextTerm
from gradecore.courses.next_term.sentences import method_sentence
from gradecore.courses.next_term.track_record import (
    SMALLEST_GROUP,
    group_scores,
    method_scores,
    own_groups,
    risk_bands,
)
from gradecore.errors import InputError
from gradecore.records import Transcript
from gradecore.records.reading import read_table

MATCH = "100% is exactly the courses taken. Wrong courses and missed courses both lower it."
SHARES = ["course_match", "look_alikes_match", "inside", "expected_fails", "real_fails"]


def _share(title: str, explanation: str | None = None) -> object:
    return st.column_config.NumberColumn(title, format="%.0f%%", help=explanation)


def _miss(title: str, explanation: str | None = None, sign: str = "") -> object:
    return st.column_config.NumberColumn(title, format=f"%{sign}.2f", help=explanation)


SCORES = {"course_match": _share("Courses matched", MATCH), "grade_miss": _miss("Grades off by", "On average")}
GROUP_SCORES = {
    "students": "Students",
    "course_match": SCORES["course_match"],
    "look_alikes_match": _share("Simple method", "What similar students took a year earlier"),
    "grade_miss": SCORES["grade_miss"],
    "simple_miss": _miss("Simple method", "The course's level plus the student's form"),
    "too_high": _miss("Too hopeful by", "Compare the groups: a few very low grades lift this for all of them", "+"),
    "inside": _share("In range", "It should be about 80%"),
    "expected_fails": _share("Fails expected"),
    "real_fails": _share("Real fails"),
}


def show_record(opened: Opened[Transcript], result: NextTerm) -> None:
    st.write(plain(method_sentence(result)))
    track = result.track
    if track is None:
        st.info("There was no earlier term with grades to test on. Add more terms, and train again.")
        return
    methods, risks = st.columns([3, 2])
    with methods:
        scores = method_scores(track, blended=result.method == "blend")
        shown = scores.assign(course_match=100 * scores.course_match)
        show_table(opened, shown, "next term methods", {"method": "Method"} | SCORES, scores.round(3))
        st.caption(f"Courses matched: {MATCH}")
    with risks:
        show_chart(risk_chart(risk_bands(track)), "chance of failing", height=320)

    st.subheader("Is it as good for every group?")
    picker, uploader = st.columns(2)
    file = uploader.file_uploader("Your own groups: a student column, and a column for each grouping")
    uploader.caption("They are used for this table only. They are not saved, and no forecast ever sees them.")
    tables = [own_groups(track), *([read_table(file.name, file.getvalue(), ["student"])] if file else [])]
    if len(tables[-1].columns) < 2:
        raise InputError("The file of groups has only a student column. Add a column for each grouping.")
    splits = {column: table for table in tables for column in table.columns.drop("student")}
    column = picker.selectbox("Split by", list(splits), list(splits).index(tables[-1].columns.drop("student")[0]))
    scores = group_scores(track, splits[column], column)
    shown = scores.assign(**{name: 100 * scores[name] for name in SHARES})
    show_table(opened, shown, "next term by group", {"group": column} | GROUP_SCORES, scores.round(3))
    st.caption(f"Groups of under {SMALLEST_GROUP} students are pooled. Small groups differ by chance alone.")
