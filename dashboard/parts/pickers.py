"""The class and student pickers. Every page shows the same choice."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.session import choose, chosen
from gradecore.records import ExamRecords


def pick_class(opened: Opened[ExamRecords]) -> str | None:
    """Return the chosen class, or None for everyone. Records with one class show no picker."""
    classes = opened.standings.class_names
    if len(classes) < 2:
        return None
    current = chosen("class", opened.dataset, classes[0])
    labels = {"*": "Everyone"} | {name: name or "No class" for name in classes}
    picked = _pick(opened, "class", "Class", labels, current)
    return None if picked == "*" else picked


def pick_student(opened: Opened[Any], students: Sequence[str]) -> str:
    roster = opened.roster
    labels = {student: roster.label(student) for student in students}
    if roster.hidden:  # listed in ID order, the stand-ins could be matched to the register
        labels = dict(sorted(labels.items(), key=lambda item: (len(item[1]), item[1])))
    return _pick(opened, "student", "Student", labels, chosen("student", opened.dataset))


def open_student(opened: Opened[Any], student: str) -> None:
    """Go to the student's own page."""
    choose("student", student, opened.dataset)
    if isinstance(opened.records, ExamRecords):
        if chosen("class", opened.dataset) != "*":
            choose("class", opened.records.students["class"].get(student), opened.dataset)
        st.switch_page("views/student.py")
    st.switch_page("views/next_term.py")


def _pick(opened: Opened[Any], name: str, title: str, labels: dict[str, str], current: str | None) -> str:
    # The browser keeps a widget's old label until its key changes, so hiding names needs a new key.
    key = f"{name} picker/{opened.dataset.id}/{opened.roster.hidden}"
    st.session_state[key] = current if current in labels else next(iter(labels))
    picked: str = st.selectbox(
        title,
        list(labels),
        format_func=labels.__getitem__,
        key=key,
        on_change=lambda: choose(name, st.session_state[key], opened.dataset),
    )
    return picked
