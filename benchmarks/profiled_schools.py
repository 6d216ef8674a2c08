"""Simulated schools of several kinds with planted subject profiles, for testing similarity groups."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gradecore.records import ExamRecords


@dataclass(frozen=True)
class Recipe:
    students: int = 150
    exams: int = 5
    subjects: int = 6
    profiles: int = 3
    link: str = "times"  # how a leaning acts on a mark: "times", "plus", or "curve" (skewed, with a ceiling)
    strength: float = 0.15
    noise: float = 0.05
    own: float = 0.02  # each student's lasting leanings, beyond the profile
    axis: float = 0.0  # a smooth arts-to-sciences spread, which is no group
    uneven: bool = False  # some subjects spread students far more than others
    lopsided: bool = False  # groups of 60, 28 and 12 in a hundred
    bell: bool = False  # levels on a bell curve, from near zero to past the ceiling, and noise with heavy tails
    messy: bool = False  # zeros, missed exams, and electives that stronger students choose


RECIPES = {
    "multiplied": Recipe(),
    "added": Recipe(link="plus"),
    "skewed": Recipe(link="curve", strength=0.2),
    "three subjects": Recipe(subjects=3),
    "two subjects": Recipe(subjects=2, strength=0.18),
    "uneven spread": Recipe(link="plus", uneven=True),
    "one small class": Recipe(students=24),
    "one exam": Recipe(exams=1, link="plus"),
    "messy": Recipe(subjects=8, messy=True),
    "messy and added": Recipe(subjects=8, link="plus", messy=True, uneven=True),
    "faint": Recipe(strength=0.09, own=0.03),
    "smooth axis": Recipe(axis=0.04),
    "small, three subjects": Recipe(students=30, subjects=3, link="plus"),
    "lopsided": Recipe(lopsided=True, link="plus"),
    "bell, multiplied": Recipe(bell=True),
    "bell, added, messy": Recipe(bell=True, link="plus", messy=True, subjects=8),
    "overlapping": Recipe(strength=0.1, own=0.045, link="plus"),
    "overlapping, small": Recipe(students=45, strength=0.11, own=0.045, link="plus"),
    "very sharp": Recipe(strength=0.25, own=0, noise=0.015, link="plus", students=300),
    "large": Recipe(students=1500, link="curve", messy=True, subjects=8, strength=0.2),
}


def profiled_school(recipe: Recipe, seed: int, planted: bool = True) -> tuple[ExamRecords, np.ndarray]:
    """The records, and each student's profile in ID order."""
    random = np.random.default_rng(seed)
    n, subjects = recipe.students, recipe.subjects
    shape = (n, recipe.exams, subjects)
    profile = random.permutation(n) % recipe.profiles
    if recipe.lopsided:
        profile = np.searchsorted([0.6, 0.88], random.permutation(n) / n)
    strong = np.arange(subjects) % recipe.profiles == np.arange(recipe.profiles)[:, None]
    leanings = 1.5 * recipe.strength * (strong - strong.mean(1, keepdims=True))
    leaning = planted * leanings[profile] + random.normal(0, recipe.own, (n, subjects))
    leaning += random.normal(0, recipe.axis, (n, 1)) * np.linspace(-1, 1, subjects)
    leaning = leaning[:, None] + recipe.noise * (
        random.standard_t(4, shape) if recipe.bell else random.normal(size=shape)
    )
    level = random.normal(0, 0.7, (n, 1, 1)) if recipe.bell else random.uniform(-1, 1, (n, 1, 1))
    reach = level * (np.linspace(0.4, 1.3, subjects) if recipe.uneven else 1)
    ease = random.uniform(0.85, 1.1, shape[1:])
    share = {
        "times": (0.6 + 0.25 * reach) * ease * np.exp(leaning),
        "plus": (0.6 + 0.25 * reach) * ease + 0.6 * leaning,
        "curve": 1 / (1 + np.exp(-ease - 1.5 * reach - 3 * leaning)),
    }[recipe.link]
    score = np.round(share.clip(0, 1) * random.choice([100, 150], shape[1:]))
    sat = np.ones(shape, bool)
    if recipe.messy:
        score[random.random(shape) < 0.02] = 0
        sat &= random.random((n, recipe.exams, 1)) > 0.08
        sat[:, 0] = True
        first = level + random.normal(0, 0.5, level.shape) > 0
        sat[:, :, -4:-2] &= first
        sat[:, :, -2:] &= ~first
    student, exam, subject = np.nonzero(sat)
    table = pd.DataFrame({
        "student": [f"S{number:05}" for number in student],
        "class": [f"Class {number // 30 + 1}" for number in student],
        "exam": [f"Exam {number + 1}" for number in exam],
        "subject": [f"Subject {number + 1}" for number in subject],
        "score": score[sat],
    })  # fmt: skip
    return ExamRecords.from_table(table), profile
