"""Fitting models to the terms before some point, and trying them out on the terms that were held out."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.models import Models
from gradecore.courses.next_term.result import Method, TrackRecord
from gradecore.courses.next_term.schedule import Schedule
from gradecore.courses.next_term.sequences import Reader, Vocabulary
from gradecore.courses.next_term.splits import Splits
from gradecore.courses.next_term.track_record import make_track_record
from gradecore.courses.next_term.training import held_out_loss, train
from gradecore.courses.next_term.trees import fit_course_trees, fit_grade_trees
from gradecore.courses.next_term.trials import ENOUGH, Trial, tune
from gradecore.courses.next_term.tuning import Tuning
from gradecore.devices import choose_device
from gradecore.errors import TooLittleData
from gradecore.progress import Progress, part
from gradecore.records import Transcript
from gradecore.records.terms import next_term

GRADE_WEIGHTS = (0.3, 1.0, 3.0)


class Study:
    """The split points that come before one term. Records that are too thin for a network get the simple method."""

    def __init__(
        self, records: Transcript, term: str | None, method: Method, seed: int, device: str, progress: Progress
    ) -> None:
        records = replace(records.included())  # a copy, so that the large tables it caches go once they are read
        self.history = history = History.of(records, term or next_term(records.terms))
        schedule = Schedule.of(history, seed)
        if not schedule.students:
            raise TooLittleData(
                "No student has more than one term, so nothing shows what follows what. Add more terms."
            )
        self.scale, self.seed, self.periods = records.scale, seed, schedule.periods
        self.too_thin = schedule.why_too_thin(history)
        self.method: Method = "simple" if self.too_thin else method
        self.reader = Reader(history, Vocabulary.of(history), choose_device(device))
        self.facts: dict[int, GradeFacts] = {}
        self.splits: dict[int, Splits] = {}
        for done, (earlier, students) in enumerate(schedule.students.items()):
            progress(done / len(schedule.students), "Reading the transcripts")
            self.facts[earlier] = GradeFacts.before(history, earlier)
            self.splits[earlier] = Splits.of(history, earlier, students, self.facts[earlier])

    def try_out(self, progress: Progress) -> tuple[Tuning, TrackRecord | None]:
        """Forecast each held-out period in turn. The last is put on record before anything is tuned on it."""
        tuning, track = Tuning(), None
        bounds = np.linspace(0, 1, len(self.periods) + 1)
        for number, period in enumerate(self.periods):
            weights = GRADE_WEIGHTS if number == 0 else (tuning.grade_weight,)
            fitted = self.fit(period[0], weights, part(progress, bounds[number], bounds[number + 1]))
            chosen = self._best_weight(fitted, period)
            trial = self._trial(fitted[chosen], period)
            if period is self.periods[-1]:
                blind = trial if chosen == tuning.grade_weight else self._trial(fitted[tuning.grade_weight], period)
                track = make_track_record(blind, tuning, self.history, self.scale)
            tuning = tune(trial, replace(tuning, grade_weight=chosen), self.history, self.scale)
        return (tuning if self.method == "blend" else tuning.without_trees()), track

    def fit(self, before: int, grade_weights: tuple[float, ...], progress: Progress) -> dict[float, Models]:
        """Models for each weight of the grade loss. They share their trees."""
        models = Models(self.reader)
        earlier = [splits for term, splits in self.splits.items() if term < before]
        if self.method == "simple" or not earlier:
            return dict.fromkeys(grade_weights, models)
        splits = Splits.join(earlier)
        weights = splits.weights(self.history, before)
        if self.method == "blend":
            progress(0, "Growing the trees")
            models = replace(models, course_trees=fit_course_trees(splits, weights, self.seed))
            if np.count_nonzero(~np.isnan(splits.mark)) >= ENOUGH:
                models = replace(models, grade_trees=fit_grade_trees(splits, weights, self.seed))
        fitted, bounds = {}, np.linspace(0.3, 1, len(grade_weights) + 1)
        for weight, start, end in zip(grade_weights, bounds, bounds[1:], strict=False):
            network = train(self.reader, splits, weights, weight, self.seed, part(progress, start, end))
            fitted[weight] = replace(models, network=network)
        return fitted

    def _best_weight(self, fitted: dict[float, Models], period: list[int]) -> float:
        splits = Splits.join([self.splits[term] for term in period])
        losses = {
            weight: held_out_loss(models.network, self.reader, splits) if models.network else abs(np.log(weight))
            for weight, models in fitted.items()
        }
        return min(losses, key=losses.__getitem__)

    def _trial(self, models: Models, period: list[int]) -> Trial:
        return Trial.join([models.trial(self.splits[term], self.facts[term]) for term in period])
