"""Transcript records: a row for each attempt at a course, and for each outcome marked within one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from gradecore.records.columns import latest_by_student, places, typed
from gradecore.records.scales import Scale, detect_scale, is_withdrawal, passes_ungraded
from gradecore.records.terms import sort_terms

COLUMNS = {
    "student": "str",
    "name": "str",
    "major": "str",
    "term": "str",
    "course": "str",
    "title": "str",
    "credits": "float64",
    "outcome": "str",
    "grade": "str",
    "status": "str",
}


@dataclass(frozen=True, eq=False)
class Transcript:
    """Checked transcript rows, with grades as written. Build them with `from_table`; treat `table` as read-only."""

    kind: ClassVar[str] = "transcript"

    table: pd.DataFrame
    terms: tuple[str, ...]  # oldest first
    scale: Scale
    excluded: frozenset[str] = frozenset()  # students who are kept, but left out of every analysis

    @classmethod
    def from_table(
        cls,
        table: pd.DataFrame,
        terms: Sequence[str] = (),
        scale: Mapping[str, Any] | None = None,
        excluded: Iterable[str] = (),
    ) -> Transcript:
        """Check a table in the tidy columns. The order of terms and the scale are worked out unless given."""
        table = typed(table, COLUMNS, ["student", "term", "course", "grade"])
        table["status"] = table.status.mask((table.grade == "") & (table.status == ""), "unmarked")
        present = set(table.term.unique())
        order = [term for term in terms if term in present] if present <= set(terms) else sort_terms(present)
        found = Scale(**scale) if scale else detect_scale(table.grade[table.outcome == ""].unique())
        return cls(table, tuple(order), found, frozenset(excluded))

    @classmethod
    def restored(cls, table: pd.DataFrame, settings: Mapping[str, Any]) -> Transcript:
        """Records from the `table` and `settings()` of checked ones, without checking them again."""
        return cls(table, tuple(settings["terms"]), Scale(**settings["scale"]), frozenset(settings["excluded"]))

    def settings(self) -> dict[str, Any]:
        """All but the table, as JSON values that `from_table` takes back."""
        return {"terms": list(self.terms), "scale": self.scale.settings(), "excluded": sorted(self.excluded)}

    def with_table(self, table: pd.DataFrame) -> Transcript:
        return self.from_table(table, **self.settings())

    def with_pass_mark(self, grade: str) -> Transcript:
        """Set the lowest passing grade, written as in the records: `5`, `CC`, `D-`."""
        return replace(self, scale=self.scale.with_pass_mark(grade))

    def for_export(self) -> pd.DataFrame:
        return self.table

    def included(self) -> Transcript:
        """The records that analyses see."""
        if not self.excluded:
            return self
        return replace(self.with_table(self.table[~self.table.student.isin(self.excluded)]), excluded=frozenset())

    @cached_property
    def attempts(self) -> pd.DataFrame:
        """The course rows, oldest first, with what each grade means.

        `order` is the term's place in `terms`. `points` rise with merit, and are NaN for W, I, P and the like.
        `passed` is 1, 0, or NaN where there is no result (withdrawn, incomplete, in progress).
        """
        rows = self._in_order(self.table.outcome == "")
        points = self.scale.points(rows.grade)
        passed = np.where(np.isnan(points), passes_ungraded(rows.grade), points >= self.scale.pass_points)
        return rows.assign(points=points, passed=passed, withdrawn=is_withdrawal(rows.grade))

    @cached_property
    def outcomes(self) -> pd.DataFrame:
        """The outcome rows, oldest first, with `order` and `points`. Outcomes may have a scale of their own."""
        rows = self._in_order(self.table.outcome != "")
        grades = rows.grade.unique()
        as_courses = (self.scale.grades or self.scale.lower_is_better) and not self.scale.unknown(grades)
        return rows.assign(points=(self.scale if as_courses else detect_scale(grades)).points(rows.grade))

    @cached_property
    def students(self) -> pd.DataFrame:
        """Each student's latest `name` and `major`, indexed by ID in sorted order."""
        return latest_by_student(self.table, ["name", "major"], places(self.table.term, self.terms))

    def _in_order(self, wanted: pd.Series) -> pd.DataFrame:
        order, rows = places(self.table.term, self.terms), np.flatnonzero(wanted)
        rows = rows[np.argsort(order[rows], kind="stable")]  # sorted first, so that the text is copied only once
        return self.table.take(rows).reset_index(drop=True).assign(order=order[rows])
