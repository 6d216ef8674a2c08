"""Recognising the students, subjects and exams of saved records in a new file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import pandas as pd

from gradecore.records import ExamRecords, Records
from gradecore.records.reading.spellings import label_key, spelt_as, student_key
from gradecore.records.reading.students import names_alike
from gradecore.records.sittings import DATE_SUFFIX, SITTING_DAYS, sitting_name

R = TypeVar("R", bound=Records)
FEWEST_TO_RECOGNISE = 5  # equal marks; fewer could agree by chance


def similar_ids(incoming: Records, saved: Records | None = None) -> dict[str, str]:
    """IDs that differ from another only by leading zeros, each with the ID that it probably is.

    That is the saved ID, or else the longest. Two IDs that sat one paper in the new records are two students.
    """
    known = [] if saved is None else saved.table.student.unique().tolist()
    ids = pd.Series([*known, *sorted(incoming.table.student.unique(), key=len, reverse=True)], dtype="str").unique()
    usual = pd.Series(ids, ids).groupby(ids.map(lambda student: student.lstrip("0"))).transform("first")
    pairs = usual[(usual != usual.index) & ~usual.index.isin(known)]
    if pairs.empty:
        return {}
    paper = ["exam", "subject"] if isinstance(incoming, ExamRecords) else ["term", "course"]
    rows = incoming.table[["student", *paper]].drop_duplicates()
    rows = rows.assign(student=rows.student.map(usual))
    return dict(pairs[~pairs.isin(rows.student[rows.duplicated()])].items())


def with_ids(records: R, ids: Mapping[str, str]) -> R:
    students = records.table.student
    return records.with_table(records.table.assign(student=students.map(ids).fillna(students))) if ids else records  # type: ignore[return-value]


def name_clashes(saved: Records, incoming: Records) -> pd.DataFrame:
    """IDs whose `name` in the new records is unlike their `saved_name`."""
    both = incoming.students[["name"]].join(saved.students["name"].rename("saved_name"), how="inner")
    both = both[(both["name"] != both.saved_name) & (both != "").all(axis=1)]
    return both.loc[[not names_alike(*names) for names in both.itertuples(index=False)]].reset_index()


def belongs_with(saved: Records, incoming: Records) -> bool:
    """Whether the new records look like more of the saved ones. IDs alone do not show it: many schools count from 1."""
    if saved.kind != incoming.kind:
        return False
    known = with_ids(incoming, similar_ids(incoming, saved))
    shared = known.students.index.intersection(saved.students.index)
    if len(shared) <= len(known.students) / 2:
        return False
    if (known.students["name"][shared] != "").any() and (saved.students["name"][shared] != "").any():
        return len(name_clashes(saved, known)) < len(shared) / 2
    taught = "subject" if isinstance(saved, ExamRecords) else "course"
    return bool(pd.Series(incoming.table[taught].unique()).isin(saved.table[taught].unique()).mean() > 0.5)


def likely_subject(saved: ExamRecords, entries: pd.DataFrame) -> str:
    """The saved subject that a newer export of one course repeats the marks of, or ""."""
    key = ["student", "exam", "score"]
    marks = entries.loc[entries.score.notna(), key]
    both = marks.merge(saved.table[saved.table.score.notna()], on=key[:2], suffixes=("", "_saved"))
    same = (both.score == both.score_saved).groupby(both.subject).agg(["mean", "sum"])
    same = same[(same["mean"] > 0.7) & (same["sum"] >= FEWEST_TO_RECOGNISE)]
    return str(same["sum"].idxmax()) if len(same) else ""


def spelt_as_saved(saved: R, incoming: R) -> pd.DataFrame:
    """The new table, with each label that differs from a saved one only in case or spacing written as saved."""
    table = incoming.table.copy()
    for column in table.columns.intersection(["student", "class", "subject", "exam", "term", "course", "outcome"]):
        known, present = (set(own[column].unique().tolist()) for own in (saved.table, table))
        if new := present - known:
            # Where the new table has both spellings, it means two things by them.
            key, is_new = student_key if column == "student" else label_key, table[column].isin(new)
            table[column] = table[column].mask(is_new, spelt_as(table[column][is_new], sorted(known - present), key))
    return table


def renamed_exams(saved: ExamRecords, incoming: ExamRecords) -> dict[str, str]:
    """New exams whose marks are saved under another name, as when a file or an exam has been renamed."""
    table = spelt_as_saved(saved, incoming)
    new = table[~table.exam.isin(saved.exams)]
    saved_days, days = (frame.groupby("exam").date.min() for frame in (saved.table, new))
    taken, found = set(table.exam.unique()), {}
    for exam, copies in _repeated_marks(saved.table, new).items():
        for name in copies:
            other_day = days[exam] < saved_days[name] or days[exam] > saved_days[name]  # neither, if one has no date
            if exam not in found and name not in taken and not other_day:
                found[exam] = name
                taken.add(name)
    return found


def with_saved_exams(saved: ExamRecords, incoming: ExamRecords) -> ExamRecords:
    """Give each new exam the name of the saved one that it is, or else a name that no saved exam has."""
    table = spelt_as_saved(saved, incoming)
    spelt = dict(zip(*(frame.exam[~table.exam.duplicated()] for frame in (incoming.table, table)), strict=True))
    saved_days, days = (frame.groupby("exam").date.min() for frame in (saved.table, table))
    repeats = _repeated_marks(saved.table, table)
    names: dict[str, str] = {}
    for exam in (spelt[exam] for exam in incoming.exams):
        day, free = days[exam], [name for name in saved.exams if name not in names.values()]
        namesakes = [name for name in free if DATE_SUFFIX.sub("", name) == DATE_SUFFIX.sub("", exam)]
        gaps = (saved_days[namesakes] - day).abs().dt.days.dropna().sort_values()
        if len(gaps) and gaps.iloc[0] == 0:
            names[exam] = gaps.index[0]
        elif same := [name for name in repeats.get(exam, []) if name in namesakes]:
            names[exam] = same[0]  # its date was corrected since
        elif len(gaps) and gaps.iloc[0] <= SITTING_DAYS and not _sat_again(saved.table, gaps.index[0], table, exam):
            names[exam] = gaps.index[0]
        elif exam in saved.exams and pd.notna(day) and (pd.notna(saved_days[exam]) or exam not in free):
            names[exam] = sitting_name(exam, day)
        else:
            names[exam] = exam
    renamed = ExamRecords.from_table(table.assign(exam=table.exam.map(names)), list(names.values()))
    return replace(renamed, order_confirmed=incoming.order_confirmed, pass_line=incoming.pass_line)


def _repeated_marks(saved: pd.DataFrame, table: pd.DataFrame) -> dict[str, list[str]]:
    """For each new exam, the saved exams that hold nearly all of its marks already."""
    key = ["student", "subject", "score"]
    marks = table[table.score.notna()].groupby("exam").head(500)
    found = marks.merge(saved[[*key, "exam"]], on=key, suffixes=("", "_saved"))
    same = found.groupby(["exam", "exam_saved"]).score.agg(["size", "nunique"]).reset_index()
    nearly_all = same["size"] >= 0.9 * same.exam.map(marks.exam.value_counts()).astype(float)
    same = same[nearly_all & (same["nunique"] >= FEWEST_TO_RECOGNISE)]
    return {str(exam): rows.exam_saved.tolist() for exam, rows in same.groupby("exam")}


def _sat_again(saved: pd.DataFrame, saved_exam: str, table: pd.DataFrame, exam: str) -> bool:
    """Whether most of the new exam's entries have a mark from another day already, as with a weekly quiz."""
    new = table[table.exam == exam]
    both = new.merge(saved[(saved.exam == saved_exam) & saved.score.notna()], on=["student", "subject"])
    again = (both.date_x != both.date_y).sum()
    return bool(
        again > len(new) / 2 and again > ((saved.exam == saved_exam) & saved.subject.isin(new.subject)).sum() / 2
    )
