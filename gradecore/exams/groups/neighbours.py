"""Students of a similar shape, and those among them who have improved."""

import numpy as np
import pandas as pd

from gradecore.exams.averages import mean_known, on_same_subjects
from gradecore.exams.groups.clustering import distances
from gradecore.exams.groups.grouping import Groups
from gradecore.exams.standings import Standings

SHOWN = 5
SIMILAR_SHARE, MOST_SIMILAR = 0.25, 100  # how far down the nearest to look for those who improved
LEAST_GAIN = 8  # percentile points


def similar_students(groups: Groups, student: str, count: int = SHOWN) -> pd.DataFrame:
    """Rows of `Groups.table`, the nearest first, with `difference`: by what percent their ratios typically differ."""
    place = groups.standings.students.get_loc(student)
    shapes = groups.ratios.shape
    own = ~np.isnan(shapes[place])
    shared = (~np.isnan(shapes[:, own])).sum(1)
    shared[place] = 0
    # Two students who share few subjects would look alike too easily.
    others = np.flatnonzero(shared >= max(2, 0.7 * shared.max()))
    squared = distances(np.where(own, shapes[others], np.nan), np.nan_to_num(shapes[[place]]))[:, 0]
    difference = 100 * np.expm1(np.sqrt(2 * squared / (shared[others] - 1)) * groups.ratios.unit[place])
    nearest = np.argsort(difference, kind="stable")[:count]
    return groups.table.iloc[others[nearest]].assign(difference=difference[nearest])


def similar_who_improved(groups: Groups, student: str) -> pd.DataFrame:
    """Similar students whose mean percentile rose from the `earlier` half of the exams to the `later`, by `gain`."""
    similar = similar_students(groups, student, min(max(int(SIMILAR_SHARE * groups.placed.sum()), SHOWN), MOST_SIMILAR))
    earlier, later = _halves(groups.standings, similar.index.to_numpy())
    similar = similar.assign(earlier=earlier, later=later, gain=later - earlier)
    return similar[similar.gain >= LEAST_GAIN].nlargest(SHOWN, "gain")


def _halves(standings: Standings, places: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    percentile, half = standings.percentile[places], len(standings.exams) // 2
    return on_same_subjects(mean_known(percentile[:, :half], 1), mean_known(percentile[:, half:], 1))
