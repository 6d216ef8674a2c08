"""Transcripts as arrays: each student's first result in each course and outcome, and when it came."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gradecore.errors import InputError
from gradecore.records import Transcript

NEVER = np.iinfo(np.int16).max  # the term of something that was not finished
FEWEST_TAKERS = 15  # a rarer course or outcome is an input to nothing
MOST_CELLS = 100_000_000
FADE = 0.5  # what a term still counts for, a term later, in the recent average


@dataclass(frozen=True, eq=False)
class History:
    """A withdrawal, or any other attempt with no result, is not an attempt here. Arrays are (student, source)."""

    students: pd.Index
    majors: np.ndarray  # (student,), as codes
    sources: pd.DataFrame  # `prerequisite, outcome`: the courses, with an empty outcome, and then the outcomes
    term: np.ndarray
    points: np.ndarray
    passed: np.ndarray  # False for outcomes
    overall: np.ndarray  # (student, term, measure), from earlier terms only; the last place is after every term

    @classmethod
    def of(cls, transcript: Transcript) -> History:
        finished = transcript.attempts.dropna(subset="passed")
        student, students = pd.factorize(finished.student, sort=True)
        finished = finished.assign(row=student, points=_points(finished, transcript))
        outcomes = transcript.outcomes.dropna(subset="points")
        outcomes = outcomes.assign(row=students.get_indexer(pd.Index(outcomes.student)), passed=0.0)
        columns = ["row", "course", "outcome", "order", "points", "passed"]
        first = pd.concat([finished[columns], outcomes.loc[outcomes.row >= 0, columns]])
        first = first.drop_duplicates(["row", "course", "outcome"])
        first = first[first.groupby(["outcome", "course"]).row.transform("size") >= FEWEST_TAKERS]
        groups = first.groupby(["outcome", "course"])
        sources = groups.size().index.to_frame(index=False).rename(columns={"course": "prerequisite"})
        shape = (len(students), len(sources))
        if shape[0] * shape[1] > MOST_CELLS:
            raise InputError(
                f"{shape[0]:,} students by {shape[1]:,} courses and outcomes is too much to fit at once "
                f"(the limit is {MOST_CELLS:,} pairs). Use one faculty's records at a time."
            )
        term, points, passed = np.full(shape, NEVER, np.int16), np.zeros(shape, np.float32), np.zeros(shape, bool)
        cell = (first.row.to_numpy(), groups.ngroup().to_numpy())
        term[cell], points[cell], passed[cell] = first.order, first.points, first.passed == 1
        majors = pd.factorize(finished.major.groupby(student).last())[0]
        overall = _overall(finished, len(students), len(transcript.terms))
        return cls(students, majors, sources[["prerequisite", "outcome"]], term, points, passed, overall)

    @cached_property
    def is_outcome(self) -> np.ndarray:
        return (self.sources.outcome != "").to_numpy()

    @cached_property
    def courses(self) -> pd.Index:
        """A course's place here is its place in `sources`."""
        return pd.Index(self.sources.prerequisite[~self.is_outcome])

    @cached_property
    def course_of(self) -> np.ndarray:
        """The place of each source's course, or -1 for an outcome of a course with too few grades."""
        return self.courses.get_indexer(pd.Index(self.sources.prerequisite))

    def place(self, course: str) -> int:
        return int(self.courses.get_indexer(pd.Index([course]))[0])

    def takers(self, source: int) -> np.ndarray:
        return np.flatnonzero(self.term[:, source] != NEVER)

    def earlier(self, course: int) -> np.ndarray:
        """(taker, source): what each of the course's students had finished in a term before it."""
        term = self.term[self.takers(course)]
        return (term < term[:, [course]]) & (self.course_of != course)


def _points(finished: pd.DataFrame, transcript: Transcript) -> pd.Series:
    """A bare pass or fail (P, NC) stands halfway between the pass mark and that end of the scale."""
    scale = transcript.scale
    return finished.points.fillna((scale.pass_points + finished.passed.map({0: scale.low, 1: scale.high})) / 2)


def _overall(finished: pd.DataFrame, students: int, terms: int) -> np.ndarray:
    """The average mark, the recent average, the share failed and the number finished, retakes included.

    A mark is taken against the others in the same course and term, which were known when that term ended.
    """
    lead = finished.points - finished.groupby(["course", "order"]).points.transform("mean")
    cell = finished.row * terms + finished.order
    count, leads, failed = (
        np.bincount(cell, weights, students * terms).reshape(students, terms)
        for weights in (None, lead, 1 - finished.passed)
    )
    age = np.arange(terms + 1) - np.arange(terms)[:, None]
    past, recent = (age > 0) * 1.0, (age > 0) * FADE ** np.abs(age)
    with np.errstate(invalid="ignore"):  # NaN until a student has finished something
        averages = [sums @ span / (count @ span) for sums, span in ((leads, past), (leads, recent), (failed, past))]
    return np.stack([*averages, np.log1p(count @ past)], -1, dtype=np.float32)
