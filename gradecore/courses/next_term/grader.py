"""Grades for any student in any course, from stored arrays alone."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gradecore.courses.next_term.grade_facts import FACTS, GradeFacts
from gradecore.courses.next_term.grade_head import MIDDLE, SIMPLE, grade_head

CHUNK = 50_000


@dataclass(frozen=True, eq=False)
class RawGrades:
    """Before blending and calibration, in standard marks."""

    outputs: np.ndarray  # [pairs, the grade head's outputs]
    trees: np.ndarray  # [pairs]; the head's own middle where there are no trees
    unfamiliar: np.ndarray  # [pairs]; the course has no earlier grades, or the student has no earlier term


@dataclass(frozen=True, eq=False)
class Grader:
    facts: GradeFacts
    vectors: np.ndarray  # [students, HIDDEN]: what the Transformer made of each transcript
    weights: Mapping[str, np.ndarray]  # the grade head's, a vector for each course, and perhaps trees

    def grade(self, students: np.ndarray, courses: np.ndarray) -> RawGrades:
        pieces = np.array_split(np.arange(len(students)), len(students) // CHUNK + 1)
        parts = [self._grade(students[piece], courses[piece]) for piece in pieces]
        return RawGrades(*map(np.concatenate, zip(*parts, strict=True)))

    def with_new_student(self, like: np.ndarray) -> Grader:
        """Add a last student, who stands in for anyone with no record: the average of those flagged, if any are."""
        like = like if like.any() else ~like
        students = pd.concat([self.facts.students, self.facts.students[like].mean().to_frame().T], ignore_index=True)
        vectors = np.vstack([self.vectors, self.vectors[like].mean(0)])
        return replace(self, facts=replace(self.facts, students=students), vectors=vectors)

    def _grade(self, students: np.ndarray, courses: np.ndarray) -> tuple[np.ndarray, ...]:
        facts = self.facts.of(students, courses)
        outputs = grade_head(self.weights, facts, self.vectors[students], self.weights["courses"][courses])
        trees = tree_marks(self.weights, facts) if "tree_facts" in self.weights else outputs[:, MIDDLE]
        return outputs, trees, facts[:, FACTS.index("new")] > 0


def tree_marks(weights: Mapping[str, np.ndarray], facts: np.ndarray) -> np.ndarray:
    marks, flat, rows = facts[:, SIMPLE].astype(float), facts.ravel(), np.arange(len(facts)) * facts.shape[1]
    for asked, limits, leaves in zip(
        weights["tree_facts"], weights["tree_limits"], weights["tree_leaves"], strict=True
    ):
        node = np.zeros(len(facts), int)
        for _ in range(len(asked).bit_length()):
            node = 2 * node + 1 + (flat[rows + asked[node]] > limits[node])
        marks += leaves[node - len(asked)]
    return marks
