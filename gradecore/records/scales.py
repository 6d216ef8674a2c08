"""Grade scales: what a written grade is worth, and how to write a number back as a grade."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from gradecore.errors import InputError

LETTERS = {"A+": 4.3, "A": 4.0, "A-": 3.7, "B+": 3.3, "B": 3.0, "B-": 2.7, "C+": 2.3, "C": 2.0, "C-": 1.7}
LETTERS |= {"D+": 1.3, "D": 1.0, "D-": 0.7, "F": 0.0}
DOUBLE_LETTERS = {"AA": 4.0, "BA": 3.5, "BB": 3.0, "CB": 2.5, "CC": 2.0, "DC": 1.5, "DD": 1.0, "FF": 0.0}
CHINESE_WORDS = {"优秀": 95.0, "良好": 85.0, "中等": 75.0, "及格": 65.0, "不及格": 50.0}
CHINESE_SHORT = {"优": 95.0, "良": 85.0, "中": 75.0, "差": 50.0}
WORDS = {"EXCELLENT": 4.0, "VERY GOOD": 3.5, "GOOD": 3.0, "SATISFACTORY": 2.0, "PASS": 1.0, "FAIL": 0.0}
WORD_ALIASES = {"OUTSTANDING": 4.0, "FAIR": 2.0, "SUFFICIENT": 1.0, "POOR": 0.0, "UNSATISFACTORY": 0.0}
HONOURS = {"HIGH DISTINCTION": 4.0, "DISTINCTION": 3.0, "MERIT": 2.0, "PASS": 1.0, "FAIL": 0.0}

# Attempts that earn no points.
PASSES = ["P", "CR", "S", "S/P", "PASS", "PASSED", "SAT", "T", "TR", "BL", "通过", "合格", "免修"]
FAILS = ["NC", "NCR", "NP", "U", "U/F", "FAIL", "FAILED", "UNSAT", "BZ", "不通过", "未通过", "不合格"]
WITHDRAWALS = ["W", "WD", "WF", "WP", "WU", "WN", "WITHDRAWN", "WITHDREW", "DROPPED", "退课"]
PENDING = ["I", "INC", "INCOMPLETE", "IP", "NG", "NR", "AU", "AUD", "AUDIT"]
NO_POINTS = frozenset([*PASSES, *FAILS, *WITHDRAWALS, *PENDING])
NUMBER = re.compile(r"-?\d{1,9}(\.\d+)?", re.ASCII)


@dataclass(frozen=True)
class Scale:
    """Points run from `low` to `high` and always rise with merit, even where the written grades fall."""

    name: str
    low: float
    high: float
    pass_points: float
    grades: Mapping[str, float] = field(default_factory=dict)  # in capitals, best first; empty on a scale of numbers
    aliases: Mapping[str, float] = field(default_factory=dict)  # read as points, but never written back
    lower_is_better: bool = False  # of written numbers: 1 is then worth `high` points

    def settings(self) -> dict[str, Any]:
        return asdict(self)

    def points(self, grades: pd.Series) -> np.ndarray:
        """NaN for an attempt that is no point on the scale."""
        codes, written = pd.factorize(grades, use_na_sentinel=False)
        return np.array([self._points(str(grade)) for grade in written], float)[codes]

    def value(self, points: Any) -> Any:
        """Points as the school's own numbers, for tables and averages."""
        return self.low + self.high - points if self.lower_is_better else points

    def label(self, points: float) -> str:
        """The nearest grade, as the school writes it."""
        if math.isnan(points):
            return ""
        if self.grades:
            return min(self.grades, key=lambda grade: abs(self.grades[grade] - points))
        return f"{self.value(points):.{0 if self.high > 30 else 1}f}"

    def with_pass_mark(self, grade: str) -> Scale:
        """On a scale of letters, points such as 2.0 are taken too."""
        written = grade.strip().replace(",", ".")
        points = self._points(written)
        if math.isnan(points) and self.grades and NUMBER.fullmatch(written):
            points = float(written)
        if not self.low <= points <= self.high:
            example = self.label(self.pass_points)
            raise InputError(f"The pass mark {grade} is not on the {self.name} scale. Give a grade such as {example}.")
        return replace(self, pass_points=points)

    def unknown(self, grades: Iterable[str]) -> list[str]:
        """The grades that are neither points on this scale nor a known kind of attempt, such as W or P."""
        return [g for g in grades if g and g.upper() not in NO_POINTS and math.isnan(self._points(g))]

    def _points(self, grade: str) -> float:
        listed = self.grades.get(grade.upper(), self.aliases.get(grade.upper()))
        if listed is not None:
            return listed
        if self.grades or not NUMBER.fullmatch(grade) or not self.low <= float(grade) <= self.high:
            return math.nan
        return round(self.low + self.high - float(grade), 9) if self.lower_is_better else float(grade)


