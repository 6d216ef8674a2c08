"""General attainment, told apart from what one course hands on to another.

    mark in c = loading(c) × attainment + Σ weight(p, c) × mark in p + noise,   over c's parents p

An average mark measures attainment with error, so after allowing for it every other mark still says something about
attainment, and every pair of courses looks linked. The expected attainment *given all the other marks* has no such
leftover: its error is uncorrelated with each of them. That holds once each mark is cleared of its own parents, so
the parents and the attainment are fitted in turn.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from gradecore.courses.prerequisites.history import History

LEAST_NOISE = 0.1  # of a mark's variance; no one course may stand in for attainment
GROUP_DOUBT = 10  # a term's or a major's lead in a course is halved when this few students show it


def normal_scores(points: np.ndarray) -> np.ndarray:
    """Marks put on a bell curve by rank. Tied marks take the mean of their stretch of it."""
    _, place, counts = np.unique(points, return_inverse=True, return_counts=True)
    density = np.exp(-(ndtri(np.r_[0, counts.cumsum()] / len(points)) ** 2) / 2) / np.sqrt(2 * np.pi)
    return (-np.diff(density) * len(points) / counts)[place]


@dataclass(frozen=True)
class Estimate:
    """For one course's students, from everything but that course."""

    level: np.ndarray
    doubt: np.ndarray  # the variance of the level's error
    form: np.ndarray  # how far the same term's other marks stood above the level


class Attainment:
    """Each mark's evidence about its student's attainment, revised one course at a time."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.takers = [history.takers(source) for source in range(len(history.sources))]
        self.marks = np.zeros(history.term.shape[::-1], np.float32)  # (source, student)
        for source, takers in enumerate(self.takers):
            self.marks[source, takers] = normal_scores(history.points[takers, source])
        courses = range(len(history.courses))
        self.loadings = np.full(len(courses), 0.6)
        self._clarity = self.loadings**2 / (1 - self.loadings**2)  # how well each course shows attainment
        self._most_clarity = np.inf
        self._misfit = np.zeros(len(courses))
        # Pairs of (loading × mark / noise, loading² / noise), and their sums for each student and term.
        self._evidence = [np.zeros((2, len(self.takers[course]))) for course in courses]
        self._by_term = np.zeros((2, *history.overall.shape[:2]))
        self._totals = np.zeros((2, len(history.students)))
        for course in courses:
            marks = self.marks[course, self.takers[course]]
            self._record(course, marks, np.full(len(marks), self.loadings[course]), 1 - self.loadings[course] ** 2)

    def apart_from(self, course: int) -> Estimate:
        takers = self.takers[course]
        evidence, precision = self._totals[:, takers] - self._evidence[course]
        level = evidence / (1 + precision)
        that_term = self._by_term[:, takers, self.history.term[takers, course]] - self._evidence[course]
        return Estimate(level, 1 / (1 + precision), (that_term[0] - that_term[1] * level) / (1 + that_term[1]))

    def revise(self, course: int, estimate: Estimate, parents: np.ndarray, slopes: np.ndarray) -> None:
        """Fit the course's equation. `parents` and `slopes` are (parent, student), as `beyond` gives them."""
        takers = self.takers[course]
        design = np.vstack([np.ones(len(takers)), estimate.level, parents])
        marks = self.marks[course, takers]
        weights = np.linalg.solve(design @ design.T + 1e-3 * np.eye(len(design)), design @ marks)
        left = marks - weights @ design
        # A lenient term, or a major that suits two courses, would otherwise pass for a link between them.
        for group in (self.history.term[takers, course], self.history.majors[takers]):
            lead = (np.bincount(group, left) / (np.bincount(group) + GROUP_DOUBT))[group]
            left -= lead
            self.marks[course, takers] -= lead
        loading = weights[1] - weights[2:] @ slopes
        self.loadings[course] = loading.mean()
        noise = max(left.var() - np.mean(loading**2 * estimate.doubt), LEAST_NOISE)
        self._clarity[course] = np.mean(loading**2) / noise
        noise *= max(self._clarity[course] / self._most_clarity, 1)
        self._record(course, left + loading * estimate.level, loading, noise)

    def limit_say(self, limited: bool) -> None:
        """Let no course count for more than the usual one, until the links have been found.

        With few courses, one that several others build on would otherwise be taken for attainment itself.
        """
        self._most_clarity = max(float(np.median(self._clarity)), 1e-3) if limited else np.inf

    def standardise(self) -> None:
        """Keep attainment's variance at 1. Left alone, its scale drifts there only slowly."""
        evidence, precision = self._totals
        spread = np.sqrt(np.mean((evidence / (1 + precision)) ** 2 + 1 / (1 + precision)))
        for sums in (self._totals, self._by_term, *self._evidence):
            sums[0] *= spread
            sums[1] *= spread**2

    def deviance(self) -> float:
        """Minus twice the log likelihood of all the marks, with attainment integrated out."""
        evidence, precision = self._totals
        return float(self._misfit.sum() + np.sum(np.log1p(precision) - evidence**2 / (1 + precision)))

    def _record(self, course: int, marks: np.ndarray, loading: np.ndarray, noise: float) -> None:
        takers = self.takers[course]
        evidence = loading * np.stack([marks, loading]) / noise
        self._misfit[course] = np.sum(marks**2 / noise + np.log(noise))
        change, self._evidence[course] = evidence - self._evidence[course], evidence
        self._totals[:, takers] += change
        self._by_term[:, takers, self.history.term[takers, course]] += change


def beyond(marks: np.ndarray, taken: np.ndarray, level: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What each row of `marks` holds beyond `level`, and its slope on it. Both are zero where it was not taken."""
    centred = taken * (level - (taken @ level / taken.sum(1))[:, None])
    slopes = (centred * marks).sum(1, keepdims=True) / ((centred**2).sum(1, keepdims=True) + 1e-9)
    means = (taken * marks).sum(1, keepdims=True) / taken.sum(1, keepdims=True)
    return taken * (marks - means) - slopes * centred, taken * slopes
