"""Several files' readings as one set of records."""

from collections.abc import Sequence

import pandas as pd

from gradecore.errors import InputError
from gradecore.records import ExamRecords, Records, Transcript
from gradecore.records.reading import limits
from gradecore.records.reading.exam_entries import settle_repeats
from gradecore.records.reading.files import Reading
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.limits import check_limit
from gradecore.records.reading.spellings import one_spelling
from gradecore.records.reading.students import settle_students
from gradecore.records.reading.transcript_entries import ATTEMPT
from gradecore.records.sittings import likely_order, name_sittings


def combine(readings: Sequence[Reading], findings: Findings) -> Records:
    """Join the files by student. Where they disagree with each other, `findings` gets a question."""
    if len({reading.kind for reading in readings}) > 1:
        raise InputError("Some of these files are exam marks and some are transcripts. Read each kind by itself.")
    entries = readings[0].entries
    if len(readings) > 1:
        parts = [
            reading.entries.assign(file=turn, sheet=(reading.name + " " + reading.entries.sheet).str.strip())
            for turn, reading in enumerate(readings)
        ]
        entries = pd.concat(parts, ignore_index=True).assign(by_name=False)
        for column in entries.columns.intersection(["subject", "exam", "class", "term", "course"]):
            entries[column] = one_spelling(entries[column])
    records = _exams(entries, readings, findings) if readings[0].kind == "exams" else _transcript(entries, findings)
    check_size(records)
    return records


def check_size(records: Records) -> None:
    table = records.table
    check_limit(len(table), limits.ENTRIES, "marks in all", "Keep each year group in a data set of its own.")
    check_columns = "Check that the right column was taken for them."
    if isinstance(records, Transcript):
        check_limit(len(records.terms), limits.TERMS, "different terms", check_columns)
        return
    check_limit(table.subject.nunique(), limits.SUBJECTS, "different subjects", check_columns)
    check_limit(len(records.exams), limits.EXAMS, "different exams", check_columns)
    first, last = table.date.min(), table.date.max()
    if pd.notna(first):
        remedy = f"Check the dates {first:%Y-%m-%d} and {last:%Y-%m-%d}."
        check_limit(last.year - first.year, limits.YEARS, "years between the first and last exam", remedy)


def _exams(entries: pd.DataFrame, readings: Sequence[Reading], findings: Findings) -> ExamRecords:
    check_limit(entries.exam.nunique(), limits.EXAMS, "different exams", "Check which column was taken for them.")
    promised = all(reading.in_time_order for reading in readings)
    if len(readings) > 1:
        entries = settle_students(entries, ["exam", "subject"], findings)
        if entries.groupby("student").file.nunique().max() == 1:
            findings.note("No student is in more than one file. If some should be, check which column holds their IDs.")
        entries = settle_repeats(entries.assign(exam=name_sittings(entries)), findings)
        # The order in which files are named says nothing about time, so one of them has to list every exam.
        promised &= entries.groupby("file").exam.nunique().max() == entries.exam.nunique()
    order, confirmed = likely_order(entries, promised)
    lines = entries[entries.pass_mark.notna()].groupby("subject").pass_mark.agg(["min", "max"])
    pass_line = {"marks": lines["min"][lines["min"] == lines["max"]].to_dict()}
    return ExamRecords.from_table(entries, order, confirmed, pass_line)


def _transcript(entries: pd.DataFrame, findings: Findings) -> Transcript:
    if "file" in entries:  # exports overlap: an attempt that is in two files is one attempt
        entries = settle_students(entries, ATTEMPT, findings)
        attempt = ["student", *ATTEMPT]
        entries = entries.assign(turn=entries.groupby(["file", *attempt, "grade"]).cumcount())
        graded = entries.assign(graded=entries.grade != "").groupby(attempt).graded.transform("any")
        entries = entries[(entries.status != "unmarked") | ~graded].drop_duplicates([*attempt, "grade", "turn"])
        if differing := (entries.groupby(attempt).file.nunique() > 1).sum():
            findings.note(f"Courses with another grade in another file, each kept as an attempt: {differing:,}")
    return Transcript.from_table(entries)
