"""Writing and reviewing notes and actions. Each change is saved as it is made."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.text import plain
from gradecore.errors import GradecoreError
from gradecore.exams.follow_up import change_since
from gradecore.exams.notes import ACTION, STATUSES, Note
from gradecore.records import ExamRecords
from gradecore.workspace.notes import add_action, add_note, delete_note, save_note

REVIEW_AFTER = timedelta(weeks=6)
REFUSAL = "refusal"


def saving(save: Callable[..., None]) -> Callable[..., None]:
    """A widget's callback. It runs before the page does, so a refusal waits for `show_refusal`."""

    def callback(*arguments: Any) -> None:
        try:
            save(*arguments)
        except GradecoreError as error:
            st.session_state[REFUSAL] = str(error)

    return callback


def show_refusal() -> None:
    place = st.empty()  # always there, so that a refusal does not shift and reset what follows
    if refusal := st.session_state.pop(REFUSAL, ""):
        place.error(plain(refusal))


def write_notes(opened: Opened[ExamRecords], student: str) -> None:
    state, exam = st.session_state, opened.standings.exams[-1]
    about = (opened.workspace, opened.dataset, student)
    # Each student has boxes of their own, so that words typed about one are never filed under the next.
    key = f"{opened.dataset.version}/{opened.standings.students.get_loc(student)}"

    def save_new_note() -> None:
        if state[f"note/{key}"].strip():
            add_note(*about, state[f"note/{key}"], exam)
        state[f"note/{key}"] = ""

    def save_new_action() -> None:
        add_action(*about, state[f"what/{key}"], state[f"who/{key}"], state[f"review/{key}"], exam)
        state[f"what/{key}"] = state[f"who/{key}"] = ""

    st.text_input("New note", key=f"note/{key}", placeholder="Enter saves it", on_change=saving(save_new_note))
    with st.form(f"action/{key}", border=False):
        st.text_input("New action", key=f"what/{key}", placeholder="What will be done")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.text_input("Who", key=f"who/{key}")
            _review_date(date.today() + REVIEW_AFTER, f"review/{key}")
            st.form_submit_button("Save action", on_click=saving(save_new_action))


def show_note(opened: Opened[ExamRecords], note: Note) -> None:
    """An action comes with its status and with what has happened since."""
    shown, key = note.shown(opened.roster), f"{note.id}/{note.revision}"
    st.markdown(f"{'**Action:** ' * (note.kind == ACTION)}{plain(shown.text)}  \n:small[:gray[{plain(shown.details)}]]")
    if note.kind == ACTION:
        st.markdown(plain(change_since(opened.standings, note.student, note.exam)))
    with st.container(horizontal=True, vertical_alignment="center"):
        if note.kind == ACTION:
            st.segmented_control(
                "Status",
                STATUSES,
                default=note.status,
                required=True,
                format_func=str.capitalize,
                key=f"status/{key}",
                label_visibility="collapsed",
                on_change=saving(
                    lambda: save_note(opened.workspace, replace(note, status=st.session_state[f"status/{key}"]))
                ),
            )
        if not opened.roster.hidden:
            st.button("Edit", key=f"edit/{key}", type="tertiary", on_click=_start_editing, args=(note,))


def show_editor(opened: Opened[ExamRecords]) -> None:
    """Open the editor, if an Edit button has just been pressed."""
    if note := st.session_state.pop("editing", None):
        _edit(opened, note)


def _start_editing(note: Note) -> None:
    st.session_state["editing"] = note


@st.dialog("Edit")
def _edit(opened: Opened[ExamRecords], note: Note) -> None:
    with st.form("edit", border=False):
        edited = replace(note, text=st.text_area("Text", note.text))
        if note.kind == ACTION:
            owner, day = st.text_input("Who", note.owner), _review_date(date.fromisoformat(note.review_date))
            edited = replace(edited, owner=owner, review_date=day.isoformat())
        with st.container(horizontal=True):
            keep, remove = st.form_submit_button("Save", type="primary"), st.form_submit_button("Delete")
    if keep or remove:
        try:
            (save_note if keep else delete_note)(opened.workspace, edited)
        except GradecoreError as error:  # the dialog stays, and with it what was typed
            st.error(plain(str(error)))
        else:
            st.rerun()


def _review_date(day: date, key: str | None = None) -> date:
    return st.date_input("Review on", day, key=key, format="YYYY-MM-DD", width=130)
