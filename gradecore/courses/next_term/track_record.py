"""How the forecast did on a held-out term: beside the simple methods, and for groups of students."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from gradecore.courses.next_term.course_sets import best_sets, f1_scores, likeliest
from gradecore.courses.next_term.grade_head import SIMPLE
from gradecore.courses.next_term.result import NextTerm, TrackRecord
from gradecore.errors import InputError

if TYPE_CHECKING:
    from gradecore.courses.next_term.history import History
    from gradecore.courses.next_term.trials import Trial
    from gradecore.courses.next_term.tuning import Tuning
    from gradecore.records.scales import Scale

METHODS = {
    "forecast": "This forecast",
    "transformer": "The Transformer alone",
    "look_alikes": "What similar students took a year earlier",
    "simple": "The course's level plus the student's form",
    "own_average": "The student's own average",
    "course_average": "The course's average",
}
SMALLEST_GROUP = 10  # fewer students say little, and could be recognised
MOST_GROUPS = 60
LENGTHS = {"1 term": 1, "2 terms": 2, "3 or 4 terms": 4, "5 terms or more": np.inf}
RISK_BANDS = [0, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1]


def make_track_record(trial: Trial, tuning: Tuning, history: History, scale: Scale) -> TrackRecord:
    splits, ids = trial.splits, history.students.take(trial.splits.student)
    alone = tuning.without_trees()
    sets = {
        "forecast": best_sets(tuning.chances(trial.network, trial.trees, trial.load), trial.load),
        "transformer": best_sets(alone.chances(trial.network, trial.trees, trial.load), trial.load),
        "look_alikes": likeliest(splits.votes, splits.voted_load.round().clip(1)),
    }
    students = pd.DataFrame({"student": ids, "major": "", "terms": 0, "load": trial.load, "real_load": splits.load})
    for term in np.unique(splits.term):
        rows = splits.term == term
        students.loc[rows, "major"] = history.majors[history.majors_before(term)[splits.student[rows]]]
        students.loc[rows, "terms"] = history.terms_taken(term)[splits.student[rows]]
    students = students.assign(**{name: f1_scores(chosen, splits.taken, splits.load) for name, chosen in sets.items()})

    found = trial.results(tuning, history, scale)
    grades = found[["real", "inside", "failed", "fail_probability"]].assign(
        student=ids.take(splits.graded_split),
        forecast=found.points,
        transformer=trial.results(alone, history, scale).points,
        simple=history.units.points(splits.graded_facts[:, SIMPLE]).clip(scale.low, scale.high),
        own_average=history.units.points(trial.student_average),
        course_average=history.units.points(trial.course_average),
    )
    terms = tuple(history.terms[term] for term in np.unique(splits.term))
    return TrackRecord(terms, students, grades, trial.enrolments(tuning, len(history.catalogue))[["expected", "real"]])


def tested_on(track: TrackRecord) -> str:
    return track.terms[0] if len(track.terms) == 1 else f"{track.terms[0]} to {track.terms[-1]}"


def method_scores(track: TrackRecord, blended: bool) -> pd.DataFrame:
    """`method, course_match, grade_miss`: the mean F1 of each method's sets, and its mean absolute error in points."""
    names = [name for name in METHODS if blended or name != "transformer"]
    match = track.students.reindex(columns=names).mean()
    miss = track.grades.reindex(columns=names).sub(track.grades.real, axis=0).abs().mean()
    table = pd.DataFrame({"method": [METHODS[name] for name in names], "course_match": match, "grade_miss": miss})
    return table.reset_index(drop=True)


def own_groups(track: TrackRecord) -> pd.DataFrame:
    """`student`, and the two columns that the records themselves give to split the track record by."""
    students = track.students.drop_duplicates("student", keep="last")
    length = pd.cut(students.terms, [0, *LENGTHS.values()], labels=list(LENGTHS)).astype("str")
    return pd.DataFrame({"student": students.student, "Major": students.major, "Length of history": length})


def group_scores(track: TrackRecord, groups: pd.DataFrame, column: str) -> pd.DataFrame:
    """A row for each value of a column of `groups`, which also has `student`. Small groups are pooled, or left out.

    `group, students, course_match, look_alikes_match, grade_miss, simple_miss, too_high, inside, expected_fails,
    real_fails`. `too_high` is the mean of forecast less real points, and the last three are shares of grades.
    """
    named = groups.drop_duplicates("student", keep="last").set_index("student")[column]
    ids = pd.Index(track.students.student.unique())
    if not ids.isin(named.index).any():
        raise InputError("No student in the file of groups is in the track record. Use the IDs that the records use.")
    named = named.reindex(ids).fillna("").replace("", "Not given")
    sizes = named.value_counts()
    named = named.where(named.isin(sizes.index[sizes >= SMALLEST_GROUP][:MOST_GROUPS]), "Smaller groups together")
    sets = track.students.groupby(track.students.student.map(named)).agg(
        students=("student", "nunique"), course_match=("forecast", "mean"), look_alikes_match=("look_alikes", "mean")
    )
    grades = track.grades
    each = {
        "grade_miss": (grades.forecast - grades.real).abs(),
        "simple_miss": (grades.simple - grades.real).abs(),
        "too_high": grades.forecast - grades.real,
        "inside": grades.inside,
        "expected_fails": grades.fail_probability,
        "real_fails": grades.failed,
    }
    table = sets.join(pd.DataFrame(each).groupby(grades.student.map(named)).mean())
    return table[table.students >= SMALLEST_GROUP].rename_axis("group").reset_index()


def every_split(result: NextTerm, groups: pd.DataFrame | None = None) -> pd.DataFrame:
    """`group_scores` for everyone, by major, by length of history and by each column of `groups`, under `split`."""
    track = result.track
    if track is None:
        raise InputError("These records have no term to hold out, so there is no track record. Add more terms.")
    tables = [own_groups(track).assign(Everyone="Everyone"), *([] if groups is None else [groups])]
    parts = [
        group_scores(track, table, column).assign(split=column)
        for table in tables
        for column in table.columns.drop("student")
    ]
    joined = pd.concat(parts, ignore_index=True)
    return joined[["split", *joined.columns.drop("split")]]


def risk_bands(track: TrackRecord) -> pd.DataFrame:
    """`expected, real, grades`: how often courses were failed, by the chance of failing that they had been given."""
    grades = track.grades
    bands = grades.groupby(pd.cut(grades.fail_probability, RISK_BANDS), observed=True)
    table = bands.agg(expected=("fail_probability", "mean"), real=("failed", "mean"), grades=("failed", "size"))
    return table[table.grades >= SMALLEST_GROUP].reset_index(drop=True)
