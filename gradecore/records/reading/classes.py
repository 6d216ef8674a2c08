"""Classes that a Class column alone does not give. Ranks are taken within a class, so two must never be merged."""

import numpy as np
import pandas as pd

from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import CLASS_NAME, IDENTITY, is_total
from gradecore.records.reading.table import Column, Table
from gradecore.records.reading.text import each, fold, quoted, word_set, words

# What a class can belong to.
WIDER = word_set("""school, school name, school id, school code, campus, year, year group, year level, grade level,
    学校, 年级, schule, jahrgang, école, escuela, colegio, okul, trường, khối""")
LONGEST_HEADING = 12
FROM_HEADINGS = "Class headings"  # the column that is made from them
SMALLEST_CLASS = 10  # smaller parts may be pupils' earlier schools, or the years of a mixed class
ANSWERS = {"class_prefix": "They are different classes", "ignore": "It is one class"}


def class_headings(table: Table) -> dict[int, str]:
    """Lines such as "Class 7A" that stand alone between the students, by their row number."""
    if table.having("class") or len(table.columns) < 2:
        return {}
    alone = np.flatnonzero((table.body != "").sum(axis=1) == 1)
    lines = {int(table.rows[row]): next(filter(None, table.body[row])) for row in alone}
    return {row: line for row, line in lines.items() if _names_a_class(line)}


def name_classes(table: Table, headings: dict[int, str], findings: Findings) -> None:
    """Call it once only students' rows are left. `headings` are from `class_headings`."""
    if headings := {row: line for row, line in headings.items() if row not in table.rows}:
        first = table.facts.get("class") or next(filter(_names_a_class, table.titles[::-1]), "")
        names = np.array([first, *headings.values()], object)[np.searchsorted(list(headings), table.rows)]
        table.columns.append(column := Column(table.body.shape[1], FROM_HEADINGS, "", role="class"))
        table.body = np.column_stack([table.body, names])
        if findings.choices.columns.get(FROM_HEADINGS) == "ignore":
            column.ignore("you chose to leave it out")
        else:
            findings.note(f"Lines such as {quoted(names[-1])} were taken for the class of the students under them.")
    for room in table.having("class")[:1]:
        for column in reversed(table.columns):
            if column.role == "class_prefix" or (
                _is_wider(table, column, room) and _parts(table, room, column, findings)
            ):
                named = each(table.body[:, column.place] + " " + table.body[:, room.place], str.strip)
                table.rewrite(room, named)
                column.role = "year" if column.role == "year" else "class_prefix"  # a year may still date the exams
                findings.note(f"Column {quoted(column.heading)} was put before each class's name.")


def _names_a_class(line: str) -> bool:
    return len(line) <= LONGEST_HEADING and bool(CLASS_NAME.fullmatch(fold(line))) and not is_total(line)


def _is_wider(table: Table, column: Column, room: Column) -> bool:
    if column.chosen or words(column.written) != "grade":
        return not column.chosen and words(column.written) in WIDER
    # "Grade" is a year group only just before the class, with the marks still to come.
    later = any(other.place > room.place for other in table.having("", "score", "percent"))
    earlier = any(other.place < column.place for other in table.having("score", "percent"))
    return column.place == room.place - 1 and later and not earlier


def _parts(table: Table, room: Column, wider: Column, findings: Findings) -> bool:
    """Whether two schools or year groups use one class name at the same exam. It asks where that is in doubt."""
    sitting = ["exam", "term", "date"]
    cells = {"room": table.body[:, room.place], "owner": each(table.body[:, wider.place], fold)}
    rows = pd.DataFrame({role: table.cells(role) for role in sitting} | cells, dtype=object)
    rows = rows.assign(student=table.cells(*IDENTITY))[(rows.room != "") & (rows.owner != "")].drop_duplicates()
    sizes = rows.groupby([*sitting, "room", "owner"], sort=False).size()
    shared = sizes[sizes.index.droplevel("owner").duplicated(keep=False)]
    # Where students are in both, the column tells exams apart, not classes.
    if shared.empty or (wider.role and rows.duplicated([*sitting, "student"]).mean() > 0.2):
        return False
    if shared.median() < SMALLEST_CLASS:
        text = f"The class {quoted(shared.index[0][-2])} has students from more than one {quoted(wider.heading)}."
        findings.ask(text, "columns", ANSWERS, wider.heading)
    return True
