"""A forecast laid out like the standings."""

import numpy as np
import pandas as pd

from gradecore.exams.forecast.result import Forecast
from gradecore.exams.standings import Standings


def forecast_grid(forecast: Forecast, standings: Standings, column: str) -> np.ndarray:
    """(student, subject): one column of the forecast, NaN for a paper that the student is not expected to sit."""
    rows = forecast.table[forecast.table.expected]
    student = standings.students.get_indexer(pd.Index(rows.student))
    subject = standings.subjects.get_indexer(pd.Index(rows.subject))
    known = (student >= 0) & (subject >= 0)
    grid = np.full((len(standings.students), len(standings.subjects)), np.nan)
    grid[student[known], subject[known]] = rows[column].to_numpy()[known]
    return grid
