"""Grade scales: what a written grade is worth, and how to write a number back as a grade."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from gradecore.errors import InputError

LETTERS = {"A+": 4.3, "A": 4.0, "A-": 3.7, "B+": 3.3, "B": 3.0, "B-": 2.7, "C+": 2.3, "C": 2.0, "C-": 1.7}
LETTERS |= {"D+": 1.3, "D": 1.0, "D-": 0.7, "F": 0.0}
UNGRADED = {"P": 1.0, "CR": 1.0, "S": 1.0, "NC": 0.0, "NP": 0.0, "U": 0.0}


@dataclass(frozen=True)
class Scale:
    """Points run from `low` to `high` and always rise with merit, even where the written grades fall."""

    name: str
    low: float
    high: float
    pass_points: float
    grades: Mapping[str, float] = field(default_factory=dict)

    def settings(self) -> dict[str, Any]:
        return asdict(self)

    def points(self, grades: pd.Series) -> np.ndarray:
        """NaN for an attempt that is no point on the scale."""
        codes, written = pd.factorize(grades)
        numbers = pd.to_numeric(written, errors="coerce")
        return np.array([self.grades.get(g.upper(), n) for g, n in zip(written, numbers, strict=True)], float)[codes]

    def value(self, points: np.ndarray) -> np.ndarray:
        """Points as the school's own numbers, for tables and averages."""
        return points

    def label(self, points: float) -> str:
        """The nearest grade, as the school writes it."""
        if self.grades:
            return min(self.grades, key=lambda grade: abs(self.grades[grade] - points))
        return f"{points:.1f}"

    def with_pass_mark(self, grade: str) -> Scale:
        points = float(self.points(pd.Series([grade]))[0])
        if not self.low <= points <= self.high:
            raise InputError(f"The pass mark {grade} is not a grade on the {self.name} scale.")
        return replace(self, pass_points=points)


def detect_scale(grades: Iterable[str]) -> Scale:
    written = pd.Series(list(grades), dtype="str")
    if written.str.upper().isin(LETTERS).any():
        return Scale("letter", 0, 4.3, 0.7, LETTERS)
    return (
        Scale("0-10", 0, 10, 5) if pd.to_numeric(written, errors="coerce").max() <= 10 else Scale("percent", 0, 100, 60)
    )


def passes_ungraded(grades: pd.Series) -> np.ndarray:
    """1 for a pass with no points (P, CR), 0 for such a fail (NC), otherwise NaN."""
    return grades.str.upper().map(UNGRADED).to_numpy(float)


def is_withdrawal(grades: pd.Series) -> np.ndarray:
    return grades.str.upper().isin(["W", "WD", "WF", "WP"]).to_numpy()
