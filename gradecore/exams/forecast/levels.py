"""A model of each student's underlying level in every subject, which the marks measure with noise.

A standing is a lasting level, plus one that drifts with time, plus an exam-day effect, plus the paper's own noise.
Each of the first three is correlated across subjects, and each paper has its own difficulty, sharpness and noise.
That makes all of a student's marks jointly normal, so a forecast is a conditional mean (what a Kalman filter would
give). The covariances are fitted by expectation-maximisation, starting from, and held near, values usual in schools.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from scipy.optimize import minimize
from torch import Tensor

from gradecore.exams.forecast.past import Forecaster, Guess, Past
from gradecore.progress import Progress

MOST_PAPERS, PAPERS_A_SUBJECT, MOST_FITTED = 120, 12, 3000
ROUNDS, STEPS = 3, 20
RECENCY = 0.55  # in fitting, each exam counts this much of the next, since tests and cohorts change
# Usual variances: shared by all subjects, one subject's own, the exam day's, and a paper's noise.
GENERAL, OWN, DAY, NOISE = 0.35, 0.28, 0.03, 0.31
DRIFT_YEARS = 1.4
DIFFICULTY_SPREAD = 0.3


class Covariance:
    """The covariance between papers, the past ones and then the next one in each subject.

    Its parameters are departures from the usual values, scaled so that each is a standard normal beforehand.
    """

    def __init__(self, exam: np.ndarray, subject: np.ndarray, days: np.ndarray, subjects: int) -> None:
        papers, self.subjects = len(exam), subjects
        exam = np.r_[exam, [len(days) - 1] * subjects]
        self.subject = torch.from_numpy(np.r_[subject, np.arange(subjects)])
        # Standings move with each exam as well as with time, so a gap counts by its square root, in school quarters.
        years = np.r_[0, np.sqrt(np.diff(days) / 90).cumsum() / 4][exam]
        self.apart = torch.from_numpy(np.abs(years[:, None] - years))
        self.same_exam = torch.from_numpy(exam[:, None] == exam).double()
        self.priors = {  # how many parameters, and how far each may usually stray
            "sizes": (7, 0.25),
            "general": (subjects, 0.2),
            "lasting": (subjects**2, 0.23),
            "drifting": (subjects**2, 0.15),
            "day": (subjects**2, 0.05),
            "subject noise": (subjects, 0.25),
            "sharpness": (papers, 0.06),
            "paper noise": (papers, 0.18),
        }
        self.size = sum(count for count, _ in self.priors.values())

    def __call__(self, parameters: Tensor) -> Tensor:
        parts = parameters.split([count for count, _ in self.priors.values()])
        p = {name: part * spread for (name, (_, spread)), part in zip(self.priors.items(), parts, strict=True)}
        size, general = p["sizes"].exp(), p["general"].exp()
        one_hot = torch.eye(self.subjects, dtype=torch.float64)
        choose = one_hot[self.subject]

        def across_subjects(name: str, own: Tensor | float) -> Tensor:
            root = own * one_hot + p[name].view_as(one_hot)
            return root @ root.T

        def level(name: str, shared: Tensor, own: Tensor) -> Tensor:
            between = GENERAL * shared**2 * general.outer(general) + OWN * across_subjects(name, own)
            return choose @ between @ choose.T / 2

        def then_usual(name: str) -> Tensor:
            return torch.cat([p[name], p[name].new_zeros(self.subjects)])

        fading = torch.exp(-self.apart / (DRIFT_YEARS * size[4] ** 3))
        levels = level("lasting", size[0], size[1]) + level("drifting", size[2], size[3]) * fading
        day = DAY * size[5] ** 3 + choose @ across_subjects("day", 0.2) @ choose.T
        noise = NOISE * size[6] ** 2 * (choose @ p["subject noise"] + then_usual("paper noise")).exp()
        sharpness = then_usual("sharpness").exp()
        return levels * sharpness.outer(sharpness) + day * self.same_exam + noise.diag()


@dataclass(frozen=True)
class Marks:
    """(student, paper) standings, with students grouped by which papers they sat: each group shares one inverse."""

    z: np.ndarray

    def groups(self, covariance: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """Each group's students, its papers, and the inverse of their covariance."""
        sat = ~np.isnan(self.z)
        members: dict[bytes, list[int]] = {}
        for student, pattern in enumerate(np.packbits(sat, axis=1)):
            members.setdefault(pattern.tobytes(), []).append(student)
        for students in members.values():
            papers = np.flatnonzero(sat[students[0]])
            yield np.array(students), papers, np.linalg.inv(covariance[papers][:, papers])

    def expectations(self, covariance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each paper's offset, which allows for who sat it, and the scatter expected had everyone sat everything."""
        count, papers = self.z.shape
        groups = list(self.groups(covariance))
        precision, pull = np.zeros((papers, papers)), np.zeros(papers)
        for students, sat, inverse in groups:
            precision[np.ix_(sat, sat)] += len(students) * inverse
            pull[sat] += inverse @ self.z[students][:, sat].sum(0)
        offsets = np.linalg.solve(precision + np.eye(papers) / DIFFICULTY_SPREAD**2, pull)
        surprise = np.zeros_like(self.z)
        for students, sat, inverse in groups:
            surprise[np.ix_(students, sat)] = (self.z[students][:, sat] - offsets[sat]) @ inverse
        past = covariance[:papers, :papers]
        return offsets, past @ (surprise.T @ surprise - precision) @ past + count * past


class LevelModel(Forecaster):
    def predict(self, past: Past, progress: Progress) -> Guess:
        standings = past.standings
        recent = standings.held & (standings.held[::-1].cumsum(0)[::-1] <= self._depth(len(standings.subjects)))
        exam, subject = np.nonzero(recent)
        papers, z = len(exam), past.z[:, exam, subject]
        model = Covariance(exam, subject, np.r_[standings.days, past.day], len(standings.subjects))
        fitted = z[~np.isnan(z).all(1)]
        fitted = Marks(fitted[:: -(-len(fitted) // MOST_FITTED)])
        # A gradebook's exams hold one subject each, so age is counted in papers.
        age = (papers - np.searchsorted(exam, exam, "right")) / len(np.unique(subject))

        parameters = np.zeros(model.size)
        for done in range(ROUNDS + 1):
            progress(done / ROUNDS, "Fitting each student's underlying level")
            covariance = model(torch.from_numpy(parameters)).numpy()
            offsets, scatter = fitted.expectations(covariance)
            if done < ROUNDS:
                parameters = _improve(model, parameters, scatter, len(fitted.z), RECENCY**age)

        mean, variance = np.zeros(past.known.shape), np.zeros(past.known.shape)
        for students, sat, inverse in Marks(z).groups(covariance):
            gain = inverse @ covariance[sat, papers:]
            mean[students] = (z[students][:, sat] - offsets[sat]) @ gain
            variance[students] = covariance.diagonal()[papers:] - (gain * covariance[sat, papers:]).sum(0)
        return Guess(mean, np.sqrt(variance)).among_sitters(past)

    @staticmethod
    def _depth(subjects: int) -> int:
        return min(max(MOST_PAPERS // subjects, 3), PAPERS_A_SUBJECT)


def _improve(
    model: Covariance, start: np.ndarray, scatter: np.ndarray, students: int, weights: np.ndarray
) -> np.ndarray:
    """Raise the posterior. Row n of the Cholesky factor gives paper n's likelihood given all before it."""
    sizes, directions = torch.linalg.eigh(torch.from_numpy(scatter))  # singular with fewer students than papers
    papers, root = len(weights), directions * sizes.clamp(min=0).sqrt()

    def cost(values: np.ndarray) -> tuple[float, np.ndarray]:
        parameters = torch.from_numpy(values)
        parameters.requires_grad_()
        factor, failed = torch.linalg.cholesky_ex(model(parameters)[:papers, :papers])
        if failed:  # the line search has gone too far
            return np.inf, values
        misses = torch.linalg.solve_triangular(factor, root, upper=False).square().sum(1)
        total = (
            torch.from_numpy(weights) @ (students * factor.diagonal().log() + misses / 2)
            + parameters.square().sum() / 2
        )
        return total.item(), torch.autograd.grad(total, parameters)[0].numpy()

    best: np.ndarray = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
    return best
