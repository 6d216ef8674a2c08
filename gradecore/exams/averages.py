"""Averages over arrays with gaps."""

import numpy as np


def mean_known(values: np.ndarray, axis: int | tuple[int, ...], weights: np.ndarray | bool = True) -> np.ndarray:
    """The mean of what is not NaN. Where nothing is known it is NaN, without `np.nanmean`'s warning."""
    known = ~np.isnan(values)
    total = np.sum(known * weights, axis=axis)
    return np.sum(np.where(known, values, 0) * weights, axis=axis) / np.where(total > 0, total, np.nan)


def on_same_subjects(before: np.ndarray, after: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Two (student, subject) arrays as (student,) means over the subjects that both have."""
    both = ~np.isnan(before + after)
    return mean_known(before, -1, both), mean_known(after, -1, both)
