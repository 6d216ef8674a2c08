"""Exam records: a row for each student, exam and subject."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, TypeVar

import numpy as np
import pandas as pd

from gradecore.errors import InputError
from gradecore.records.columns import latest_by_student, places, typed

COLUMNS = {
    "student": "str",
    "name": "str",
    "class": "str",
    "exam": "str",
    "date": "datetime64[ms]",
    "subject": "str",
    "score": "float64",
    "max_score": "float64",
    "rank": "float64",
    "status": "str",
}
KEY = ["student", "exam", "subject"]
FullMarks = TypeVar("FullMarks", float, np.ndarray)


@dataclass(frozen=True)
class PassLine:
    """The lowest passing mark: a subject's own where one is set, otherwise a percent of full marks."""

    percent: float = 60
    marks: Mapping[str, float] = field(default_factory=dict)

    def mark(self, subject: str, max_score: FullMarks) -> FullMarks | float:
        """NaN where neither the subject's pass mark nor the paper's full marks are known."""
        return self.marks.get(subject, self.percent * max_score / 100)


@dataclass(frozen=True, eq=False)
class ExamRecords:
    """Checked marks. Build them with `from_table`, and treat `table` as read-only.

    An entry with no mark has a NaN score and a status, never a zero.
    """

    kind: ClassVar[str] = "exams"

    table: pd.DataFrame
    exams: tuple[str, ...]  # oldest first
    order_confirmed: bool = True  # False while `exams` is only a guess at the order; nothing is forecast until then
    pass_line: PassLine = field(default_factory=PassLine)
    excluded: frozenset[str] = frozenset()  # students who are kept, but left out of every analysis

    @classmethod
    def from_table(
        cls,
        table: pd.DataFrame,
        exams: Sequence[str] = (),
        order_confirmed: bool = True,
        pass_line: Mapping[str, Any] | None = None,
        excluded: Iterable[str] = (),
    ) -> ExamRecords:
        """Check a table in the tidy columns. Refuse a repeated student, exam and subject.

        Exams go by date when all have one, and otherwise as in `exams`, then as they first appear.
        """
        table = typed(table, COLUMNS, [*KEY, "score"])
        repeated = table.duplicated(KEY)
        if repeated.any():
            student, exam, subject = table.loc[repeated, KEY].iloc[0]
            raise InputError(f"Student {student} has two {subject} entries for {exam}. Keep one.")
        marked = table.score.notna()
        table["status"] = table.status.mask(marked, "").mask(~marked & (table.status == ""), "unmarked")
        dates = table.groupby("exam", sort=False).date.min()
        dates = dates.reindex([exam for exam in dict.fromkeys([*exams, *dates.index]) if exam in dates.index])
        if dates.notna().all():
            dates = dates.sort_values(kind="stable")
        return cls(table, tuple(dates.index), order_confirmed, PassLine(**(pass_line or {})), frozenset(excluded))

    @classmethod
    def restored(cls, table: pd.DataFrame, settings: Mapping[str, Any]) -> ExamRecords:
        """Records from the `table` and `settings()` of checked ones, without checking them again."""
        pass_line, excluded = PassLine(**settings["pass_line"]), frozenset(settings["excluded"])
        return cls(table, tuple(settings["exams"]), settings["order_confirmed"], pass_line, excluded)

    def settings(self) -> dict[str, Any]:
        """All but the table, as JSON values that `from_table` takes back."""
        return {
            "exams": list(self.exams),
            "order_confirmed": self.order_confirmed,
            "pass_line": asdict(self.pass_line),
            "excluded": sorted(self.excluded),
        }

    def with_table(self, table: pd.DataFrame) -> ExamRecords:
        return self.from_table(table, **self.settings())

    def for_export(self) -> pd.DataFrame:
        """The table in a form that reads back the same. Without dates, only the rows' order shows the exams'."""
        if self.table.date.notna().all():
            return self.table
        return self.table.iloc[np.argsort(places(self.table.exam, self.exams), kind="stable")].reset_index(drop=True)

    def included(self) -> ExamRecords:
        """The records that analyses see."""
        if not self.excluded:
            return self
        return replace(self.with_table(self.table[~self.table.student.isin(self.excluded)]), excluded=frozenset())

    def with_full_marks(self, papers: Mapping[tuple[str, str], float]) -> ExamRecords:
        """Set the full marks of each (exam, subject) given. NaN makes them unknown again."""
        if any(full <= 0 for full in papers.values()):
            raise InputError("Full marks must be above zero.")
        place = pd.MultiIndex.from_tuples(list(papers), names=KEY[1:]).get_indexer(
            pd.MultiIndex.from_frame(self.table[KEY[1:]])
        )
        entered = np.array([*papers.values(), np.nan], float)[place]
        return self.with_table(self.table.assign(max_score=np.where(place >= 0, entered, self.table.max_score)))

    @cached_property
    def students(self) -> pd.DataFrame:
        """Each student's latest `name` and `class`, indexed by ID in sorted order."""
        return latest_by_student(self.table, ["name", "class"], places(self.table.exam, self.exams))
