"""A teacher's corrections. Each returns new records, or refuses with the reason."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

import pandas as pd

from gradecore.errors import InputError
from gradecore.records import ExamRecords, Transcript
from gradecore.records.columns import NO_MARK
from gradecore.records.exams import PassLine
from gradecore.records.reading.numbers import no_mark_status, number
from gradecore.records.reading.text import clean, fold, quoted
from gradecore.records.scales import could_run_either_way

AS_LISTED = "as-listed"


def with_exam_order(records: ExamRecords, names: Sequence[str]) -> ExamRecords:
    """Confirm the order, oldest first. Refuse one that leaves out an exam or contradicts the dates."""
    order = _in_order(records.exams, names, "exam")
    dates = exam_dates(records).reindex(order).dropna()
    if not dates.is_monotonic_increasing:
        late = int((dates.diff() < pd.Timedelta(0)).argmax())
        raise InputError(
            f"{quoted(dates.index[late])} is dated before {quoted(dates.index[late - 1])}, so it cannot come after it. "
            "Change the order or the dates."
        )
    return replace(records, exams=order, order_confirmed=True)


def with_term_order(transcript: Transcript, names: Sequence[str]) -> Transcript:
    return replace(transcript, terms=_in_order(transcript.terms, names, "term"))


def exam_dates(records: ExamRecords) -> pd.Series:
    """The day on which each exam began, oldest exam first."""
    return records.table.groupby("exam").date.min().reindex(list(records.exams))


def with_exam_dates(records: ExamRecords, dates: Mapping[str, date | None]) -> ExamRecords:
    """Once every exam has a date, the dates give the order."""
    column = records.table.date
    for exam, day in dates.items():
        column = column.mask(records.table.exam == exam, pd.Timestamp(day))
    dated = records.with_table(records.table.assign(date=column))
    days = exam_dates(dated)
    confirmed = days.notna().all() or (records.order_confirmed and days.dropna().is_monotonic_increasing)
    return replace(dated, order_confirmed=bool(confirmed))


def with_exam_names(records: ExamRecords, names: Mapping[str, str]) -> ExamRecords:
    renamed = {exam: clean(names.get(exam, exam)) for exam in records.exams}
    if not all(renamed.values()) or len(set(map(fold, renamed.values()))) < len(renamed):
        raise InputError("Each exam needs a name of its own.")
    return replace(
        records, table=records.table.assign(exam=records.table.exam.map(renamed)), exams=(*renamed.values(),)
    )


def with_pass_line(records: ExamRecords, percent: float, marks: Mapping[str, float]) -> ExamRecords:
    if not 0 <= percent <= 100:
        raise InputError("The pass line is a percent of full marks, from 0 to 100.")
    own = {subject: float(mark) for subject, mark in marks.items() if pd.notna(mark)}
    line = PassLine(percent, own)
    return records if line == records.pass_line else replace(records, pass_line=line)


def correct_mark(records: ExamRecords, student: str, exam: str, subject: str, written: str) -> ExamRecords:
    """Set one entry to a number, or to a word for no mark. An entry that is missing is added."""
    score, status = number(written.strip()), no_mark_status(written)
    if math.isnan(score) and not status:
        raise InputError(f"{quoted(written)} is not a mark. Give a number, or one of: {', '.join(NO_MARK)}.")
    table = records.table
    paper = (table.exam == exam) & (table.subject == subject)
    entry = paper & (table.student == student)
    if not paper.any() or student not in records.students.index:
        raise InputError(f"There is no {subject} paper in {exam} for this student. Upload it as a file.")
    if not entry.any():
        own = records.students.loc[student]
        added = (
            table[paper].head(1).assign(student=student, name=own["name"], score=math.nan, **{"class": own["class"]})
        )
        table = pd.concat([table, added], ignore_index=True)
        paper = (table.exam == exam) & (table.subject == subject)
        entry = paper & (table.student == student)
    # Ranks that came from the file no longer hold in that class, so they are worked out from the marks again.
    stale = paper & (table["class"] == table["class"][entry].iloc[0]) & (table.score[entry].iloc[0] != score)
    return records.with_table(
        table.assign(
            score=table.score.mask(entry, score),
            status=table.status.mask(entry, status),
            rank=table["rank"].mask(stale),
        )
    )


def correct_grade(transcript: Transcript, row: int, written: str) -> Transcript:
    """Set the grade in one row of the table. Refuse a course grade that the scale does not know."""
    table, status = transcript.table, no_mark_status(written)
    grade = clean(written).replace(",", ".")
    if status and transcript.scale.unknown([grade]):
        grade = ""
    if table.outcome.iloc[row] == "" and transcript.scale.unknown([grade]):
        raise InputError(f"{quoted(written)} is not on the {transcript.scale.name} scale, nor a code such as W or P.")
    entry = table.index == row
    changed = table.assign(
        grade=table.grade.mask(entry, grade), status=table.status.mask(entry, "" if grade else status)
    )
    return transcript.with_table(changed)


def scale_doubt(transcript: Transcript) -> str:
    """Why a scale that was worked out from the grades cannot be relied on, or ""."""
    counts = transcript.table.grade[transcript.table.outcome == ""].value_counts().drop("", errors="ignore")
    unknown = transcript.scale.unknown(counts.index)
    if counts[unknown].sum() > counts.sum() / 4:
        return f"Grades such as {', '.join(map(quoted, unknown[:4]))} are on no scale that Gradecore knows."
    if could_run_either_way(counts.index):
        return "The grades run from 1 to 5 or 6, and 1 could be the best or the worst."
    return ""


def _in_order(known: Sequence[str], names: Sequence[str], what: str) -> tuple[str, ...]:
    if list(names) == [AS_LISTED]:
        return tuple(known)
    spelt = {fold(name): name for name in known}
    listed = [part for name in names for part in ([name] if fold(name) in spelt else name.split(",")) if part.strip()]
    order = tuple(spelt.get(fold(name), name) for name in listed)
    if Counter(order) != Counter(known):
        raise InputError(f"The order must name each {what} once, oldest first. They are: {', '.join(known)}.")
    return order
