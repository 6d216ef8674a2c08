"""The three screens of a meeting: actions due, one student, and what was agreed."""

import math
from collections.abc import Callable
from dataclasses import replace
from datetime import date

import pandas as pd
import streamlit as st

from dashboard.parts.controls import kept_choice
from dashboard.parts.forecasts import forecast_columns
from dashboard.parts.groups import current_groups
from dashboard.parts.notes import saving, show_note, write_notes
from dashboard.parts.opened import Opened
from dashboard.parts.pickers import open_student
from dashboard.parts.still_chart import show_still
from dashboard.parts.text import plain
from dashboard.parts.watch_list import current_signals
from gradecore.charts.curves import student_curves
from gradecore.errors import TooLittleData
from gradecore.exams.curves import MEASURES, Measure, measures
from gradecore.exams.follow_up import NO_CLAIM
from gradecore.exams.forecast.wording import RANGE_MEANING, forecast_lines
from gradecore.exams.notes import ACTION, OPEN, Note
from gradecore.phrases import counted
from gradecore.records import ExamRecords
from gradecore.workspace.meetings import list_minutes, mark_discussed
from gradecore.workspace.notes import list_notes

MOST_SHOWN = 20  # notes, each with its own widgets
RECENT_NOTES = 3
LONGEST_REMINDER = 120  # characters
CHART_TEXT, MOST_ACROSS = 15, 5


def show_opening(opened: Opened[ExamRecords], students: pd.Index, discuss: Callable[[str], None]) -> None:
    actions = [note for note in list_notes(opened.workspace, opened.dataset) if note.student in students]
    actions = sorted((note for note in actions if note.status == OPEN), key=lambda note: (note.review_date, note.id))
    due = [note for note in actions if note.is_due(date.today())]
    st.header("Actions due")
    if not due:
        st.write("No actions are due. Press Next, or the right arrow key, for the first student.")
    later = len(actions) - len(due)
    shown = actions if later and st.toggle(f"Also show {counted(later, 'action')} not yet due") else due
    for note in shown[:MOST_SHOWN]:
        with st.container(border=True, gap="xsmall"):
            name = f"**{plain(opened.roster.label(note.student))}**"
            st.button(name, key=f"discuss/{note.id}", type="tertiary", on_click=discuss, args=(note.student,))
            show_note(opened, note)
    if len(shown) > MOST_SHOWN:
        st.write(f"{len(shown) - MOST_SHOWN} more will appear as these are marked done or dropped.")
    if shown:
        st.caption(NO_CLAIM)


def show_student(opened: Opened[ExamRecords], student: str) -> None:
    notes = list_notes(opened.workspace, opened.dataset, student)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header(plain(opened.roster.label(student)), anchor=False)
        offered = {measure: MEASURES[measure] for measure in measures(opened.standings)}
        measure = kept_choice(opened, "measure", "Curves show", offered, label_visibility="collapsed", width=200)
        if st.button("Their page", type="tertiary"):
            open_student(opened, student)
        _tick_discussed(opened, student)
    why = plain(" ".join(current_signals(opened).reasons(student).values()) or "Nothing stands out in the marks.")
    last = [f"**Last {note.kind}:** {plain(_opening_words(note.shown(opened.roster).text))}" for note in notes[:1]]
    left, right = st.columns(2, gap="medium")
    left.markdown("  \n".join([why, *last]))
    right.markdown(_strengths(opened, student))
    _show_curves(opened, student, measure)
    left, right = st.columns(2, gap="medium")
    with left:
        _show_forecast(opened, student)
    with right:
        _show_notes(opened, student, notes)


def show_closing(opened: Opened[ExamRecords], students: pd.Index) -> None:
    st.header("Agreed today")
    meetings = list_minutes(opened.workspace, opened.dataset, students.tolist())
    if not meetings or meetings[0].day != date.today():
        st.write(
            "Nothing is recorded yet. Go back to a student, then mark them as discussed or write a note or an action."
        )
        return
    for student in meetings[0].discussed:
        notes = [note.shown(opened.roster) for note in meetings[0].notes if note.student == student]
        lines = [f"- {'**Action:** ' * (n.kind == ACTION)}{plain(n.text)} :gray[{plain(n.details)}]" for n in notes]
        st.markdown("\n".join([f"**{plain(opened.roster.label(student))}**", *lines]))
    st.page_link("views/reports.py", label="Make the minutes on the Reports page", icon=":material/description:")


def _opening_words(text: str) -> str:
    return text if len(text) <= LONGEST_REMINDER else f"{text[:LONGEST_REMINDER]}…"


def _strengths(opened: Opened[ExamRecords], student: str) -> str:
    try:
        groups = current_groups(opened)
    except TooLittleData as missing:
        return f":small[:gray[{plain(str(missing))}]]"
    return f"{plain(groups.strengths(student))}  \n{plain(groups.membership(student))}"


def _show_curves(opened: Opened[ExamRecords], student: str, measure: Measure) -> None:
    curves = student_curves(opened.standings, student, measure, current_signals(opened).forecast)
    if not curves.charts:
        st.write("This student has no marks yet.")
        return
    rows = math.ceil(len(curves.charts) / MOST_ACROSS)
    curves = replace(curves, title="", columns=math.ceil(len(curves.charts) / rows))
    show_still(curves, max(160 * rows + 40, 300), CHART_TEXT, f"{MEASURES[measure]} in each subject")


def _tick_discussed(opened: Opened[ExamRecords], student: str) -> None:
    meetings = list_minutes(opened.workspace, opened.dataset, [student])
    today = meetings[0] if meetings and meetings[0].day == date.today() else None
    # A button, because the arrow keys do nothing while a checkbox has the focus.
    st.button(
        "Discussed" if today else "Mark as discussed",
        key="discussed",
        icon=":material/check:" if today else None,
        disabled=bool(today and today.notes),  # a note or an action is in the minutes anyway
        on_click=saving(mark_discussed),
        args=(opened.workspace, opened.dataset, student, date.today(), today is None),
    )


def _show_forecast(opened: Opened[ExamRecords], student: str) -> None:
    forecast = current_signals(opened).forecast
    st.subheader("Next exam", anchor=False)
    lines = forecast_lines(forecast.rows(student)) if forecast else None
    if forecast is None or lines is None or lines.empty:
        st.write("No forecast yet. It takes two exams in a known order, and a recent mark.")
        return
    headings = {name: text for name, text in forecast_columns(forecast).items() if name not in ("rank", "percentile")}
    headings |= {"below_pass": "Risk of failing"} if "below_pass" in headings else {"rank": "Class rank (range)"}
    st.table(lines[list(headings)].map(plain).rename(columns=headings), hide_index=True, border="horizontal")
    st.caption(plain(f"{RANGE_MEANING} {forecast.track_record}"))


def _show_notes(opened: Opened[ExamRecords], student: str, notes: list[Note]) -> None:
    st.subheader("Notes and actions", anchor=False)
    write_notes(opened, student)
    recent = [note for at, note in enumerate(notes) if at < RECENT_NOTES or note.status == OPEN]
    older = len(notes) - len(recent)
    for note in notes if older and st.toggle(f"Show {older} older") else recent:
        with st.container(border=True, gap="xsmall"):
            show_note(opened, note)
    if any(note.kind == ACTION for note in notes):
        st.caption(NO_CLAIM)
