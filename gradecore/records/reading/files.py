"""Reading one file, with everything that the teacher needs to check how it was read."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

import pandas as pd

from gradecore.errors import InputError
from gradecore.records.reading.choices import Choices
from gradecore.records.reading.classes import class_headings, name_classes
from gradecore.records.reading.dates import NO_YEAR
from gradecore.records.reading.exam_entries import exam_entries
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.header import find_table
from gradecore.records.reading.headings import IDENTITY, role_of
from gradecore.records.reading.mark_columns import find_marks
from gradecore.records.reading.merged_cells import LABELS, STUDENTS, fill_down
from gradecore.records.reading.papers import settings
from gradecore.records.reading.roles import assign_roles, has_two_lists
from gradecore.records.reading.rows import sort_rows
from gradecore.records.reading.sheets import Sheet, read_sheets
from gradecore.records.reading.students import drop_test_student, key_columns
from gradecore.records.reading.table import MARK_PARTS, Table
from gradecore.records.reading.text import clean, quoted, words
from gradecore.records.reading.transcript_entries import is_transcript, transcript_entries

SUMMARY_SHEET = re.compile(
    r"summary|totals?|averages?|overview|all( students| classes)?|resumen|汇总表?|总表|统计表?|.*分析"
)
EXAM_ROLES = (*IDENTITY, *MARK_PARTS, "class", "class_prefix", "exam", "date", "term", "year", "status", "ignore")
NO_STUDENT = 'no column names the students. Head one "Student ID" or "Name" (or use --column "HEADING=student")'
NO_MARKS = 'no column holds marks. Head one "Score" (or use --column "HEADING=mark")'


@dataclass(eq=False)
class Reading:
    """How one file was understood. Its entries are provisional while it has a `problem` or any question."""

    name: str
    findings: Findings
    problem: str = ""  # why it cannot be read with these choices
    kind: str = ""  # "exams" or "transcript"
    entries: pd.DataFrame = field(default_factory=pd.DataFrame)  # the tidy columns, and a few working ones
    encoding: str = ""  # "" for a workbook
    layout: str = ""
    key: str = ""  # the heading that identifies students
    across: str = ""
    needs_subject: bool = False  # the file names no subject
    needs_exam: bool = False  # the file is one exam, and has no column for its name
    in_time_order: bool = True
    roles: dict[str, str] = field(default_factory=dict)  # by heading
    shape: str = ""  # the same for another file from the same source; it holds nothing of any student

    @property
    def settled(self) -> bool:
        return not self.problem and not self.findings.questions

    @property
    def lacks_year(self) -> bool:
        return NO_YEAR in self.findings.notes

    @cached_property
    def summary(self) -> str:
        """What was understood, with a few names to show whether the encoding is right."""
        people = self.entries.drop_duplicates("student")
        names = people["name"].mask(people["name"] == "", people.student).head(2000).tolist()
        lines = {"Students": sorted(names, key=str.isascii)}  # a wrong encoding garbles only the others
        listed = (
            {"Subjects": "subject", "Exams": "exam"} if self.kind == "exams" else {"Terms": "term", "Courses": "course"}
        )
        lines |= {title: self.entries[column].unique().tolist() for title, column in listed.items()}
        counts = {title: len(items) for title, items in lines.items()} | {"Students": len(people)}
        found = [
            f"{title} ({counts[title]:,}): {'; '.join(items[:8])}{' ...' if len(items) > 8 else ''}"
            for title, items in lines.items()
        ]
        return "\n".join([f"Read as: {self.layout}", *found])

    @cached_property
    def papers(self) -> pd.DataFrame:
        """A row for each subject, or each exam if there is one subject: `name`, `top` mark, `full` marks, `unknown`."""
        entries = self.entries
        by = entries.subject if entries.subject.nunique() > 1 else entries.exam
        full = entries.max_score.groupby(by, sort=False)
        columns = {
            "top": entries.score.groupby(by, sort=False).max(),
            "full": full.max().where(full.nunique() == 1),
            "unknown": (entries.max_score.isna() & entries.score.notna()).groupby(by, sort=False).any(),
        }
        return pd.DataFrame(columns).rename_axis("name").reset_index()


def read_file(name: str, content: bytes, choices: Choices | None = None) -> Reading:
    """Never raises for a bad file: the reading has a `problem`, and keeps what was understood up to there."""
    reading = Reading(name, Findings(choices or Choices()))
    try:
        _read(reading, read_sheets(content, reading.findings.choices.encoding))
    except InputError as error:
        reading.problem = str(error)
    return reading


def _read(reading: Reading, sheets: list[Sheet]) -> None:
    findings, reading.encoding = reading.findings, sheets[0].encoding
    for skip_summaries in (True, False):  # a summary is read if there is nothing else
        found = [(sheet, *_table(sheet, skip_summaries, findings)) for sheet in sheets if (sheet.cells != "").any()]
        if (tables := [table for _, table, fault in found if table and not fault]) or not sheets[0].name:
            break
    _describe(reading, tables or [table for _, table, _ in found if table])
    if not tables:
        sheet, _, fault = max(found, key=lambda one: one[0].cells.size)
        raise InputError(f"In sheet '{sheet.name}', {fault}." if sheet.name else f"{fault[0].upper()}{fault[1:]}.")
    for sheet, _, fault in found:
        if fault:
            findings.ignore(f"Sheet '{sheet.name}'", fault.partition(".")[0], "sheets", sheet.name)
    if len({is_transcript(table) for table in tables}) > 1:
        raise InputError('It has both exam marks and transcripts. Leave out one kind (--sheet "NAME=skip").')
    if is_transcript(tables[0]):
        reading.kind, reading.entries = "transcript", transcript_entries(tables, findings)
    else:
        _read_exams(reading, tables)
    _describe(reading, tables)
    for column in (column for table in tables for column in table.having("ignore")):
        findings.ignore(f"Column '{column.heading}'", column.reason, "columns", column.heading)
    if reading.entries.empty:
        raise InputError("None of its rows is a student's record. Export it again with the students in it.")


def _table(sheet: Sheet, skip_summaries: bool, findings: Findings) -> tuple[Table | None, str]:
    """The sheet's table with its rows and columns sorted out, and why it cannot be used, if it cannot."""
    chosen = findings.choices.sheets.get(sheet.name)
    if chosen == "skip":
        return None, "you chose to leave it out"
    if skip_summaries and not chosen and (sheet.hidden or SUMMARY_SHEET.fullmatch(words(sheet.name))):
        return None, "it is hidden" if sheet.hidden else "it is a summary"
    table = find_table(sheet)
    if table is None:
        return None, 'there is no row of headings. Add one, such as "Student ID, Exam, Subject, Score"'
    own = Findings(findings.choices)  # a sheet that is left out asks no questions
    assign_roles(table, own)
    if not table.having(*IDENTITY):
        return table, NO_STUDENT
    if has_two_lists(table):
        raise InputError(
            "It has two lists of students side by side. Put one under the other, or on a sheet of its own."
        )
    fill_down(table, STUDENTS, own)
    headings = class_headings(table)
    sort_rows(table, own)
    drop_test_student(table, own)
    if not len(table.body):
        return table, "there are headings, but no student's row under them. Export it again with the students in it"
    fill_down(table, LABELS, own)
    if table.having("course") and table.having("grade") and not table.having("term", "year", "exam", "date", "score"):
        return table, 'it has courses and grades, but no terms. Add a column headed "Term"'
    if not is_transcript(table):
        name_classes(table, headings, own)
        find_marks(table, own)
        if not table.having("score"):
            worded = [column for column in table.having("ignore") if "such as" in column.reason][:1]
            return table, NO_MARKS + "".join(f". As for {quoted(one.heading)}, {one.reason}" for one in worded)
    findings.take(own)
    return table, ""


