"""What teachers decided about the watch list, and who was discussed on which day."""

from collections.abc import Collection
from datetime import date

from gradecore.exams.notes import Minutes
from gradecore.exams.watch_list import Signals
from gradecore.reports.exam_results import StaffRecord
from gradecore.workspace.choices import recall_by_student, remember
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset
from gradecore.workspace.notes import list_notes

WATCH, DISCUSSED = "watch list", "discussed "


def watch_choices(workspace: Workspace, dataset: Dataset, exam: str) -> tuple[list[str], list[str]]:
    """The students added and those dismissed. `exam` is the latest: a dismissal lapses when there is a newer one."""
    saved = recall_by_student(workspace, WATCH, dataset.id)
    added = [student for student, choice in saved.items() if choice == "added"]
    return added, [student for student, choice in saved.items() if choice == {"dismissed": exam}]


def staff_record(workspace: Workspace, dataset: Dataset, signals: Signals) -> StaffRecord:
    choices = watch_choices(workspace, dataset, signals.standings.exams[-1])
    return StaffRecord(signals, list_notes(workspace, dataset), *choices)


def add_to_watch_list(workspace: Workspace, dataset: Dataset, student: str) -> None:
    remember(workspace, WATCH, "added", dataset.id, student)


def dismiss_from_watch_list(workspace: Workspace, dataset: Dataset, student: str, exam: str) -> None:
    remember(workspace, WATCH, {"dismissed": exam}, dataset.id, student)


def forget_watch_choice(workspace: Workspace, dataset: Dataset, student: str) -> None:
    remember(workspace, WATCH, None, dataset.id, student)


def mark_discussed(workspace: Workspace, dataset: Dataset, student: str, day: date, discussed: bool = True) -> None:
    remember(workspace, f"{DISCUSSED}{day}", discussed or None, dataset.id, student)


def list_minutes(workspace: Workspace, dataset: Dataset, students: Collection[str]) -> list[Minutes]:
    """The meetings about any of `students` (a class, say), newest first. A note counts as being discussed."""
    wanted = set(students)
    query = "SELECT name, student FROM choices WHERE dataset = ? AND name LIKE ? ORDER BY rowid"
    with workspace.read() as database:
        ticked = database.execute(query, (dataset.id, f"{DISCUSSED}%")).fetchall()
    notes = [note for note in reversed(list_notes(workspace, dataset)) if note.student in wanted]
    days: dict[str, dict[str, None]] = {}
    for day, student in [(name[-10:], student) for name, student in ticked] + [(n.made[:10], n.student) for n in notes]:
        if student in wanted:
            days.setdefault(day, {})[student] = None
    return [
        Minutes(date.fromisoformat(day), list(days[day]), [note for note in notes if note.made.startswith(day)])
        for day in sorted(days, reverse=True)
    ]
