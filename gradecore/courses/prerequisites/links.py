"""Which pairs of courses go together beyond general attainment, with false discoveries controlled over the graph.

The test is of marks, not of passes: a pass mark throws away most of what a course's few failures could show.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtr

from gradecore.courses.prerequisites.equations import SLIGHTEST, fit_equations
from gradecore.courses.prerequisites.history import History
from gradecore.courses.prerequisites.result import Z95
from gradecore.progress import Progress, silent

FALSE_DISCOVERY_RATE = 0.05
FEWEST_FOR_DRIFT = 10  # pairs


def find_links(history: History, courses: Sequence[int], progress: Progress = silent) -> pd.DataFrame:
    """A row for each pair that could be tested, leading into one of `courses`.

    `source` and `target` are places in `history.sources`, and `strength` is a partial correlation.
    """
    equations = fit_equations(history, progress)
    neighbours = np.zeros((len(equations), len(equations)))
    for equation in equations:
        neighbours[equation.course, equation.candidates[equation.parents]] = equation.strengths
    neighbours = np.maximum(neighbours, neighbours.T)
    tests = [equations[course].tests(neighbours) for course in courses]
    table = pd.DataFrame({name: np.concatenate([test[name] for test in tests]) for name in tests[0]})
    # Attainment drifts, so any course goes a little with any from the term before. The usual such pair shows how much.
    usual = table.strength[(table.just_before > 0.5) & ~table.parent]
    drift = max(usual.median(), 0) if len(usual) >= FEWEST_FOR_DRIFT else 0
    margin = np.hypot(SLIGHTEST, drift * table.just_before) + table.echo
    p_values = ndtr((margin - np.arctanh(table.strength)) / table.error).to_numpy()
    # Most of the allowance for error goes to pairs that are usually taken in this order. It owes nothing to the marks.
    weights = (table.share / table.share.mean()).to_numpy()
    return table[["source", "target", "students", "strength"]].assign(
        strength_low=np.tanh(np.arctanh(table.strength) - Z95 * table.error),
        strength_high=np.tanh(np.arctanh(table.strength) + Z95 * table.error),
        link=discoveries(p_values / weights) & (np.arctanh(table.overall) > Z95 * table.error),
    )


def discoveries(p_values: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's rule."""
    ordered = np.sort(p_values)
    within = ordered <= FALSE_DISCOVERY_RATE * np.arange(1, len(ordered) + 1) / max(len(ordered), 1)
    return p_values <= ordered[within].max(initial=-1)
