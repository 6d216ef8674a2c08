"""The class pack for staff: a summary, the mark sheet, groups, the watch list, and a page for each student."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

import pandas as pd

from gradecore.charts.groups import group_map, group_profiles
from gradecore.errors import InputError
from gradecore.exams.curves import Measure, measures
from gradecore.exams.overview import exams_sat
from gradecore.exams.watch_list import watch_list
from gradecore.phrases import ahead_of, counted, listed
from gradecore.reports.class_summary import summary_page
from gradecore.reports.covering import STAFF_ONLY, class_covered, class_title, in_reading_order, student_parts
from gradecore.reports.document import (
    Cell,
    Column,
    Content,
    Heading,
    Part,
    Picture,
    Report,
    Table,
    Text,
    Together,
)
from gradecore.reports.exam_results import ExamResults, StaffRecord
from gradecore.reports.mark_sheet import mark_sheet_page
from gradecore.reports.student_page import student_page

TITLE = "Class pack"
NO_GROUPS = "Groups compare each student's subjects with one another, so they need several students with marks in two."
GROUPS_MEANING = (
    "A group is students whose strong and weak subjects are alike, whatever their level. Groups are found among "
    "everyone in the records, and only this class's members are shown."
)


def class_pack(
    results: ExamResults,
    staff: StaffRecord,
    class_name: str | None = None,
    exam: str | None = None,
    measure: Measure | None = None,
) -> Report:
    """With no `class_name`, one pack after another for every class.

    The summary and the mark sheet are of `exam`, by default the class's latest. The curves show `measure`.
    """
    standings = results.standings
    classes = standings.class_names if class_name is None else [class_name]
    if exam is not None and exam not in (sat := exams_sat(standings, class_name)):
        raise InputError(f"These students sat no exam called '{exam}'. They sat: {listed(sat, 20)}.")
    parts, page = [], _page_maker(results, staff, measure)
    for name in classes:
        covers, under = class_covered(standings, name), class_title(standings, name) if len(classes) > 1 else ""
        watched = cache(partial(watch_list, staff.signals, name, staff.added, staff.dismissed))
        pages: dict[str, Callable[[], Content]] = {}
        if sat := exams_sat(standings, name):
            shown = exam if exam is not None and exam in sat else sat[-1]
            pages["Summary"] = partial(summary_page, results, staff, name, shown, watched)
            pages["Mark sheet"] = partial(mark_sheet_page, results, name, shown)
        pages["Groups"] = partial(_groups_page, results, name)
        pages["Watch list"] = partial(_watch_page, results, staff, watched)
        parts += [Part(title, covers, content, under=under) for title, content in pages.items()]
        for student in in_reading_order(results.roster, standings.students[standings.members(name)].tolist()):
            parts.append(Part(results.roster.label(student), covers, partial(page, student), True, under or "Students"))
    return Report(TITLE, parts, STAFF_ONLY, _users_text(results, staff))


def student_reviews(
    results: ExamResults, staff: StaffRecord, students: Sequence[str], measure: Measure | None = None
) -> Report:
    """Only these students' pages of the class pack."""
    parts = student_parts(results.standings, results.roster, students, _page_maker(results, staff, measure))
    return Report("Student review", parts, STAFF_ONLY, _users_text(results, staff))


def _page_maker(results: ExamResults, staff: StaffRecord, measure: Measure | None) -> Callable[[str], Content]:
    offered = measures(results.standings)
    return partial(student_page, results, staff, measure=measure if measure in offered else offered[0])


def _users_text(results: ExamResults, staff: StaffRecord) -> list[str]:
    shown = (note.shown(results.roster) for note in staff.notes)
    return [*results.names, *(note.text + note.owner for note in shown)]


def _groups_page(results: ExamResults, class_name: str) -> Content:
    groups, roster = results.groups, results.roster
    if groups is None:
        return Content([Text(NO_GROUPS)])
    own = groups.table[groups.table["class"] == class_name]
    if groups.count == 1:
        rows = [[roster.label(key), groups.strengths(key)] for key in in_reading_order(roster, own.student)]
        strengths = Table([Column("Student", "left", 1), Column("Their own strengths", "left", 3)], rows, "tight")
        return Content([Text(groups.verdict), strengths])
    rows = [
        [
            f"{row['group'] or ''}",
            row["label"],
            counted(row["students"], "student") + (f",\n{ahead_of(row['level'])}" if row["group"] else ""),
            ", ".join(map(roster.label, in_reading_order(roster, own.student[own.group == row["group"]]))),
        ]
        for row in groups.summary(class_name).to_dict("records")
    ]
    columns = [Column("Group", "left"), Column("Profile", "left", 1), Column("Size and level", "left")]
    profiles, places = group_profiles(groups), group_map(groups, class_name, roster)
    height = math.ceil(groups.count / profiles.columns) * (34 + 9 * len(results.standings.subjects))
    return Content([
        Text(groups.verdict),
        Table([*columns, Column("Members", "left", 3)], rows),
        Text(GROUPS_MEANING, True),
        Together([Heading(profiles.title), Picture(profiles, height, 7.5, titled=False)]),
        Together([Heading(places.title), Picture(places, 165, titled=False)]),
    ])  # fmt: skip


def _watch_page(results: ExamResults, staff: StaffRecord, watched: Callable[[], pd.DataFrame]) -> Content:
    rows: list[list[str | Cell]] = [
        [f"{place}", Cell(results.roster.label(student), bold=True), reason, ""]
        for place, student, reason in watched()[["place", "student", "reason"]].to_numpy()
    ]
    columns = [
        Column("", "right"),
        Column("Student", "left", 1),
        Column("Why", "left", 2.6),
        Column("Notes", "left", 2),
    ]
    table = Table(columns, rows, "roomy") if rows else Text("No one in this class stands out for discussion.")
    return Content([table], staff.signals.basis)
