"""Forecasting a term: tune on one held-out term, test on the next, then train on everything."""

import numpy as np
import pandas as pd

from gradecore.cores import one_blas_thread
from gradecore.courses.next_term.course_sets import best_sets
from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.leavers import chances_of_returning, statuses
from gradecore.courses.next_term.models import Opinion
from gradecore.courses.next_term.result import LISTED_FROM, Method, NextTerm
from gradecore.courses.next_term.splits import Splits
from gradecore.courses.next_term.study import Study
from gradecore.courses.next_term.track_record import method_scores, tested_on
from gradecore.courses.next_term.tuning import Tuning, enrolment_unit, gpa_credits
from gradecore.errors import TooLittleData
from gradecore.memory import release_memory
from gradecore.progress import Progress, part, silent
from gradecore.records import Transcript
from gradecore.records.scales import Scale


@one_blas_thread()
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
    study = Study(records, term, method, seed, device, part(progress, 0, 0.1))
    history, (tuning, track) = study.history, study.try_out(part(progress, 0.1, 0.65))
    (models,) = study.fit(history.target, (tuning.grade_weight,), part(progress, 0.65, 0.9)).values()

    progress(0.9, "Forecasting each student")
    study.splits.clear()  # room for everyone's, which is the peak of memory
    release_memory()
    facts = GradeFacts.before(history, history.target)
    splits = Splits.of(history, history.target, np.arange(len(history.students)), facts)
    opinion = models.opinion(splits, facts)
    returning = chances_of_returning(history, study.facts | {history.target: facts}, seed)
    tables = _tables(history, study.scale, splits, opinion, tuning, returning)
    grader = opinion.grader.with_new_student(history.stages(history.target) <= 1)
    return NextTerm(
        history.terms[-1], study.method, study.too_thin, study.scale, history.units, tuning, *tables, track, grader
    )


@one_blas_thread()
def backtest_terms(
    records: Transcript, seed: int = 0, device: str = "auto", progress: Progress = silent
) -> pd.DataFrame:
    """`term, method, course_match, grade_miss`: each method's mean F1 and mean absolute error on the term held out."""
    study = Study(records, None, "blend", seed, device, part(progress, 0, 0.15))
    _, track = study.try_out(part(progress, 0.15, 1))
    if track is None:
        raise TooLittleData("No term after the first has grades to test on. Add more terms.")
    scores = method_scores(track, blended=study.method == "blend").round(3)
    scores.insert(0, "term", tested_on(track))
    return scores


def _tables(
    history: History, scale: Scale, splits: Splits, opinion: Opinion, tuning: Tuning, returning: np.ndarray
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The students, courses and catalogue of a `NextTerm`."""
    chances = tuning.chances(opinion.network, opinion.trees, opinion.load)
    predicted = best_sets(chances, opinion.load)
    student, place = np.nonzero(predicted | (chances >= LISTED_FROM))
    order = np.lexsort((-chances[student, place], student))
    student, place = student[order], place[order]
    course, chosen = splits.listed[student, place], predicted[student, place]
    grades = tuning.grades(opinion.grader.grade(student, course), history.units, scale)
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
    unit = enrolment_unit(splits.listed, chances, size)
    catalogue = history.catalogue.assign(
        year_before=np.nan if year is None else np.bincount(history.returning(year).course, minlength=size) * 1.0,
        expected=expected,
        expected_low=(expected + tuning.enrolment_low * unit).clip(0),
        expected_high=expected + tuning.enrolment_high * unit,
    )
    return students.join(totals), courses, catalogue
