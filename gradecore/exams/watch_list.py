"""Whom a class meeting should discuss, and why."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from gradecore.errors import TooLittleData
from gradecore.exams.averages import mean_known
from gradecore.exams.changes import Changes, share_entered
from gradecore.exams.forecast.past import recent_mean
from gradecore.exams.forecast.quick import quick_forecast
from gradecore.exams.forecast.result import Forecast
from gradecore.exams.forecast_grid import forecast_grid
from gradecore.exams.standings import Standings
from gradecore.phrases import ahead_of, chance, counted, listed
from gradecore.records import ExamRecords

LIST_SIZE = 10
AT_RISK, FALL, WEAK, MISSED, IMPROVED, ADDED = (
    "At risk", "Sharp fall", "Weak subject", "Missed papers", "Improved", "Added",
)  # fmt: skip
LIKELY = 0.5
BOTTOM = 0.2
WELL_INSIDE = 0.15  # of those forecast nearer the edge of the bottom fifth than this, about half escape it
BEYOND_NOISE, BEYOND_NOISE_IN_ONE = 1.8, 3.0  # standard deviations; one of many subjects strays far more easily
LEAST_MOVE = 8  # percentile points
WEAK_GAP, WEAK_BELOW = 1.0, 35  # standard deviations behind their other subjects; a percentile
RECENT_EXAMS = 2
MOST_AWAY = 8  # more absentees than this, and than a fifth of a paper's entries, chose not to take it


class Signal(NamedTuple):
    """One kind of reason."""

    urgency: np.ndarray  # (student,) 0 where it does not apply
    words: Callable[[int], str]


@dataclass(frozen=True, eq=False)
class Signals:
    """Every student's reasons to be discussed. Make them once, then take each class's `watch_list`."""

    standings: Standings
    kinds: dict[str, Signal]
    forecast: Forecast | None  # the one given, or the quick one
    basis: str  # what "at risk" rests on, and its track record

    @classmethod
    def of(cls, records: ExamRecords, standings: Standings, forecast: Forecast | None = None) -> Signals:
        """With no `forecast` it makes a quick one, and where none can be made it goes by the marks so far."""
        if not standings.sat.any():
            raise TooLittleData("There are no marks yet. Upload an exam's marks to get a watch list.")
        basis = "At risk comes from the forecast."
        if forecast is None and records.order_confirmed:
            try:
                forecast, basis = (
                    quick_forecast(records, standings),
                    "At risk comes from a quick estimate of the next exam.",
                )
            except TooLittleData:
                forecast = None
        basis = f"{basis} {forecast.track_record}" if forecast else "At risk goes by the marks so far."
        changes = Changes.of(standings)
        recent = _recent_exams(standings, changes)
        entered = standings.sat | standings.absent
        level = np.where(_taking(standings), recent_mean(standings.percentile, standings.held, 0.6), np.nan)
        kinds = {
            AT_RISK: _forecast_risk(standings, forecast) if forecast else _present_risk(records, standings, level),
            FALL: _move(standings, changes, -1),
            WEAK: _weak_subject(standings, level),
            MISSED: _missed(standings, recent),
            IMPROVED: _move(standings, changes, 1),
        }
        if not records.order_confirmed:
            basis += " Falls and improvements are left out until the order of the exams is confirmed."
            del kinds[FALL], kinds[IMPROVED]
        # Someone with no entry at any of their class's recent exams has left.
        here = (entered.any(2) & (np.arange(len(standings.exams)) >= recent.argmax(1)[:, None])).any(1)
        kinds = {kind: Signal(signal.urgency * here, signal.words) for kind, signal in kinds.items()}
        return cls(standings, kinds, forecast, basis)

    def reasons(self, student: str) -> dict[str, str]:
        """The student's reasons by kind, the most pressing first, whether or not they made the list."""
        place = self.standings.students.get_loc(student)
        pressing = sorted(self.kinds.items(), key=lambda item: -item[1].urgency[place])
        return {kind: signal.words(place) for kind, signal in pressing if signal.urgency[place] > 0}


