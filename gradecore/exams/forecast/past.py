"""All that a forecaster may see, and the interface that every forecaster has."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from gradecore.exams.standings import Standings
from gradecore.progress import Progress

DECAY = 0.75  # each paper counts this much of the one after it
LEAN_ON_OVERALL = 0.9  # a subject's mean is pulled towards the student's overall one as if by this many more papers
PERSISTENCE = 0.95
GRID, MOST_COMPARED = np.linspace(-4.5, 4.5, 31), 3000


def running_sums(values: np.ndarray, held: np.ndarray, decay: float) -> tuple[np.ndarray, np.ndarray]:
    """Weighted sums and total weights of (..., exam, subject) values up to each exam, skipping NaN.

    Weights fade only when a paper is `held`, so a subject that is seldom examined keeps its history.
    """
    weights = (~np.isnan(values)).astype(float)
    sums = np.nan_to_num(values)
    fade = decay ** held.astype(float)
    for exam in range(1, len(held)):
        sums[..., exam, :] += fade[exam] * sums[..., exam - 1, :]
        weights[..., exam, :] += fade[exam] * weights[..., exam - 1, :]
    return sums, weights


def recent_mean(values: np.ndarray, held: np.ndarray, decay: float) -> np.ndarray:
    """The weighted mean over all exams, NaN where there is nothing. A `decay` near 0 gives the latest value."""
    weights = np.where(np.isnan(values), 0, decay ** (held[::-1].cumsum(0)[::-1] - 1.0).clip(0, 40))
    return ratio((weights * np.nan_to_num(values)).sum(-2), weights.sum(-2))


def latest(values: np.ndarray) -> np.ndarray:
    """The last real value of (..., exam, subject), NaN where there is none."""
    last = values.shape[-2] - 1 - np.isnan(values)[..., ::-1, :].argmin(-2, keepdims=True)
    return np.take_along_axis(values, last, -2)[..., 0, :]


def ratio(above: np.ndarray, below: np.ndarray, otherwise: float = np.nan) -> np.ndarray:
    return np.divide(above, below, out=np.full(np.broadcast(above, below).shape, otherwise, float), where=below > 0)


@dataclass(frozen=True, eq=False)
class Past:
    standings: Standings  # the earlier exams only
    day: float  # when the next one is
    asked: np.ndarray  # the places of the students to forecast. A forecaster may spend less effort on the rest

    @cached_property
    def known(self) -> np.ndarray:
        """(student, subject): whether there is a mark to go on."""
        return self.standings.sat.sum(1) > 0

    @cached_property
    def room(self) -> np.ndarray:
        """(student,): a number for each class."""
        return np.unique(self.standings.classes.astype(str), return_inverse=True)[1]

    def class_sums(self, values: np.ndarray) -> np.ndarray:
        """Add up (student, ...) values to (class, ...)."""
        order = np.argsort(self.room, kind="stable")
        starts = np.searchsorted(self.room[order], np.arange(self.room.max() + 1))
        return np.add.reduceat(values[order], starts, dtype=float)

    @cached_property
    def sitting(self) -> np.ndarray:
        """(student, subject): the chance of sitting the next paper, going by the last few that their class was set."""
        sat = self.standings.sat
        chances, counts = np.zeros((2, *self.known.shape))
        sitters = self.class_sums(sat)
        for exam in range(sat.shape[1]):
            # A paper that the whole class missed says nothing about who has dropped the subject.
            was_set = (sitters[:, exam] > 0)[self.room] & ((counts > 0) | sat[:, exam])
            chances = np.where(was_set, 0.3 * chances + sat[:, exam], chances)
            counts = np.where(was_set, 0.3 * counts + 1, counts)
        return ratio(chances, counts, 0)

    @cached_property
    def z(self) -> np.ndarray:
        """Standings to learn from. In a small group ranks are coarse, so the gaps between the marks count too."""
        standings = self.standings
        marks = standings.percent if standings.full_marks_known else standings.score
        count = standings.sat.sum(0)
        centred = marks - ratio(np.nansum(marks, 0), count)
        scaled = ratio(centred, np.sqrt(ratio(np.nansum(centred**2, 0), count)), 0).clip(-3, 3)
        return standings.z + 40 / (40 + count) * (scaled - standings.z)

    @cached_property
    def evidence(self) -> tuple[np.ndarray, np.ndarray]:
        return running_sums(self.z, self.standings.held, DECAY)

    def across_subjects(self, decay: float) -> np.ndarray:
        """(student, exam, 1): the weighted mean standing in all subjects, up to each exam."""
        held = self.standings.held.sum(1, keepdims=True)
        # A gradebook has an exam for each paper, so it takes a round of the subjects to count as one.
        rounds = np.ones_like(held) if self.standings.shared_exams else held / len(self.standings.subjects)
        totals = (np.nansum(self.z, 2, keepdims=True), self.standings.sat.sum(2, keepdims=True))
        sums, weights = (running_sums(total.astype(float), rounds, decay)[0] for total in totals)
        return ratio(sums, weights, 0) * (1 - 1 / (1 + totals[1].cumsum(1)))

    @cached_property
    def overall(self) -> np.ndarray:
        return self.across_subjects(DECAY)

    @cached_property
    def levels(self) -> np.ndarray:
        """(student, exam, subject): the weighted mean standing up to each exam, steadied by the other subjects."""
        sums, weights = self.evidence
        return PERSISTENCE * (sums + LEAN_ON_OVERALL * self.overall) / (weights + LEAN_ON_OVERALL)

    @cached_property
    def usual_spread(self) -> np.ndarray:
        """(student, subject): how far standings have strayed from `levels`, and further where history is short."""
        widening = 1 + 0.9 / (self.evidence[1] + LEAN_ON_OVERALL)
        misses = (self.standings.z[:, 1:] - self.levels[:, :-1]) ** 2 / widening[:, :-1]
        count = (~np.isnan(misses)).sum((0, 1))
        # With few misses to go on, start from what is usual in schools, then from the other subjects.
        everywhere = (np.nansum(misses) + 30 * 0.38) / (count.sum() + 30)
        return np.sqrt((np.nansum(misses, (0, 1)) + 40 * everywhere) / (count + 40) * widening[:, -1])


class Guess(NamedTuple):
    """Each student's standing in each subject at the next exam, on the normal scale of `Standings.z`."""

    mean: np.ndarray
    spread: np.ndarray

    def among_sitters(self, past: Past) -> Guess:
        """Restate it among those who will sit: when weaker students drop a subject, the rest fall in percentile."""
        sample = slice(None, None, -(-len(self.mean) // MOST_COMPARED))
        sitting = past.sitting[sample] + 1e-9
        # Real surprises have heavy tails, so most are smaller than their variance suggests.
        below = ndtr((GRID[:, None, None] - self.mean[sample]) / (0.88 * self.spread[sample]))
        restated = ndtri(((below * sitting).sum(1) / sitting.sum(0)).clip(1e-9, 1 - 1e-9))  # (GRID, subject)
        points = self.mean + self.spread * np.array([0, -1, 1])[:, None, None]
        mean, low, high = np.stack([np.interp(points[..., n], GRID, curve) for n, curve in enumerate(restated.T)], -1)
        return Guess(mean, np.maximum(high - low, 0.1) / 2)


class Forecaster:
    """To add a method, subclass this and name it in `methods.py`. One instance is shown the exams in time order."""

    most_replayed: int | None = None  # students, where a method is too slow to replay for everyone
    replays = 3  # how many past exams it tries before a forecast, for its choices, its ranges and its track record

    def predict(self, past: Past, progress: Progress) -> Guess:
        raise NotImplementedError

    def observe(self, z: np.ndarray) -> None:
        """Learn from the real standings at the exam last predicted: (student, subject), NaN where not asked."""

    def made_of(self) -> str:
        """What the last prediction was made of, where the method's title does not say it all."""
        return ""

    def weights(self) -> dict[str, dict[str, np.ndarray]]:
        """What the last prediction trained, by student ID, and under "" what all share."""
        return {}
