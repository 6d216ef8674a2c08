"""A transcript as whole numbers and standard marks, with the calendar that leads to the term being forecast."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gradecore.errors import InputError, TooLittleData
from gradecore.records import Transcript
from gradecore.records.terms import has_known_place, next_term, season, sort_terms

SHORT_SEASON = 0.3  # a season with under this share of the busiest one's enrolments is a summer school or the like


@dataclass(frozen=True)
class Units:
    """Models work in standard marks, so that one design serves every grade scale."""

    centre: float
    spread: float

    def marks(self, points: np.ndarray) -> np.ndarray:
        return (points - self.centre) / self.spread

    def points(self, marks: np.ndarray) -> np.ndarray:
        return self.centre + self.spread * marks


@dataclass(frozen=True, eq=False)
class History:
    """Students, courses, majors and terms are numbered. The last term is the one to forecast, and has no rows.

    `rows` run oldest first, with `student, course, major, term, mark, passed, settled, tries, stage`. `settled` is a
    pass, or a course still in progress. `tries` counts earlier attempts, and `stage` the full terms since the
    student began.
    """

    rows: pd.DataFrame
    students: pd.Index
    catalogue: pd.DataFrame  # course, title, credits, pass_fail
    majors: pd.Index
    terms: tuple[str, ...]
    seasons: np.ndarray
    full: np.ndarray  # False for a short term
    units: Units
    pass_mark: float

    @classmethod
    def of(cls, records: Transcript, term: str) -> History:
        """Everything before `term`. Refuse records with fewer than two such terms."""
        known = list(records.terms)
        count = _terms_before(term, known)
        attempts = records.attempts[records.attempts.order < count]
        if attempts.order.nunique() < 2 or attempts.points.isna().all():
            raise TooLittleData(
                f"A forecast of {term} needs grades and at least two earlier terms, to see what follows what. "
                "Add earlier terms to the records."
            )
        student, students = pd.factorize(attempts.student, sort=True)
        course, courses = pd.factorize(attempts.course, sort=True)
        major, majors = pd.factorize(attempts.major, sort=True)
        terms = (*known[:count], term)
        seasons = season_numbers(terms)
        place, points = attempts.order.to_numpy(), attempts.points.to_numpy()
        full = full_terms(np.bincount(place, minlength=count), seasons)
        units = _units(points[place < max(count // 2, 1)], records)
        rows = pd.DataFrame({"student": student, "course": course, "term": place, "mark": units.marks(points)})
        blank = (attempts.major == "").to_numpy()
        rows["major"] = pd.Series(major).mask(blank).groupby(student).ffill().fillna(0).astype(int)
        rows["passed"] = attempts.passed.to_numpy()
        rows["settled"] = (rows.passed == 1) | ((place == count - 1) & (attempts.status == "unmarked").to_numpy())
        # Of two rows for one course in one term, the better counts. The file's own order has no effect.
        rows = rows.iloc[np.lexsort((np.nan_to_num(points, nan=-np.inf), rows.settled, course, student, place))]
        rows = rows.drop_duplicates(["student", "course", "term"], keep="last", ignore_index=True)
        rows["tries"] = rows.groupby(["student", "course"]).cumcount()
        clock = pd.Series((np.cumsum(full) - full)[rows.term])
        rows["stage"] = clock - clock.groupby(rows.student).transform("min")
        described = pd.DataFrame({"title": attempts.title.mask(attempts.title == ""), "credits": attempts.credits})
        catalogue = described.groupby(course).last().fillna({"title": ""})
        counts = rows.groupby("course")[["mark", "passed"]].count()
        catalogue = catalogue.assign(course=courses, pass_fail=(counts.mark == 0) & (counts.passed > 0))
        pass_mark = float(units.marks(np.array(records.scale.pass_points)))
        return cls(rows, students, catalogue, majors, terms, seasons, full, units, pass_mark)

    @property
    def target(self) -> int:
        return len(self.terms) - 1

    @cached_property
    def clock(self) -> np.ndarray:
        """The number of full terms before each term."""
        return np.cumsum(self.full) - self.full

    @cached_property
    def first_terms(self) -> np.ndarray:
        return self.rows.groupby("student").term.min().to_numpy()

    @cached_property
    def course_sizes(self) -> np.ndarray:
        """Credits against the usual number: 0 is usual, or not known."""
        credits = self.catalogue.credits
        return np.nan_to_num(credits / credits[credits > 0].median() - 1).clip(-1, 2)

    @cached_property
    def fail_rate(self) -> float:
        """In the earlier half of the terms, and never quite 0 or 1."""
        passed = self.before(max(self.target // 2, 1)).passed.dropna()
        return float(((passed == 0).sum() + 1) / (len(passed) + 10))

    def before(self, term: int) -> pd.DataFrame:
        return self.rows.iloc[: self.rows.term.searchsorted(term)]

    def during(self, term: int) -> pd.DataFrame:
        return self.rows.iloc[self.rows.term.searchsorted(term) : self.rows.term.searchsorted(term + 1)]

    def returning(self, term: int) -> pd.DataFrame:
        """The term's rows for students who had been here before."""
        rows = self.during(term)
        return rows[self.first_terms[rows.student] < term]

    def stages(self, term: int) -> np.ndarray:
        return self.clock[term] - self.clock[self.first_terms]

    def majors_before(self, term: int) -> np.ndarray:
        """Each student's major as last recorded before `term`."""
        past, majors = self.before(term), np.zeros(len(self.students), int)
        majors[past.student.to_numpy()] = past.major.to_numpy()  # the last assignment stands
        return majors

    def terms_taken(self, term: int) -> np.ndarray:
        """How many terms each student had been here before `term`."""
        return np.bincount(self.before(term).drop_duplicates(["student", "term"]).student, minlength=len(self.students))

    def year_before(self, term: int) -> int | None:
        return _last(self.seasons[:term] == self.seasons[term])

    def full_before(self, term: int) -> int | None:
        return _last(self.full[:term])


