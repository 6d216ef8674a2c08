"""Who is about to take each course for the first time."""

import numpy as np
import pandas as pd

from gradecore.courses.prerequisites.history import NEVER, History

LIKELY = 0.15  # of earlier students of the same major and stage, who took the course next
FEWEST_EXAMPLES = 5


class Intake:
    """Those enrolled with no result yet, and current students at the point where their major tends to take it."""

    def __init__(self, history: History, attempts: pd.DataFrame) -> None:
        """`attempts` are from `staged_attempts`. A student who has finished nothing gets no forecast."""
        self.history = history
        row = history.students.get_indexer(pd.Index(attempts.student))
        rows = attempts.assign(row=row)[row >= 0]
        self.stages = np.zeros(history.overall.shape[:2], int)
        self.stages[rows.row, rows.order] = rows.stage
        self.reached = self.stages.max(1)
        self.current = np.isin(np.arange(len(history.students)), rows.row[rows.latest])
        self.waiting = rows.loc[rows.latest & rows.passed.isna() & ~rows.withdrawn, ["row", "course", "order"]]

    def of(self, course: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The students, the term in which each takes it, and whether each is already enrolled."""
        history = self.history
        new = history.term[:, course] == NEVER
        after_all = history.overall.shape[1] - 1
        terms = np.full(len(new), after_all)
        waiting = self.waiting[self.waiting.course == history.courses[course]]
        terms[waiting.row] = waiting.order
        students = np.flatnonzero(new & ((terms < after_all) | (self.current & self._due(course, new))))
        return students, terms[students], terms[students] < after_all

    def _due(self, course: int, new: np.ndarray) -> np.ndarray:
        majors, takers = self.history.majors, np.flatnonzero(~new)
        until = self.reached.copy()  # the last stage that each student began without having finished the course
        until[takers] = self.stages[takers, self.history.term[takers, course]]
        took, ended = np.zeros((2, majors.max() + 1, self.reached.max() + 2))
        np.add.at(took, (majors[takers], until[takers]), 1)
        np.add.at(ended, (majors, until), 1)
        could_have = ended[:, ::-1].cumsum(1)[:, ::-1]
        return (took >= np.maximum(LIKELY * could_have, FEWEST_EXAMPLES))[majors, self.reached + 1]
