"""Notes and actions about students. They are kept apart from the records, so a later import leaves them alone."""

import sqlite3
from datetime import date

from gradecore.errors import InputError, WorkspaceError
from gradecore.exams.notes import ACTION, NOTE, OPEN, STATUSES, Note
from gradecore.workspace.database import Workspace, now
from gradecore.workspace.datasets import Dataset, newest

LONGEST = 2000  # characters
COLUMNS = "id, student, kind, text, owner, review_date, status, exam, made, revision"


def list_notes(workspace: Workspace, dataset: Dataset, student: str | None = None) -> list[Note]:
    """Notes and actions, newest first, of one student or of all."""
    query = f"SELECT {COLUMNS} FROM notes WHERE dataset = ? AND student = ifnull(?, student) ORDER BY id DESC"
    with workspace.read() as database:
        return [Note(**row) for row in database.execute(query, (dataset.id, student))]


def add_note(workspace: Workspace, dataset: Dataset, student: str, text: str, exam: str) -> None:
    _add(workspace, dataset, (student, NOTE, _checked(text), "", "", "", exam))


def add_action(
    workspace: Workspace, dataset: Dataset, student: str, text: str, owner: str, review_date: date, exam: str
) -> None:
    _add(workspace, dataset, (student, ACTION, _checked(text), owner.strip(), review_date.isoformat(), OPEN, exam))


def save_note(workspace: Workspace, edited: Note) -> None:
    """Save a changed copy of a note. Refuse if another window has changed it since it was read."""
    if edited.status not in (STATUSES if edited.kind == ACTION else ("",)):
        raise InputError(f"'{edited.status}' is no status for this. An action is one of: {', '.join(STATUSES)}.")
    values = (_checked(edited.text), edited.owner.strip(), edited.review_date, edited.status)
    update = "UPDATE notes SET text = ?, owner = ?, review_date = ?, status = ?, revision = revision + 1"
    with workspace.write() as database:
        _check_one(database.execute(f"{update} WHERE id = ? AND revision = ?", (*values, edited.id, edited.revision)))


def delete_note(workspace: Workspace, note: Note) -> None:
    """Refuse if another window has changed it since it was read."""
    with workspace.write() as database:
        _check_one(database.execute("DELETE FROM notes WHERE id = ? AND revision = ?", (note.id, note.revision)))


def _add(workspace: Workspace, dataset: Dataset, values: tuple[str, ...]) -> None:
    insert = "INSERT INTO notes (dataset, made, student, kind, text, owner, review_date, status, exam)"
    with workspace.write() as database:
        newest(database, dataset.id)  # it says so if the data set has been deleted
        database.execute(f"{insert} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (dataset.id, now(), *values))


def _checked(text: str) -> str:
    if not text.strip():
        raise InputError("There is nothing to save. Write a few words first.")
    if len(text) > LONGEST:
        raise InputError(f"That is over {LONGEST:,} characters. Split it into shorter notes.")
    return text.strip()


def _check_one(changed: sqlite3.Cursor) -> None:
    if changed.rowcount != 1:
        raise WorkspaceError("This was just changed in another window, so your change was not saved. Look again.")
