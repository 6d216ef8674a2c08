"""Agreed actions as a table."""

from collections.abc import Sequence

from gradecore.exams.notes import Note, written_day
from gradecore.reports.document import Column, Table
from gradecore.roster import Roster

COLUMNS = (Column("Action", "left", 3), Column("Owner", "left", 1), Column("Review", "left"), Column("Status", "left"))


def actions_table(actions: Sequence[Note], roster: Roster | None = None) -> Table:
    """With a roster, each row starts with the student. The actions must already be as `Note.shown` gives them."""
    rows = [[note.text, note.owner, written_day(note.review_date), note.status.capitalize()] for note in actions]
    if roster is None:
        return Table(COLUMNS, rows)
    named = [[roster.label(note.student), *row] for note, row in zip(actions, rows, strict=True)]
    return Table((Column("Student", "left", 1.9), *COLUMNS), named)