def _read_exams(reading: Reading, tables: list[Table]) -> None:
    for table in tables:
        subject = table.having("subject", "course", "title")[:1]
        for column in table.columns:
            if column.role not in EXAM_ROLES and column not in subject:
                column.ignore("exam records have no use for it")
    found = settings(tables, clean(PurePath(reading.name).stem) or "Marks", reading.findings)
    first, table = found[0], tables[0]
    reading.kind, reading.across = "exams", first.across
    reading.in_time_order = not any(table.layout.gradebook for table in tables)
    reading.entries = exam_entries(tables, found, reading.findings)
    subjects, exams = set(reading.entries.subject.unique()), set(reading.entries.exam.unique())
    reading.needs_subject = subjects == {first.subject} and not table.having("subject", "course", "title")
    reading.needs_exam = exams == {first.exam} and not table.having("exam", "term")


def _describe(reading: Reading, tables: list[Table]) -> None:
    if not tables:
        return
    first = tables[0]
    reading.layout = first.layout.name
    reading.key = " and ".join(
        column.heading for column in key_columns(first)[: 2 if not first.having(*IDENTITY[:4]) else 1]
    )
    reading.roles = {
        column.heading: "mark" if column.role == "score" and column.labels else column.role or "ignore"
        for table in tables
        for column in table.columns
    }
    # Next month's file has more columns of marks, so only the leading headings, up to the student's, count.
    last = max((column.place for column in first.columns if role_of(column.written) in IDENTITY), default=0)
    known = [words(c.written) for c in first.columns if c.place <= last or (role_of(c.written) and not c.labels)]
    reading.shape = hashlib.sha256(repr((first.layout.name, known)).encode()).hexdigest()[:16]
