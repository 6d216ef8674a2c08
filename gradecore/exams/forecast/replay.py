"""The one routine that every method goes through: forecast past exams in turn, each from only what came before."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from gradecore.exams.forecast.outlook import REACH, outlook
from gradecore.exams.forecast.past import Forecaster, Guess, Past, latest
from gradecore.exams.forecast.result import RANGE_SHARE
from gradecore.exams.standings import Standings
from gradecore.progress import Progress, part
from gradecore.records.exams import PassLine

USUAL_STRETCH, USUAL_WORTH = 0.97, 300  # ranges start at this width, which counts as much as this many real marks
FADING = 0.7
MOST_STUDENTS = 2500


class Replay:
    """A forecaster going through the exams in order. Its ranges are stretched to fit the misses it has seen."""

    def __init__(self, forecaster: Forecaster, pass_line: PassLine) -> None:
        self.forecaster, self.pass_line = forecaster, pass_line
        self.misses, self.worth = np.zeros(0), np.zeros(0)

    def forecast(self, past: Past, out_of: Mapping[str, float], progress: Progress) -> tuple[pd.DataFrame, Guess]:
        guess = self.forecaster.predict(past, progress)
        stretched = Guess(guess.mean, self._stretch() * guess.spread)
        return outlook(past, stretched, self.pass_line, out_of), guess

    def run(self, standings: Standings, exams: int, progress: Progress) -> pd.DataFrame:
        """Replay the last `exams` that can be. The result has a row for each real mark, as `against_real` gives."""
        standings = _some_classes(standings)
        chosen = replayable(standings)[-exams:]
        sample = np.random.default_rng(0).permutation(len(standings.students))
        tables = []
        for turn, exam in enumerate(chosen):
            earlier = standings.first_exams(exam)
            scored = standings.sat[:, exam] & earlier.sat.any(1)
            asked = np.sort(sample[scored.any(1)[sample]][: self.forecaster.most_replayed])
            # The teacher knows a paper's full marks before it is sat.
            full = zip(standings.subjects, standings.full_marks[exam], earlier.latest_full_marks, strict=True)
            out_of = {subject: now for subject, now, before in full if not np.isnan(now + before)}
            report = part(progress, turn / len(chosen), (turn + 1) / len(chosen))
            table, guess = self.forecast(Past(earlier, standings.days[exam], asked), out_of, report)
            tables.append(against_real(table, standings, exam, self.pass_line))

            real = np.full(scored.shape, np.nan)
            real[asked] = np.where(scored, standings.z[:, exam], np.nan)[asked]
            self.forecaster.observe(real)
            misses = (np.abs(real - guess.mean) / guess.spread)[~np.isnan(real)]
            self.misses, self.worth = np.r_[self.misses, misses], np.r_[FADING * self.worth, np.ones(len(misses))]
        return pd.concat(tables, ignore_index=True)

    def _stretch(self) -> float:
        if not len(self.misses):
            return USUAL_STRETCH
        seen = np.quantile(self.misses, RANGE_SHARE, weights=self.worth, method="inverted_cdf") / REACH
        return float(np.average([seen, USUAL_STRETCH], weights=[self.worth.sum(), USUAL_WORTH]))


def _some_classes(standings: Standings) -> Standings:
    """In a large district, enough whole classes for a track record, so that its cost stops growing."""
    if len(standings.students) <= MOST_STUDENTS:
        return standings
    room = np.unique(standings.classes.astype(str), return_inverse=True)[1]
    current = np.bincount(room, standings.sat[:, replayable(standings)[-1]].sum(1)) > 0
    order = np.random.default_rng(0).permutation(len(current))
    order = order[np.argsort(~current[order], kind="stable")]  # classes that have left school come last
    enough = np.searchsorted(np.bincount(room)[order].cumsum(), MOST_STUDENTS) + 1
    some = standings.only(np.flatnonzero(np.isin(room, order[:enough])))
    return some if replayable(some) else standings


def replayable(standings: Standings) -> list[int]:
    """The exams at which someone sat a subject for at least the second time."""
    sat_before = standings.sat.cumsum(1)[:, :-1] > 0
    return (np.flatnonzero((standings.sat[:, 1:] & sat_before).any((0, 2))) + 1).tolist()


def against_real(table: pd.DataFrame, standings: Standings, exam: int, pass_line: PassLine) -> pd.DataFrame:
    """The forecasts that have a real mark at `exam`, beside it (`real_*`) and beside the mark before (`last_*`)."""
    student, subject = standings.students.get_indexer(table.student), standings.subjects.get_indexer(table.subject)
    found = (student >= 0) & (subject >= 0) & standings.sat[student, exam, subject]
    rows, student, subject = table[found].assign(exam=standings.exams[exam]), student[found], subject[found]
    for measure in ("score", "percentile", "rank"):
        values = getattr(standings, measure)
        rows[f"real_{measure}"] = values[student, exam, subject]
        rows[f"last_{measure}"] = latest(values[:, : max(exam, 1)])[student, subject]
    # Where full marks are known, both guesses are put on the real paper's scale.
    full = standings.max_score[student, exam, subject]
    last_full = latest(np.where(standings.sat, np.nan_to_num(standings.max_score, nan=-1), np.nan)[:, : max(exam, 1)])
    last_full = last_full[student, subject]
    rows["last_score"] *= np.nan_to_num(full / np.where(last_full > 0, last_full, np.nan), nan=1)
    for column in ("score", "score_low", "score_high"):
        rows[column] *= np.nan_to_num(full / rows.max_score, nan=1)
    lines = np.full(len(rows), np.nan)
    for column in np.unique(subject):
        lines[subject == column] = pass_line.mark(standings.subjects[column], full[subject == column])
    return rows.assign(max_score=full, pass_mark=lines)
