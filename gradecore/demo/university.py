"""A simulated university: six yearly intakes work through one curriculum, with retakes, withdrawals and leavers."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from gradecore.demo.curriculum import COURSES, ELECTIVE, MAJORS, declared_prerequisites, planted_links
from gradecore.demo.names import simulated_name
from gradecore.records import Transcript

__all__ = ["declared_prerequisites", "planted_links", "simulate_university"]

INTAKES = 6
TERMS = [term for year in range(2019, 2019 + INTAKES) for term in (f"Fall {year}", f"Spring {year + 1}")]
GRADES = ("F", "D", "C-", "C", "C+", "B-", "B", "B+", "A-", "A", "W")
CUTS = (-1.15, -0.9, -0.65, -0.35, -0.1, 0.15, 0.5, 0.8, 1.15)  # between the grades, in standard deviations
WITHDRAWN = len(GRADES) - 1
MARKS = (*GRADES, *map(str, range(101)))  # outcomes are marked out of 100
OUTCOMES = ("", "a", "c", "h")
PLACE = {course.code: place for place, course in enumerate(COURSES)}
LAST_TERM, LONGEST_STUDY, HEAVIEST_LOAD = 8, 11, 6
LINK_WEIGHT = 0.42


def simulate_university(students: int = 2000, seed: int = 0, links: bool = True) -> Transcript:
    """Grades follow general ability and `planted_links()`, or general ability alone without `links`."""
    campus = _Campus(students, np.random.default_rng(seed), links)
    blocks = [block for term in range(len(TERMS)) for block in campus.run_term(term)]
    student, term, course, outcome, mark = np.concatenate(blocks, axis=1)
    table = pd.DataFrame({
        "student": pd.array([f"SIMU{n + 1:05}" for n in range(students)], "str")[student],
        "name": pd.array([simulated_name(n) for n in range(students)], "str")[student],
        "major": pd.array(list(MAJORS.values()), "str")[campus.major[student]],
        "term": pd.array(TERMS, "str")[term],
        "course": pd.array(list(PLACE), "str")[course],
        "title": pd.array([c.title for c in COURSES], "str")[course],
        "credits": np.array([4.0 if c.code[:2] in ("MA", "PH") else 3.0 for c in COURSES])[course],
        "outcome": pd.array(OUTCOMES, "str")[outcome],
        "grade": pd.array(MARKS, "str")[mark],
    })  # fmt: skip
    return Transcript.from_table(table, TERMS)


class _Campus:
    """Every student's state, as arrays of (student, course)."""

    def __init__(self, students: int, random: np.random.Generator, links: bool) -> None:
        self.random, self.links = random, links
        shape = (students, len(COURSES))
        self.ability = random.normal(size=students)
        self.major = random.choice(len(MAJORS), students, p=[0.4, 0.3, 0.3])
        self.entry = 2 * (np.arange(students) * INTAKES // students)
        self.left = np.zeros(students, bool)
        self.tried, self.passed = np.zeros(shape, bool), np.zeros(shape, bool)
        self.learnt = np.zeros((*shape, len(OUTCOMES)), np.float32)  # at the first attempt
        self.ease = random.uniform(-0.2, 0.3, len(COURSES))

        letters = np.array([course.code[:2] for course in COURSES])
        self.elective = letters == ELECTIVE
        for_all = ~self.elective & ~np.isin(letters, list(MAJORS))
        self.required = for_all | (letters == np.array(list(MAJORS))[self.major, None])
        self.taste = random.normal(0, 0.8, (len(MAJORS), shape[1]))[self.major] + random.gumbel(size=shape)
        self.due = np.array([course.term for course in COURSES])
        self.needs = np.zeros((shape[1], shape[1]), np.float32)
        for before, after in declared_prerequisites().itertuples(index=False):
            if before in PLACE:
                self.needs[PLACE[before], PLACE[after]] = 1

    def run_term(self, term: int) -> Iterator[np.ndarray]:
        """Blocks of rows: student, term, course, outcome and mark, each as a place in its list."""
        stage = term - self.entry + 1
        enrolled = self._enrol(stage)
        form = self.random.normal(0, 0.15, len(stage))
        for place in range(len(COURSES)):
            yield from self._teach(place, term, np.flatnonzero(enrolled[:, place]), form)
        setbacks = (enrolled & ~self.passed).sum(1)
        self.left |= (stage >= 1) & (self.random.random(len(stage)) < 0.008 + 0.02 * setbacks**2)
        graduated = (stage >= LAST_TERM) & (self.passed | ~self.required).all(1)
        self.left |= graduated | (stage >= LONGEST_STUDY)

    def _enrol(self, stage: np.ndarray) -> np.ndarray:
        ready = (~self.passed @ self.needs == 0) | (self.random.random(self.passed.shape) < 0.5)  # half get a waiver
        open_to = ready & ~self.passed & (self.due <= stage[:, None]) & ~self.left[:, None]
        put_off = (self.random.random(open_to.shape) < np.where(self.tried, 0.3, 0.04)) & (stage[:, None] > 1)
        enrolled = open_to & self.required & ~put_off
        enrolled &= enrolled.cumsum(1) <= HEAVIEST_LOAD
        appeal = np.where(open_to & self.elective & ~self.tried, self.taste, -np.inf)
        enrolled |= (appeal == appeal.max(1, keepdims=True)) & np.isfinite(appeal) & (stage[:, None] <= LAST_TERM)
        return enrolled

    def _teach(self, place: int, term: int, who: np.ndarray, form: np.ndarray) -> Iterator[np.ndarray]:
        def rows(students: np.ndarray, outcome: int, marks: np.ndarray) -> np.ndarray:
            return np.stack(np.broadcast_arrays(students, term, place, outcome, marks))

        course, random = COURSES[place], self.random
        sources = [source.partition("/") for source in course.builds_on.split() if self.links]
        level = (0.65 - 0.2 * len(sources)) * self.ability[who] + form[who] + random.normal(0, 0.65, len(who))
        for code, _, outcome in sources:
            level += LINK_WEIGHT * self.learnt[who, PLACE[code], OUTCOMES.index(outcome)]
        again = self.tried[who, place]
        grade = np.searchsorted(CUTS, level + self.ease[place] + random.normal(0, 0.06) + 0.6 * again)
        stays = random.random(len(who)) > np.where(grade == 0, 0.12, 0.015)
        yield rows(who, 0, np.where(stays, grade, WITHDRAWN))

        who, level, first = who[stays], level[stays], ~again[stays]
        self.tried[who, place], self.passed[who, place] = True, grade[stays] > 0
        self.learnt[who[first], place, 0] = level[first]
        for outcome_place in map(OUTCOMES.index, course.outcomes):
            skill = 0.75 * level + random.normal(0, 0.7, len(who))
            self.learnt[who[first], place, outcome_place] = skill[first]
            yield rows(who, outcome_place, len(GRADES) + np.clip(np.rint(68 + 14 * skill), 0, 100).astype(int))
