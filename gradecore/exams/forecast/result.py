"""A forecast of the next exam, as pages, reports and the command line show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from gradecore.exams.curves import Measure
from gradecore.records import ExamRecords

RANGE_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Forecast:
    """`table` has a row for each student and subject with an earlier mark.

    Its columns are student, class, subject; score, percentile and rank, each with _low and _high; max_score and
    below_pass_probability, which are NaN where unknown; and `expected`, False where the subject seems to be dropped.
    `totals` has a row for each student, over the subjects expected: subjects, total and mean_rank with their ranges.
    """

    table: pd.DataFrame
    totals: pd.DataFrame
    method: str
    date: str  # ISO, or "" when the exams are undated
    after: str  # the last exam that it saw
    made_of: str
    track_record: str
    weights: Mapping[str, Mapping[str, np.ndarray]] = field(default_factory=dict)  # by student, when just trained

    def covers(self, records: ExamRecords) -> bool:
        """Whether it has every student with a mark, and not just one class or student."""
        return bool(records.included().table.dropna(subset="score").student.isin(self._places).all())

    def rows(self, student: str) -> pd.DataFrame:
        """One student's rows."""
        return self.table.iloc[self._places.get(student, [])]

    def ranges(self, student: str, measure: Measure) -> dict[str, tuple[float, float, float]]:
        """(value, low, high) for each subject that the student is expected to sit."""
        rows = self.rows(student)
        column = "score" if measure == "percent" else measure
        values = rows[[column, f"{column}_low", f"{column}_high"]].to_numpy(float)
        if measure == "percent":
            values = 100 * values / rows.max_score.to_numpy()[:, None]
        return {
            s: tuple(row) for s, row, sits in zip(rows.subject, values.tolist(), rows.expected, strict=True) if sits
        }

    @cached_property
    def _places(self) -> dict:
        return self.table.groupby("student").indices
