"""A student's page for staff: why to discuss them, their curves, the forecast, and what was agreed."""

from collections.abc import Sequence

from gradecore.exams.curves import Measure
from gradecore.exams.forecast.wording import RANGE_MEANING, totals_line
from gradecore.exams.notes import ACTION, OPEN, Note, written_day
from gradecore.phrases import counted
from gradecore.reports import own_marks
from gradecore.reports.actions import actions_table
from gradecore.reports.document import Block, Cell, Content, Facts, Heading, Table, Text, WritingLines
from gradecore.reports.exam_results import ExamResults, StaffRecord

SMALLEST_CLASS = 3
NOTES_SHOWN, CLOSED_SHOWN = 2, 2  # the newest; every open action is shown


def student_page(results: ExamResults, staff: StaffRecord, student: str, measure: Measure) -> Content:
    facts = [("Strengths", results.groups.strengths(student))] if results.groups else []
    if results.groups and results.group_label(student):
        facts.append(("Group", results.groups.membership(student).removeprefix("Group ")))
    blocks: list[Block] = [Facts(lines)] if (lines := [*facts, *staff.signals.reasons(student).items()]) else []
    papers, ahead = own_marks.latest_papers(results.standings, student), own_marks.forecast_cells(results, student)
    blocks += own_marks.curves_picture(results, student, measure, SMALLEST_CLASS) or [Text(own_marks.NO_MARKS)]
    if papers:
        blocks += [Heading(own_marks.latest_heading(papers)), _marks_table(papers, ahead)]
    track_record = ""
    if results.forecast and ahead:
        when = (
            f"on {written_day(results.forecast.date)}" if results.forecast.date else f"after {results.forecast.after}"
        )
        totals = totals_line(results.forecast.totals, student)
        blocks.append(Text(f"The forecast is for an exam {when}. {RANGE_MEANING} {totals}", True))
        track_record = results.forecast.track_record
    return Content([*blocks, *_agreed(staff.notes_on(student, results.roster))], track_record)


def _marks_table(papers: list[own_marks.Paper], ahead: dict[str, dict[str, str]]) -> Table:
    def forecast(name: str) -> list[str]:
        return [ahead.get(paper.subject_name, {}).get(name, "") for paper in papers]

    cells: dict[str, Sequence[str | Cell]] = {
        "Subject": [paper.heading() for paper in papers],
        "Earlier marks, oldest first": [] if ahead else [paper.earlier_marks(4) for paper in papers],
        "Mark": [paper.mark() for paper in papers],
        "Class\nrank": [paper.place("rank") for paper in papers],
        "Percentile": [paper.place("percentile") for paper in papers],
        "Forecast mark\n(range)": forecast("mark"),
        "Forecast rank\n(range)": forecast("rank"),
        "Chance below\npass line": forecast("below_pass"),
    }
    return Table.of(cells, own_marks.table_spacing(papers))


def _agreed(notes: list[Note]) -> list[Block]:
    actions = [note for note in notes if note.kind == ACTION]
    shown = [note for note in actions if note.status == OPEN]
    shown += [note for note in actions if note.status != OPEN][:CLOSED_SHOWN]
    written = [note for note in notes if note.kind != ACTION][:NOTES_SHOWN]
    blocks: list[Block] = [Heading("Actions"), actions_table(shown)] if shown else []
    if written:
        blocks += [Heading("Notes"), Facts([(written_day(note.made), note.text) for note in written])]
    if older := len(notes) - len(shown) - len(written):
        blocks.append(Text(f"Not shown: {counted(older, 'older item')}. See the Meeting page.", True))
    return [*blocks, WritingLines("" if written else "Notes")]