def mean_by(
    groups: np.ndarray,
    values: np.ndarray,
    size: int,
    weights: np.ndarray | None = None,
    prior: np.ndarray | float = 0.0,
    pull: float = 1e-9,
) -> np.ndarray:
    """Each group's weighted mean, drawn towards `prior` as if by `pull` more cases."""
    total = np.bincount(groups, values if weights is None else values * weights, size)
    return (total + pull * prior) / (np.bincount(groups, weights, size) + pull)


def _terms_before(term: str, known: list[str]) -> int:
    if term in known:
        return known.index(term)
    if term == next_term(known):
        return len(known)
    if not has_known_place(term):
        raise InputError(f"'{term}' is not the name of a term. Write it as the records do, such as {next_term(known)}.")
    return sort_terms([*known, term]).index(term)


def _last(flags: np.ndarray) -> int | None:
    return int(np.flatnonzero(flags)[-1]) if flags.any() else None


def season_numbers(terms: Sequence[str]) -> np.ndarray:
    return pd.factorize(pd.Series([season(name, terms) for name in terms]))[0]


def full_terms(sizes: np.ndarray, seasons: np.ndarray) -> np.ndarray:
    """False for each term of a short season. `sizes` are the enrolments of all the terms but the last."""
    usual = pd.Series(sizes).groupby(seasons[:-1]).median()
    return ~np.isin(seasons, usual.index[usual < SHORT_SEASON * usual.max()])


def _units(early: np.ndarray, records: Transcript) -> Units:
    """From the earlier terms only, so that a held-out term has no hand in its own forecast."""
    low, high = records.scale.low, records.scale.high
    early = np.sort(early[~np.isnan(early)])
    if len(early) < 20:
        return Units((low + high) / 2, (high - low) / 4 or 1.0)
    return Units(float(early.mean()), max(float(early.std()), (high - low) / 20) or 1.0)
