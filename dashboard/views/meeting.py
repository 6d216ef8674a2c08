"""A class review meeting, for a projector: actions due, then one student a screen, then what was agreed."""

import streamlit as st

from dashboard.parts.controls import kept_choice
from dashboard.parts.meeting_screens import show_closing, show_opening, show_student
from dashboard.parts.notes import show_editor, show_refusal
from dashboard.parts.opened import open_exams
from dashboard.parts.pickers import pick_class, pick_student
from dashboard.parts.session import choose, chosen
from dashboard.parts.watch_list import current_watch_list
from gradecore.paths import ASSETS

# The screen is in the address, so a refresh stays on it and a new visit opens with the actions due.
OPENING, STUDENT, CLOSING = "opening", "student", "closing"
AGENDAS = {"watch list": "Watch list", "class": "Every student"}

st.html(ASSETS / "meeting.css")
opened = open_exams()
standings = opened.standings


def discuss(student: str) -> None:
    choose("student", student, opened.dataset)
    st.query_params["screen"] = STUDENT


def step(agenda: list[str], by: int) -> None:
    """It looks up where the meeting is now, since keys can be pressed faster than the page is drawn."""
    at = position(agenda)
    at = (-1 if by > 0 else 0) + by if at is None else at + by
    if 0 <= at < len(agenda):
        discuss(agenda[at])
    else:
        st.query_params["screen"] = OPENING if at < 0 else CLOSING


def position(agenda: list[str]) -> int | None:
    """-1 at the opening and the agenda's length at the close. None at a student who is not on the agenda."""
    screen, student = st.query_params.get("screen"), chosen("student", opened.dataset)
    if screen != STUDENT:
        return len(agenda) if screen == CLOSING else -1
    return agenda.index(student) if student in agenda else None


with st.container(horizontal=True, vertical_alignment="bottom"):
    class_name = pick_class(opened)
    students = standings.students[standings.members(class_name)]
    if kept_choice(opened, "agenda", "Go through", AGENDAS, width=160) == "class":
        agenda = students.tolist()
        if opened.roster.hidden:  # in the register's order, anyone could count along it
            agenda.sort(key=lambda student: (len(label := opened.roster.label(student)), label))
    else:
        agenda = current_watch_list(opened, class_name).student.tolist()
    on_student = st.query_params.get("screen") == STUDENT
    if on_student and chosen("student", opened.dataset) not in students:  # the class was changed
        st.query_params["screen"], on_student = OPENING, False
    student = pick_student(opened, students.tolist()) if on_student else None
    at = position(agenda)
    st.button("Previous", key="previous", shortcut="Left", disabled=at == -1, on_click=step, args=(agenda, -1))
    st.button(
        "Next",
        key="next",
        shortcut="Right",
        type="primary",
        disabled=at == len(agenda),
        on_click=step,
        args=(agenda, 1),
    )
    st.markdown(f"{at + 1} of {len(agenda)}" if on_student and at is not None else "", width="content")
show_refusal()

with st.container(key="projector"):
    if student is not None:
        show_student(opened, student)
    elif at == -1:
        show_opening(opened, students, discuss)
    else:
        show_closing(opened, students)
show_editor(opened)
