"""Random curricula with numeric marks and a known graph, shaped unlike the demo university, to try the link test on."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from gradecore.records import Transcript


@dataclass(frozen=True)
class Shape:
    terms: int = 6
    width: int = 4  # courses a term
    ability: float = 0.7  # how much general ability counts
    noise: float = 0.7
    weight: float = 0.4  # of a link; 0 for general ability alone
    linked: float = 0.7  # the share of later courses that have a prerequisite
    chains: bool = False  # each builds on the course in its own place in the term before
    handed_on: Literal["mark", "mastery", "own part", "pass"] = "mark"
    taken: float = 0.9
    drift: float = 0.0  # of ability, each term
    leniency: float = 0.0  # of each intake's marking


def simulate_curriculum(shape: Shape, students: int = 2000, seed: int = 0) -> tuple[Transcript, set[tuple[str, str]]]:
    """Records out of 100 with a pass at 50, and their (prerequisite, course) links."""
    random = np.random.default_rng(seed)
    ability, intake = random.normal(size=students), random.integers(0, 3, students)
    handed: list[np.ndarray] = []
    tables, links = [], set()
    for place in range(shape.terms * shape.width):
        term = place // shape.width
        if place % shape.width == 0:
            ability = ability + random.normal(0, shape.drift, students)
        own = random.normal(0, shape.noise, students)
        level = shape.ability * random.uniform(0.6, 1.3) * ability + own
        if term and shape.weight and random.random() < shape.linked:
            earlier = random.permutation(term * shape.width)[: random.integers(1, 3)]
            for parent in [place - shape.width] if shape.chains else earlier:
                level = level + shape.weight * handed[parent]
                links.add((f"C{parent:03}", f"C{place:03}"))
        level /= level.std()
        shown = level + random.normal(0, 0.45, students) * (shape.handed_on == "mastery")
        shown = shown + random.normal(0, shape.leniency, 3)[intake]
        marks = np.clip(np.rint(random.uniform(60, 70) + 16 * shown), 0, 100)
        took = random.random(students) < shape.taken
        passes_on = {"mark": level, "mastery": level, "own part": own / shape.noise, "pass": 2.0 * (marks >= 50) - 1.6}
        handed.append(passes_on[shape.handed_on] * took)
        rows = {
            "student": np.arange(students),
            "term": 10 + term + 2 * intake,
            "course": f"C{place:03}",
            "grade": marks,
        }
        tables.append(pd.DataFrame(rows)[took])
    return Transcript.from_table(pd.concat(tables)).with_pass_mark("50"), links


SHAPES = {
    "plain": Shape(),
    "chains": Shape(terms=5, width=3, chains=True, linked=1, weight=0.5),
    "eight courses": Shape(terms=4, width=2, linked=0.6),
    "nine courses in chains": Shape(terms=3, width=3, chains=True, linked=0.8, taken=1),
    "noisy marks": Shape(noise=1.2, ability=0.6, weight=0.35),
    "precise marks": Shape(noise=0.35, ability=0.9, weight=0.3),
    "mastery handed on": Shape(chains=True, linked=1, weight=0.6, handed_on="mastery"),
    "own part handed on": Shape(chains=True, linked=1, handed_on="own part"),
    "passes handed on": Shape(handed_on="pass", weight=0.5),
    "electives": Shape(width=8, taken=0.5),
    "drift and leniency": Shape(drift=0.25, leniency=0.3),
}
