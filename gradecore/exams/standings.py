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
        student, exam = _places(table.student, students), _places(table.exam, exams)
        cell = np.ravel_multi_index((student, exam, subject), shape)

        def cube(values: pd.Series | np.ndarray, empty: float = np.nan) -> np.ndarray:
            result = np.full(shape, empty)
            result.flat[cell] = np.asarray(values)
            return result

        score, classes = cube(table.score), records.students["class"]
        max_score = cube(table.max_score.where(table.score.notna()))
        # A student who moved is ranked in the class that they were in at the time.
        rooms = pd.Index(table["class"].unique())
        room = np.where(table["class"] == "", _places(classes, rooms)[student], _places(table["class"], rooms))
        percentile, place = _standings(score, max_score, cube(room, 0))
        rank = cube(table["rank"].where(table.score.notna()))
        rank = np.where(np.isnan(rank), place, rank)
        days, dated = _days(table.date.groupby(exam).min())
        return cls(
            students, exams, pd.Index(subjects), classes.to_numpy(), days, dated,
            score, max_score, rank, rank - place, percentile, absent=cube(table.status == "absent", False),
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

    @property
    def latest_full_marks(self) -> np.ndarray:
        """(subject,): those of each subject's latest paper."""
        return self.full_marks[-1 - self.held[::-1].argmax(0), np.arange(len(self.subjects))]

    @cached_property
    def full_marks_known(self) -> bool:
        return not (self.sat & np.isnan(self.max_score)).any()

    @cached_property
    def class_names(self) -> list[str]:
        """In natural order: Class 2 before Class 10."""
        return sorted(set(self.classes), key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(12), name))

    def members(self, class_name: str | None) -> np.ndarray:
        """The places of a class's students, or of everyone for None."""
        return np.arange(len(self.students)) if class_name is None else self._members.get(class_name, np.arange(0))

    @cached_property
    def _members(self) -> dict[str, np.ndarray]:
        return pd.Series(self.classes).groupby(self.classes).indices

    def only(self, places: np.ndarray) -> Standings:
        """Some of the students, with the ranks and percentiles that they have among everyone."""
        cubes = {name: getattr(self, name)[places] for name in CUBES}
        return replace(self, students=self.students[places], classes=self.classes[places], **cubes)

    def first_exams(self, count: int) -> Standings:
        """What was known before exam number `count` (from 0)."""
        cubes = {name: getattr(self, name)[:, :count] for name in CUBES}
        return replace(self, exams=self.exams[:count], days=self.days[:count], **cubes)


def as_date(day: float) -> datetime.date:
    return EPOCH + datetime.timedelta(day)


def as_day(date: datetime.date) -> int:
    return (date - EPOCH).days


def _places(values: pd.Series, among: pd.Index) -> np.ndarray:
    codes, distinct = pd.factorize(values)  # looking up each distinct text once is several times quicker
    return among.get_indexer(distinct)[codes]


def _standings(score: np.ndarray, max_score: np.ndarray, room: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Percentiles among everyone, and ranks within each class."""
    percentile, rank = np.full((2, *score.shape), np.nan)
    for exam, subject in np.argwhere(~np.isnan(score).all(0)):
        sat = (np.flatnonzero(~np.isnan(score[:, exam, subject])), exam, subject)
        # Classes may sit one exam out of different totals, so compare shares where every total is known.
        merit = score[sat] if np.isnan(max_score[sat]).any() else score[sat] / max_score[sat]
        _, level, tied = np.unique(merit, return_inverse=True, return_counts=True)
        percentile[sat] = (100 * (tied.cumsum() - tied / 2) / len(merit))[level]
        # Sorted by class and then by merit, a rank is the distance to the end of the class's stretch.
        keys, key, tied = np.unique(room[sat] * len(merit) + level, return_inverse=True, return_counts=True)
        class_ends = np.searchsorted(keys // len(merit), keys // len(merit), "right") - 1
        rank[sat] = (1 + tied.cumsum()[class_ends] - tied.cumsum())[key]
    return percentile, rank


def _days(dates: pd.Series) -> tuple[np.ndarray, bool]:
    """Place the exams in time. Where any lacks a date, all are evenly spaced."""
    if dates.isna().any():
        return UNDATED_GAP_DAYS * np.arange(len(dates), dtype=float), False
    return dates.to_numpy().astype("datetime64[D]").astype(float), True