SCALES = {
    scale.name: scale
    for scale in (
        Scale("gpa", 0, 4.3, 0.7),
        Scale("0-5", 0, 5, 2.5),
        Scale("0-10", 0, 10, 5),
        Scale("0-20", 0, 20, 10),
        Scale("percent", 0, 100, 60, aliases=CHINESE_WORDS | CHINESE_SHORT),
        Scale("letter", 0, 4.3, 0.7, LETTERS, {"AB": 3.5, "BC": 2.5, "CD": 1.5, "E": 0.0}),
        Scale("A-E-F", 0, 5, 1, {"A": 5.0, "B": 4.0, "C": 3.0, "D": 2.0, "E": 1.0, "F": 0.0}, {"FX": 0.0}),
        Scale("AA-FF", 0, 4, 2, DOUBLE_LETTERS, {"FD": 0.5, "VF": 0.0, "DZ": 0.0}),
        Scale("chinese-words", 50, 95, 65, CHINESE_WORDS, CHINESE_SHORT),
        Scale("words", 0, 4, 1, WORDS, WORD_ALIASES),
        Scale("honours", 0, 4, 1, HONOURS, {"CREDIT": 2.0, "HD": 4.0}),
        Scale("1-5", 1, 5, 3),
        Scale("1-6", 1, 6, 4),
        Scale("5-1", 1, 5, 2, lower_is_better=True),
        Scale("6-1", 1, 6, 3, lower_is_better=True),
    )
}

DESCRIPTIONS = {
    "percent": "Percent, 0 to 100",
    "0-5": "0 to 5",
    "0-10": "0 to 10",
    "0-20": "0 to 20",
    "gpa": "Grade points, 0 to 4.3",
    "letter": "Letters, A+ to F",
    "A-E-F": "Letters A to F, where E passes",
    "AA-FF": "AA, BA, BB ... FF, VF",
    "words": "Excellent, Good ... Fail",
    "honours": "Distinction, Merit, Pass, Fail",
    "chinese-words": "优秀, 良好, 中等, 及格, 不及格",
    "1-5": "1 to 5, where 5 is best",
    "1-6": "1 to 6, where 6 is best",
    "5-1": "1 to 5, where 1 is best",
    "6-1": "1 to 6, where 1 is best",
}


def detect_scale(grades: Iterable[str]) -> Scale:
    """The scale that explains most of the distinct grades. It is never one where lower is better."""
    written = {grade for grade in grades if grade}
    numbers = [float(grade) for grade in written if NUMBER.fullmatch(grade)]
    top = max(numbers, default=100)
    ranges = [SCALES[name] for name in ("gpa", "0-5", "0-10", "0-20", "percent")]
    fitting = next((scale for scale in ranges if top <= scale.high), None)
    if fitting is None:  # bonus marks stretch a percent scale; anything far past it is a scale of its own
        fitting = replace(ranges[-1], high=top) if top <= 120 else Scale(f"0-{top:g}", 0, top, 0.6 * top)
    tables = [scale for scale in SCALES.values() if scale.grades]
    if {"E", "F"} <= {grade.upper() for grade in written}:  # beside an F, an E is a pass
        tables.insert(0, SCALES["A-E-F"])
    candidates = [fitting, *tables] if numbers else [*tables, fitting]
    return min(candidates, key=lambda scale: len(scale.unknown(written)))


def could_run_either_way(grades: Iterable[str]) -> bool:
    """Whether these run from 1 to 5 or 6, where 1 is the best grade in some countries and the worst in others."""
    numbers = [float(grade) for grade in grades if NUMBER.fullmatch(grade)]
    return bool(numbers) and min(numbers) >= 1 and 5 <= max(numbers) <= 6


def parse_scale(text: str) -> Scale:
    """A name from `SCALES`, a range from worst to best such as `0-30` or `7-1`, or a table such as `H=3,M=2,L=0`."""
    named = {name.casefold(): scale for name, scale in SCALES.items()}
    text = text.strip()
    if text.casefold() in named:
        return named[text.casefold()]
    if (ends := re.fullmatch(r"(\d{1,6}(?:\.\d+)?)-(\d{1,6}(?:\.\d+)?)", text)) and float(ends[1]) != float(ends[2]):
        low, high = sorted(map(float, ends.groups()))
        return Scale(text, low, high, (low + high) / 2, lower_is_better=float(ends[1]) == high)
    pairs = [[side.strip() for side in pair.rpartition("=")[::2]] for pair in re.split(r"[,;\n]", text) if pair.strip()]
    table = {grade.upper(): float(points) for grade, points in pairs if grade and NUMBER.fullmatch(points)}
    steps = sorted(set(table.values()))
    if len(table) < len(pairs) or len(steps) < 2:
        raise InputError(
            f"'{text}' is not a scale. Give one of {', '.join(SCALES)}; a range from worst to best, such as 0-30; "
            "or each grade's points, with more for better, such as High=3,Middle=2,Low=0."
        )
    return Scale("custom", steps[0], steps[-1], steps[1], dict(sorted(table.items(), key=lambda pair: -pair[1])))


def passes_ungraded(grades: pd.Series) -> np.ndarray:
    """1 for a pass with no points (P, CR), 0 for such a fail (NC), otherwise NaN."""
    capitals = grades.str.upper()
    return np.select([capitals.isin(PASSES), capitals.isin(FAILS)], [1.0, 0.0], np.nan)


def is_withdrawal(grades: pd.Series) -> np.ndarray:
    return grades.str.upper().isin(WITHDRAWALS).to_numpy()
