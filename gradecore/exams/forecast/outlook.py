"""From forecast standings to percentiles, class ranks and marks. All three come from one standing, so they agree."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from gradecore.exams.forecast.papers import next_papers
from gradecore.exams.forecast.past import Guess, Past, ratio, recent_mean
from gradecore.exams.forecast.result import RANGE_SHARE
from gradecore.records.exams import PassLine

REACH = float(ndtri(0.5 + RANGE_SHARE / 2))  # standard deviations from the middle of a range to its end
ENDS = ("", "_low", "_high")
RANK_GRID = np.linspace(-3.3, 3.3, 23)
DROPPED = 0.2  # below this chance of sitting, the student seems to have dropped the subject; one absence is above it


def outlook(past: Past, guess: Guess, pass_line: PassLine, out_of: Mapping[str, float]) -> pd.DataFrame:
    """The table of a `Forecast`, for the students asked."""
    standings = past.standings
    z = guess.mean + REACH * guess.spread * np.array([0, -1, 1])[:, None, None]  # (end, student, subject)
    # Even the top student's percentile is half a place short of 100.
    edge = 50 / past.sitting.sum(0).clip(1)
    ranges = {"score": np.zeros_like(z), "percentile": (100 * ndtr(z)).clip(edge, 100 - edge)}
    ranges["rank"] = _ranks(past, guess, z)
    full, below_pass = np.full_like(z[0], np.nan), np.full_like(z[0], np.nan)
    for subject, paper in next_papers(past, out_of).items():
        column = standings.subjects.get_loc(subject)
        marks = _widened(paper.mark(z[..., column]), REACH * paper.swing)
        ranges["score"][..., column], full[:, column] = paper.clip(marks), paper.max_score
        below_pass[:, column] = _chance_below(pass_line.mark(subject, paper.max_score), *marks)

    rows, columns = np.nonzero(past.known[past.asked])
    cell = (past.asked[rows], columns)
    return pd.DataFrame({
        "student": standings.students[cell[0]],
        "class": pd.array(standings.classes, "str")[cell[0]],
        "subject": standings.subjects[columns],
        **{name + end: values[n][cell].round(2) for name, values in ranges.items() for n, end in enumerate(ENDS)},
        "max_score": full[cell],
        "below_pass_probability": below_pass[cell].round(3),
        "expected": past.sitting[cell] > DROPPED,
    })  # fmt: skip


def totals(past: Past, table: pd.DataFrame) -> pd.DataFrame:
    """Each student's total and mean rank over the subjects that they are expected to sit."""
    rows, shared = table[table.expected], _shared_luck(past)
    student, students = pd.factorize(rows.student)
    count = np.bincount(student)
    result = {"student": students, "subjects": count}
    for name, column, divisor in (("total", "score", 1), ("mean_rank", "rank", count)):
        result[name] = np.bincount(student, rows[column]) / divisor
        for end, sign in (("_low", -1), ("_high", 1)):
            reach = (rows[column + end] - rows[column]).abs()
            variance = (1 - shared) * np.bincount(student, reach**2) + shared * np.bincount(student, reach) ** 2
            result[name + end] = result[name] + sign * np.sqrt(variance) / divisor
    return pd.DataFrame(result).round(1)


def _widened(ranges: np.ndarray, doubt: np.ndarray | float) -> np.ndarray:
    """Add an independent doubt to (middle, low, high)."""
    middle, low, high = ranges
    return np.stack([middle, middle - np.hypot(middle - low, doubt), middle + np.hypot(high - middle, doubt)])


def _chance_below(line: float, middle: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Read off the same two half-normals that the range is, so that a pass line at its low end gives 10%."""
    return ndtr(REACH * (line - middle) / np.where(line < middle, middle - low, high - middle))


def _ranks(past: Past, guess: Guess, z: np.ndarray) -> np.ndarray:
    """One more than the number of classmates expected to do better. The low end is the best place."""
    standings, room = past.standings, past.room
    mean, spread, sitting = (values[..., None].astype(np.float32) for values in (*guess, past.sitting))
    ahead = past.class_sums(sitting * ndtr((mean - RANK_GRID.astype(np.float32)) / spread))
    place = np.interp(z[[0, 2, 1]], RANK_GRID, np.arange(len(RANK_GRID))).clip(max=len(RANK_GRID) - 1.001)
    before, after = (ahead[room[:, None], np.arange(z.shape[2]), place.astype(int) + n] for n in (0, 1))
    ranks = 0.5 + before + place % 1 * (after - before)
    # Where the number who sit varies from paper to paper, so will the ranks, and most of all those far down.
    counts = past.class_sums(standings.sat)
    changes = np.abs(np.diff(np.log(np.where(counts > 0, counts, np.nan)), axis=1))[:, -3:]
    churn = np.nanmedian(changes) / 0.6745 if np.isfinite(changes).any() else 0
    ranks = _widened(ranks, REACH * churn * ranks[0]).clip(1, past.class_sums(past.sitting).round().clip(1)[room])
    if not np.nan_to_num(standings.unlisted).any():
        return ranks
    # The file holds part of a class, so add those ahead whom it leaves out, as uncertain as their number has been.
    unlisted, square = (np.nan_to_num(recent_mean(standings.unlisted**n, standings.held, 0.7)) for n in (1, 2))
    doubt = REACH * np.sqrt((square - unlisted**2).clip(0) + ratio(0.2 * unlisted**2, standings.sat.sum(1), 0))
    return _widened(ranks + unlisted, doubt).clip(1)


def _shared_luck(past: Past) -> float:
    """The correlation between a student's surprises in two subjects at one exam."""
    misses = past.standings.z[:, 1:] - past.levels[:, :-1]
    count, squares = (~np.isnan(misses)).sum(2), np.nansum(misses**2, 2)
    together, alone = (np.nansum(misses, 2) ** 2 - squares).sum(), (squares * (count - 1)).sum()
    return float(np.clip((together + 0.15 * 100) / (alone + 100), 0, 1))
