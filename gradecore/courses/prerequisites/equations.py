"""The search for each course's parents: the earlier courses that its marks follow, beyond general attainment."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gradecore.courses.prerequisites.attainment import Attainment, Estimate, beyond
from gradecore.courses.prerequisites.history import NEVER, History
from gradecore.progress import Progress, part

FEWEST_PAIRED = 30  # students who finished the one before the other
SLIGHTEST = 0.03  # a link must be shown to be stronger than this, or with enough students any flaw would be one
LARGEST_ECHO = 0.16
MOST_PARENTS = 8
ENTER, LEAVE = 3.0, 2.5  # standard errors, for a parent to join and to stay in a course's equation
PASS_LEAD = 1.0  # standard errors by which passing a course must say more than its mark, to be used instead
ROUNDS, SEARCH_EVERY = 12, 3
FEW_COURSES = 16


def fit_equations(history: History, progress: Progress) -> list[Equation]:
    """One for each of `history.courses`."""
    # With few courses a student, the search can end in the wrong place, so it is made from two starts.
    few = np.median((history.term[:, ~history.is_outcome] != NEVER).sum(1)) <= FEW_COURSES
    starts = (0, ROUNDS // 2) if few else (0,)
    searches = [
        _search(history, held, part(progress, n / len(starts), (n + 1) / len(starts))) for n, held in enumerate(starts)
    ]
    return min(searches, key=lambda search: search[0])[1]


def _search(history: History, limited_rounds: int, progress: Progress) -> tuple[float, list[Equation]]:
    """Fit attainment and every course's parents in turn. Return the Bayesian information criterion too."""
    attainment = Attainment(history)
    equations = [Equation(attainment, course) for course in range(len(history.courses))]
    changed = [True] * len(equations)
    for turn in range(ROUNDS):
        progress(turn / ROUNDS, "Allowing for general attainment")
        attainment.limit_say(turn < limited_rounds)
        searches = [again or turn % SEARCH_EVERY == 0 for again in changed]
        changed = [equation.refit(search) for equation, search in zip(equations, searches, strict=True)]
        attainment.standardise()
    return attainment.deviance() + sum(len(own.parents) * np.log(len(own.takers)) for own in equations), equations


@dataclass(frozen=True)
class Correlations:
    """Of a course's marks with each candidate's, among the students who had finished it."""

    direct: np.ndarray  # given attainment, that term's form and the other parents
    overall: np.ndarray  # given attainment and form alone
    error: np.ndarray

    @property
    def z(self) -> np.ndarray:
        return np.arctanh(self.direct) / self.error


