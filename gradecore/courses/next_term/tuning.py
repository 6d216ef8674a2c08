"""The choices that are made on held-out terms, and how they turn the models' answers into a forecast."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr, ndtri

from gradecore.courses.next_term.grade_head import FAIL, HIGH, LEVELS, LOW, MIDDLE
from gradecore.courses.next_term.grader import RawGrades
from gradecore.courses.next_term.history import Units
from gradecore.records.scales import Scale

UNFAMILIAR = 1.3  # how much wider the range is for a new course or a new student
NARROWEST = 0.1  # on each side of the middle, in standard marks
FAIL_LIMITS = (0.002, 0.99)
LUCK, LUCK_WEIGHTS = np.polynomial.hermite_e.hermegauss(9)
GRADES = ["points", "points_low", "points_high", "fail_probability"]


@dataclass(frozen=True)
class Tuning:
    """The defaults serve until there is a held-out term to choose on."""

    grade_weight: float = 1.0  # of the grade loss against the course loss
    course_trees: float = 0.25  # the trees' share of the blend
    grade_trees: float = 0.25
    sharpness: float = 1.0  # on the log-odds of taking a course
    stretch: float = 1.1  # of the ranges
    fail_slope: float = 1.0  # on the log-odds of failing
    fail_shift: float = 0.0
    grades_together: float = 0.3  # the correlation of a student's surprises within one term
    fails_together: float = 0.3
    enrolment_low: float = -1.0  # real less expected enrolment, in units of `enrolment_unit`
    enrolment_high: float = 1.0

    def without_trees(self) -> Tuning:
        return replace(self, course_trees=0, grade_trees=0)

    def chances(self, network: np.ndarray, trees: np.ndarray, load: np.ndarray) -> np.ndarray:
        """[students, listed]. A student's chances add up to no more than their load."""
        odds = self.sharpness * logit((network + self.course_trees * (trees - network)).clip(0, 0.999))
        # Newton's method. Lowering odds, not chances, spares the courses that are near sure.
        for _ in range(12):
            chances = expit(odds)
            odds -= ((chances.sum(1) - load) / ((chances * (1 - chances)).sum(1) + 1e-6)).clip(0, 1.5)[:, None]
        return expit(odds)

    def grades(self, raw: RawGrades, units: Units, scale: Scale) -> pd.DataFrame:
        """The columns of `GRADES`. On a scale of letters, points are those of a real grade."""
        outputs = raw.outputs.astype(float)
        middle = outputs[:, MIDDLE] + self.grade_trees * (raw.trees - outputs[:, MIDDLE])
        stretch = self.stretch * np.where(raw.unfamiliar, UNFAMILIAR, 1)
        below = stretch * (outputs[:, MIDDLE] - outputs[:, LOW]).clip(NARROWEST)
        above = stretch * (outputs[:, HIGH] - outputs[:, MIDDLE]).clip(NARROWEST)
        fail = expit(self.fail_slope * outputs[:, FAIL] + self.fail_shift).clip(*FAIL_LIMITS)
        low, points, high = (
            _on_scale(units.points(marks), scale) for marks in (middle - below, middle, middle + above)
        )
        # A range that leaves out failing says that its chance is about a tenth at most, so the two must agree.
        low = np.where(fail > LEVELS[0] * 1.5, np.minimum(low, _best_failing(scale)), low)
        return pd.DataFrame(dict(zip(GRADES, (points, low, high, fail), strict=True)))

    def term_totals(self, students: np.ndarray, grades: pd.DataFrame, credits: np.ndarray) -> pd.DataFrame:
        """`gpa, gpa_low, gpa_high` in points and `any_fail`, indexed by `students`, from a row for each course."""
        codes, names = pd.factorize(students)

        def total(values: np.ndarray) -> np.ndarray:
            return np.bincount(codes, values, len(names))

        counted = total(credits)
        share, link = credits / np.where(counted > 0, counted, np.nan)[codes], self.grades_together
        points, low, high, fail = grades[GRADES].to_numpy(float).T
        below, above = (
            np.sqrt(link * total(share * gap) ** 2 + (1 - link) * total((share * gap) ** 2))
            for gap in (points - low, high - points)
        )
        # One piece of luck, a good or a bad term, is shared by all of a student's courses.
        limits, shared, own = ndtri(fail), np.sqrt(self.fails_together), np.sqrt(1 - self.fails_together)
        clear = [np.exp(total(np.log(ndtr((shared * luck - limits) / own).clip(1e-12)))) for luck in LUCK]
        gpa, any_fail = total(share * points), 1 - LUCK_WEIGHTS @ np.array(clear) / LUCK_WEIGHTS.sum()
        return pd.DataFrame({"gpa": gpa, "gpa_low": gpa - below, "gpa_high": gpa + above, "any_fail": any_fail}, names)


def enrolment_unit(listed: np.ndarray, chances: np.ndarray, courses: int) -> np.ndarray:
    """For each course. Misses grow faster than chance alone would make them, since whole classes move together."""
    return np.bincount(listed.ravel(), (chances * (1 - chances)).ravel(), courses) ** 0.75


def gpa_credits(catalogue: pd.DataFrame) -> np.ndarray:
    """Each course's weight in a GPA, and last a new one's: its credits, the usual number, or 0 if it is pass/fail."""
    credits = catalogue.credits.clip(lower=0)
    usual = credits[credits > 0].median() if (credits > 0).any() else 1.0
    known = credits.fillna(usual) if (credits > 0).any() else usual
    return np.append(known * ~catalogue.pass_fail, usual)


def _on_scale(points: np.ndarray, scale: Scale) -> np.ndarray:
    if not scale.grades:
        return points.clip(scale.low, scale.high)
    steps = np.unique(list(scale.grades.values()))
    return steps[((steps[1:] + steps[:-1]) / 2).searchsorted(points)]


def _best_failing(scale: Scale) -> float:
    if scale.grades:
        return max((points for points in scale.grades.values() if points < scale.pass_points), default=scale.low)
    return max(scale.pass_points - (scale.high - scale.low) / 100, scale.low)
