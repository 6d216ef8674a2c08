"""Plain facts about each course: when it is taken, by which majors, and how often it goes wrong."""

import numpy as np
import pandas as pd

from gradecore.records import Transcript

FEWEST_FOR_RATES = 20
MAJOR_SHARE = 0.05  # of a major's students, for a course to count as one of theirs
SHORT_TERM = 0.25  # of the students of the term before


def staged_attempts(transcript: Transcript) -> pd.DataFrame:
    """`Transcript.attempts` with `stage`, the student's own term of study from 1, and `latest`.

    A short term, such as a summer school, counts as part of the term before it. `latest` marks the last full term
    and whatever follows it.
    """
    attempts = transcript.attempts
    row = pd.factorize(attempts.student)[0]
    attended = np.zeros((row.max() + 1, len(transcript.terms)), bool)
    attended[row, attempts.order] = True
    sizes = attended.sum(0)
    full = sizes >= SHORT_TERM * np.r_[0, sizes[:-1]]
    stage = (attended & full).cumsum(1).clip(1)[row, attempts.order]
    return attempts.assign(stage=stage, latest=attempts.order >= np.flatnonzero(full)[-1])


def course_facts(attempts: pd.DataFrame) -> pd.DataFrame:
    """Rates are shares of students, and NaN for a course too small to say."""
    rows = attempts.assign(title=attempts.title.where(attempts.title != ""))
    own = rows.groupby(["course", "student"], sort=False).agg(
        stage=("stage", "first"), passed=("passed", "first"), withdrawn=("withdrawn", "any"), tries=("stage", "size")
    )
    facts = (
        own.assign(failed=1 - own.passed, repeated=own.tries > 1)
        .groupby("course")
        .agg(
            stage=("stage", "median"),
            enrolled=("stage", "size"),
            students=("failed", "count"),
            failures=("failed", "sum"),
            fail_rate=("failed", "mean"),
            withdraw_rate=("withdrawn", "mean"),
            repeat_rate=("repeated", "mean"),
        )
        .astype({"stage": int, "failures": int})
    )
    facts.loc[facts.students < FEWEST_FOR_RATES, "fail_rate"] = np.nan
    facts.loc[facts.enrolled < FEWEST_FOR_RATES, ["withdraw_rate", "repeat_rate"]] = np.nan
    facts.insert(0, "title", rows.groupby("course").title.last().fillna(""))
    return facts.reset_index()


def major_courses(attempts: pd.DataFrame) -> pd.DataFrame:
    """A course is a major's if a fair share of that major takes it, or if most of its students come from there."""
    taken = attempts.loc[attempts.major != "", ["major", "course", "student"]].drop_duplicates()
    counts = taken.groupby(["major", "course"]).size()
    of_major = counts.div(taken.groupby("major").student.nunique(), level="major")
    of_course = counts / counts.groupby("course").transform("sum")
    return counts[(of_major >= MAJOR_SHARE) | (of_course >= 0.5)].index.to_frame(index=False)
