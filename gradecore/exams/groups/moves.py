"""Moves between groups over time. The groups stay as they were found, and each period's marks are fitted to them."""

import numpy as np
import pandas as pd

from gradecore.exams.groups.grouping import Groups
from gradecore.exams.groups.ratios import Ratios, shape_of

CLEARLY = 0.6  # the distance to the nearest group, squared, as a share of that to the next nearest
MOST_PERIODS = 12


def groups_over_time(groups: Groups, history: Ratios) -> pd.DataFrame:
    """Each student's nearest group (0 for none) in a column an exam, or a run of exams where there are many.

    `history` covers every exam, on the same basis as `groups`, which must number two or more.
    """
    exams = groups.standings.exams
    periods = MOST_PERIODS if groups.standings.shared_exams else 3
    runs = np.array_split(np.arange(len(exams)), min(len(exams), periods))
    return pd.DataFrame({exams[run[-1]]: _nearest(groups, history.leaning[:, run])[0] for run in runs})


def moves(groups: Groups, history: Ratios) -> pd.DataFrame:
    """Students clearly in one group over the `earlier` half of the exams, and clearly in another over the `later`."""
    half = history.leaning.shape[1] // 2
    earlier, was_clear = _nearest(groups, history.leaning[:, :half])
    later, is_clear = _nearest(groups, history.leaning[:, half:])
    labels = np.array(groups.labels)
    table = groups.table[["student", "class"]].assign(earlier=labels[earlier], later=labels[later])
    return table[was_clear & is_clear & (earlier != later)]


def _nearest(groups: Groups, leaning: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each student's nearest group, and whether it is clearly so."""
    shape = shape_of(leaning)
    squared, placed = groups.splits[groups.count].distances(shape), ~np.isnan(shape).all(1)
    nearest, following = np.sort(squared, axis=1).T[:2]
    return placed * (1 + squared.argmin(1)), placed & (nearest < CLEARLY * following)
