"""A forecast's numbers as a teacher reads them. Rounding is to nearest, and happens only here."""

import numpy as np
import pandas as pd

from gradecore.phrases import chance

HEADINGS = {
    "subject": "Subject",
    "mark": "Mark (range)",
    "rank": "Class rank (range)",
    "percentile": "Percentile (range)",
    "below_pass": "Chance below pass line",
}
RANGE_MEANING = "The real result should fall inside its range 8 times in 10."


def forecast_lines(rows: pd.DataFrame) -> pd.DataFrame:
    """Text under `HEADINGS`, with `student`, for each subject that the student is expected to sit."""
    rows = rows[rows.expected]
    marks = [
        span(mark, low, high, int(np.fmax(full, high) <= 20)) + ("" if np.isnan(full) else f" out of {full:g}")
        for mark, low, high, full in rows[["score", "score_low", "score_high", "max_score"]].to_numpy().tolist()
    ]
    ranks, percentiles = (
        [span(*row) for row in rows[[name, f"{name}_low", f"{name}_high"]].to_numpy().tolist()]
        for name in ("rank", "percentile")
    )
    chances = [chance(value) for value in rows.below_pass_probability]
    return rows[["student", "subject"]].assign(mark=marks, rank=ranks, percentile=percentiles, below_pass=chances)


def totals_line(totals: pd.DataFrame, student: str) -> str:
    """Nothing for a student with one subject or none."""
    for row in totals[(totals.student == student) & (totals.subjects > 1)].itertuples():
        total = span(row.total, row.total_low, row.total_high)
        rank = span(row.mean_rank, row.mean_rank_low, row.mean_rank_high)
        return f"Over {row.subjects} subjects: total {total}, average class rank {rank}."
    return ""


def span(value: float, low: float, high: float, places: int = 0) -> str:
    return f"{value:.{places}f} ({low:.{places}f} to {high:.{places}f})"
