"""The class and student pickers. Every page shows the same choice."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import streamlit as st

from dashboard.parts.controls import kept_choice
from dashboard.parts.opened import Opened
from dashboard.parts.session import choose, chosen
from gradecore.records import ExamRecords

MOST_LISTED, MOST_FOUND = 5000, 200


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
    if len(students) > MOST_LISTED:  # a longer drop-down slows every click on the page
        # The key changes with Hide names, which empties the box of any name typed into it.
        typed = (
            st.text_input("Find a student", key=f"find/{roster.hidden}", placeholder="Name or ID").casefold().strip()
        )
        found = list(islice((student for student in students if typed in roster.label(student).casefold()), MOST_FOUND))
        current = chosen("student", opened.dataset)
        if not found:
            st.caption("No one matches that.")
        students = found + [current] * (current in students and not (typed and found)) or students[:1]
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
