"""Choosing a report on transcripts. Each chooser returns the report, or None after saying what to do first."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.pickers import pick_student
from gradecore.records import Transcript
from gradecore.reports.advising import Advice, advising_sheets
from gradecore.reports.department import department_report
from gradecore.reports.document import Report
from gradecore.workspace import next_term, prerequisites
from gradecore.workspace.database import Workspace
from gradecore.workspace.results import SavedResult, latest_result

T = TypeVar("T")


def choose_department_report(opened: Opened[Transcript]) -> Report | None:
    st.caption("The prerequisite graph, the bottleneck courses, and what goes with passing each course.")
    result = _current(opened, prerequisites.KIND, prerequisites.read_prerequisites)
    if result is None:
        st.info("This report needs an analysis of the records as they are now. Run it on the Prerequisites page.")
        st.page_link("views/prerequisites.py", label="Prerequisites", icon=":material/account_tree:")
        return None
    return department_report(_included(opened), result, prerequisites.load_declared(opened.workspace, opened.dataset))


def choose_advising_sheets(opened: Opened[Transcript]) -> Report | None:
    st.caption("A student's likely or planned courses, with grades and risks, and their transcript.")
    advice = _advice(opened)
    register = advice.transcript.students
    if st.radio("For", ["One student", "All current students"], horizontal=True) == "One student":
        students = [pick_student(opened, register.index.tolist())] if len(register) else []
    else:
        majors = sorted(filter(None, register.major.unique()))
        major = st.selectbox("Major", majors, None, placeholder="All majors") if majors else None
        students = advice.current_students(major)
    if advice.forecast is None:
        st.info("These records have no forecast yet, so a sheet has only the transcript.")
        st.page_link("views/next_term.py", label="Forecast next term", icon=":material/event_upcoming:")
    if not students:
        st.info("No one here seems to be a current student. Choose another major, or one student.")
        return None
    plans = next_term.load_plans(opened.workspace, opened.dataset, advice.forecast.term) if advice.forecast else {}
    return advising_sheets(advice, students, plans)


CHOOSERS: dict[str, Callable[[Opened[Any]], Report | None]] = {
    "Department report": choose_department_report,
    "Advising sheet": choose_advising_sheets,
}


def _advice(opened: Opened[Transcript]) -> Advice:
    forecast = _current(opened, next_term.KIND, next_term.read_next_term)
    linked = _current(opened, prerequisites.KIND, prerequisites.read_prerequisites)
    declared = prerequisites.load_declared(opened.workspace, opened.dataset)

    def gather() -> Advice:
        advice = Advice(_included(opened), opened.roster, forecast, declared)
        return replace(advice, links=linked.links) if linked else advice

    return opened.cached(("advice", opened.roster, forecast, linked, declared.to_json()), gather)


def _included(opened: Opened[Transcript]) -> Transcript:
    return opened.cached("included records", opened.records.included)


def _current(opened: Opened[Transcript], kind: str, read: Callable[[Workspace, SavedResult], T]) -> T | None:
    """The latest result of a kind, unless the records have changed since it was made."""
    saved = latest_result(opened.workspace, opened.dataset, kind)
    if saved is None or saved.out_of_date:
        return None
    return opened.cached((kind, saved.id), lambda: read(opened.workspace, saved))
