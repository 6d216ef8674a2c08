"""What the analysis of a curriculum gives back. This module is light: it fits nothing."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pandas as pd

Coding = Literal["binned", "marks"]
CODINGS: tuple[Coding, ...] = ("binned", "marks")
PAIR = ["prerequisite", "course"]
Z95, Z80 = 1.96, 1.2816


@dataclass(frozen=True, eq=False)
class Prerequisites:
    """An empty `outcome` means the course's own grade. Coefficients are in log odds, with 95% intervals."""

    pass_mark: str
    seed: int
    coding: Coding  # of the inputs to the models below
    auc_by_coding: Mapping[str, float]  # the mean over the courses with a model
    # Every course: course, title, stage (the usual term of study), enrolled, students (with a result), failures,
    # fail_rate, withdraw_rate, repeat_rate, and why_not (empty where it has a model).
    courses: pd.DataFrame
    majors: pd.DataFrame  # major, course: the courses that each major takes
    # Each model, cross-validated: course, features, auc, accuracy, everyone_passes. Where outcomes were inputs, also
    # grades_auc and grades_accuracy without them, and auc_p and accuracy_p from the paired test.
    models: pd.DataFrame
    # prerequisite, outcome, course, coefficient (and _low, _high), students, link, auc, not_taken (its coefficient),
    # and the plain counts: good (passed it, or beat the outcome's mean), good_passed, poor, poor_passed.
    coefficients: pd.DataFrame
    pairs: pd.DataFrame  # all that were tested: prerequisite, outcome, course, students, strength (_low, _high), link
    by_count: pd.DataFrame  # course, with_outcomes, features, accuracy, auc
    track_record: pd.DataFrame  # course, low, high (a band of held-out chances), students, passed
    upcoming: pd.DataFrame  # student, course, enrolled, chance (and an 80% _low, _high), helps, hurts

    @cached_property
    def links(self) -> pd.DataFrame:
        """The graph's arrows, strongest first: a row of `pairs` for each linked pair of courses."""
        drawn = self.pairs[self.pairs.link].sort_values("strength", ascending=False, kind="stable")
        return drawn.drop_duplicates(PAIR, ignore_index=True).drop(columns="link")

    @cached_property
    def titles(self) -> dict[str, str]:
        return dict(zip(self.courses.course, self.courses.title, strict=True))

    @cached_property
    def main_course(self) -> str:
        """A good one to show first: the course whose links rest on the most students."""
        evidence = self.links.groupby("course").students.sum()
        return str(evidence.idxmax() if len(evidence) else self.models.course.iloc[0])

    def name(self, course: str, outcome: str = "") -> str:
        return source_name(self.titles, course, outcome)

    def with_names(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table for reading: titles beside the codes, and each outcome after its course."""
        table = table.assign(course=[self.name(course) for course in table.course])
        if "prerequisite" in table:
            outcomes = table.get("outcome", [""] * len(table))
            table["prerequisite"] = [self.name(*source) for source in zip(table.prerequisite, outcomes, strict=True)]
        return table

    def about_to_take(self, course: str) -> pd.DataFrame:
        """The course's rows of `upcoming`, least likely to pass first."""
        return self.upcoming[self.upcoming.course == course].sort_values("chance", kind="stable", ignore_index=True)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Five classifiers on one course's folds and inputs."""

    course: str
    students: int  # fewer than the course has, where a sample was taken
    everyone_passes: float
    methods: pd.DataFrame  # method, accuracy, accuracy_low, accuracy_high (95%), auc


def source_name(titles: Mapping[str, str], course: str, outcome: str = "") -> str:
    title = titles.get(course, "")
    name = f"{course} {title}" if title and title != course else course
    return f"{name}, outcome {outcome}" if outcome else name