def watch_list(
    signals: Signals, class_name: str | None, added: Collection[str] = (), dismissed: Collection[str] = ()
) -> pd.DataFrame:
    """Up to `LIST_SIZE` a class, the most pressing first: `place`, `student`, `class`, `kind` and `reason`.

    Each kind of reason keeps a place, so that a hard paper cannot fill the list with one. Students `added` come last.
    No one takes the place of a student `dismissed`.
    """
    standings = signals.standings
    members = standings.members(class_name)
    urgency = np.stack([signal.urgency[members] for signal in signals.kinds.values()], axis=1)
    room = pd.factorize(standings.classes[members])[0]
    first_of_kind = (pd.DataFrame(urgency).groupby(room).rank(ascending=False, method="first") == 1) & (urgency > 0)
    total = 0.75 * urgency.max(1) + 0.25 * urgency.sum(1)
    claim = pd.Series(total + 1000 * first_of_kind.any(axis=1)).groupby(room).rank(ascending=False, method="first")
    flagged = (total > 0) & (claim.to_numpy() <= LIST_SIZE)
    students = standings.students[members]
    chosen = np.flatnonzero((flagged | students.isin(added)) & ~students.isin(dismissed))
    order = pd.Index(standings.class_names).get_indexer(standings.classes[members[chosen]])
    chosen = chosen[np.lexsort((-total[chosen], ~flagged[chosen], order))]
    rows = []
    for student, room_name, own in zip(
        students[chosen], standings.classes[members[chosen]], flagged[chosen], strict=True
    ):
        reasons = ({} if own else {ADDED: "Added by a teacher."}) | signals.reasons(student)
        rows.append((student, room_name, next(iter(reasons)), " ".join(reasons.values())))
    table = pd.DataFrame(rows, columns=["student", "class", "kind", "reason"], dtype="str")
    table.insert(0, "place", table.groupby("class").cumcount() + 1)
    return table


def _taking(standings: Standings) -> np.ndarray:
    """(student, subject): sat one of the subject's last two papers, and so has not dropped it."""
    return (standings.sat & (standings.held[::-1].cumsum(0)[::-1] <= 2)).any(1)


def _real_absences(standings: Standings) -> np.ndarray:
    """(student, exam, subject). Some schools write "absent" for every subject that a student does not take."""
    absent = standings.absent.copy()
    for column, held in enumerate(standings.held.T):
        exams = np.flatnonzero(held)
        absent[:, exams[1:], column] &= ~standings.absent[:, exams[:-1], column]  # twice running is a dropped subject
    optional = standings.absent.sum(0) > np.maximum(standings.sat.sum(0) / 4, MOST_AWAY)
    return absent & ~optional


def _recent_exams(standings: Standings, changes: Changes) -> np.ndarray:
    """(student, exam): the latest exam of their class, and the last before it that most of the class sat."""
    place = np.arange(len(standings.exams))
    held = (place == changes.exam[:, None]) | (place < changes.exam[:, None]) & (share_entered(standings) > 0.5)
    return held & (held[:, ::-1].cumsum(1)[:, ::-1] <= RECENT_EXAMS)


def _forecast_risk(standings: Standings, forecast: Forecast) -> Signal:
    percentile, below = (forecast_grid(forecast, standings, name) for name in ("percentile", "below_pass_probability"))

    def words(place: int, subjects: np.ndarray) -> str:
        names = [f"{standings.subjects[at]} ({chance(below[place, at])} chance)" for at in subjects]
        return f"Likely to miss the pass line in {listed(names)}."

    return _risk(percentile, below, words, "Likely to be in the bottom fifth of all students at the next exam.")


def _present_risk(records: ExamRecords, standings: Standings, level: np.ndarray) -> Signal:
    lines = [records.pass_line.mark(name, standings.max_score[..., at]) for at, name in enumerate(standings.subjects)]
    margin = np.stack([standings.score[..., at] - line for at, line in enumerate(lines)], axis=2)
    margin = np.where(np.isnan(level), np.nan, mean_known(margin, 1))

    def words(place: int, subjects: np.ndarray) -> str:
        return f"Below the pass line so far in {listed(standings.subjects[subjects].tolist())}."

    return _risk(
        level, np.where(np.isnan(margin), np.nan, margin < 0), words, "In the bottom fifth of all students so far."
    )


