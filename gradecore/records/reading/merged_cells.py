"""Labels that are written once for a run of rows, as when merged cells or a pivot table are saved as CSV."""

import numpy as np

from gradecore.records import exams, transcripts
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import IDENTITY
from gradecore.records.reading.table import Column, Table
from gradecore.records.reading.text import quoted

# The roles that can be written once, and those that are then written once with them.
Span = tuple[tuple[str, ...], tuple[str, ...]]
STUDENTS: list[Span] = [(IDENTITY, ("class", "major"))]
LABELS: list[Span] = [
    (("class",), ()),
    (("exam",), ("date",)),
    (("term",), ("year",)),
    (("subject",), ()),
    (("course", "course_number"), ("title", "credits")),
]
NAMING = (*IDENTITY, "exam", "date", "term", "subject", "course", "course_number")
ANSWERS = {"above": "A blank is the same as the row above", "empty": "A blank is empty"}


def fill_down(table: Table, spans: list[Span], findings: Findings) -> None:
    """Ask where a column's labels are never repeated, and are often followed by blanks."""
    answer = findings.choices.blanks
    exported = [column.heading for column in table.columns] in (list(exams.COLUMNS), list(transcripts.COLUMNS))
    if answer == "empty" or exported or table.layout.gradebook:
        return
    for roles, companions in spans:
        columns = table.having(*roles)
        if not columns or (written := _any_written(table, columns)).all():
            continue
        others = table.having(*(role for role in NAMING if role not in roles))
        blank = ~written & (written.cumsum() > 0) & _any_written(table, others) & ~table.chosen_rows(findings, "skip")
        labels = table.body[:, [column.place for column in columns]]
        repeated = (written[1:] & (labels[1:] == labels[:-1]).all(axis=1)).any()
        if repeated or not blank.any() or (not answer and blank.sum() < max(written.sum() / 2, 2)):
            continue
        if not answer:
            text = (
                f"{table.where(int(blank.argmax()))} has no {quoted(columns[0].heading)}, nor do many others. "
                "That can mean the same as the row above, as under a merged cell."
            )
            findings.ask(text, "blanks", ANSWERS)
        above = np.maximum.accumulate(np.where(written, np.arange(len(written)), 0))
        for column in table.having(*roles, *companions):
            cells = table.body[:, column.place]
            table.rewrite(column, np.where(blank & (cells == ""), cells[above], cells))


def _any_written(table: Table, columns: list[Column]) -> np.ndarray:
    return np.asarray((table.body[:, [column.place for column in columns]] != "").any(axis=1))
