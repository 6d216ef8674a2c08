"""Named similarity groups, with each student's level and place on a map."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gradecore.errors import InputError, TooLittleData
from gradecore.exams.averages import mean_known
from gradecore.exams.forecast.result import Forecast
from gradecore.exams.forecast_grid import forecast_grid
from gradecore.exams.groups.clustering import Split, clearest, try_splits
from gradecore.exams.groups.ratios import FEWEST_SITTING, Basis, Ratios, comparable_marks
from gradecore.exams.standings import Standings
from gradecore.phrases import ahead_of, counted, listed

NO_GROUPS, UNPLACED = "No clear groups", "Too few marks to compare"
NOTABLE = 0.35  # a subject is named when its leaning is this share of the group's largest on that side


@dataclass(frozen=True, eq=False)
class Groups:
    standings: Standings
    basis: Basis
    ratios: Ratios  # over the exams chosen, or the forecast
    level: np.ndarray  # (student,) the mean percentile over the same
    splits: dict[int, Split]  # by the number of groups
    count: int

    @cached_property
    def placed(self) -> np.ndarray:
        """(student,): has marks in two subjects, and so a shape."""
        return ~np.isnan(self.ratios.shape).all(1)

    @cached_property
    def group(self) -> np.ndarray:
        """(student,) from 1, or 0 for a student with no shape. With no groups, everyone is in group 1."""
        if self.count == 1:
            return np.ones(len(self.placed), int)
        return self.placed * (1 + self.splits[self.count].distances(self.ratios.shape).argmin(1))

    @cached_property
    def profiles(self) -> np.ndarray:
        """(group - 1, subject): mean corrected log ratios to the members' other subjects; NaN where few take it."""
        logs = self.ratios.shape * self.ratios.unit[:, None]
        members = [logs[self.group == number] for number in range(1, self.count + 1)]
        taken = [(~np.isnan(own)).sum(0) >= len(own) / 5 for own in members]
        return np.where(taken, [mean_known(own, 0) for own in members], np.nan)

    @cached_property
    def labels(self) -> list[str]:
        """By group number. No two are alike."""
        if self.count == 1:
            return [UNPLACED, NO_GROUPS]
        names = [describe_shape(profile, self.standings.subjects) for profile in self.profiles]
        return [UNPLACED] + [f"{name} ({n})" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row a student: `student`, `group`, `label`, `class` and `level`."""
        return pd.DataFrame({
            "student": self.standings.students,
            "group": self.group,
            "label": pd.array(self.labels, "str")[self.group],
            "class": pd.array(self.standings.classes, "str"),
            "level": self.level.round(1),
        })  # fmt: skip

    def summary(self, class_name: str | None = None) -> pd.DataFrame:
        """A row a group, within the class: `group`, `label`, `students`, and `level` with its lowest and highest."""
        levels = self.table.iloc[self.standings.members(class_name)].groupby(["group", "label"])["level"]
        return levels.agg(students="size", level="mean", lowest="min", highest="max").reset_index()

    @cached_property
    def map(self) -> tuple[np.ndarray, np.ndarray]:
        """(student, 2) places, and the (2, subject) directions along which shapes differ most."""
        known, shape = ~np.isnan(self.ratios.shape), np.nan_to_num(self.ratios.shape)
        filled = shape
        for _ in range(6):  # a gap left at zero would pull everyone with the same electives together
            directions = np.linalg.eigh(filled.T @ filled)[1][:, :-3:-1].T
            fitted = filled @ directions.T @ directions
            offset = np.nan_to_num(mean_known(fitted, 1, known))[:, None]
            filled = np.where(known, shape + offset, 0.9 * fitted)
        directions *= np.sign(directions[[0, 1], np.abs(directions).argmax(1)])[:, None]
        return np.where(self.placed[:, None], filled @ directions.T, np.nan), directions

    @property
    def verdict(self) -> str:
        """Whether the groups can be trusted, in a sentence or two."""
        found, students = clearest(self.splits), counted(int(self.placed.sum()), "student")
        if not self.splits:
            return f"No clear groups: {students} are too few to divide."
        if self.count == found == 1:
            return f"No clear groups among {students}. They differ in their strengths by degrees, with no gaps between."
        if self.count == found:
            return (
                f"{found} clear groups among {students}. Much the same ones come out when some students are left out."
            )
        suggested = "no clear groups" if found == 1 else f"{found} clear groups"
        caution = " Treat the borders between these as arbitrary." * (
            self.count > 1 and not self.splits[self.count].clear
        )
        return f"{counted(self.count, 'group')}, as asked. The marks of {students} show {suggested}.{caution}"

    def strengths(self, student: str) -> str:
        """The student's own shape, with their level beside it: 45, 45, 45 and 90, 90, 90 share a shape."""
        place = self.standings.students.get_loc(student)
        if not self.placed[place]:
            return f"{UNPLACED}: it takes marks in two subjects."
        shape = describe_shape(self.ratios.shape[place] * self.ratios.unit[place], self.standings.subjects)
        return f"{shape}. On an average paper, {ahead_of(self.level[place])} of students."

    def extremes(self, student: str) -> tuple[str, str]:
        """The strongest and the weakest subject of a student who has a shape."""
        shape, subjects = self.ratios.shape[self.standings.students.get_loc(student)], self.standings.subjects
        return subjects[np.nanargmax(shape)], subjects[np.nanargmin(shape)]

    def membership(self, student: str) -> str:
        number = self.group[self.standings.students.get_loc(student)]
        return f"Group {number}: {self.labels[number]}." if number and self.count > 1 else f"{self.labels[number]}."

    def with_count(self, count: int | None) -> Groups:
        """The same students in `count` groups, or in as many as are clear for None."""
        if count not in (None, 1, *self.splits):
            raise InputError(f"These students can be put in 1 to {max(self.splits, default=1)} groups, not {count}.")
        return Groups(self.standings, self.basis, self.ratios, self.level, self.splits, count or clearest(self.splits))


def find_groups(
    standings: Standings,
    basis: Basis = "grades",
    first: str | None = None,
    last: str | None = None,
    forecast: Forecast | None = None,
    seed: int = 0,
) -> Groups:
    """Group everyone on the exams from `first` to `last` (all, by default), or on a `forecast` in their place.

    Raises `TooLittleData` unless a few students have marks in two subjects.
    """
    if len(standings.subjects) < 2:
        raise TooLittleData(
            "Groups compare each student's subjects with one another, and these records have only one. "
            "Upload the same students' marks in at least one more subject to this data set."
        )
    if forecast:
        score, rank, percentile = (
            forecast_grid(forecast, standings, name)[:, None] for name in ("score", "rank", "percentile")
        )
    else:
        span = _span(standings.exams, first, last)
        score, rank, percentile = (
            v[:, span] for v in (comparable_marks(standings), standings.rank, standings.percentile)
        )
    ratios = Ratios.of(score, rank, standings.classes, basis)
    shapes = ratios.shape[~np.isnan(ratios.shape).all(1)]
    if len(shapes) < FEWEST_SITTING:
        raise TooLittleData(
            f"Groups need at least {FEWEST_SITTING} students who each have marks in two subjects or more. "
            "Choose more exams, or upload more marks."
        )
    splits = try_splits(shapes, seed)
    return Groups(standings, basis, ratios, mean_known(percentile, (1, 2)), splits, clearest(splits))


def leanings(shape: np.ndarray, subjects: pd.Index) -> tuple[list[str], list[str]]:
    """Up to two subjects that stand out as stronger, and two as weaker, the plainest first."""
    shape = np.nan_to_num(shape - mean_known(shape, 0))
    stronger, weaker = (
        [subjects[at] for at in np.argsort(-side, kind="stable")[:2] if side[at] > max(NOTABLE * side.max(), 0)]
        for side in (shape, -shape)
    )
    return stronger, weaker


def describe_shape(shape: np.ndarray, subjects: pd.Index) -> str:
    """A name for (subject,) corrected log marks."""
    stronger, weaker = leanings(shape, subjects)
    if not (stronger and weaker) or np.nanmax(shape) - np.nanmin(shape) < 0.03:
        return "Much the same in every subject"
    return f"Stronger in {listed(stronger)} than in {listed(weaker)}"


def _span(exams: pd.Index, first: str | None, last: str | None) -> slice:
    for exam in (first, last):
        if exam is not None and exam not in exams:
            raise InputError(f"No exam is called '{exam}'. The exams are: {listed(exams.tolist(), 20)}.")
    start, end = sorted((exams.get_loc(first or exams[0]), exams.get_loc(last or exams[-1])))
    return slice(start, end + 1)