def _risk(percentile: np.ndarray, below: np.ndarray, words: Callable[[int, np.ndarray], str], low: str) -> Signal:
    """Likely to miss a pass line or, where some are unknown, to be in the bottom fifth. Both are (student, subject)."""
    share_behind = pd.Series(mean_known(percentile, 1)).rank(pct=True).to_numpy()
    failing = (below >= LIKELY).sum(1) > 0
    bottom = (share_behind <= WELL_INSIDE) & (np.isnan(below) & ~np.isnan(percentile)).any(1)
    depth = np.where(failing, 3 * mean_known(below, 1), 0) + 2.5 * (1 - share_behind / BOTTOM).clip(0)

    def say(place: int) -> str:
        if not failing[place]:
            return low
        worst = np.argsort(-below[place], kind="stable")
        return words(place, worst[below[place, worst] >= LIKELY])

    return Signal(np.where(failing | bottom, 1.2 + depth, 0), say)


def _move(standings: Standings, changes: Changes, sign: int) -> Signal:
    """A fall (`sign` -1) or a rise, over the whole exam or else in one subject."""
    usual, now = changes.standing
    overall = np.where(sign * (now - usual) >= LEAST_MOVE, sign * changes.overall / BEYOND_NOISE, 0)
    moved = sign * (changes.now - changes.usual) >= 3 * LEAST_MOVE
    single = np.where(moved, sign * changes.by_subject / BEYOND_NOISE_IN_ONE, 0)
    strength = np.maximum(overall, single.max(1))

    def words(place: int) -> str:
        subjects, before, after = np.flatnonzero(~np.isnan(changes.by_subject[place])), usual[place], now[place]
        if overall[place] < 1:
            subjects = single[place].argmax(keepdims=True)
            before, after = changes.usual[place, subjects[0]], changes.now[place, subjects[0]]
        where = f" in {listed(standings.subjects[subjects].tolist())}" if len(subjects) <= 2 else ""
        return (
            f"{'Rose' if sign > 0 else 'Fell'}{where} at {standings.exams[changes.exam[place]]}, by more than their "
            f"usual ups and downs: {ahead_of(after)} of students, where usually {ahead_of(before)}."
        )

    return Signal(np.where(strength >= 1, strength * (1.0 if sign > 0 else 1.8), 0), words)


def _weak_subject(standings: Standings, level: np.ndarray) -> Signal:
    z, count = ndtri(level / 100), (~np.isnan(level)).sum(1, keepdims=True)
    papers = standings.sat.sum(1)
    others = (np.nansum(z, 1, keepdims=True) - z) / (count - 1).clip(1)
    # One paper says less than several.
    gap = np.where((count > 1) & (level <= WEAK_BELOW), (others - z) * papers / (papers + 0.3), 0)

    def words(place: int) -> str:
        at = gap[place].argmax()
        return (
            f"Weak in {standings.subjects[at]}: lately {ahead_of(level[place, at])} of students, but "
            f"{ahead_of(np.nanmean(np.delete(level[place], at)))} in their other subjects."
        )

    return Signal(np.where(gap.max(1) >= WEAK_GAP, 1.2 * gap.max(1) / WEAK_GAP, 0), words)


def _missed(standings: Standings, recent: np.ndarray) -> Signal:
    absent = _real_absences(standings) & recent[..., None]
    # Many files leave absentees out, so having no mark at an exam that most of the class sat counts too.
    sat = standings.sat.any(2)
    blank = recent & ~sat & (sat.cumsum(1) > 0) & (share_entered(standings) > 0.75)
    count = np.maximum(absent.sum(2), blank * np.median(standings.held.sum(1))).sum(1)

    def words(place: int) -> str:
        sentences = []
        for exam in np.flatnonzero(absent[place].any(1) & ~blank[place]):
            subjects = standings.subjects[absent[place, exam]].tolist()
            papers = listed(subjects) if len(subjects) <= 3 else counted(len(subjects), "paper")
            sentences.append(f"Missed {papers} at {standings.exams[exam]}.")
        if blank[place].any():
            sentences.append(f"Has no marks at {' or '.join(standings.exams[blank[place]])}.")
        return " ".join(sentences)

    return Signal(np.where(count > 0, 0.6 + 0.35 * count.clip(max=5), 0), words)
