"""Small things that a teacher chose and expects to find again, stored as JSON.

A choice about a student is filed under that student, never inside the value, so that erasing them removes it.
"""

import json
from typing import Any

from gradecore.workspace.database import Workspace

WHERE = "WHERE ifnull(dataset, 0) = ifnull(?, 0) AND name = ?"


def recall(workspace: Workspace, name: str, dataset: int | None = None, default: Any = None) -> Any:
    return recall_by_student(workspace, name, dataset).get("", default)


def recall_by_student(workspace: Workspace, name: str, dataset: int | None) -> dict[str, Any]:
    with workspace.read() as database:
        rows = database.execute(f"SELECT student, value FROM choices {WHERE}", (dataset, name))
        return {row["student"]: json.loads(row["value"]) for row in rows}


def remember(
    workspace: Workspace, name: str, value: Any, dataset: int | None = None, student: str = "", only: bool = False
) -> None:
    """Save a choice; None forgets it. With `only`, it replaces every other student's choice of that name."""
    with workspace.write() as database:
        database.execute(f"DELETE FROM choices {WHERE} AND (? OR student = ?)", (dataset, name, only, student))
        if value is not None:
            database.execute("INSERT INTO choices VALUES (?, ?, ?, ?)", (dataset, student, name, json.dumps(value)))
