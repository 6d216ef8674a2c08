"""The tabs about one course: what goes with passing it, who is about to take it, and how good its model is."""

from typing import Any

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.opened import Opened
from dashboard.parts.session import choose, chosen
from dashboard.parts.tables import offer_table, show_table
from dashboard.parts.text import plain
from dashboard.parts.training import job_panel
from gradecore.charts.prerequisites import coefficient_chart, comparison_chart, feature_count_chart
from gradecore.courses.prerequisites import sentences
from gradecore.courses.prerequisites.result import Prerequisites
from gradecore.records import Transcript
from gradecore.workspace.prerequisites import COMPARISON_KIND, KIND, load_comparison
from gradecore.workspace.results import latest_result

COURSE_CHOICE = "prerequisite course"
MOST_STUDENTS_SHOWN = 2000


def percent(heading: str) -> Any:
    """A column of shares from 0 to 1."""
    return st.column_config.NumberColumn(heading, format="percent", step=0.01)


def show_course(opened: Opened[Transcript], result: Prerequisites) -> None:
    course = _pick_course(opened, result)
    if course is None:
        return
    st.write(plain(sentences.accuracy_sentence(result, course)))
    counts = sentences.count_sentences(result, course)
    show_chart(coefficient_chart(result, course), "coefficients", 170 + 32 * len(counts))
    st.caption(sentences.COEFFICIENT_RULES[result.coding])
    st.subheader("The plain counts")
    st.markdown("\n".join(f"- {plain(sentence)}" for sentence in counts))
    st.caption(f"These counts do not allow for general attainment. {sentences.ATTEMPT_RULE}")
    offer_table(opened, result.coefficients[result.coefficients.course == course], "coefficients")


def show_upcoming(opened: Opened[Transcript], result: Prerequisites) -> None:
    course = _pick_course(opened, result)
    if course is None:
        return
    table = result.about_to_take(course)
    if table.empty:
        st.info(
            "No current student seems to be about to take this course. To list particular students, upload their "
            "enrolments with the grade left blank, and analyse again."
        )
        return
    st.write(plain(sentences.upcoming_sentence(table)))
    if len(table) > MOST_STUDENTS_SHOWN:
        st.caption(f"The {MOST_STUDENTS_SHOWN:,} least likely to pass are shown. The downloads have everyone.")
    columns = {
        "student": "Student",
        "chance": percent("Chance of passing"),
        "chance_low": percent("Likely from"),
        "chance_high": percent("Likely to"),
        "hurts": "Counts most against",
        "helps": "Counts most in favour",
        "enrolled": "Enrolled",
    }
    show_table(opened, table.head(MOST_STUDENTS_SHOWN), "about to take", columns, download=table)
    st.caption(plain(sentences.track_record_sentence(result, course)))


def show_methods(opened: Opened[Transcript], result: Prerequisites) -> None:
    course = _pick_course(opened, result)
    if course is None:
        return
    st.write(plain(sentences.accuracy_sentence(result, course)))
    left, right = st.columns(2)
    with left:
        show_chart(feature_count_chart(result, course), "accuracy by inputs", 320)
    with right:
        show_chart(feature_count_chart(result, course, "auc"), "ordering by inputs", 320)
    st.caption(plain(f"Across all the courses: {sentences.coding_sentence(result)}"))
    st.subheader("Do outcomes add to grades?")
    st.write(plain(sentences.outcomes_sentence(result, course)))
    st.subheader("Would another method do better?")
    _show_comparison(opened, result, course)


def _show_comparison(opened: Opened[Transcript], result: Prerequisites, course: str) -> None:
    saved = latest_result(opened.workspace, opened.dataset, KIND)
    if saved is None or saved.out_of_date:
        st.info("Analyse again first, so that every method is tried on the same records.")
        return
    comparison = load_comparison(opened.workspace, opened.dataset, course, result.coding)
    if comparison is None:
        options = {"course": course, "coding": result.coding, "seed": result.seed}
        job_panel(opened, COMPARISON_KIND, "Compare five methods", options, primary=False)
        return
    show_chart(comparison_chart(comparison), "five methods", 280)
    columns = {"method": "Method", "accuracy": percent("Predicted rightly"), "auc": percent("Tells a pass from a fail")}
    show_table(opened, comparison.methods, "five methods", columns)
    st.caption(
        f"On {comparison.students:,} students, of whom {comparison.everyone_passes:.0%} passed. Whiskers are 95% "
        "intervals. The rest of this page uses Bayesian logistic regression."
    )


def _pick_course(opened: Opened[Transcript], result: Prerequisites) -> str | None:
    """Return the chosen course, or say why it has no model and return None."""
    modelled, key = set(result.models.course), f"course picker/{opened.dataset.id}"
    current = chosen(COURSE_CHOICE, opened.dataset)
    st.session_state[key] = current if current in result.titles else result.main_course
    course: str = st.selectbox(
        "Course",
        sorted(result.titles, key=lambda course: course not in modelled),
        format_func=lambda course: result.name(course) + ("" if course in modelled else " (no model)"),
        key=key,
        on_change=lambda: choose(COURSE_CHOICE, st.session_state[key], opened.dataset),
    )
    if course in modelled:
        return course
    st.info(plain(f"{sentences.accuracy_sentence(result, course)} Choose another course."))
    return None
