"""What was known before a term that bears on a student's grade in a course."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from gradecore.courses.next_term.history import History, mean_by

STUDENT_FACTS = ["ability", "form", "last_form", "form_when_trying", "unevenness"]
STUDENT_FACTS += ["fail_rate", "collapse_rate", "last_load", "missed", "short_term_form"]
COURSE_FACTS = ["new", "level", "first_try_level", "retry_level", "subject_level", "scatter"]
COURSE_FACTS += ["intake", "slope", "size"]
PAIR_FACTS = ["simple", "tried", "last_mark", "tries", "subject_form", "subject_experience", "short_term"]
FACTS = [*PAIR_FACTS, *STUDENT_FACTS, *COURSE_FACTS]
STUDENT_MEMORY, COURSE_MEMORY = 0.5, 0.6  # the weight left to a mark one full term older
COLLAPSE = 1.6  # a mark this far under the pass mark usually means that the student stopped coming


def course_numbers(catalogue: pd.Series, courses: pd.Series) -> np.ndarray:
    """Rows of `GradeFacts.courses`. A course that is not in the catalogue gets its subject's stand-in."""
    numbers = pd.Index(catalogue).get_indexer(pd.Index(courses))
    if (new := numbers < 0).any():
        subjects = pd.Index(sorted(set(map(subject_of, catalogue))))
        numbers[new] = len(catalogue) + subjects.get_indexer(pd.Index(courses[new].map(subject_of))) % (
            len(subjects) + 1
        )
    return numbers


def subject_of(course: str) -> str:
    """The code up to its first digit: MATH of MATH 101."""
    return re.split(r"\d", course, maxsplit=1)[0].strip()


@dataclass(frozen=True, eq=False)
class GradeFacts:
    """Three tables that give the facts of any pair of student and course, without the records.

    `students` and `courses` have a row for each number. After the catalogue, `courses` has a stand-in for a new course
    in each subject, and last one for a new subject.
    `attempts` has each student's latest try at each course: `row, course, mark, tries, surprise`.
    """

    students: pd.DataFrame
    courses: pd.DataFrame
    attempts: pd.DataFrame

    @classmethod
    def before(cls, history: History, term: int) -> GradeFacts:
        past = history.before(term)
        graded = _with_leads(past[past.mark.notna()], history)
        surprise = (graded.lead - graded.ability).reindex(past.index)
        attempts = past[["student", "course", "mark", "tries"]].assign(surprise=surprise)
        attempts = attempts.drop_duplicates(["student", "course"], keep="last").rename(columns={"student": "row"})
        attempts = attempts.sort_values(["row", "course"], ignore_index=True)
        return cls(
            _students(graded, history, term).astype("float32"),
            _courses(graded, history, term).astype("float32"),
            attempts.astype({"row": "int32", "course": "int32", "mark": "f4", "tries": "int16", "surprise": "f4"}),
        )

    def of(self, students: np.ndarray, courses: np.ndarray) -> np.ndarray:
        """[pairs, FACTS]"""
        own = self.attempts_of(students)
        width, subjects = len(self.courses), self.courses.subject.to_numpy(int)
        row, course = own.row.to_numpy(int), own.course.to_numpy(int)
        found = pd.Index(row * width + course).get_indexer(pd.Index(students * width + courses))
        last_mark = np.nan_to_num(np.append(own.mark, 0)[found])
        tries = np.append(own.tries + 1, 0)[found]
        by_subject = own.surprise.groupby(row * width + subjects[course]).agg(["sum", "count"])
        total, count = by_subject.reindex(students * width + subjects[courses], fill_value=0).to_numpy().T
        student, listed = self._student_facts[students], self._course_facts[courses]
        simple = student[:, STUDENT_FACTS.index("form")] + listed[:, COURSE_FACTS.index("level")]
        short = self.students.short_term.to_numpy()[students]
        pair = [simple, found >= 0, last_mark, np.log1p(tries), total / (count + 1), np.log1p(count) / 2, short]
        return np.column_stack([*pair, student, listed]).astype("float32")

    def attempts_of(self, students: np.ndarray) -> pd.DataFrame:
        wanted = np.zeros(len(self.students), bool)
        wanted[students] = True
        return self.attempts[wanted[self.attempts.row.to_numpy()]]

    @cached_property
    def _student_facts(self) -> np.ndarray:
        return self.students[STUDENT_FACTS].to_numpy()

    @cached_property
    def _course_facts(self) -> np.ndarray:
        return self.courses[COURSE_FACTS].to_numpy()


