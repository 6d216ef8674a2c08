"""Finding a course's code under loose headings, or in two halves. Half of it would make several courses one."""

import re

import numpy as np

from gradecore.records.reading.numbers import is_mark
from gradecore.records.reading.table import GRADE_ROLES, Column, Table
from gradecore.records.reading.text import word_set, words

PREFIXES = word_set("""dept, department, dept code, department code, prefix, course prefix, subject area,
    course subject, course dept, course department""")
NUMBERS = word_set("""number, num, no, nbr, #, code, course #, course nbr, cat no, cat nbr, cat #, catalog no,
    catalog #, catalogue number, catalogue no""")
HALVES = ("", "subject", "course", "course_number")  # the roles that half of a code may have been given
WHOLE_CODE = re.compile(r"[^\W\d_]+[ .-]?\d.*")


def find_course_code(table: Table) -> None:
    """Give the halves the roles `subject` and `course_number`, or a whole code the role `course`."""
    if not table.having("term", "year") or table.having("exam") or not table.having(*GRADE_ROLES):
        return
    # Without one of these, "Term, Subject, Code, Score" is a school's marks, and the code is the syllabus.
    lettered = not any(map(is_mark, table.sample(table.having(*GRADE_ROLES)[0])))
    prefixed = any(words(column.written) in PREFIXES for column in table.columns)
    if not (lettered or prefixed or table.having("course", "course_number", "title", "credits")):
        return
    free = [column for column in table.columns if column.role in HALVES and not column.chosen and table.sample(column)]
    for number in free:
        loose = not number.role and words(number.written) in NUMBERS and not _has_code(table)
        loose = loose and _varies(table, number)  # or else it is the student's own
        if loose and all(map(WHOLE_CODE.fullmatch, table.sample(number))) and words(number.written) == "code":
            _take_whole(table, number)
        elif (loose or number.role in ("course", "course_number")) and is_numbered(table, number):
            if not loose and table.having("subject"):
                return  # both halves are known already
            if prefix := next((column for column in free if _is_prefix(table, column, number)), None):
                prefix.role, prefix.preference, number.role = "subject", -50, "course_number"
                return


def _has_code(table: Table) -> bool:
    known = table.having("course", "course_number")
    return any(re.search(r"\d", cell) for column in known for cell in table.sample(column))


def _take_whole(table: Table, code: Column) -> None:
    for column in table.having("course") if not table.having("title") else ():
        column.role = column.role if column.chosen else "title"
    code.role, code.preference = "course", -50


def is_numbered(table: Table, column: Column) -> bool:
    """Whether it holds bare course numbers. A few, such as those of transfer credits, may be words."""
    cells = table.sample(column)
    return 3 * sum(cell[0].isdigit() for cell in cells) >= 2 * len(cells)


def _is_prefix(table: Table, column: Column, number: Column) -> bool:
    department = not column.role and words(column.written) in PREFIXES
    worded = column.role == "course" and not _has_code(table)
    if not (department or worded or column.role == "subject"):
        return False
    if column.place == number.place - 1:
        return True
    # Further apart, Department may be the student's own, and Number the row's.
    if department and not _varies(table, column, table.cells("term")):
        return False
    numbers = table.body[:, number.place]
    return bool(number.role) or len(set(numbers)) < len(numbers)


def _varies(table: Table, column: Column, *within: np.ndarray) -> bool:
    """Whether one student often has several values of it."""
    return bool((table.values_per_student(column, *within) > 1).mean() > 0.1)
