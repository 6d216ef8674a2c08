"""All that a forecaster may see, and the interface that every forecaster has."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gradecore.exams.standings import Standings
from gradecore.progress import Progress

DECAY = 0.75  # each paper counts this much of the one after it
LEAN_ON_OVERALL = 0.9  # a subject's mean is pulled towards the student's overall one as if by this many more papers
PERSISTENCE = 0.95


def running_sums(values: np.ndarray, held: np.ndarray, decay: float) -> tuple[np.ndarray, np.ndarray]:
    """Weighted sums and total weights of (..., exam, subject) values up to each exam, skipping NaN.

    Weights fade only when a paper is `held`, so a subject that is seldom examined keeps its history.
    """
    weights = (~np.isnan(values)).astype(float)
    sums = np.nan_to_num(values)
    fade = np.where(held, decay, 1)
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
        return self.standings.sat.any(1)

    @cached_property
    def sitting(self) -> np.ndarray:
        """(student, subject): the chance of sitting the next paper, going by the last few."""
        held = self.standings.held
        started = self.standings.sat.cumsum(1) > 0
        return np.nan_to_num(recent_mean(np.where(held & started, self.standings.sat, np.nan), held, 0.3))

    @cached_property
    def evidence(self) -> tuple[np.ndarray, np.ndarray]:
        return running_sums(self.standings.z, self.standings.held, DECAY)

    @cached_property
    def overall(self) -> np.ndarray:
        """(student, exam, 1): the weighted mean standing across all subjects, up to each exam."""
        sums, weights = self.evidence
        return sums.sum(2, keepdims=True) / (weights.sum(2, keepdims=True) + 1)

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
        share = ratio(past.sitting, past.sitting.sum(0), 0)
        centred = self.mean - (share * self.mean).sum(0)
        # Real surprises have heavy tails, so most are smaller than their variance suggests.
        width = np.sqrt((share * (centred**2 + 0.85 * self.spread**2)).sum(0))
        return Guess(ratio(centred, width, 0), ratio(self.spread, width, 1))


class Forecaster:
    """To add a method, subclass this and name it in `methods.py`. One instance is shown the exams in time order."""

    most_replayed = 2000  # students; past this, the track record is taken on a sample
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
