"""Choosing a report on exam marks. Each chooser returns the report, or None after saying what to do first."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dashboard.parts.forecasts import current_forecast
from dashboard.parts.groups import current_groups
from dashboard.parts.opened import Opened
from dashboard.parts.pickers import pick_class, pick_student
from dashboard.parts.session import chosen
from dashboard.parts.watch_list import current_signals
from gradecore.errors import TooLittleData
from gradecore.exams.notes import written_day
from gradecore.exams.overview import exams_sat
from gradecore.records import ExamRecords
from gradecore.reports.class_pack import class_pack, student_reviews
from gradecore.reports.document import Report
from gradecore.reports.exam_results import ExamResults, StaffRecord
from gradecore.reports.family import FEWEST_SAT, Extras, family_copies
from gradecore.reports.minutes import NO_MEETING, minutes_report
from gradecore.workspace.meetings import list_minutes, staff_record


def choose_class_pack(opened: Opened[ExamRecords]) -> Report:
    st.caption("For staff: a summary, the mark sheet, groups, the watch list, then a page for each student.")
    class_name = pick_class(opened)
    exam = st.selectbox("Summary and mark sheet of", exams_sat(opened.standings, class_name)[::-1])
    results = _results(opened, forecast=True, groups=True)
    return class_pack(results, _staff(opened), class_name, exam, chosen("measure", opened.dataset))


def choose_student_review(opened: Opened[ExamRecords]) -> Report:
    st.caption("For staff: one student's page from the class pack.")
    student = pick_student(opened, _members(opened, pick_class(opened)))
    results = _results(opened, forecast=True, groups=True)
    return student_reviews(results, _staff(opened), [student], chosen("measure", opened.dataset))


def choose_family_copy(opened: Opened[ExamRecords]) -> Report:
    st.caption(
        "A page for each student, with no other student and no staff notes on it. Class figures are left out where "
        f"fewer than {FEWEST_SAT} sat."
    )
    students = _members(opened, pick_class(opened))
    # These are not remembered, so that what one teacher turned on does not go out unseen next term.
    extras = Extras(*(st.checkbox(f"Show the {name}") for name in ("class rank", "group", "forecast")))
    return family_copies(_results(opened, extras.forecast, extras.group), students, extras)


def choose_minutes(opened: Opened[ExamRecords]) -> Report | None:
    st.caption("Who was discussed, and the actions agreed, with their owners and dates.")
    class_name = pick_class(opened)
    meetings = list_minutes(opened.workspace, opened.dataset, _members(opened, class_name))
    if not meetings:
        st.info(NO_MEETING)
        st.page_link("views/meeting.py", label="Meeting", icon=":material/groups:")
        return None
    days = [written_day(meeting.day.isoformat()) for meeting in meetings]
    place = days.index(st.selectbox("Meeting of", days))
    return minutes_report(opened.standings, opened.roster, class_name, meetings[place], meetings[place + 1 :])


CHOOSERS: dict[str, Callable[[Opened[Any]], Report | None]] = {
    "Class pack": choose_class_pack,
    "One student": choose_student_review,
    "Family copy": choose_family_copy,
    "Meeting minutes": choose_minutes,
}


def _members(opened: Opened[ExamRecords], class_name: str | None) -> list[str]:
    return opened.standings.students[opened.standings.members(class_name)].tolist()


def _staff(opened: Opened[ExamRecords]) -> StaffRecord:
    return staff_record(opened.workspace, opened.dataset, current_signals(opened))


def _results(opened: Opened[ExamRecords], forecast: bool, groups: bool) -> ExamResults:
    ahead = current_forecast(opened) if forecast else None
    if forecast and ahead is None:
        st.info("These records have no forecast yet, so the report has none.")
        st.page_link("views/forecast.py", label="Make a forecast", icon=":material/online_prediction:")
    try:
        found = current_groups(opened) if groups else None
    except TooLittleData:
        found = None  # the pack's own page says why
    return ExamResults(opened.standings, opened.records.pass_line, opened.roster, ahead, found)
