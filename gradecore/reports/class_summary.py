"""The first page of a class pack."""

import textwrap
from collections.abc import Callable
from dataclasses import replace
from datetime import date

import pandas as pd

from gradecore.charts.class_curves import class_curves
from gradecore.charts.overview import classes_heat_map
from gradecore.exams.overview import SUMMARY_HEADINGS, summary_cells, summary_notes
from gradecore.reports.actions import actions_table
from gradecore.reports.document import (
    Block,
    Content,
    Facts,
    Heading,
    Picture,
    Table,
    Text,
    Tiles,
    Together,
    WritingLines,
)
from gradecore.reports.exam_results import ExamResults, StaffRecord
from gradecore.reports.own_marks import grid_picture, own_measure

MOST_CLASSES = 12  # side by side; more would crowd out the class's own figures


def summary_page(
    results: ExamResults, staff: StaffRecord, class_name: str, exam: str, watch_list: Callable[[], pd.DataFrame]
) -> Content:
    standings, roster, watched = results.standings, results.roster, watch_list()
    members, summary = standings.members(class_name), results.summary(class_name, exam)
    students, today = set(standings.students[members]), date.today()
    due = [note.shown(roster) for note in staff.notes if note.student in students and note.is_due(today)]
    sat = int(standings.sat[members, standings.exams.get_loc(exam)].any(1).sum())
    counts = {
        "Students": len(members),
        "Sat this exam": sat,
        "On the watch list": len(watched),
        "Actions due": len(due),
    }
    blocks: list[Block] = [Tiles([(f"{count:,}", what) for what, count in counts.items()]), Heading(exam)]
    blocks += _subjects(summary)
    if 1 < len(standings.class_names) <= MOST_CLASSES:
        classes = classes_heat_map(standings, exam)
        picture = Picture(classes, 44 + 12.5 * len(classes.rows) + 24 * (len(classes.columns) > 9), titled=False)
        blocks.append(Together([Heading("Mean marks beside the other classes"), picture]))
    else:
        curves = class_curves(standings, class_name, own_measure(standings))
        blocks += [Heading(f"Over time: {curves.title.lower()}"), replace(grid_picture(curves), titled=False)]
    if len(watched):
        kinds = watched.groupby("kind", sort=False).student.agg(lambda own: ", ".join(map(roster.label, own)))
        blocks += [Heading("To discuss"), Facts(list(zip(kinds.index, kinds, strict=True)))]
    if due:
        blocks += [Heading("Actions due"), actions_table(sorted(due, key=lambda note: note.review_date), roster)]
    return Content([*blocks, WritingLines("Notes")])


def _subjects(summary: pd.DataFrame) -> list[Block]:
    written, notes = summary_cells(summary), summary_notes(summary)
    if "since" in written and written.since.nunique() == 1:
        notes.insert(0, f"Change is since {written.pop('since').iloc[0]}.")
    cells = {textwrap.fill(SUMMARY_HEADINGS[str(name)], 10): column.tolist() for name, column in written.items()}
    return [Table.of(cells, "tight" if max(written.shape) > 11 else "usual"), Text(" ".join(notes), True)]