class Equation:
    """One course, and the search for its parents among the courses that came before it."""

    def __init__(self, attainment: Attainment, course: int) -> None:
        self.attainment, self.course, self.takers = attainment, course, attainment.takers[course]
        history = attainment.history
        earlier = history.earlier(course).T
        enough = earlier.sum(1) >= FEWEST_PAIRED
        self.candidates, self.outcomes = (
            np.flatnonzero(enough & (history.is_outcome == kind)) for kind in (False, True)
        )
        self.taken, self.outcome_taken = earlier[self.candidates], earlier[self.outcomes]
        self.parents: list[int] = []  # places in `candidates`
        self.strengths = np.zeros(0)
        self.passed = history.passed.T[self.candidates].take(self.takers, 1)
        self.by_pass = np.zeros(len(self.candidates), bool)  # where it is passing that matters, more than the mark

    def refit(self, search: bool) -> bool:
        """Drop the weakest parent or add the best candidate, and say whether either was done."""
        estimate = self.attainment.apart_from(self.course)
        before = list(self.parents)
        if search and len(self.candidates):
            found = self._correlate(estimate)
            # A parent that pulls the other way is never drawn, but leaving it out would distort the rest.
            score = np.abs(found.z) * (np.abs(found.direct) > SLIGHTEST)
            weakest = min(self.parents, key=score.__getitem__, default=None)
            if weakest is not None and score[weakest] < LEAVE:
                self.parents.remove(weakest)
            elif len(self.parents) < MOST_PARENTS:
                score[self.parents] = 0
                best = int(np.argmax(score * (found.direct > 0)))
                best = best if score[best] > ENTER else int(score.argmax())
                self.parents += [best] * int(score[best] > ENTER)
            self.strengths = found.direct[self.parents].clip(0)
        self.attainment.revise(self.course, estimate, *self._parent_marks(estimate))
        return before != self.parents

    def tests(self, neighbours: np.ndarray) -> dict[str, np.ndarray]:
        """What `find_links` judges each of this course's candidates and outcomes by."""
        estimate = self.attainment.apart_from(self.course)
        found, of_outcomes = self._correlate(estimate), self._correlate_outcomes(estimate)
        # A mark shows what was learnt only roughly, so a parent's own neighbours echo faintly past it.
        through = neighbours[np.ix_(self.candidates, self.candidates[self.parents])] * self.strengths
        echo = np.minimum(through.max(1, initial=0) / 2, LARGEST_ECHO)
        sources, taken = np.r_[self.candidates, self.outcomes], np.r_[self.taken, self.outcome_taken]
        terms = self.attainment.history.term[self.takers].T
        latest = (terms[sources] * taken).max(0, initial=0)
        return {
            "source": sources,
            "target": np.full(len(sources), self.course),
            "students": taken.sum(1),
            "share": taken.mean(1),
            "strength": np.r_[found.direct, of_outcomes.direct],
            "overall": np.r_[found.overall, of_outcomes.overall],
            "error": np.r_[found.error, of_outcomes.error],
            "echo": np.r_[echo, np.zeros(len(self.outcomes))],
            "parent": np.isin(sources, self.candidates[self.parents]),
            "just_before": (terms[sources] == latest).sum(1, where=taken) / taken.sum(1),
        }

    def _marks(self, sources: np.ndarray) -> np.ndarray:
        return self.attainment.marks[sources].take(self.takers, 1)

    def _parent_marks(self, estimate: Estimate) -> tuple[np.ndarray, np.ndarray]:
        marks = self._marks(self.candidates[self.parents])
        marks = np.where(self.by_pass[self.parents, None], self.passed[self.parents], marks)
        return beyond(marks, self.taken[self.parents], estimate.level)

    def _correlate(self, estimate: Estimate) -> Correlations:
        own = np.arange(len(self.candidates))[:, None] == np.array(self.parents, int)
        both = self._partial(estimate, np.stack([self._marks(self.candidates), self.passed]), self.taken, own)
        self.by_pass = both.z[1] > np.abs(both.z[0]) + PASS_LEAD
        direct, overall = (np.where(self.by_pass, r[1], r[0]) for r in (both.direct, both.overall))
        return Correlations(direct, overall, both.error)

    def _correlate_outcomes(self, estimate: Estimate) -> Correlations:
        """An outcome counts for what it holds beyond its own course's grade."""
        marks, leftover = self._marks(self.outcomes), np.zeros(len(self.outcomes))
        graded = self.attainment.history.course_of[self.outcomes]
        for place, (course, taken) in enumerate(zip(graded, self.outcome_taken, strict=True)):
            grade = self.attainment.marks[course, self.takers] * (course >= 0)
            design = np.stack([estimate.level, grade, np.ones(len(grade))], 1)
            weights = np.linalg.lstsq(design[taken], marks[place, taken])[0]
            marks[place] -= design @ weights
            # The estimate of attainment does not use outcomes, so its error is shared with them by this much.
            leftover[place] = max(weights[0] * self.attainment.loadings[self.course], 0) * estimate.doubt[taken].sum()
        own = np.zeros((len(marks), len(self.parents)), bool)
        return self._partial(estimate, marks, self.outcome_taken, own, leftover)

    def _partial(
        self,
        estimate: Estimate,
        marks: np.ndarray,
        taken: np.ndarray,
        own: np.ndarray,
        leftover: np.ndarray | float = 0,
    ) -> Correlations:
        """One regression for each row of `marks`, on its own students. `own` (row, parent) marks a parent's own row."""
        general = [np.ones(len(self.takers)), estimate.level, estimate.level**2, estimate.form]
        result = self.attainment.marks[self.course, self.takers]
        z = np.vstack([*general, self._parent_marks(estimate)[0], result]).astype(np.float32)
        x = marks * taken
        products = (z[:, None] * z).reshape(-1, z.shape[1])
        gram = np.empty((*x.shape[:-1], len(z) + 1, len(z) + 1))  # the controls, the result, the candidate
        gram[..., :-1, :-1] = (taken.astype(np.float32) @ products.T).reshape(-1, len(z), len(z))
        gram[..., -1, :-1] = gram[..., :-1, -1] = x @ z.T
        gram[..., -1, -1] = np.einsum("...s,...s->...", x, x)

        def given(parents: np.ndarray) -> np.ndarray:
            used = np.c_[np.ones((len(taken), len(general)), bool), parents][..., None]
            controls, cross = gram[..., :-2, :-2] * used * used.mT, gram[..., :-2, -2:] * used
            left = gram[..., -2:, -2:] - cross.mT @ np.linalg.solve(controls + 0.01 * np.eye(len(z) - 1), cross)
            spread = np.sqrt(np.maximum(left[..., 0, 0], 0.1) * np.maximum(left[..., 1, 1], 0.1))
            return np.clip((left[..., 0, 1] - leftover) / spread, -0.999, 0.999)

        return Correlations(given(~own), given(np.zeros_like(own)), 1 / np.sqrt(taken.sum(1) - len(z) - 2))
