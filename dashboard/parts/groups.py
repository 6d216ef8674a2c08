"""The groups as the teacher has set them up, and one student's place among them."""

from typing import Any

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.controls import kept, kept_choice
from dashboard.parts.forecasts import current_forecast
from dashboard.parts.opened import Opened
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from dashboard.parts.watch_list import current_signals
from gradecore.charts.groups import ratio_matrix, ratio_trend
from gradecore.errors import TooLittleData
from gradecore.exams.groups.grouping import Groups, find_groups
from gradecore.exams.groups.neighbours import similar_students, similar_who_improved
from gradecore.exams.groups.ratios import Basis, Ratios
from gradecore.records import ExamRecords

BASES: dict[Basis, str] = {"grades": "Grade ratios", "ranks": "Rank ratios", "both": "Both"}
PERIODS = {"all": "All exams", "one": "One exam", "span": "A span of exams", "forecast": "The forecast"}
NUMBER = st.column_config.NumberColumn
LEVEL = NUMBER("Level", format="%.0f", help="Mean percentile. 45, 45, 45 and 90, 90, 90 share a shape, not a level.")


def pick_groups(opened: Opened[ExamRecords]) -> Groups:
    """Show the settings, and return the groups that they give."""
    exams = {name: name for name in opened.standings.exams}
    kept_choice(opened, "group ratios", "Compare", BASES)
    period = kept_choice(opened, "group period", "Over", PERIODS)
    if period == "span":
        kept_choice(opened, "group first", "From", exams)
    if period in ("one", "span"):
        kept_choice(opened, "group last", "To" if period == "span" else "Exam", exams, opened.standings.exams[-1])
    with st.container(width=170):
        kept_choice(opened, "group count", "Number of groups", _counts(_found(opened)))
    return current_groups(opened)


def current_groups(opened: Opened[ExamRecords]) -> Groups:
    """Raises `TooLittleData` where there can be none."""
    found = _found(opened)
    count = kept(opened, "group count", _counts(found))
    return opened.cached(("groups", found, count), lambda: found.with_count(count)) if count else found


def ratio_history(opened: Opened[ExamRecords], groups: Groups) -> Ratios:
    return opened.cached(("ratios", groups.basis), lambda: Ratios.of_every_exam(opened.standings, groups.basis))


def show_student_shape(opened: Opened[ExamRecords], groups: Groups, student: str) -> None:
    st.write(plain(f"{groups.strengths(student)} {groups.membership(student)}"))
    matrix = ratio_matrix(groups, student)
    if not matrix.rows:
        st.info("Choose more exams above, or another student.")
        return
    left, right = st.columns([3, 2])
    with left:
        show_chart(matrix, "ratios", 400)
    with right:
        subjects = {name: name for name in matrix.rows}
        strongest, weakest = groups.extremes(student)
        with st.container(horizontal=True):
            subject = kept_choice(opened, "ratio of", "Ratio of", subjects, strongest)
            del subjects[subject]
            other = kept_choice(opened, "ratio to", "To", subjects, weakest)
        trend = ratio_trend(opened.standings, ratio_history(opened, groups), student, subject, other)
        if trend.series:
            show_chart(trend, "ratio over time", 316)
        else:
            st.info("This student has not sat these two at the same exam. Choose another pair.")
    measure = "times as high a place in the class" if groups.basis == "ranks" else "times the mark"
    st.caption(f"1.20 means 1.2 {measure}, after allowing for what students of the same level got on each paper.")

    who: dict[str, Any] = {"student": "Student", "class": "Class"}
    left, right = st.columns(2)
    with left:
        st.subheader("Most similar students")
        columns = who | {"level": LEVEL, "difference": NUMBER("Ratios differ by", format="%.0f%%")}
        show_table(opened, similar_students(groups, student), "similar students", columns)
    with right:
        st.subheader("Similar, and improved")
        improved = similar_who_improved(groups, student)
        if improved.empty:
            st.info("No one of a similar shape has clearly risen yet. Look again after the next exam.")
            return
        columns = who | {"earlier": NUMBER("Level then", format="%.0f"), "later": NUMBER("Level now", format="%.0f")}
        show_table(opened, improved, "similar and improved", columns)
        st.caption("From the earlier half of the exams to the later. Ask what they changed: it may be worth sharing.")


def _counts(found: Groups) -> dict[int, str]:
    return {0: "Automatic"} | {count: str(count) for count in (1, *found.splits)}


def _found(opened: Opened[ExamRecords]) -> Groups:
    standings = opened.standings
    basis, period = kept(opened, "group ratios", BASES), kept(opened, "group period", PERIODS)
    exams = {name: name for name in standings.exams}
    first = last = forecast = None
    if period in ("one", "span"):
        last = kept(opened, "group last", exams, standings.exams[-1])
        first = kept(opened, "group first", exams) if period == "span" else last
    elif period == "forecast" and not (forecast := current_forecast(opened) or current_signals(opened).forecast):
        raise TooLittleData("There is no forecast yet: it takes two exams in a known order. Choose All exams instead.")
    key = ("groups", basis, first, last, forecast)
    return opened.cached(key, lambda: find_groups(standings, basis, first, last, forecast))
