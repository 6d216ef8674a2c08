"""A forecast of one term. Grades in it are points on the scale, which rise with merit."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from gradecore.courses.next_term.grader import Grader
from gradecore.courses.next_term.history import Units
from gradecore.courses.next_term.tuning import Tuning
from gradecore.records.scales import Scale

Method = Literal["blend", "trace", "simple"]
LISTED_FROM = 0.03  # a course is kept in `NextTerm.courses` from this chance, if the student comes back


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """A forecast of `terms` made and tuned on earlier terms only, beside what happened and the simple methods.

    students: `student, major, terms, load, real_load`, and under the name of each method the F1 of its set.
    grades: `student, real, inside, failed, fail_probability`, and under the name of each method its points.
    enrolments: `expected, real` for each course.
    """

    terms: tuple[str, ...]
    students: pd.DataFrame
    grades: pd.DataFrame
    enrolments: pd.DataFrame


@dataclass(frozen=True, eq=False)
class NextTerm:
    """What is expected of each student and each course, and all that the planner needs.

    students: `student, major, terms, status, returning, load, gpa, gpa_low, gpa_high, any_fail`. `status` is enrolled,
        away, left or graduated, and `returning` the chance of being here. The rest is of the predicted set.
    courses: `student, course, probability, predicted, points, points_low, points_high, fail_probability`, each
        student's likeliest first. `probability` includes the chance of being here; the predicted set assumes it.
    catalogue: `course, title, credits, pass_fail, year_before, expected, expected_low, expected_high`. The last four
        count returning students only.
    """

    term: str
    method: Method
    too_thin: str  # why the simple estimate took over, or ""
    scale: Scale
    units: Units
    tuning: Tuning
    students: pd.DataFrame
    courses: pd.DataFrame
    catalogue: pd.DataFrame
    track: TrackRecord | None
    grader: Grader  # its students are those of `students`, and then a stand-in for a new one

    @cached_property
    def student_index(self) -> pd.Index:
        return pd.Index(self.students.student)

    def outlook(self, student: str) -> pd.Series | None:
        """The student's row of `students`; None if they had no earlier term."""
        return self.students.iloc[self.student_index.get_loc(student)] if student in self.student_index else None

    def courses_of(self, student: str) -> pd.DataFrame:
        """The student's rows of `courses`, with titles, and with `probability` for the case that they are here."""
        rows, outlook = self.courses[self.courses.student == student], self.outlook(student)
        return self.titled(rows if outlook is None else rows.assign(probability=rows.probability / outlook.returning))

    def enrolment(self) -> pd.DataFrame:
        """`course, title, expected, expected_low, expected_high, year_before`, fullest first."""
        table = self.catalogue[["course", "title", "expected", "expected_low", "expected_high", "year_before"]]
        table = table[(table.expected >= 0.5) | (table.year_before > 0)]
        return table.sort_values("expected", ascending=False, kind="stable", ignore_index=True).round()

    def titled(self, table: pd.DataFrame) -> pd.DataFrame:
        """Add `title` and `pass_fail` to a table of courses."""
        described = self.catalogue.set_index("course").reindex(table.course)
        title, pass_fail = described.title.fillna("").to_numpy(), described.pass_fail.eq(True).to_numpy()
        return table.assign(title=title, pass_fail=pass_fail).reset_index(drop=True)

    def as_numbers(self, table: pd.DataFrame) -> pd.DataFrame:
        """For a file: points become the school's own numbers, as `grade, grade_low, grade_high`. So does `gpa`.

        On a scale of letters, `written` is added: the grade as the school writes it.
        """
        table = table.rename(columns=lambda name: name.replace("points", "grade"))
        if self.scale.grades and "grade" in table:
            table["written"] = table.grade.map({points: self.scale.label(points) for points in table.grade.unique()})
        for name in sorted({"grade", "gpa"} & set(table)):
            ends = [f"{name}_low", f"{name}_high"]
            table[name] = self.scale.value(table[name].to_numpy())
            table[ends] = np.sort(self.scale.value(table[ends].to_numpy()), axis=1)
        return table.round(3)
