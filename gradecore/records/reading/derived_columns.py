"""Recognising totals, averages, ranks and row numbers by their values, whatever they are called."""

import numpy as np
import pandas as pd

from gradecore.records.reading.headings import is_exam, is_subject
from gradecore.records.reading.layouts import PLAIN
from gradecore.records.reading.numbers import number
from gradecore.records.reading.table import SAMPLE_ROWS, Table
from gradecore.records.reading.text import each


def ignore_derived(table: Table) -> None:
    columns = sorted((column for column in table.having("score") if column.labels), key=lambda column: column.place)
    if table.layout is not PLAIN or not 1 < len(columns) <= 200:
        return
    whole = len(table.body) <= 20 * SAMPLE_ROWS  # a rank can only be checked against everyone
    rows = table.body[: None if whole else SAMPLE_ROWS]
    values = each(rows[:, [column.place for column in columns]], number, float)
    kept = list(range(len(columns)))
    for place, column in enumerate(columns):
        own, title = values[:, place], column.labels[0]
        if column.chosen or is_subject(title):
            continue
        least = 6 if is_exam(title) else 3
        before, after = [other for other in kept if other < place], [other for other in kept if other > place]
        sums = values[:SAMPLE_ROWS]
        if len(own) >= least and (own == np.arange(len(own)) + 1).all() and not is_exam(title):
            column.ignore("the number of the row, or a rank")
        elif any(_is_total(sums[:, place], sums[:, run], least) for run in (before[::-1], after)):
            column.ignore("its numbers are the sum or average of the columns beside it")
        elif whole and not is_exam(title) and _is_rank(own, values[:, kept], table):
            column.ignore("its numbers are the students' places in order of marks")
        if column.role == "ignore":
            kept.remove(place)


def _is_total(own: np.ndarray, beside: np.ndarray, least: int) -> bool:
    """Whether `own` is the sum or mean of the first two or more columns of `beside`."""
    rows = own > 0
    if rows.sum() < least or beside.shape[1] < 2:
        return False
    own, beside = own[rows, None], beside[rows]
    sums, counts = np.nan_to_num(beside).cumsum(axis=1), (~np.isnan(beside)).cumsum(axis=1).clip(1)
    rounding = 0.051 if (own % 1).any() else 0.5 if len(own) >= 12 else 0.001
    varied = (np.abs(np.nan_to_num(beside) - own) > 1).mean(axis=0) > 0.5  # not merely equal to its neighbours
    fits = (np.abs(sums - own) < 0.011).all(axis=0) | (np.abs(sums / counts - own) <= rounding).all(axis=0)
    return bool((fits & (varied.cumsum() >= 2)).any())


def _is_rank(own: np.ndarray, marks: np.ndarray, table: Table) -> bool:
    rows = ~np.isnan(own)
    if rows.sum() < 5 or np.nanmin(own) != 1 or np.nanmax(own) > rows.sum() or len(set(own[rows])) < 4:
        return False
    merits = pd.DataFrame(np.c_[marks, np.nansum(marks, axis=1) - own][rows])
    for groups in (np.zeros(rows.sum()), table.cells("class")[rows]):
        best, worst = (merits.groupby(groups).rank(ascending=False, method=tie).to_numpy() for tie in ("min", "max"))
        if ((best <= own[rows, None]) & (own[rows, None] <= worst)).all(axis=0).any():
            return True
    return False
