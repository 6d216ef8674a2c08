"""The courses that each student might take in a term, and what pointed to each beforehand.

Curricula drift, so a course's name says less than what the year above, classmates and look-alikes did about it.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gradecore.courses.next_term.grade_facts import subject_of
from gradecore.courses.next_term.history import History, mean_by
from gradecore.courses.next_term.student_body import Cohorts, StudentBody, course_matrix, look_alikes

LENGTH = 40
REPEATS = 0.2  # a passed course can be predicted again if this share of those who passed it have passed it again
CELLS = 500_000  # students times courses at one time

# The ways in which a student comes to take a course, and how much each counts before any training.
# Their weighted sum is a rate: the chance of taking the course is 1 - exp(-rate).
ROUTES = {
    "look-alikes took it a year ago": 0.6,
    "the year above took it": 0.35,
    "the year above took it, in any major": 0.05,
    "the nearest to a year above took it": 0.15,
    "look-alikes went on to it last term": 0.05,
    "failed, and retaken a year ago": 0.15,
    "failed, and retaken last term": 0.05,
    "failed": 0.07,
    "classmates took it last term": 0.1,
    "classmates took it last term, in any major": 0.1,
    "look-alike classmates took it last term": 0.1,
    "look-alike classmates have had it": 0.1,
    "classmates have had it": 0.1,
    "mostly classmates have had it": 0.2,
    "the major has had it": 0.02,
    "the major takes it in this season": 0.02,
    "the year above has had it": 0.02,
    "next in a sequence": 0.4,
    "passed, and it repeats": 0.3,
    "for no known reason": 0.002,
}
FACTS = ["unready", "lateness", "earliness", "size", "failed", "failed_last_term", "failed_by", "in_season"]
FACTS += [
    "out_of_season",
    "year_demand",
    "last_demand",
    "short_term",
    "has_year_above",
    "spoken_for",
    "follows",
    "ours",
]


@dataclass(frozen=True, eq=False)
class Shortlist:
    students: np.ndarray  # [students]
    courses: np.ndarray  # [students, listed]
    routes: np.ndarray  # [students, listed, ROUTES]; all zero where a list has run out
    facts: np.ndarray  # [students, listed, FACTS]
    votes: np.ndarray  # [students, listed]; the share of the look-alikes of a year earlier who took it
    voted_load: np.ndarray  # [students]; how many courses they took
    load: np.ndarray  # [students]; a simple estimate of how many courses each will take

    @property
    def allowed(self) -> np.ndarray:
        return self.routes[..., -1] > 0

    def taken(self, history: History, term: int) -> tuple[np.ndarray, np.ndarray]:
        """Which listed courses each student really took, and how many courses they took in all."""
        took = course_matrix(history.during(term), history)[self.students]
        rows = np.arange(len(self.students)).repeat(self.courses.shape[1])
        return (took[rows, self.courses.ravel()].reshape(self.courses.shape) > 0) & self.allowed, took.sum(1)


def make_shortlist(history: History, term: int, students: np.ndarray) -> Shortlist:
    """Only terms before `term` are looked at."""
    scene, pieces = _Scene(history, term, students), -(-len(students) * len(history.catalogue) // CELLS)
    chunks = np.array_split(np.arange(len(students)), min(pieces, len(students)))
    courses, routes, facts, votes, voted_load = map(np.concatenate, zip(*map(scene.shortlist, chunks), strict=True))
    load = np.where(voted_load > 0, (voted_load + scene.usual_load) / 2, scene.usual_load)
    return Shortlist(students, courses, routes, facts, votes, voted_load, load)


class _Scene:
    """The student body now, as the last full term began, and as this season began a year ago."""

    def __init__(self, history: History, term: int, students: np.ndarray) -> None:
        last, year = history.full_before(term), history.year_before(term)
        last = term - 1 if last is None else last
        self.history, self.term, self.students = history, term, students
        self.now, self.recent = StudentBody(history, term), StudentBody(history, last)
        has_year = year is not None and not history.returning(year).empty
        self.earlier = StudentBody(history, year) if year is not None and has_year else self.recent
        self.cohorts = Cohorts(self.now, self.recent, self.earlier if has_year else None)
        self.year_alike = look_alikes(self.now, students, self.earlier, self.earlier.came)
        self.recent_alike = look_alikes(self.now, students, self.recent, self.recent.came)
        self.alike = look_alikes(self.now, students, self.now, self.recent.present)
        self.usual_load = max(self.earlier.took.sum() / max(len(self.earlier.present), 1), 1)
        self.by_course = self._course_facts(year, last)
        self.previous = _previous_in_subject(history, self.by_course["offered"] > 0)
        # [earlier course, course]: near 1 where nearly everyone who took the course had passed the earlier one
        both = self.earlier.done.T @ self.earlier.took + self.recent.done.T @ self.recent.took
        self.needs = (both * (1 / (self.earlier.took.sum(0) + self.recent.took.sum(0) + 1))).tocsr().power(10)
        latest = history.before(term).drop_duplicates(["student", "course"], keep="last")
        self.failed_by = course_matrix(latest, history, (history.pass_mark - latest.mark).clip(0, 4).fillna(0) / 2)

    def shortlist(self, chunk: np.ndarray) -> tuple[np.ndarray, ...]:
        """For the students at these places in `students`."""
        signs = self._signs(chunk)
        allowed = (signs["offered"] > 0) & ((signs["passed"] == 0) | (signs["repeats"] > 0))
        signs["spoken_for"] = (signs["above_took"] * signs["on_track"] * allowed).sum(1, keepdims=True) / 5
        promise = 3 * (signs["votes"] + signs["above_took"]) + signs["failed"] + signs["passed"] + 0.3 * signs["ours"]
        promise += signs["recent_votes"] + signs["alike_had"] + signs["major_had"] + signs["mates_had"]
        promise += 0.05 * (signs["year_demand"] + signs["last_demand"])
        length = min(LENGTH, allowed.shape[1])
        courses = np.sort(np.argpartition(np.where(allowed, -promise, 1), length - 1, axis=1)[:, :length])
        listed = np.arange(len(chunk))[:, None], courses
        voted_load = signs["votes"].sum(1)
        signs = {name: np.broadcast_to(values, allowed.shape)[listed] for name, values in signs.items()}
        routes = _routes(signs) * allowed[listed][..., None]
        facts = np.stack([signs[name] for name in FACTS], -1)
        return courses, routes.astype("f2"), facts.astype("f2"), signs["votes"] * allowed[listed], voted_load

    def _signs(self, chunk: np.ndarray) -> dict[str, np.ndarray]:
        """Each broadcasts to [students, courses]."""
        now, earlier, recent, students = self.now, self.earlier, self.recent, self.students[chunk]
        done, last = now.done[students].toarray(), now.last[students].toarray()
        failed = now.had[students].toarray() - done
        year_alike, alike = self.year_alike[chunk], self.alike[chunk]
        votes = (year_alike @ earlier.took).toarray()
        signs = self.by_course | self.cohorts.shares(students)
        lateness = np.tanh((now.stage[students, None].astype("f4") - signs["usual_stage"]) / 2)
        # Where the year above had begun on a course by now and this year has not, it has probably been replaced.
        keeping_up = (np.maximum(signs["mates_had"], signs["year_had"]) + 0.01) / (signs["above_had_then"] + 0.01)
        return signs | {
            "on_track": np.sqrt(keeping_up.clip(max=1)),
            "votes": votes,
            "open_votes": votes / (1.1 - (year_alike @ earlier.done).toarray()),
            "recent_votes": (self.recent_alike[chunk] @ recent.took).toarray(),
            "alike_had": (alike @ now.had).toarray(),
            "alike_last": (alike @ now.last).toarray(),
            "unready": np.log1p((self.needs.sum(0) - (now.done[students] @ self.needs).toarray()).clip(0)),
            "lateness": lateness,
            "earliness": -lateness.clip(max=0),
            "follows": (done * last)[:, self.previous] * (self.previous >= 0),
            "passed": done,
            "failed": failed,
            "failed_last_term": failed * last,
            "failed_by": failed * self.failed_by[students].toarray(),
        }

    def _course_facts(self, year: int | None, last: int) -> dict[str, np.ndarray]:
        history, term = self.history, self.term
        past, size = history.before(term), len(history.catalogue)
        course = past.course.to_numpy()
        count = np.bincount(course, minlength=size)
        passes = past[past.settled]
        again = passes[passes.tries > 0].merge(passes[passes.tries == 0], on=["student", "course"]).course
        repeated, could = (
            np.bincount(again, minlength=size),
            np.bincount(passes.course[passes.term < last], minlength=size),
        )
        in_season = np.bincount(course, history.seasons[past.term] == history.seasons[term], size) / (count + 5)

        def demand(rows: pd.DataFrame) -> np.ndarray:
            return np.log1p(200 * np.bincount(rows.course, minlength=size) / max(rows.student.nunique(), 1)) / 3

        facts = {
            "offered": count > 0,
            "repeats": (repeated >= 3)
            & (repeated >= REPEATS * could),  # a choir does; a retake for a better grade does not
            "usual_stage": mean_by(course, past.stage.to_numpy(), size),
            "year_demand": demand(past.iloc[:0] if year is None else history.during(year)),
            "last_demand": demand(history.during(last)),
            "year_retakes": 2 * self.earlier.retake_rates(),
            "last_retakes": 2 * self.recent.retake_rates(),
            "in_season": in_season,
            "out_of_season": (in_season == 0) & (year is not None),
            "size": history.course_sizes,
            "short_term": not history.full[term],
        }
        return {name: np.asarray(values, "f4") for name, values in facts.items()}


def _routes(signs: dict[str, np.ndarray]) -> np.ndarray:
    def rate(share: np.ndarray) -> np.ndarray:
        return -np.log1p(-share.clip(0, 0.98))

    failed, above, on_track = signs["failed"], signs["has_year_above"], signs["on_track"]
    fresh = 1 - failed - signs["passed"]
    routes = [
        rate(signs["open_votes"]) * above * on_track,
        rate(signs["above_took"]) * on_track * fresh,
        rate(signs["above_took_any_major"]) * on_track * fresh,
        rate(signs["open_votes"]) * (1 - above) * on_track,
        signs["recent_votes"] * on_track,
        failed * signs["year_retakes"],
        failed * signs["last_retakes"],
        failed,
        fresh * signs["mates_took"],
        fresh * signs["year_took"],
        fresh * signs["alike_last"],
        fresh * signs["alike_had"],
        fresh * signs["mates_had"],
        fresh * signs["ours"] * (1 - above),
        fresh * signs["major_had"] ** 2 * on_track,
        signs["year_demand"] * signs["major_had"] * on_track,
        fresh * signs["above_had"] * on_track,
        fresh * signs["follows"] * np.sqrt(signs["year_had"]) * on_track,
        signs["passed"],
        np.ones_like(fresh),
    ]
    return np.stack(routes, -1) * np.array(list(ROUTES.values()), "f4")


def _previous_in_subject(history: History, offered: np.ndarray) -> np.ndarray:
    """The course whose code comes just before each one's, as MATH 101 does before MATH 102; -1 where there is none."""
    subjects = history.catalogue.course[offered].map(subject_of).to_numpy()
    previous = np.full(len(offered), -1)
    previous[offered] = pd.Series(np.flatnonzero(offered)).groupby(subjects).shift(fill_value=-1)
    return previous
