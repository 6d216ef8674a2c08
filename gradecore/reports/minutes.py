"""A meeting's minutes: who was discussed, and what was agreed, by whom and by when."""

from collections.abc import Sequence
from dataclasses import replace

from gradecore.exams.follow_up import NO_CLAIM, change_since
from gradecore.exams.notes import ACTION, OPEN, Minutes, Note, written_day
from gradecore.exams.standings import Standings
from gradecore.reports.actions import actions_table
from gradecore.reports.covering import STAFF_ONLY, class_covered
from gradecore.reports.document import Block, Column, Content, Heading, Part, Report, Table, Text, Tiles, WritingLines
from gradecore.roster import Roster

TITLE = "Meeting minutes"
NO_MEETING = (
    "No meeting has been recorded for these students. Mark who was discussed on the Meeting page, or add a note."
)


def minutes_report(
    standings: Standings, roster: Roster, class_name: str | None, meeting: Minutes, earlier: Sequence[Minutes] = ()
) -> Report:
    """Actions from the `earlier` meetings that are still open are carried forward."""
    notes = [note.shown(roster) for note in meeting.notes]
    carried = [note.shown(roster) for past in reversed(earlier) for note in past.notes if note.status == OPEN]

    def content() -> Content:
        actions = [note for note in notes if note.kind == ACTION]
        counts = {"Students discussed": len(meeting.discussed), "Actions agreed": len(actions)}
        counts["Earlier actions open"] = len(carried)
        blocks: list[Block] = [
            Tiles([(f"{count:,}", what) for what, count in counts.items()]),
            Heading("Actions agreed"),
            actions_table(actions, roster) if actions else Text("None was recorded."),
            Heading("Students discussed"),
            _discussed(meeting.discussed, [note for note in notes if note.kind != ACTION], roster),
        ]
        if carried:
            followed = [
                replace(note, text=f"{note.text}\n{change_since(standings, note.student, note.exam)}")
                for note in carried
            ]
            blocks += [Heading("Earlier actions still open"), actions_table(followed, roster), Text(NO_CLAIM, True)]
        return Content([*blocks, WritingLines("Present, and other business")])

    part = Part(f"Meeting of {written_day(meeting.day.isoformat())}", class_covered(standings, class_name), content)
    named = [
        *map(roster.label, meeting.discussed),
        *(roster.label(n.student) + n.text + n.owner for n in notes + carried),
    ]
    return Report(TITLE, [part], STAFF_ONLY, named)


def _discussed(students: Sequence[str], notes: Sequence[Note], roster: Roster) -> Table:
    written: dict[str, list[str]] = {student: [] for student in students}
    for note in notes:
        written[note.student].append(note.text)
    rows = [[f"{n}", roster.label(student), "\n".join(own)] for n, (student, own) in enumerate(written.items(), 1)]
    return Table([Column(""), Column("Student", "left", 1), Column("Notes", "left", 2.2)], rows)
