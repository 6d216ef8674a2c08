"""Transcripts as the network reads them: tokens and queries, in groups of students with records of like length."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from gradecore.courses.next_term.history import History, mean_by

OTHER = 0  # the token of a rare course or major
GRADE_EDGES = np.arange(-2.5, 2, 0.5)  # in standard marks
GRADE_TOKENS = len(GRADE_EDGES) + 4  # and a fail, a pass and an attempt with no grade
POSITIONS, TOKEN_FACTS = 32, 5
LONGEST = 96  # a transcript is read up to about this many of its latest attempts
ATTENTION_CELLS = 2_000_000  # students times tokens squared, in one group
NEVER = 1_000_000  # the term of padding


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The token of each numbered course and major, and the first term in which a course has its token."""

    courses: np.ndarray
    majors: np.ndarray
    since: np.ndarray
    season_count: int

    @classmethod
    def of(cls, history: History, enrolments: int | None = None, students: int | None = None) -> Vocabulary:
        """A course needs that many `enrolments`, and a major that many `students`. Both scale with the records."""
        rows, size = history.rows, len(history.students)
        enrolments = enrolments or int(np.clip(size / 150, 5, 100))
        students = students or int(np.clip(size / 100, 5, 500))
        reached = rows[rows.groupby("course").cumcount() == enrolments - 1]
        since = np.full(len(history.catalogue) + 1, NEVER)  # the last is any course past the catalogue
        since[reached.course] = reached.term + 1
        majors = np.bincount(rows.drop_duplicates(["student", "major"]).major, minlength=len(history.majors))
        return cls(_numbered(since < NEVER), _numbered(majors >= students), since, int(history.seasons.max()) + 1)

    @property
    def course_count(self) -> int:
        return int(self.courses.max()) + 1

    @property
    def major_count(self) -> int:
        return int(self.majors.max()) + 1

    def course_tokens(self, courses: np.ndarray, term: np.ndarray | int) -> np.ndarray:
        """A course is OTHER until enough students have taken it, so the network learns what new courses are like."""
        courses = courses.clip(max=len(self.courses) - 1)
        return np.where(self.since[courses] <= term, self.courses[courses], OTHER)


@dataclass(frozen=True, eq=False)
class Sequences:
    """Some students' transcripts. There is a query after each term, which asks about the student's next."""

    splits: np.ndarray  # which of the split points asked for are here
    asked: Tensor  # their places among the queries, once flattened
    course: Tensor  # [students, tokens]
    grade: Tensor
    major: Tensor
    position: Tensor
    term: Tensor
    facts: Tensor  # [students, tokens, TOKEN_FACTS]
    query_major: Tensor  # [students, queries]
    query_position: Tensor
    query_season: Tensor
    query_term: Tensor


class Reader:
    def __init__(self, history: History, vocabulary: Vocabulary, device: torch.device) -> None:
        self.history, self.vocabulary, self.device = history, vocabulary, device
        rows = history.rows.sort_values("student", kind="stable")
        self._student, self._term, self._course = (rows[name].to_numpy() for name in ("student", "term", "course"))
        self._major = vocabulary.majors[rows.major]
        self._keys = self._student * NEVER + self._term
        self._term_ends = np.flatnonzero(np.diff(self._keys, append=-1))
        mark, known = rows.mark.fillna(0).to_numpy(), rows.mark.notna().to_numpy()
        sitting, sittings = pd.factorize(self._course * NEVER + self._term)
        level = mean_by(sitting, mark, len(sittings), known * 1.0, pull=3)[sitting]
        facts = [mark, level, (mark - level) * known, rows.passed == 0, rows.tries > 0]
        self._facts = np.column_stack(facts).astype("f4")
        ungraded = len(GRADE_EDGES) + 1 + rows.passed.fillna(2).to_numpy(int)
        self._grade = np.where(known, GRADE_EDGES.searchsorted(mark), ungraded)

    def sequences(self, student: np.ndarray, term: np.ndarray, size: int) -> Iterator[Sequences]:
        """Read the split points (student, term). All of a student's go in one group, of up to `size` students.

        The student was there in each of those terms, except perhaps the last.
        """
        by_student = np.lexsort((term, student))
        students, first, count = np.unique(student[by_student], return_index=True, return_counts=True)
        cuts = self._keys.searchsorted(student * NEVER + term)  # the tokens before each split point end here
        final = by_student[first + count - 1]
        # A long transcript loses its oldest terms, whole, but never the one before its first split point.
        start = np.clip(cuts[final] - LONGEST, self._keys.searchsorted(students * NEVER), cuts[by_student[first]] - 1)
        start = self._keys.searchsorted(self._keys[start])
        lengths = cuts[final] - start
        for group in _groups(lengths, size):
            tokens, is_token = spans(start[group], lengths[group])
            first_end, last_end = self._term_ends.searchsorted([start[group], cuts[final[group]]])
            ends, is_query = spans(first_end, last_end - first_end)
            ends = self._term_ends[ends]
            is_final = ends == cuts[final[group], None] - 1
            query_term = np.where(is_final, term[final[group], None], self._term.take(ends + 1, mode="clip"))
            places, is_split = spans(first[group], count[group])
            splits, row = by_student[places[is_split]], np.nonzero(is_split)[0]
            fields = (
                row * ends.shape[1] + self._term_ends.searchsorted(cuts[splits] - 1) - first_end[row],
                self.vocabulary.course_tokens(self._course[tokens], self._term[tokens] + 1),
                self._grade[tokens],
                self._major[tokens],
                self._position(self._student[tokens], self._term[tokens]),
                np.where(is_token, self._term[tokens], NEVER),
                self._facts[tokens],
                self._major[ends],
                self._position(self._student[ends], query_term),
                self.history.seasons[query_term],
                np.where(is_query, query_term, NEVER),
            )
            yield Sequences(splits, *map(self.tensor, fields))

    def tensor(self, array: np.ndarray) -> Tensor:
        return torch.from_numpy(array.astype("i8" if array.dtype.kind == "i" else "f4")).to(self.device)

    def _position(self, student: np.ndarray, term: np.ndarray) -> np.ndarray:
        history = self.history
        stage = history.clock[term] - history.clock[history.first_terms[student]]
        return 2 * stage.clip(0, POSITIONS // 2 - 1) + history.full[term]


def spans(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A row of consecutive places from each start, padded with 0, and which of them are real."""
    steps = np.arange(counts.max())
    real = steps < counts[:, None]
    return np.where(real, starts[:, None] + steps, 0), real


def _groups(lengths: np.ndarray, size: int) -> Iterator[np.ndarray]:
    """A little noise in the order mixes cohorts, at little cost in padding."""
    order = np.argsort(lengths + np.random.default_rng(0).uniform(0, 8, len(lengths)))
    for group in np.array_split(order, -(-len(order) // size)):
        pieces = -(-len(group) * int(lengths[group].max()) ** 2 // ATTENTION_CELLS)
        yield from np.array_split(group, min(pieces, len(group)))


def _numbered(common: np.ndarray) -> np.ndarray:
    return np.where(common, np.cumsum(common), OTHER)
