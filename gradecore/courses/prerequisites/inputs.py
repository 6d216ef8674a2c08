"""What a course's model may know about a student, and how it is written as numbers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gradecore.courses.prerequisites.history import FEWEST_TAKERS, History
from gradecore.courses.prerequisites.result import Coding
from gradecore.courses.prerequisites.selection import mutual_information

SMALLEST_SHARE = 0.05  # of a course's students, who must have finished an input before it
MOST_CANDIDATES = 150
OVERALL_SCALE = 6.0  # all features share one prior, so a wider feature is freer to matter than any one course


@dataclass(frozen=True, eq=False)
class Inputs:
    """What some students had finished before a term. Arrays are (source, student), and NaN is not taken."""

    sources: np.ndarray  # places in `History.sources`
    is_outcome: np.ndarray
    points: np.ndarray
    passed: np.ndarray
    overall: np.ndarray  # (measure, student)

    @classmethod
    def before(cls, history: History, students: np.ndarray, terms: np.ndarray, sources: np.ndarray) -> Inputs:
        cells = np.ix_(sources, students)
        points = np.where(history.term.T[cells] < terms, history.points.T[cells], np.nan)
        overall = history.overall[students, terms].T
        return cls(sources, history.is_outcome[sources], points, history.passed.T[cells], overall)

    @classmethod
    def of_course(cls, history: History, course: int, sources: np.ndarray) -> Inputs:
        takers = history.takers(course)
        return cls.before(history, takers, history.term[takers, course], sources)

    def only(self, places: np.ndarray) -> Inputs:
        return Inputs(
            self.sources[places], self.is_outcome[places], self.points[places], self.passed[places], self.overall
        )


def candidates(history: History, course: int) -> np.ndarray:
    """The sources that enough of the course's students had finished before it. No result is looked at."""
    earlier = history.earlier(course)
    counts = earlier.sum(0)
    commonest = np.argsort(-counts, kind="stable")[:MOST_CANDIDATES]
    return np.sort(commonest[counts[commonest] >= max(FEWEST_TAKERS, SMALLEST_SHARE * len(earlier))])


@dataclass(frozen=True)
class Spread:
    """Means and standard deviations among each fold's training students, as (fold, row, 1)."""

    mean: np.ndarray
    deviation: np.ndarray

    @classmethod
    def of(cls, values: np.ndarray, train: np.ndarray) -> Spread:
        known, filled = ~np.isnan(values), np.nan_to_num(values).astype(float)
        count = np.maximum(train @ known.T, 1)
        mean = train @ filled.T / count
        variance = train @ (filled**2).T / count - mean**2
        deviation = np.sqrt(np.where(variance > 1e-8, variance, np.inf))  # a constant becomes zero
        return cls(mean[..., None].astype(np.float32), deviation[..., None].astype(np.float32))


class Coder:
    """Writes inputs as features, by means that each fold learns from its training students alone.

    The features are the constant, the overall record (marks only), and then two for each chosen source: its value,
    and whether it was not taken. A value that is missing stands at the mean, so not taken is never read as a fail.
    """

    def __init__(self, inputs: Inputs, train: np.ndarray, coding: Coding) -> None:
        self.inputs, self.train, self.coding = inputs, train, coding
        self.marks, self.overall = Spread.of(inputs.points, train), Spread.of(inputs.overall, train)
        self.leading = 1 + len(inputs.overall) * (coding == "marks")  # features before the first source's
        taken = ~np.isnan(inputs.points)
        good = [self.good(inputs, fold) @ students for fold, students in enumerate(train)]
        self.good_share = (good / np.maximum(train @ taken.T, 1))[..., None].astype(np.float32)

    def information(self, passed: np.ndarray) -> np.ndarray:
        """(fold, variable, variable) for `mrmr`: the sources, and last the result."""
        folds = []
        for fold, students in enumerate(self.train.astype(bool)):
            points = self.inputs.points
            if self.coding == "binned":
                level = self.good(self.inputs, fold).astype(np.int8)
            else:
                mean, half = self.marks.mean[fold], self.marks.deviation[fold] / 2
                level = (points > mean - half).astype(np.int8) + (points > mean + half)
            folds.append(mutual_information(np.vstack([level + ~np.isnan(points), passed]).compress(students, 1)))
        return np.stack(folds)

    def features(self, inputs: Inputs, chosen: np.ndarray) -> np.ndarray:
        """(fold, feature, student) for the sources `chosen` (fold, place), of these or of other students."""
        picked = (np.arange(len(chosen))[:, None], chosen)
        points = inputs.points[chosen]
        missing = np.isnan(points)
        x = np.ones((len(chosen), self.leading + 2 * chosen.shape[1], points.shape[2]), np.float32)
        if self.coding == "binned":
            good = np.stack([self.good(inputs, fold)[own] for fold, own in enumerate(chosen)])
            values = np.where(missing, self.good_share[picked], good)
        else:
            values = np.where(missing, 0, (points - self.marks.mean[picked]) / self.marks.deviation[picked])
            overall = (inputs.overall - self.overall.mean) / self.overall.deviation
            x[:, 1 : self.leading] = OVERALL_SCALE * np.nan_to_num(overall)
        x[:, self.leading :: 2], x[:, self.leading + 1 :: 2] = values, missing
        return x

    def good(self, inputs: Inputs, fold: int) -> np.ndarray:
        """A course passed, or an outcome above its mean."""
        above = inputs.points > self.marks.mean[fold]
        return np.where(inputs.is_outcome[:, None], above, inputs.passed & ~np.isnan(inputs.points))
