"""The class and student pickers. Every page shows the same choice."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from dashboard.parts.controls import kept_choice
from dashboard.parts.opened import Opened
from dashboard.parts.session import choose, chosen
from gradecore.records import ExamRecords


def pick_class(opened: Opened[ExamRecords]) -> str | None:
    """Return the chosen class, or None for everyone. Records with one class show no picker."""
    classes = opened.standings.class_names
    if len(classes) < 2:
        return None
    labels = {"*": "Everyone"} | {name: name or "No class" for name in classes}
    picked = kept_choice(opened, "class", "Class", labels, classes[0])
    return None if picked == "*" else picked


def pick_student(opened: Opened[Any], students: Sequence[str]) -> str:
    roster = opened.roster
    labels = {student: roster.label(student) for student in students}
    if roster.hidden:  # listed in ID order, the stand-ins could be matched to the register
        labels = dict(sorted(labels.items(), key=lambda item: (len(item[1]), item[1])))
    return kept_choice(opened, "student", "Student", labels)


def open_student(opened: Opened[Any], student: str) -> None:
    """Go to the student's own page."""
    choose("student", student, opened.dataset)
    if isinstance(opened.records, ExamRecords):
        if chosen("class", opened.dataset) != "*":
            choose("class", opened.records.students["class"].get(student), opened.dataset)
        st.switch_page("views/student.py")
    st.switch_page("views/next_term.py")
