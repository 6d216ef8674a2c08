"""The edges of each student's graph: log ratios between subjects, corrected paper by paper.

A log ratio is a difference of logs, so one number a subject (the student's `shape`) holds all of their edges:
log ratio(a, b) = shape[a] - shape[b]. Each log mark is first compared with what students of the same overall level
got on that paper. That removes the paper's total, its difficulty, its spread, and who chose to sit it.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from gradecore.exams.averages import mean_known
from gradecore.exams.standings import Standings

Basis = Literal["grades", "ranks", "both"]
FEWEST_SITTING = 3
FAR = 3.5  # standard deviations; one disastrous paper counts as no further off than this
GIVEN_UP = 0.3  # a share of the student's best in that subject, each taken against its paper's mean
BEND_PRIOR = 3.0  # a paper's fit to level is pulled towards the common one as if by this many students


@dataclass(frozen=True, eq=False)
class Ratios:
    leaning: np.ndarray  # (student, exam, subject) corrected log marks in standard deviations; NaN where there is none
    unit: np.ndarray  # (student,) what one of those is worth as a natural log ratio

    @classmethod
    def of(cls, score: np.ndarray, rank: np.ndarray, classes: np.ndarray, basis: Basis) -> Ratios:
        """From (student, exam, subject) marks and class ranks. A zero has no ratio, so it counts as no mark."""
        if basis == "both":
            grades, ranks = cls.of(score, rank, classes, "grades"), cls.of(score, rank, classes, "ranks")
            return cls((grades.leaning + ranks.leaning) / 2, grades.unit)
        merit = score if basis == "grades" else 1 / _class_places(rank, classes)
        return _corrected(np.log(np.where(_attempted(score), merit, np.nan)))

    @classmethod
    def of_every_exam(cls, standings: Standings, basis: Basis) -> Ratios:
        return cls.of(comparable_marks(standings), standings.rank, standings.classes, basis)

    @cached_property
    def shape(self) -> np.ndarray:
        return shape_of(self.leaning)

    def matrix(self, student: int) -> np.ndarray:
        """(subject, subject): the row's subject over the column's. Above 1, the row's is the stronger."""
        logs = self.shape[student] * self.unit[student]
        return np.exp(logs[:, None] - logs)

    def trend(self, student: int, subject: int, other: int) -> np.ndarray:
        """(exam,): one ratio at each exam where the student has both marks."""
        own = self.leaning[student]
        return np.exp((own[:, subject] - own[:, other]) * self.unit[student])


def comparable_marks(standings: Standings) -> np.ndarray:
    """Marks, as percents in any paper whose totals are all known: classes may sit it out of different ones."""
    unknown = (standings.sat & np.isnan(standings.max_score)).any(axis=0)
    return np.where(unknown, standings.score, standings.percent)


def _attempted(score: np.ndarray) -> np.ndarray:
    """False for a zero, and for a token mark on a paper that was given up: its logarithm would swamp the rest."""
    marks = np.where(score > 0, score, np.nan)
    relative = marks / mean_known(marks, 0)
    return relative > GIVEN_UP * np.fmax.reduce(relative, axis=1, keepdims=True)


def _class_places(rank: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """(student, exam, subject) ranks as shares of the class, so that 5th of 10 and 20th of 40 are alike."""
    papers = pd.DataFrame(rank.reshape(len(rank), -1)).groupby(pd.factorize(classes)[0])
    sitting = np.fmax(papers.transform("count").to_numpy(), papers.transform("max").to_numpy())
    return rank / (sitting.reshape(rank.shape) + 1)


def shape_of(leaning: np.ndarray) -> np.ndarray:
    """(student, subject), averaged over exams and centred on zero. All NaN for a student with under two subjects."""
    shape = mean_known(leaning, 1)
    if leaning.shape[1] > 1:
        # A good or bad day lifts all of an exam's papers, and must not count for the subjects that were sat on it.
        known = ~np.isnan(leaning)
        day = np.where(known, leaning - shape[:, None], 0).sum(2) / (known.sum(2) + 1)
        shape -= np.einsum("ie,ies->is", day, known) / np.maximum(known.sum(1), 1)
    shape[(~np.isnan(shape)).sum(1) < 2] = np.nan
    return shape - mean_known(shape, 1)[:, None]


def _corrected(logs: np.ndarray) -> Ratios:
    papers = logs.reshape(len(logs), -1).astype(np.float32)  # (student, paper)
    known = ~np.isnan(papers)
    known &= known.sum(0) >= FEWEST_SITTING
    weight, sitting = known.astype(np.float32), np.maximum(known.sum(0), 1).astype(np.float32)
    sat = np.maximum(weight.sum(1), 1)
    marks, spread = np.where(known, papers, 0), np.ones_like(sitting)
    for _ in range(2):  # the second pass is no longer swayed by marks near zero
        marks = (marks - marks.sum(0) / sitting) * weight
        step = np.sqrt(np.square(marks).sum(0) / sitting).clip(1e-4)
        marks, spread = (marks / step).clip(-FAR, FAR), spread * step

    level = marks.sum(1) / sat
    for _ in range(3):  # who sat a paper sets its difficulty, which in turn moves their levels
        terms = _powers(level)
        pull = np.diag([1e-3, BEND_PRIOR, BEND_PRIOR])
        gram = (weight.T @ (terms[:, :, None] * terms[:, None]).reshape(-1, 9)).reshape(-1, 3, 3) + pull
        left = marks - level[:, None] * weight
        fit = np.linalg.solve(gram, (left.T @ terms)[..., None])[..., 0].astype(np.float32)
        left -= terms @ fit.T * weight
        level = level + left.sum(1) / sat

    # Ratios of low marks swing more than ratios of high ones. Left so, level alone would make groups.
    size = np.sqrt(np.square(left).sum(1) / sat)
    usual, varied = np.ones(len(logs)), size > 1e-3
    if varied.sum() >= FEWEST_SITTING:
        terms = _powers(level)
        own = terms[varied]
        usual = np.exp(terms @ np.linalg.solve(own.T @ own + pull, own.T @ np.log(size[varied])))
    leaning = np.where(known, (left / usual[:, None]).clip(-FAR, FAR), np.nan)
    typical = float(np.median(spread[known.any(0)])) if known.any() else 1.0
    return Ratios(leaning.reshape(logs.shape), usual * typical)


def _powers(level: np.ndarray) -> np.ndarray:
    """(student, 3): the terms of a curve in level."""
    level = level.clip(-2.5, 2.5)
    return np.stack([np.ones_like(level), level, level**2 / 2], axis=1)
