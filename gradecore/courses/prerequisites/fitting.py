"""The whole curriculum: a cross-validated model for each course, and the links between them."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from gradecore.cores import one_blas_thread, side_by_side
from gradecore.courses.prerequisites.catalogue import course_facts, major_courses, staged_attempts
from gradecore.courses.prerequisites.history import History
from gradecore.courses.prerequisites.inputs import Inputs, candidates
from gradecore.courses.prerequisites.links import find_links
from gradecore.courses.prerequisites.logistic import chance
from gradecore.courses.prerequisites.model import PassModel
from gradecore.courses.prerequisites.result import CODINGS, Coding, Prerequisites, source_name
from gradecore.courses.prerequisites.sentences import pass_mark_text
from gradecore.courses.prerequisites.upcoming import Intake
from gradecore.courses.prerequisites.validation import (
    FOLDS,
    Validation,
    accuracy,
    auc,
    cross_validate,
    paired_test,
    stratified_folds,
)
from gradecore.errors import TooLittleData
from gradecore.progress import Progress, part, silent
from gradecore.records import Transcript

FEWEST_STUDENTS = 50
FEWEST_OF_EACH = FOLDS  # passes and failures, so that every fold has both
BANDS = (0, 0.5, 0.7, 0.9, 1)
SCORES = {"auc": auc, "accuracy": accuracy}
NEEDS = (
    f"A course needs {FEWEST_STUDENTS} students with a result, {FEWEST_OF_EACH} who passed and {FEWEST_OF_EACH} who "
    "failed at the first attempt, and an earlier course that enough of them had finished."
)


@one_blas_thread()
def fit_prerequisites(
    transcript: Transcript, coding: Coding | None = None, seed: int = 0, progress: Progress = silent
) -> Prerequisites:
    """Fit at the transcript's pass mark. With no `coding`, use whichever predicts better over all the courses.

    Raises `TooLittleData` when no course can have a model.
    """
    transcript = transcript.included()
    pass_mark = pass_mark_text(transcript.scale)
    refusal = TooLittleData(
        f"No course in these records has enough students for a model. {NEEDS} "
        f"Add more years of transcripts, or try a pass mark other than {pass_mark}."
    )
    if transcript.attempts.passed.isna().all():
        raise refusal
    progress(0, "Reading the transcripts")
    history, attempts = History.of(transcript), staged_attempts(transcript)
    courses = course_facts(attempts)
    courses["why_not"] = [_why_not(history, *row) for row in courses[["course", "students", "failures"]].to_numpy()]
    modelled = [history.place(course) for course in courses.course[courses.why_not == ""]]
    if not modelled:
        raise refusal

    pairs = find_links(history, modelled, part(progress, 0.05, 0.25))
    offered = {course: candidates(history, course) for course in modelled}
    runs = _validate(history, offered, seed, part(progress, 0.25, 0.75))
    aucs = {own: float(np.mean([auc(run.passed, run.log_odds) for run in runs[own].values()])) for own in CODINGS}
    coding = coding or max(CODINGS, key=aucs.__getitem__)

    titles = dict(zip(courses.course, courses.title, strict=True))
    names = [source_name(titles, *source) for source in history.sources.to_numpy()]
    intake, drawn = Intake(history, attempts), pairs[pairs.link]
    models, curves, bands, coefficients, upcoming = [], [], [], [], []
    chosen = runs[coding]
    without_outcomes = side_by_side(
        lambda course: _grades_alone(history, course, offered[course], chosen[course], coding), modelled
    )
    for done, (course, alone) in enumerate(zip(modelled, without_outcomes, strict=True)):
        progress(0.75 + 0.25 * done / len(modelled), "Working out each student's chances")
        sources, run = offered[course], chosen[course]
        # Selection passes over a course that says the same as another, but a drawn link must have its coefficient.
        linked = drawn.source[drawn.target == course].to_numpy()
        model = PassModel(history, course, np.union1d(sources[run.chosen], linked), coding)
        scores = _scores(run, alone)
        students, terms, enrolled = intake.of(course)
        chances = model.forecast(students, terms, names)
        own = {"target": course}
        models.append(own | scores)
        curves += [own | row for row in _curve(run, bool(history.is_outcome[sources].any()))]
        curves += [own | row for row in _curve(alone, False)] if alone else []
        bands += [own | row for row in _track_record(run)]
        coefficients.append(model.coefficients().assign(**own, link=np.isin(model.sources, linked), auc=scores["auc"]))
        upcoming.append(chances.assign(**own, student=history.students[students], enrolled=enrolled))

    first = ["prerequisite", "outcome", "course", "coefficient", "coefficient_low", "coefficient_high", "students"]
    table = _named(history, pd.concat(coefficients), [*first, "link", "auc"])
    return Prerequisites(
        pass_mark,
        seed,
        coding,
        dict(aucs.items()),
        courses,
        major_courses(attempts),
        models=_named(history, pd.DataFrame(models)),
        coefficients=table.sort_values(["course", "coefficient"], ascending=[True, False], ignore_index=True),
        pairs=_named(history, pairs, first[:3]),
        by_count=_named(history, pd.DataFrame(curves)),
        track_record=_named(history, pd.DataFrame(bands)),
        upcoming=_named(history, pd.concat(upcoming), ["student", "course", "enrolled"]),
    )


def _why_not(history: History, course: str, students: int, failures: int) -> str:
    if students < FEWEST_STUDENTS:
        return f"Too few students have a result in it: {students}, and it takes {FEWEST_STUDENTS}."
    for count, result in ((failures, "failed"), (students - failures, "passed")):
        if count < FEWEST_OF_EACH:
            return f"Too few students {result} it at the first attempt: {count}, and it takes {FEWEST_OF_EACH}."
    if not len(candidates(history, history.place(course))):
        return "Too few of its students had finished any course before it."
    return ""


def _validate(
    history: History, offered: dict[int, np.ndarray], seed: int, progress: Progress
) -> dict[Coding, dict[int, Validation]]:
    courses = list(offered)

    def each_coding(course: int) -> list[Validation]:
        inputs = Inputs.of_course(history, course, offered[course])
        passed = history.passed[history.takers(course), course]
        return [cross_validate(inputs, passed, stratified_folds(passed, seed), coding) for coding in CODINGS]

    runs: dict[Coding, dict[int, Validation]] = {coding: {} for coding in CODINGS}
    for done, validations in enumerate(side_by_side(each_coding, courses)):
        progress((done + 1) / len(courses), f"Testing the model of course {done + 1} of {len(courses)}")
        for coding, validation in zip(CODINGS, validations, strict=True):
            runs[coding][courses[done]] = validation
    return runs


def _grades_alone(
    history: History, course: int, sources: np.ndarray, run: Validation, coding: Coding
) -> Validation | None:
    """The same folds without the outcomes, where the course has both kinds of input."""
    grades = sources[~history.is_outcome[sources]]
    if not 0 < len(grades) < len(sources):
        return None
    return cross_validate(Inputs.of_course(history, course, grades), run.passed, run.folds, coding)


def _scores(run: Validation, alone: Validation | None) -> dict[str, float]:
    scores = {"features": len(run.chosen), "everyone_passes": float(run.passed.mean())}
    for name, score in SCORES.items():
        scores[name] = score(run.passed, run.log_odds)
        scores[f"grades_{name}"] = score(run.passed, alone.log_odds) if alone else np.nan
        scores[f"{name}_p"] = paired_test(score, run, alone) if alone else np.nan
    return scores


def _curve(run: Validation, with_outcomes: bool) -> Iterable[dict[str, float]]:
    for count, log_odds in zip(run.counts, run.by_count, strict=True):
        scores = {name: score(run.passed, log_odds) for name, score in SCORES.items()}
        yield {"with_outcomes": with_outcomes, "features": count} | scores


def _track_record(run: Validation) -> Iterable[dict[str, float]]:
    bands = np.searchsorted(BANDS[1:-1], chance(run.log_odds), "right")
    for band in np.unique(bands):
        passed = run.passed[bands == band]
        yield {"low": BANDS[band], "high": BANDS[band + 1], "students": len(passed), "passed": passed.sum()}


def _named(history: History, table: pd.DataFrame, first: Iterable[str] = ("course",)) -> pd.DataFrame:
    """Put codes in place of `source` and `target`, and the `first` columns first."""
    table = table.reset_index(drop=True)
    table["course"] = history.courses[table.pop("target").to_numpy()]
    if "source" in table:
        table = table.join(history.sources.iloc[table.pop("source").to_numpy()].reset_index(drop=True))
    return table[list(dict.fromkeys([*first, *table]))]
