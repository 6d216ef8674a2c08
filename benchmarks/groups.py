"""How well similarity groups recover planted profiles, and how often they invent groups.

python -m benchmarks.groups [RUNS] [grades|ranks|both]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.profiled_schools import RECIPES, profiled_school
from gradecore.demo.school import simulate_school
from gradecore.exams.groups.grouping import find_groups
from gradecore.exams.groups.ratios import Basis
from gradecore.exams.standings import Standings
from gradecore.records import ExamRecords


def demo_school(students: int, seed: int, planted: bool) -> tuple[ExamRecords, np.ndarray]:
    return simulate_school(students, profile_strength=float(planted), seed=seed), np.arange(students) % 3


def main(runs: int, basis: Basis) -> None:
    schools: dict[str, Callable[[int, bool], tuple[ExamRecords, np.ndarray]]] = {
        **{f"demo of {size}": partial(demo_school, size) for size in (30, 120, 600)},
        **{name: partial(profiled_school, recipe) for name, recipe in RECIPES.items()},
    }
    print(f"{'school':24}{'mean ARI':>9}{'ARI >= 0.9':>12}{'one group when none is planted':>32}")
    scores, quiet = [], []
    for name, make in schools.items():
        for seed in range(1000, 1000 + runs):
            records, profile = make(seed, True)
            scores.append(adjusted_rand_score(profile, find_groups(Standings.of(records), basis).group))
            quiet.append(find_groups(Standings.of(make(seed, False)[0]), basis).count == 1)
        own = np.array(scores[-runs:])
        print(f"{name:24}{own.mean():9.3f}{f'{sum(own >= 0.9)}/{runs}':>12}{f'{sum(quiet[-runs:])}/{runs}':>32}")
    for students in (1500, 15000):
        standings = Standings.of(simulate_school(students, exams=10))
        start = time.process_time()
        count = find_groups(standings, basis).summary().shape[0]
        print(f"{students} students: {count} groups in {time.process_time() - start:.2f} s of CPU")
    print(f"mean ARI {np.mean(scores):.3f}; one group in {sum(quiet)} of {len(quiet)} runs with none planted")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10, cast(Basis, sys.argv[2] if len(sys.argv) > 2 else "grades"))
