"""The models fitted to the terms before some point, and what they say of a later term."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.grade_head import HIDDEN, simple_weights
from gradecore.courses.next_term.grader import Grader
from gradecore.courses.next_term.sequences import Reader
from gradecore.courses.next_term.splits import Splits
from gradecore.courses.next_term.training import answer, grade_layers
from gradecore.courses.next_term.trials import Trial

if TYPE_CHECKING:
    from gradecore.courses.next_term.network import Trace


@dataclass(frozen=True, eq=False)
class Opinion:
    network: np.ndarray  # chances [splits, listed]
    trees: np.ndarray
    load: np.ndarray
    grader: Grader


@dataclass(frozen=True, eq=False)
class Models:
    """With no network, they give the simple estimate."""

    reader: Reader
    network: Trace | None = None
    course_trees: Callable[[Splits], np.ndarray] | None = None
    grade_trees: Mapping[str, np.ndarray] = field(default_factory=dict)

    def opinion(self, splits: Splits, facts: GradeFacts) -> Opinion:
        """`splits` are all of one term, and `facts` are those before it."""
        history = self.reader.history
        vectors = np.zeros((len(history.students), HIDDEN), "f4")
        if self.network:
            answers = answer(self.network, self.reader, splits)
            chances, load, vectors[splits.student] = answers.chances, answers.load, answers.vectors
            weights = grade_layers(self.network, self.reader, len(facts.courses), int(splits.term[0]))
        else:
            chances, load = splits.simple_chances(), splits.simple_load
            weights = simple_weights(history.fail_rate) | {"courses": np.zeros((len(facts.courses), HIDDEN), "f4")}
        trees = self.course_trees(splits) if self.course_trees else chances
        return Opinion(chances, trees, load.clip(1), Grader(facts, vectors, {**weights, **self.grade_trees}))

    def trial(self, splits: Splits, facts: GradeFacts) -> Trial:
        said, students = self.opinion(splits, facts), splits.student[splits.graded_split]
        averages = facts.students.average.to_numpy()[students], facts.courses.average.to_numpy()[splits.graded]
        return Trial(splits, said.network, said.trees, said.load, said.grader.grade(students, splits.graded), *averages)
