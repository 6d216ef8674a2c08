"""Forecasting a term: tune on one held-out term, test on the next, then train on everything."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from gradecore.courses.next_term.course_sets import best_sets
from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.leavers import chances_of_returning, statuses
from gradecore.courses.next_term.models import Models, Opinion
from gradecore.courses.next_term.result import LISTED_FROM, Method, NextTerm
from gradecore.courses.next_term.schedule import Schedule
from gradecore.courses.next_term.sequences import Reader, Vocabulary
from gradecore.courses.next_term.splits import Splits
from gradecore.courses.next_term.track_record import make_track_record
from gradecore.courses.next_term.training import held_out_loss, train
from gradecore.courses.next_term.trees import fit_course_trees, fit_grade_trees
from gradecore.courses.next_term.trials import ENOUGH, Trial, tune
from gradecore.courses.next_term.tuning import Tuning, enrolment_unit, gpa_credits
from gradecore.devices import choose_device
from gradecore.errors import TooLittleData
from gradecore.progress import Progress, part, silent
from gradecore.records import Transcript
from gradecore.records.terms import next_term

GRADE_WEIGHTS = (0.3, 1.0, 3.0)


def forecast_term(
    records: Transcript,
    term: str | None = None,
    method: Method = "blend",
    seed: int = 0,
    device: str = "auto",
    progress: Progress = silent,
) -> NextTerm:
    """Forecast `term`, by default the one after the records, from earlier terms only.

    Records that are too thin for a network get the simple estimate, and the result says why. Records in which no
    student has two terms are refused.
    """
    records = records.included()
    history = History.of(records, term or next_term(records.terms))
    schedule = Schedule.of(history, seed)
    if not schedule.students:
        raise TooLittleData("No student has more than one term, so nothing shows what follows what. Add more terms.")
    too_thin = schedule.why_too_thin(history)
    study = _Study(history, schedule, "simple" if too_thin else method, seed, device, part(progress, 0, 0.1))

    tuning, track = Tuning(), None
    bounds = np.linspace(0.1, 0.65, len(schedule.periods) + 1)
    for number, period in enumerate(schedule.periods):
        # The grade weight is chosen on the first period. The default is kept for it if it is also the one on record.
        weights = GRADE_WEIGHTS if number == 0 else (tuning.grade_weight,)
        fitted = study.fit(period[0], weights, part(progress, bounds[number], bounds[number + 1]))
        chosen = study.best_weight(fitted, period)
        trial = study.trial(fitted[chosen], period)
        if period is schedule.periods[-1]:
            blind = trial if chosen == tuning.grade_weight else study.trial(fitted[tuning.grade_weight], period)
            track = make_track_record(blind, tuning, history, records.scale)
        tuning = tune(trial, replace(tuning, grade_weight=chosen), history, records.scale)
    models = study.fit(history.target, (tuning.grade_weight,), part(progress, 0.65, 0.9))[tuning.grade_weight]

    progress(0.9, "Forecasting each student")
    facts = study.facts[history.target]
    splits = Splits.of(history, history.target, np.arange(len(history.students)), facts)
    opinion = models.opinion(splits, facts)
    returning = chances_of_returning(history, study.facts, seed)
    tables = _tables(history, records, splits, opinion, tuning, returning)
    grader = opinion.grader.with_new_student(history.stages(history.target) <= 1)
    return NextTerm(
        history.terms[-1], study.method, too_thin, records.scale, history.units, tuning, *tables, track, grader
    )


class _Study:
    """The split points of one history, and models fitted to those before a given term."""

    def __init__(
        self, history: History, schedule: Schedule, method: Method, seed: int, device: str, progress: Progress
    ) -> None:
        self.history, self.method, self.seed = history, method, seed
        self.reader = Reader(history, Vocabulary.of(history), choose_device(device))
        self.facts: dict[int, GradeFacts] = {}
        self.splits: dict[int, Splits] = {}
        for done, (term, students) in enumerate(schedule.students.items()):
            progress(done / len(schedule.students), "Reading the transcripts")
            self.facts[term] = GradeFacts.before(history, term)
            self.splits[term] = Splits.of(history, term, students, self.facts[term])
        self.facts[history.target] = GradeFacts.before(history, history.target)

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

    def best_weight(self, fitted: dict[float, Models], period: list[int]) -> float:
        splits = Splits.join([self.splits[term] for term in period])
        losses = {
            weight: held_out_loss(models.network, self.reader, splits) if models.network else abs(np.log(weight))
            for weight, models in fitted.items()
        }
        return min(losses, key=losses.__getitem__)

    def trial(self, models: Models, period: list[int]) -> Trial:
        return Trial.join([models.trial(self.splits[term], self.facts[term]) for term in period])


def _tables(
    history: History, records: Transcript, splits: Splits, opinion: Opinion, tuning: Tuning, returning: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The students, courses and catalogue of a `NextTerm`."""
    chances = tuning.chances(opinion.network, opinion.trees, opinion.load)
    predicted = best_sets(chances, opinion.load)
    student, place = np.nonzero(predicted | (chances >= LISTED_FROM))
    order = np.lexsort((-chances[student, place], student))
    student, place = student[order], place[order]
    course, chosen = splits.listed[student, place], predicted[student, place]
    grades = tuning.grades(opinion.grader.grade(student, course), history.units, records.scale)
    chances = chances * returning[:, None]
    names = {"student": history.students.take(student), "course": history.catalogue.course.array.take(course)}
    courses = pd.DataFrame(names | {"probability": chances[student, place], "predicted": chosen}).join(grades)

    students = pd.DataFrame(
        {
            "student": history.students,
            "major": history.majors[history.majors_before(history.target)],
            "terms": history.terms_taken(history.target),
            "status": statuses(history, opinion.grader.facts, returning),
            "returning": returning,
            "load": opinion.load,
        }
    )
    totals = tuning.term_totals(student[chosen], grades[chosen], gpa_credits(history.catalogue)[course[chosen]])

    size, year = len(history.catalogue), history.year_before(history.target)
    expected = np.bincount(splits.listed.ravel(), chances.ravel(), size)
    catalogue = history.catalogue.assign(
        year_before=np.nan if year is None else np.bincount(history.returning(year).course, minlength=size) * 1.0,
        expected=expected,
        expected_low=(expected + tuning.enrolment_low * enrolment_unit(expected)).clip(0),
        expected_high=expected + tuning.enrolment_high * enrolment_unit(expected),
    )
    return students.join(totals), courses, catalogue
