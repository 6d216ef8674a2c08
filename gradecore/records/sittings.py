"""Telling apart sittings that share a name, and judging whether the order of exams can be trusted."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

SITTING_DAYS = 60  # papers of one exam, make-ups included, follow each other within this many days
DATE_SUFFIX = re.compile(r" \(\d{4}-\d\d-\d\d\)$")
MIDTERM, FINAL = re.compile(r"mid[ -]?(term|year)|期中|vize"), re.compile(r"final|期末")


def sitting_name(exam: str, day: pd.Timestamp) -> str:
    return f"{DATE_SUFFIX.sub('', exam)} ({day:%Y-%m-%d})"


def name_sittings(entries: pd.DataFrame) -> pd.Series:
    """Each entry's exam, with a date added where one name is used for several sittings.

    A new sitting starts after a long gap, or on a day when most of a paper's students sit it again.
    """
    days = entries.groupby("exam", sort=False).date.nunique()
    names = entries.exam.copy()
    reused = entries[entries.exam.isin(days.index[days > 1]) & entries.date.notna()]
    for exam, rows in reused.groupby("exam", sort=False):
        subject, seat = pd.factorize(rows.subject)[0], rows.groupby(["student", "subject"]).ngroup().to_numpy()
        sat, sat_subject = np.zeros(seat.max() + 1, bool), np.zeros(subject.max() + 1)
        starts: list[pd.Timestamp] = []
        previous = pd.Timestamp.min
        for day, today in sorted(rows.groupby("date").indices.items()):
            again = sat[seat[today]].sum()
            resat = again > len(today) / 2 and again > sat_subject[np.unique(subject[today])].sum() / 2
            if not starts or resat or (day - previous).days > SITTING_DAYS:
                starts.append(day)
                sat[:], sat_subject[:] = False, 0
            sat[seat[today]], previous = True, day
            np.add.at(sat_subject, subject[today], 1)
        if len(starts) > 1:
            labels = np.array([sitting_name(str(exam), day) for day in starts], object)
            names[rows.index] = labels[pd.DatetimeIndex(starts).searchsorted(rows.date, side="right") - 1]
    return names


def likely_order(entries: pd.DataFrame, promised: bool) -> tuple[list[str], bool]:
    """The exams, oldest first, and whether that order is more than a guess.

    `promised` says that the file lists its exams in time order.
    """
    dates = entries.groupby("exam", sort=False).date.min()
    exams, dated = list(dates.index), dates.dropna()
    if len(dated) == len(exams) or len(exams) < 2:
        return exams, True
    if len(dated):
        newest_first = len(dated) > 1 and dated.is_monotonic_decreasing
        in_turn = iter(dated.sort_values(kind="stable").index)
        return [next(in_turn) if exam in dated else exam for exam in exams[:: -1 if newest_first else 1]], False
    numbered = [re.fullmatch(r"(\D*)(\d{1,9})(\D*)", exam.casefold()) for exam in exams]
    if all(numbered) and len({(found[1], found[3]) for found in numbered if found}) == 1 and "月" not in exams[0]:
        by_number = sorted(exams, key=lambda exam: int(re.findall(r"\d+", exam)[0]))  # Test 1, Test 2, Test 10
        return by_number, promised
    return _merged_order(entries, exams) if promised and not looks_shuffled(exams) else (exams, False)


def _merged_order(entries: pd.DataFrame, exams: list[str]) -> tuple[list[str], bool]:
    """The one order that agrees with every student's rows. The first student may have missed an exam."""
    sat = entries[["student", "subject", "exam"]]
    steps = pd.DataFrame({"before": sat.groupby(["student", "subject"]).exam.shift(), "after": sat.exam})
    steps = steps.dropna().drop_duplicates()
    earlier = {exam: set() for exam in exams} | steps.groupby("after").before.agg(set).to_dict()
    order: list[str] = []
    placed: set[str] = set()
    while ready := next((exam for exam in exams if exam not in placed and earlier[exam] - {exam} <= placed), None):
        order.append(ready)
        placed.add(ready)
    return (order, True) if len(order) == len(exams) else (exams, False)


def looks_shuffled(exams: Sequence[str]) -> bool:
    """Whether the names contradict the order: Quiz 2 before Quiz 1, or a final before its midterm."""
    names = [exam.casefold() for exam in exams]
    latest: dict[str, list[int]] = {}
    for name in names:
        numbers, stem = [int(digits[:9]) for digits in re.findall(r"\d+", name)], re.sub(r"\d+", "#", name)
        if numbers < latest.get(stem, []) and "月" not in name:  # months start again in January
            return True
        latest[stem] = numbers
    stage = [(MIDTERM.sub("#", FINAL.sub("#", name)), bool(FINAL.search(name))) for name in names]
    return any(final and (stem, False) in stage[place:] for place, (stem, final) in enumerate(stage))
