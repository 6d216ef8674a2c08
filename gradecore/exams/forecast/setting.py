"""Checking that a forecast can be made, and cutting the records down to what it may see."""

import datetime
from collections.abc import Mapping

import numpy as np

from gradecore.errors import InputError, TooLittleData
from gradecore.exams.standings import UNDATED_GAP_DAYS, Standings, as_day
from gradecore.records import ExamRecords

MOST_SUBJECTS = 40


def usable_standings(
    records: ExamRecords, before: datetime.date | None = None, whole: Standings | None = None
) -> Standings:
    """The standings from before a date. `whole`, those of all the records, saves working them out again.

    Refuses records whose order is unconfirmed, or in which no one has sat a subject twice.
    """
    if not records.order_confirmed:
        raise InputError(
            f"The file does not say which exam came first, and a forecast depends on it. The order as read is: "
            f"{', '.join(records.exams)}. Confirm or correct it on the Data sets page, or with --exam-order."
        )
    table = records.table
    if before is not None:
        late = (table.date >= np.datetime64(before)).to_numpy()
        if late.any():  # an undated exam is late too if it comes after one that is
            first_late = min(map(records.exams.index, table.exam[late].unique()))
            undated_late = table.date.isna() & table.exam.isin(records.exams[first_late:])
            table = table[~late & ~undated_late]
    # An exam that is listed but not yet marked is not part of the past.
    marked = table.score.notna()
    exams = table.exam[marked & ~table.student.isin(records.excluded) if records.excluded else marked].unique()
    if not len(exams):
        when = f" from before {before}" if before else ""
        raise TooLittleData(f"There are no marks{when} to forecast from. It takes two earlier exams.")
    if len(table) == len(records.table) and len(exams) == len(records.exams):
        standings = whole or Standings.of(records)
    else:
        standings = Standings.of(records.with_table(table[table.exam.isin(exams)]))
    if standings.sat.sum(1).max() < 2:
        raise TooLittleData(
            "A forecast needs marks from at least two exams in one subject, to see how much they vary and to check "
            "itself. These records have one. Add another exam."
        )
    if len(standings.subjects) > MOST_SUBJECTS:
        raise InputError(
            f"A forecast takes up to {MOST_SUBJECTS} subjects, and these records have {len(standings.subjects)}. "
            "Keep each year group in a data set of its own."
        )
    return standings


def next_day(standings: Standings, date: datetime.date | None = None) -> float:
    """The day asked for, or else the usual gap after the last exam."""
    if date is not None and standings.dated:
        return as_day(date)
    gaps = np.diff(np.unique(standings.days))
    return float(standings.days[-1] + (np.round(np.median(gaps)) if len(gaps) else UNDATED_GAP_DAYS))


def checked_full_marks(standings: Standings, out_of: Mapping[str, float]) -> dict[str, float]:
    """Match subjects in any letter case. Refuse one that the records lack."""
    subjects = {subject.casefold(): subject for subject in standings.subjects}
    for subject, full in out_of.items():
        if not 0 < full < np.inf:
            raise InputError(f"Full marks for {subject} must be a number above zero.")
        if subject.casefold() not in subjects:
            raise InputError(f"There are no earlier {subject} marks. The subjects are {', '.join(subjects.values())}.")
    return {subjects[subject.casefold()]: full for subject, full in out_of.items()}
