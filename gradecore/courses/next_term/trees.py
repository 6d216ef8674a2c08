"""Boosted trees: the second opinion on courses and grades that the default method blends with the Transformer's."""

from collections.abc import Callable

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor, HistGradientBoostingClassifier

from gradecore.courses.next_term import shortlist
from gradecore.courses.next_term.grade_facts import STUDENT_FACTS
from gradecore.courses.next_term.grade_head import SIMPLE
from gradecore.courses.next_term.splits import Splits

STANDING = [STUDENT_FACTS.index(name) for name in ("form", "fail_rate", "last_load", "missed")]
MOST_CASES, MOST_RESULTS = 120_000, 10_000  # in all for courses; for each tree for grades
UNLIKELY = 0.01  # a course with a simple chance under this keeps it
GRADE_TREES, DEPTH = 180, 4


def fit_course_trees(splits: Splits, weights: np.ndarray, seed: int) -> Callable[[Splits], np.ndarray]:
    """Return a function that gives the chances [splits, listed] of other split points."""
    simple = splits.simple_chances()
    # Most listed courses are long shots that no one took. A sample of them, weighted up, teaches as much.
    kept = np.maximum(np.minimum(3 * simple, 1), splits.taken) * (simple >= UNLIKELY)
    share = min(MOST_CASES / max(kept.sum(), 1), 1)
    cases = np.nonzero(np.random.default_rng(seed).random(kept.shape) < kept * share)
    if len(np.unique(splits.taken[cases])) < 2:
        return Splits.simple_chances
    table = _table(splits, simple, cases)
    rising = np.arange(table.shape[1]) <= len(shortlist.ROUTES)  # more of a route never makes a course less likely
    trees = HistGradientBoostingClassifier(
        learning_rate=0.12,
        max_iter=70,
        max_leaf_nodes=12,
        min_samples_leaf=100,
        max_features=0.3,
        max_bins=63,
        l2_regularization=10,
        monotonic_cst=rising * 1,
        early_stopping=False,
        random_state=seed,
    ).fit(table, splits.taken[cases], weights[cases[0]] / kept[cases])

    def chances(others: Splits) -> np.ndarray:
        found = others.simple_chances()
        rows, places = np.nonzero(found >= UNLIKELY)
        for start in range(0, len(rows), MOST_CASES):
            cells = rows[start : start + MOST_CASES], places[start : start + MOST_CASES]
            found[cells] = trees.predict_proba(_table(others, found, cells))[:, 1]
        return found

    return chances


def fit_grade_trees(splits: Splits, weights: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """Corrections to the simple estimate, as the arrays that `grader.tree_marks` reads.

    Each tree is filled out to `DEPTH`, so that node n leads to nodes 2n + 1 and 2n + 2.
    """
    marked = ~np.isnan(splits.mark)
    facts = splits.graded_facts[marked]
    model = GradientBoostingRegressor(
        loss="absolute_error",
        learning_rate=0.06,
        n_estimators=GRADE_TREES,
        max_depth=DEPTH,
        min_samples_leaf=50,
        max_features=0.15,
        subsample=min(MOST_RESULTS / len(facts), 0.7),
        init="zero",
        random_state=seed,
    ).fit(facts, splits.mark[marked] - facts[:, SIMPLE], weights[splits.graded_split[marked]])
    asked, limits, leaves = [], [], []
    for (estimator,) in model.estimators_:
        tree, nodes = estimator.tree_, [0]
        for place in range(2**DEPTH - 1):
            node = nodes[place]
            nodes += (
                [node, node] if tree.children_left[node] < 0 else [tree.children_left[node], tree.children_right[node]]
            )
        asked.append(tree.feature[nodes[: 2**DEPTH - 1]].clip(0))
        limits.append(tree.threshold[nodes[: 2**DEPTH - 1]])
        leaves.append(tree.value[nodes[2**DEPTH - 1 :], 0, 0] * model.learning_rate)
    return {"tree_facts": np.array(asked), "tree_limits": np.array(limits), "tree_leaves": np.array(leaves)}


def _table(splits: Splits, simple: np.ndarray, cells: tuple[np.ndarray, ...]) -> np.ndarray:
    standing = splits.facts[:, STANDING][cells[0]]
    return np.column_stack([simple[cells], splits.routes[cells], splits.listed_facts[cells], standing])
