"""Holding a saved forecast against the exam that it was for, once that has been imported."""

import datetime

import numpy as np
import pandas as pd

from gradecore.exams.forecast.replay import against_real
from gradecore.exams.forecast.result import Forecast
from gradecore.exams.standings import Standings, as_day
from gradecore.records.exams import PassLine


def review(forecast: Forecast, standings: Standings, pass_line: PassLine) -> pd.DataFrame:
    """Rows of forecast against real; none until a later exam is in the records.

    Each subject is held against its later paper nearest the forecast's date, or its next paper if undated.
    """
    seen = standings.exams.get_indexer(pd.Index([forecast.after]))[0]
    later = standings.held & (np.arange(len(standings.exams)) > seen)[:, None]
    if seen < 0 or not later.any():
        return pd.DataFrame()
    day = as_day(datetime.date.fromisoformat(forecast.date)) if standings.dated and forecast.date else -1e9
    nearest = np.where(later, np.abs(standings.days - day)[:, None], np.inf).argmin(0)
    tables = []
    for exam in np.unique(nearest[later.any(0)]):
        subjects = standings.subjects[later.any(0) & (nearest == exam)]
        tables.append(against_real(forecast.table[forecast.table.subject.isin(subjects)], standings, exam, pass_line))
    return pd.concat(tables, ignore_index=True)
