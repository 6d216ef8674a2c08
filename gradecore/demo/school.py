"""A simulated school with the mess of a real one."""

import numpy as np
import pandas as pd

from gradecore.demo.names import simulated_name
from gradecore.records import ExamRecords

SUBJECTS = ("Maths", "English", "Physics", "Chemistry", "History", "Biology", "Geography", "Art")
CORE = 3  # the subjects after these are electives, which a student may drop
# Leanings, in standard deviations of attainment: towards sciences, towards humanities, towards the practical.
PROFILES = np.array([
    [0.7, -0.6, 0.7, 0.6, -0.6, 0.0, -0.4, -0.4],
    [-0.4, 0.8, -0.5, -0.4, 0.8, -0.5, 0.4, -0.2],
    [-0.5, -0.3, -0.4, 0.0, -0.2, 0.7, 0.0, 0.7],
])  # fmt: skip


def simulate_school(
    students: int = 120, exams: int = 8, class_size: int = 30, profile_strength: float = 1.0, seed: int = 0
) -> ExamRecords:
    """Student number n (from 0, in ID order) has profile n % 3. With `profile_strength` 0 there are no profiles."""
    random = np.random.default_rng(seed)
    shape = (students, exams, len(SUBJECTS))
    number = np.arange(students)
    room = number // class_size

    level = random.normal(0, 0.8, (students, 1, 1)) + random.normal(0, 0.2, (room[-1] + 1, 1, shape[2]))[room]
    leaning = profile_strength * PROFILES[number % 3, None] + random.normal(0, 0.22, (students, 1, shape[2]))
    drift = (random.normal(0, 0.12, (students, exams, 1)) + random.normal(0, 0.07, shape)).cumsum(1)
    exam_day = random.normal(0, 0.15, (students, exams, 1)) + 0.33 * random.standard_t(8, shape)
    ease, sharpness = random.normal(0.75, 0.22, shape[1:]), random.uniform(0.45, 0.65, shape[1:])
    share = 1 / (1 + np.exp(-ease - sharpness * (level + leaning + drift + exam_day)))

    when = np.arange(exams)[None, :, None]
    full = np.where((when >= exams * 0.6) & (np.arange(shape[2]) < 2), 150.0, 100.0) * np.ones(shape)
    absent = (random.random(shape) < 0.015) | (random.random((students, exams, 1)) < 0.012)
    late = random.random((students, 1, 1)) < 0.05
    joined = when >= late * random.integers(0, max(exams - 2, 1), (students, 1, 1))
    weakest = (leaning + random.normal(0, 0.4, leaning.shape))[..., CORE:].argmin(-1, keepdims=True) + CORE
    dropped = (np.arange(shape[2]) == weakest) & (when >= max(exams // 2, 3)) & (random.random(late.shape) < 0.7)

    student, exam, subject = np.nonzero(joined & ~dropped)
    dates = pd.Timestamp("2024-10-14") + pd.to_timedelta(np.r_[0, random.integers(50, 110, exams - 1)].cumsum(), "D")
    cell = (student, exam, subject)
    table = pd.DataFrame({
        "student": pd.array([f"SIM{n + 1:05}" for n in number], "str")[student],
        "name": pd.array([simulated_name(n) for n in range(students)], "str")[student],
        "class": pd.array([f"Class {n + 1}" for n in room], "str")[student],
        "exam": pd.array([f"{date:%b %Y} exam" for date in dates], "str")[exam],
        "date": dates[exam],
        "subject": pd.array(SUBJECTS, "str")[subject],
        "score": np.where(absent, np.nan, np.round(share * full))[cell],
        "max_score": full[cell],
        "status": pd.array(["", "absent"], "str")[absent[cell].astype(int)],
    })  # fmt: skip
    return ExamRecords.from_table(table, pass_line={"percent": 50})
