from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date

import pytest

from gradecore.errors import InputError, WorkspaceError
from gradecore.exams.notes import DONE
from gradecore.roster import Roster
from gradecore.workspace import meetings
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import create_dataset, save_records
from gradecore.workspace.erasing import erase_student
from gradecore.workspace.notes import add_action, add_note, delete_note, list_notes, save_note

FIRST, SECOND = "SIM00001", "SIM00002"
REVIEW = date(2030, 3, 1)


@pytest.fixture
def saved(workspace, school):
    return workspace, create_dataset(workspace, "School", school)


def test_notes_survive_a_restart_and_a_later_import(saved, school):
    add_action(*saved, FIRST, " Extra Maths ", "Ms Vale", REVIEW, "Autumn")
    later = save_records(*saved, school.with_table(school.table.iloc[1:]), "Import")
    (action,) = list_notes(Workspace(saved[0].folder), later, FIRST)
    assert (action.text, action.status, action.exam) == ("Extra Maths", "open", "Autumn")
    assert action.details.endswith("Ms Vale · review on 1 Mar 2030")
    assert action.is_due(REVIEW) and not action.is_due(date(2030, 2, 28))
    assert not replace(action, status=DONE).is_due(REVIEW)


def test_notes_written_at_once_are_all_kept(saved):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: add_note(*saved, FIRST, f"Note {n}", "Autumn"), range(8)))
    assert len({note.text for note in list_notes(*saved)}) == 8


def test_a_stale_window_cannot_overwrite_or_delete(saved):
    add_action(*saved, FIRST, "Extra Maths", "", REVIEW, "Autumn")
    (stale,) = list_notes(*saved)
    save_note(saved[0], replace(stale, text="Extra Physics"))
    for change in (save_note, delete_note):
        with pytest.raises(WorkspaceError, match="another window"):
            change(saved[0], replace(stale, status=DONE))
    (fresh,) = list_notes(*saved)
    assert (fresh.text, fresh.status) == ("Extra Physics", "open")
    delete_note(saved[0], fresh)
    assert list_notes(*saved) == []


@pytest.mark.parametrize("text", [" ", "x" * 2001], ids=["empty", "long"])
def test_unusable_text_is_refused(saved, text):
    with pytest.raises(InputError):
        add_note(*saved, FIRST, text, "Autumn")


def test_hiding_names_hides_the_text_and_who(saved, school):
    add_action(*saved, FIRST, "Ring Alder's father", "Alder's aunt", REVIEW, "Autumn")
    shown = list_notes(*saved)[0].shown(Roster.of(school.students, hidden=True))
    assert "Alder" not in shown.text + shown.details


def test_a_dismissal_lapses_at_the_next_exam_and_an_addition_does_not(saved):
    meetings.add_to_watch_list(*saved, FIRST)
    meetings.dismiss_from_watch_list(*saved, SECOND, "Autumn")
    assert meetings.watch_choices(*saved, "Autumn") == ([FIRST], [SECOND])
    assert meetings.watch_choices(*saved, "Spring") == ([FIRST], [])


def test_minutes_are_by_day_and_an_erased_student_leaves_them(saved):
    meetings.mark_discussed(*saved, SECOND, date(2020, 1, 6))
    meetings.mark_discussed(*saved, "SIM00030", date(2020, 1, 7))
    meetings.add_to_watch_list(*saved, SECOND)
    add_note(*saved, FIRST, "Was ill", "Autumn")
    latest, earlier = meetings.list_minutes(*saved, [FIRST, SECOND])
    assert (latest.discussed, [note.text for note in latest.notes]) == ([FIRST], ["Was ill"])
    assert (earlier.day, earlier.discussed, earlier.notes) == (date(2020, 1, 6), [SECOND], [])
    erase_student(*saved, SECOND)
    assert meetings.list_minutes(*saved, [SECOND]) == []
    assert meetings.watch_choices(*saved, "Autumn") == ([], [])
