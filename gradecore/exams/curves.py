"""Curves through marks. Filled-in values are for drawing and for the paper's recipe, never for statistics."""

from typing import Literal

import numpy as np
import pandas as pd

from gradecore.exams.standings import Standings

Measure = Literal["percent", "score", "percentile", "rank"]
MEASURES: dict[Measure, str] = {
    "percent": "Percent of full marks",
    "percentile": "Percentile",
    "rank": "Class rank",
    "score": "Mark",
}


def measures(standings: Standings) -> list[Measure]:
    """What can be shown, the best first. Raw marks never lead: a longer paper would look like progress."""
    return [measure for measure in MEASURES if measure != "percent" or standings.full_marks_known]


def interpolate(days: np.ndarray, values: np.ndarray, at: np.ndarray) -> np.ndarray:
    """Linear interpolation by date, for all students and subjects at once. Nothing is extrapolated.

    days: (exam,) in order.  values: (student, exam, subject), NaN where there is no mark.
    at: (day,) or (student, day).  Returns (student, day, subject), NaN outside a subject's first and last mark.
    """
    students, exams, _ = values.shape
    place = np.arange(exams)[None, :, None]
    known = ~np.isnan(values)
    latest = np.maximum.accumulate(np.where(known, place, 0), axis=1)
    soonest = np.minimum.accumulate(np.where(known, place, exams - 1)[:, ::-1], axis=1)[:, ::-1]
    at = np.broadcast_to(at, (students, np.shape(at)[-1]))
    rows = np.arange(students)[:, None]
    before = latest[rows, (np.searchsorted(days, at, "right") - 1).clip(0)]
    after = soonest[rows, np.searchsorted(days, at, "left").clip(max=exams - 1)]
    start, end = np.take_along_axis(values, before, 1), np.take_along_axis(values, after, 1)
    elapsed, gap = at[..., None] - days[before], days[after] - days[before]
    share = np.divide(elapsed, gap, out=np.zeros(gap.shape), where=gap > 0)
    return np.where((elapsed >= 0) & (elapsed <= gap), start + share * (end - start), np.nan)


def class_quartiles(values: np.ndarray) -> np.ndarray:
    """The lower quartile, median and upper quartile of real marks: (student, exam, subject) to (3, exam, subject)."""
    ordered = np.sort(values, axis=0)  # NaN sorts last; np.nanquantile would loop over papers in Python
    place = np.array([0.25, 0.5, 0.75])[:, None, None] * ((~np.isnan(values)).sum(0) - 1).clip(0)
    below, above = (np.take_along_axis(ordered, end(place).astype(int), 0) for end in (np.floor, np.ceil))
    return below + (place % 1) * (above - below)


def student_marks(standings: Standings, student: str) -> pd.DataFrame:
    """The student's real marks and absences, oldest first."""
    place = standings.students.get_loc(student)
    exam, subject = np.nonzero(standings.sat[place] | standings.absent[place])
    cell = (place, exam, subject)
    values = {name: getattr(standings, name)[cell] for name in ("score", "max_score", "rank", "percentile")}
    names = {"student": student, "exam": standings.exams[exam], "subject": standings.subjects[subject]}
    return pd.DataFrame(names | values | {"status": np.where(standings.absent[cell], "absent", "")})
