"""Whose records a report covers, and the line at the head of each page that says so."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from gradecore.exams.overview import exams_sat
from gradecore.exams.standings import Standings
from gradecore.phrases import counted
from gradecore.records import Transcript
from gradecore.reports.document import Content, Covers, Part
from gradecore.roster import Roster

STAFF_ONLY = "Confidential: for staff."


def class_covered(standings: Standings, class_name: str | None) -> Covers:
    size, exams = len(standings.members(class_name)), exams_sat(standings, class_name)
    return Covers(class_title(standings, class_name), counted(size, "student"), _span(exams, "exam"))


def class_title(standings: Standings, class_name: str | None) -> str:
    if class_name is None or standings.class_names == [""]:
        return "All students"
    # A bare 3 or 7B says nothing at the head of a page.
    return (
        f"Class {class_name}" if re.fullmatch(r"\w{0,2}\d+\w{0,2}", class_name, re.ASCII) else class_name or "No class"
    )


def major_covered(transcript: Transcript, major: str, size: int) -> Covers:
    return Covers(major, counted(size, "student"), _span(transcript.terms, "term"))


def student_parts(
    standings: Standings, roster: Roster, students: Iterable[str], page: Callable[[str], Content]
) -> list[Part]:
    """A part for each student, class by class."""
    classes = dict(zip(standings.students.tolist(), standings.classes, strict=True))
    members: dict[str, list[str]] = {name: [] for name in standings.class_names}
    for student in in_reading_order(roster, students):
        members[classes[student]].append(student)
    covers = {name: class_covered(standings, name) for name, own in members.items() if own}
    return [Part(roster.label(key), covers[name], partial(page, key), True) for name in covers for key in members[name]]


def in_reading_order(roster: Roster, students: Iterable[str]) -> list[str]:
    """By label. With names hidden, the register's order would give them away."""
    return sorted(students, key=lambda key: re.sub(r"\d+", lambda n: n[0].zfill(12), roster.label(key).casefold()))


def _span(names: Sequence[str], noun: str) -> str:
    if len(names) < 2:
        return names[0] if names else f"no {noun}s yet"
    return f"{counted(len(names), noun)}, from {names[0]} to {names[-1]}"
