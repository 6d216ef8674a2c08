"""TRACE's last layers for grades. They run on tensors in training, and on stored arrays in the planner."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gradecore.courses.next_term.grade_facts import FACTS

HIDDEN = 32
MEAN, LOW, MIDDLE, HIGH, FAIL = range(5)  # the outputs: four standard marks, and the log-odds of failing
LEVELS = (0.1, 0.5, 0.9)  # the share of grades meant to fall under LOW, MIDDLE and HIGH
SIMPLE = FACTS.index("simple")
STEEPNESS = 2  # how far the log-odds of failing fall for each standard mark, before any training


def grade_head(weights: Mapping[str, Any], facts: Any, student: Any, course: Any) -> Any:
    """[pairs, outputs] from facts [pairs, FACTS] and the student's and the course's vectors [pairs, HIDDEN]."""
    hidden = (facts @ weights["first"] + student + course).clip(min=0)
    hidden = hidden + (hidden @ weights["second"] + weights["second_bias"]).clip(min=0)
    return hidden @ weights["last"] + facts @ weights["direct"] + weights["bias"]


def simple_weights(fail_rate: float) -> dict[str, np.ndarray]:
    """Weights that give the simple estimate: the course's level plus the student's form. Training starts here."""
    direct = np.zeros((len(FACTS), FAIL + 1))
    direct[SIMPLE] = 1, 1, 1, 1, -STEEPNESS
    weights = {
        "first": np.zeros((len(FACTS), HIDDEN)),
        "second": np.zeros((HIDDEN, HIDDEN)),
        "second_bias": np.zeros(HIDDEN),
        "last": np.zeros((HIDDEN, FAIL + 1)),
        "direct": direct,
        "bias": np.array([0, -0.9, 0.1, 0.8, np.log(fail_rate / (1 - fail_rate)) - 0.4]),
    }
    return {name: values.astype("f4") for name, values in weights.items()}
