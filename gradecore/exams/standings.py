"""Every mark with its class rank and percentile, as arrays of (student, exam, subject)."""

from __future__ import annotations

import datetime
import re
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import ndtri

from gradecore.errors import InputError
from gradecore.records import ExamRecords

EPOCH = datetime.date(1970, 1, 1)
UNDATED_GAP_DAYS = 30
MOST_CELLS = 30_000_000
CUBES = ("score", "max_score", "rank", "unlisted", "percentile", "absent")


@dataclass(frozen=True, eq=False)
class Standings:
    """Real marks only: an array is NaN wherever the student has no mark. Exams run oldest first."""

    students: pd.Index
    exams: pd.Index
    subjects: pd.Index
    classes: np.ndarray  # (student,) the latest class
    days: np.ndarray  # (exam,) rising; days since 1970 when `dated`, otherwise evenly spaced
    dated: bool
    score: np.ndarray
    max_score: np.ndarray  # NaN where full marks are unknown
    rank: np.ndarray
    unlisted: np.ndarray  # how many classmates ahead are missing from the records, going by the ranks that they give
    percentile: np.ndarray
    absent: np.ndarray  # True where the records say that the student missed the paper

    @classmethod
    def of(cls, records: ExamRecords) -> Standings:
        records = records.included()
        table, students, exams = records.table, records.students.index, pd.Index(records.exams)
        subject, subjects = pd.factorize(table.subject, sort=True)
        shape = (len(students), len(exams), len(subjects))
        if np.prod(shape, dtype=float) > MOST_CELLS:
            raise InputError(
                f"{shape[0]:,} students × {shape[1]:,} exams × {shape[2]} subjects is past the limit of "
                f"{MOST_CELLS:,}. Keep each year group in a data set of its own."
            )
        student, exam = students.get_indexer(pd.Index(table.student)), exams.get_indexer(pd.Index(table.exam))

        def cube(values: pd.Series, empty: float = np.nan) -> np.ndarray:
            result = np.full(shape, empty)
            result[student, exam, subject] = values.to_numpy()
            return result

        classes = records.students["class"].to_numpy()
        # A student who moved is ranked in the class that they were in at the time.
        room, rooms = pd.factorize(table["class"].mask(table["class"] == "", pd.Series(classes[student], dtype="str")))
        paper = exam * len(subjects) + subject
        # Classes may sit one exam out of different totals, so compare shares where every total is known.
        known = table.max_score.notna() | table.score.isna()
        merit = table.score / table.max_score.where(known.groupby(paper).transform("all"), 1)
        sitting = merit.groupby(paper)
        rank = merit.groupby(paper * len(rooms) + room).rank(ascending=False, method="min")
        given = table["rank"].where(table.score.notna()).fillna(rank)
        days, dated = _days(table.date.groupby(exam).min())
        return cls(
            students, exams, pd.Index(subjects), classes, days, dated,
            score=cube(table.score),
            max_score=cube(table.max_score.where(table.score.notna())),
            rank=cube(given),
            unlisted=cube(given - rank),
            percentile=cube(100 * (sitting.rank() - 0.5) / sitting.transform("count")),
            absent=cube(table.status == "absent", False),
        )  # fmt: skip

    @cached_property
    def sat(self) -> np.ndarray:
        return ~np.isnan(self.score)

    @cached_property
    def held(self) -> np.ndarray:
        """(exam, subject): whether anyone has a mark for that paper."""
        return self.sat.sum(0) > 0

    @cached_property
    def shared_exams(self) -> bool:
        """Whether an exam usually covers several subjects, unlike a gradebook's assignments."""
        return bool(np.median(self.held.sum(1)) > 1)

    @cached_property
    def z(self) -> np.ndarray:
        """The percentile on a normal scale, where equal steps mean about the same everywhere."""
        return ndtri(self.percentile / 100)

    @cached_property
    def percent(self) -> np.ndarray:
        return 100 * self.score / self.max_score

    @cached_property
    def full_marks(self) -> np.ndarray:
        """(exam, subject): each paper's full marks, NaN where unknown."""
        return np.fmax.reduce(self.max_score, axis=0, initial=np.nan)

    @cached_property
    def full_marks_known(self) -> bool:
        return not (self.sat & np.isnan(self.max_score)).any()

    @cached_property
    def class_names(self) -> list[str]:
        """In natural order: Class 2 before Class 10."""
        return sorted(set(self.classes), key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(12), name))

    def members(self, class_name: str | None) -> np.ndarray:
        """The places of a class's students, or of everyone for None."""
        return np.arange(len(self.students)) if class_name is None else np.flatnonzero(self.classes == class_name)

    def first_exams(self, count: int) -> Standings:
        """What was known before exam number `count` (from 0)."""
        cubes = {name: getattr(self, name)[:, :count] for name in CUBES}
        return replace(self, exams=self.exams[:count], days=self.days[:count], **cubes)


def as_date(day: float) -> datetime.date:
    return EPOCH + datetime.timedelta(day)


def as_day(date: datetime.date) -> int:
    return (date - EPOCH).days


def _days(dates: pd.Series) -> tuple[np.ndarray, bool]:
    """Place the exams in time. Where any lacks a date, all are evenly spaced."""
    if dates.isna().any():
        return UNDATED_GAP_DAYS * np.arange(len(dates), dtype=float), False
    return dates.to_numpy().astype("datetime64[D]").astype(float), True
