"""Giving each column the role that the teacher, the layout or its heading names."""

import re
from itertools import combinations

import pandas as pd

from gradecore.errors import InputError
from gradecore.records.reading.course_codes import find_course_code
from gradecore.records.reading.dates import is_date
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import HEADINGS, IDENTITY, PERSON, is_exam, is_subject, known_heading
from gradecore.records.reading.layouts import match
from gradecore.records.reading.numbers import is_mark
from gradecore.records.reading.table import Column, Table
from gradecore.records.reading.text import fold, quoted, words
from gradecore.records.terms import YEAR

# What a teacher can say that a column holds.
ROLE_NAMES = {
    "mark": "Marks, for what the heading names",
    "ignore": "Left out",
    "student": "Student ID",
    "sitting_number": "Number for one sitting",
    "class_prefix": "School or year group, to go before the class",
    "score": "The only column of marks",
    "max_score": "Full marks",
    "rank": "Rank in class",
    "status": "Absence or remark",
    "title": "Course title",
    "section": "Course section",
    "revision": "Number of a grade change",
}
ROLE_NAMES |= {role: role.replace("_", " ").capitalize() for role in HEADINGS if role not in ROLE_NAMES}
EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")


def assign_roles(table: Table, findings: Findings) -> None:
    """Columns that may hold marks under a name of their own are left with no role."""
    chosen = {fold(heading): role for heading, role in findings.choices.columns.items()}
    if unknown := set(chosen.values()) - set(ROLE_NAMES):
        raise InputError(f"A column cannot be read as {quoted(unknown.pop())}. Choose from {', '.join(ROLE_NAMES)}.")
    for column in table.columns:
        _from_headings(column, table)
        role = chosen.get(fold(column.heading), "")
        if role == "ignore":
            column.ignore("you chose to leave it out")
        elif role == "mark":
            column.role, column.part = "score", ""
            column.labels = column.labels or (column.written or column.heading,)
        elif role:
            column.role, column.labels, column.preference = role, (), -100
        column.chosen = bool(role)
    _find_identity(table, findings)
    find_course_code(table)
    if not table.having("course", "course_number", "credits"):
        _in_a_gradebook(table)


def has_two_lists(table: Table) -> bool:
    """Whether the students' heading and the next come again, further along, over other students."""
    headings = [fold(column.written) for column in table.columns]
    columns = [column for column in table.columns[:-1] if column.role in IDENTITY and not column.chosen]
    for first, second in combinations(columns[:20], 2):
        start, again = table.columns.index(first), table.columns.index(second)
        if headings[start : start + 2] == headings[again : again + 2]:
            own, others = set(table.sample(first)), set(table.sample(second))
            if others and len(own & others) < len(others) / 2:
                return True
    return False


def _from_headings(column: Column, table: Table) -> None:
    layout, heading = table.layout, column.written
    for preference, (own, role) in enumerate(layout.roles.items(), -len(layout.roles)):
        if words(own) == words(heading):
            column.role, column.preference = role, preference
            return
    for pattern, reason in layout.ignored.items():
        if match(pattern, heading):
            column.ignore(reason)
            return
    for pattern, part in layout.marks.items():
        if found := match(pattern, heading):
            column.role, column.labels, column.full = part, (found["title"],), found.groupdict().get("full") or ""
            return
    role, column.preference = known_heading(heading)
    column.role = role if role in (*IDENTITY, "class") or not layout.gradebook else ""


def _find_identity(table: Table, findings: Findings) -> None:
    """Settle the columns that say who the student is, by their cells where the headings are not enough."""
    for column in table.columns:
        if not column.role and (cells := table.sample(column)) and all(map(EMAIL.fullmatch, cells[2:] or cells)):
            column.role, column.preference = "email", 10_000
    first = next((column for column in table.columns if not column.role), None)
    if first and not table.having(*IDENTITY):
        cells = table.sample(first)
        papers = sum(is_exam(cell) or is_subject(cell) for cell in cells)  # a table with students across
        if len(set(cells)) > len(cells) / 2 > papers and not any(is_mark(cell) or is_date(cell) for cell in cells):
            first.role = "name"
            findings.note(f"Column {quoted(first.heading)} was taken for the students' names.")
    for column in table.having("student"):
        cells, others = table.sample(column), [other for other in table.having(*IDENTITY) if other is not column]
        if column.chosen:
            continue
        if words(column.written) == "id" and others and _numbers_the_rows(table, column, others[0]):
            column.ignore("the number of the row")
        elif column.preference >= PERSON and not table.having("name", "first_name", "last_name"):
            has_key = any(other.role in ("student", "email", "username") for other in others)
            if has_key and not any(re.search(r"\d", cell) for cell in cells):
                column.role = "name"
    halves = {"first_name", "last_name"} - {column.role for column in table.columns}
    for column in table.having("name")[:1]:
        if len(halves) == 1 and words(column.written) == "name" and not column.chosen:  # "Surname, Name"
            column.role = halves.pop()


def _numbers_the_rows(table: Table, ids: Column, students: Column) -> bool:
    """A database's export can have an `id` for each mark, beside a student who is on many rows."""
    rows = table.body[table.body[:, ids.place] != ""]
    distinct_ids, distinct_students = (len(pd.unique(rows[:, column.place])) for column in (ids, students))
    return bool(table.having("exam", "subject", "course")) and distinct_ids == len(rows) >= 1.5 * distinct_students


def _in_a_gradebook(table: Table) -> None:
    """Some headings mean something else to a teacher than to a registrar."""
    for column in table.having("year")[:1] if not table.having("exam", "term", "date") else ():
        years = table.values_per_student(column)
        if (years > 1).mean() > 0.5 and all(map(YEAR.search, table.sample(column))) and not column.chosen:
            column.role = "exam"
    for column in table.having("term", "title"):
        if column.chosen:
            continue
        if words(column.written) == "period":
            periods = table.values_per_student(column)
            column.role = "class" if (periods == 1).all() else column.role
        elif words(column.written) == "title" and not table.having("term"):
            column.role = "exam" if table.having("score") and not table.having("exam") else ""