def _with_leads(graded: pd.DataFrame, history: History) -> pd.DataFrame:
    """Split marks into the student's `ability` and the sitting's level. `lead` is a mark less that level."""
    student, mark = graded.student.to_numpy(), graded.mark.to_numpy()
    sitting, sittings = pd.factorize(graded.course.to_numpy() * len(history.terms) + graded.term.to_numpy())
    ability = np.zeros(len(history.students))
    for _ in range(5):
        lead = mark - mean_by(sitting, mark - ability[student], len(sittings), pull=3)[sitting]
        ability = mean_by(student, lead, len(ability), pull=2)
    return graded.assign(lead=lead, ability=ability[student])


def _students(graded: pd.DataFrame, history: History, term: int) -> pd.DataFrame:
    size, past = len(history.students), history.before(term)
    student, when, mark, lead, ability = (
        graded[name].to_numpy() for name in ("student", "term", "mark", "lead", "ability")
    )
    ticks = np.cumsum(history.full)  # a short term shares the tick of the full term before it
    latest, seen = np.zeros(size, int), np.zeros(size, int)
    in_full = history.full[when]
    latest[student[in_full]] = ticks[when[in_full]]
    age = np.maximum(latest[student] - ticks[when], 0)
    recent, last = STUDENT_MEMORY**age, ((age == 0) & in_full) * 1.0
    collapsed = mark < history.pass_mark - COLLAPSE
    full_rows = past[history.full[past.term]]
    seen[past.student] = history.clock[past.term]
    seen[full_rows.student] = ticks[full_rows.term]
    last_rows = full_rows.student[ticks[full_rows.term] == seen[full_rows.student]]
    facts = {
        "average": mean_by(student, mark, size),
        "passes": np.bincount(past.student, past.settled, size),
        "ability": mean_by(student, lead, size, pull=2),
        "form": mean_by(student, lead, size, recent, pull=1),
        "last_form": mean_by(student, lead, size, last),
        "form_when_trying": mean_by(student, lead, size, recent * ~collapsed, pull=1),
        "unevenness": 2 * np.sqrt(mean_by(student, (lead - ability) ** 2, size, prior=0.35, pull=3)) - 1,
        "fail_rate": 2 * mean_by(student, mark < history.pass_mark, size, recent),
        "collapse_rate": 3 * mean_by(student, collapsed, size, recent),
        "last_load": np.log1p(np.bincount(last_rows, minlength=size)) - 1.8,
        "missed": np.clip(history.clock[term] - seen, 0, 4),
        "short_term_form": mean_by(student, lead, size, ((age == 0) & ~in_full) * 1.0, pull=0.5),
        "short_term": not history.full[term],
    }
    return pd.DataFrame(facts)


def _courses(graded: pd.DataFrame, history: History, term: int) -> pd.DataFrame:
    subject, subjects = pd.factorize(history.catalogue.course.map(subject_of), sort=True)
    subject = np.append(subject, np.arange(len(subjects) + 1))
    size = len(subject)
    course, mark, lead, ability = (graded[name].to_numpy() for name in ("course", "mark", "lead", "ability"))
    recent = COURSE_MEMORY ** (history.clock[term] - history.clock[graded.term] - 1).clip(0, 8)
    level, first = mark - ability, (graded.tries == 0).to_numpy()
    trying = mark >= history.pass_mark - COLLAPSE
    usual = mean_by(course * 0, level, 1, recent)[0]
    subject_level = mean_by(subject[course], level, size, recent, usual, 30)[subject]
    course_level = mean_by(course, level, size, recent, subject_level, 10)
    count = np.bincount(course, minlength=size)
    facts = {
        "subject": subject,
        "new": count == 0,
        "average": mean_by(course, mark, size, recent, usual, 10),
        "level": course_level,
        "first_try_level": mean_by(course, level, size, recent * first * trying, subject_level, 10),
        "retry_level": mean_by(course, level, size, recent * ~first, course_level, 10),
        "subject_level": subject_level,
        "scatter": 3 * np.sqrt(mean_by(course, (lead - ability) ** 2, size, recent, 0.35, 10)) - 1.8,
        "intake": 2 * mean_by(course, ability, size, recent, pull=5),
        "slope": (np.bincount(course, recent * lead * ability, size) + 5)
        / (np.bincount(course, recent * ability**2, size) + 5)
        - 1,
        "size": np.append(history.course_sizes, np.zeros(len(subjects) + 1)),
    }
    return pd.DataFrame(facts)
