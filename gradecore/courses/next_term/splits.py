"""Split points: a student, a term, what was known before it, and what then happened."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gradecore.courses.next_term.grade_facts import STUDENT_FACTS, GradeFacts
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.shortlist import make_shortlist

MEMORY = 0.7  # the weight left to a split point one full term older


@dataclass(frozen=True, eq=False)
class Splits:
    term: np.ndarray  # [splits]
    student: np.ndarray
    facts: np.ndarray  # [splits, STUDENT_FACTS]
    listed: np.ndarray  # [splits, listed]; this and the next five are a shortlist's
    routes: np.ndarray
    listed_facts: np.ndarray
    votes: np.ndarray
    voted_load: np.ndarray
    simple_load: np.ndarray
    taken: np.ndarray  # [splits, listed]
    load: np.ndarray  # [splits]
    graded_split: np.ndarray  # [results], ascending: the split point of each course that was passed or failed
    graded: np.ndarray  # its course
    graded_facts: np.ndarray
    mark: np.ndarray
    failed: np.ndarray

    @classmethod
    def of(cls, history: History, term: int, students: np.ndarray, facts: GradeFacts) -> Splits:
        """`students` are in ascending order, and `facts` are those before `term`."""
        shortlist, rows = make_shortlist(history, term, students), history.during(term)
        rows = rows[rows.student.isin(students) & rows.passed.notna()]
        return cls(
            np.full(len(students), term),
            students,
            facts.students[STUDENT_FACTS].to_numpy()[students],
            shortlist.courses,
            shortlist.routes,
            shortlist.facts,
            shortlist.votes,
            shortlist.voted_load,
            shortlist.load,
            *shortlist.taken(history, term),
            students.searchsorted(rows.student),
            rows.course.to_numpy(),
            facts.of(rows.student.to_numpy(), rows.course.to_numpy()),
            rows.mark.to_numpy(),
            1 - rows.passed.to_numpy(),
        )

    @classmethod
    def join(cls, parts: Sequence[Splits]) -> Splits:
        joined = {name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])}
        starts = np.cumsum([0, *(len(part.student) for part in parts[:-1])])
        joined["graded_split"] += starts.repeat([len(part.graded) for part in parts])
        return cls(**joined)

    @property
    def allowed(self) -> np.ndarray:
        return self.routes[..., -1] > 0

    def simple_chances(self) -> np.ndarray:
        """[splits, listed], from the routes' starting weights."""
        return -np.expm1(-self.routes.sum(-1, dtype="f4"))

    def weights(self, history: History, target: int) -> np.ndarray:
        """More for recent split points, and for those in the target's season. They average 1."""
        age = history.clock[self.term].max() - history.clock[self.term]
        weights = MEMORY**age * (1 + (history.seasons[self.term] == history.seasons[target]))
        return weights / weights.mean()
