"""How good forecasts were, from rows of forecast against real (see `replay.against_real`)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from gradecore.exams.forecast.result import RANGE_SHARE
from gradecore.phrases import counted

CHANCE_BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 1)
FAR = 1.8  # times the reach of the range: about 1 mark in 30 by chance alone


def scores(rows: pd.DataFrame, by: Sequence[str]) -> pd.DataFrame:
    """Mean errors, percentage errors and the share of real results inside their range, for each group."""
    each = {}
    for measure in ("percentile", "score", "rank"):
        real = rows[f"real_{measure}"]
        each[f"{measure}_error"] = (rows[measure] - real).abs()
        each[f"{measure}_in_range"] = real.between(rows[f"{measure}_low"], rows[f"{measure}_high"])
        each[f"last_{measure}_error"] = (rows[f"last_{measure}"] - real).abs()
    for measure in ("score", "rank"):  # a percentage of a zero mark has no meaning
        each[f"{measure}_mape"] = 100 * each[f"{measure}_error"] / rows[f"real_{measure}"].abs().replace(0, np.nan)
    groups = pd.DataFrame(each).groupby([rows[column] for column in by], sort=False)
    return pd.concat([groups.size().rename("marks"), groups.mean().round(3)], axis=1).reset_index()


def track_record(rows: pd.DataFrame) -> str:
    """One line for a teacher. "Usually" means two times in three."""
    ours, last = ((rows[guess] - rows.real_score).abs().quantile(2 / 3) for guess in ("score", "last_score"))
    places = 1 if min(ours, last) < 3 or round(ours) == round(last) else 0
    exams = rows.exam.nunique()
    held = rows.real_score.between(rows.score_low, rows.score_high).mean()
    return (
        f"Tried on {counted(exams, 'past exam')} ({len(rows):,} marks), forecasts were usually (2 times in 3) "
        f"within {ours:.{places}f} marks; “same as last time” was within {last:.{places}f}. The real mark was inside "
        f"its range {held:.0%} of the time (the aim is {RANGE_SHARE:.0%})."
    )


def pass_calibration(rows: pd.DataFrame) -> pd.DataFrame:
    """For each band of stated chance of missing the pass line: the marks, mean chance and share that missed."""
    rows = rows.dropna(subset=["below_pass_probability", "pass_mark"])
    band = pd.cut(rows.below_pass_probability, CHANCE_BANDS, include_lowest=True)
    groups = rows.assign(missed=rows.real_score < rows.pass_mark).groupby(band, observed=True)
    table = groups.agg(marks=("missed", "size"), said=("below_pass_probability", "mean"), missed=("missed", "mean"))
    return table.reset_index(drop=True)


def far_outside(rows: pd.DataFrame) -> pd.DataFrame:
    """The results furthest outside their range, by standing, so that an easy or hard paper flags no one."""
    real, middle, low, high = (
        ndtri(rows[column] / 100) for column in ("real_percentile", "percentile", "percentile_low", "percentile_high")
    )
    reach = np.maximum(high - middle, middle - low).replace(0, np.nan)
    rows = rows.assign(surprise=(real - middle) / reach, direction=np.where(real > middle, "Better", "Worse"))
    return rows[rows.surprise.abs() > FAR].sort_values("surprise", key=np.abs, ascending=False)
