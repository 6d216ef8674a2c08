"""Finding a course's code under loose headings, or in two halves. Half of it would make several courses one."""

import re

import pandas as pd

from gradecore.records.reading.headings import IDENTITY
from gradecore.records.reading.numbers import is_mark
from gradecore.records.reading.table import Column, Table
from gradecore.records.reading.text import word_set, words

PREFIXES = word_set("""dept, department, dept code, department code, prefix, course prefix, subject area,
    course subject, course dept, course department""")
NUMBERS = word_set("""number, num, no, nbr, #, code, course #, course nbr, cat no, cat nbr, cat #, catalog no,
    catalog #, catalogue number, catalogue no""")
WHOLE_CODE = re.compile(r"[^\W\d_]+[ .-]?\d.*")


def find_course_code(table: Table) -> None:
    """Give the halves the roles `subject` and `course_number`, or a whole code the role `course`."""
    if not table.having("term", "year") or table.having("exam") or not table.having("grade", "score", "percent"):
        return
    # Without one of these, "Term, Subject, Code, Score" is a school's marks, and the code is the syllabus.
    lettered = not any(map(is_mark, table.sample(table.having("grade", "score", "percent")[0])))
    prefixed = any(words(column.written) in PREFIXES for column in table.columns)
    if not (lettered or prefixed or table.having("course", "course_number", "title", "credits")):
        return
    free = [column for column in table.columns if not column.chosen and table.sample(column)]
    for number in free:
        loose = not number.role and words(number.written) in NUMBERS
        if loose and all(map(WHOLE_CODE.fullmatch, table.sample(number))) and words(number.written) == "code":
            _take_whole(table, number)
        elif (loose or number.role in ("course", "course_number")) and _numbered(table, number):
            prefix = next((column for column in free if _is_prefix(table, column, number)), None)
            if prefix and (loose or not table.having("subject")):
                prefix.role, prefix.preference, number.role = "subject", -50, "course_number"
                return


def _take_whole(table: Table, code: Column) -> None:
    if any(re.search(r"\d", cell) for column in table.having("course") for cell in table.sample(column)):
        return
    for column in table.having("course") if not table.having("title") else ():
        column.role = column.role if column.chosen else "title"
    code.role, code.preference = "course", -50


def _numbered(table: Table, column: Column) -> bool:
    return all(cell[0].isdigit() for cell in table.sample(column))


def _is_prefix(table: Table, column: Column, number: Column) -> bool:
    department = not column.role and words(column.written) in PREFIXES
    worded = column.role == "course" and not any(re.search(r"\d", cell) for cell in table.sample(column))
    if column.place == number.place - 1:
        return department or worded or column.role == "subject"
    if not department or not number.role:
        return False
    # Further off, Department may be the student's own. That would not change within a term.
    held = {"student": table.cells(*IDENTITY), "term": table.cells("term"), "own": table.body[:, column.place]}
    return bool(pd.DataFrame(held, dtype=object).drop_duplicates().duplicated(["student", "term"]).mean() > 0.1)
