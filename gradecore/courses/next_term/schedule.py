"""Which terms and students are trained on and held out, and whether the records can bear a network at all."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gradecore.courses.next_term.history import History

# These caps bound the work, whatever the size of the records.
TERMS, PERIOD_TERMS = 12, 20
STUDENTS_HELD_OUT, STUDENTS_OTHERWISE = 4000, 1500  # in a term
PERIOD_RESULTS = 300  # a held-out period is the last term, or as many as it takes to hold this many grades
FEWEST_SPLITS, FEWEST_IN_COURSE = 200, 15


@dataclass(frozen=True, eq=False)
class Schedule:
    periods: list[list[int]]  # up to two runs of held-out terms, oldest first; the last gives the track record
    students: dict[int, np.ndarray]  # the returning students to use in each term, oldest first

    @classmethod
    def of(cls, history: History, seed: int) -> Schedule:
        rows = history.rows[history.first_terms[history.rows.student] < history.rows.term]
        sizes, results = (np.bincount(part.term, minlength=history.target) for part in (rows, rows[rows.mark.notna()]))
        used = np.flatnonzero(sizes).tolist()
        # A term still in progress can show neither grades nor, if only a few have them, a fair sample.
        finished = [term for term in used if results[term] >= sizes[term] / 2] or np.flatnonzero(results).tolist()
        alike = [term for term in finished[1:] if history.full[term] == history.full[history.target]]
        waiting = alike or finished
        periods: list[list[int]] = []
        while waiting and len(periods) < 2:
            count = min(int(np.cumsum(results[waiting[::-1]]).searchsorted(PERIOD_RESULTS)) + 1, PERIOD_TERMS)
            count = min(count, -(-len(waiting) // 2))  # something must be left to learn from
            periods.insert(0, waiting[-count:])
            waiting = waiting[:-count]
        held_out = {term for period in periods for term in period}
        # The same students come first in every term, so that each brings all of their split points.
        turn = np.random.default_rng(seed).permutation(len(history.students))
        students = {}
        for term in sorted({*used[-TERMS:], *held_out}):
            came = np.unique(history.returning(term).student)
            most = STUDENTS_HELD_OUT if term in held_out else STUDENTS_OTHERWISE
            students[term] = np.sort(came[np.argsort(turn[came])[:most]])
        return cls(periods, students)

    def why_too_thin(self, history: History) -> str:
        """What keeps a network from learning from these records; "" if nothing does."""
        sizes = np.bincount(history.rows.course)
        common = sizes[sizes >= FEWEST_IN_COURSE].sum() / sizes.sum()
        splits = sum(map(len, self.students.values()))
        if common < 0.5:
            return (
                f"{len(history.students):,} students are spread over {len(sizes):,} courses, and only {common:.0%} of "
                f"their grades are in a course with {FEWEST_IN_COURSE} or more"
            )
        if not self.periods or self.periods[-1][0] == min(self.students):
            return "it takes three terms with grades to train a model and then test it"
        if splits < FEWEST_SPLITS:
            return f"they show a student going on to another term only {splits} times, and it takes {FEWEST_SPLITS}"
        return ""
