"""Who is likely to be here next term, and who seems to have graduated or left."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.history import History

SIGNS = ["passes", "missed", "form", "last_form", "fail_rate", "collapse_rate", "last_load", "short_term"]
MOST_CASES = 5000  # from each term
GONE = 2  # full terms missed
FINISHED = 0.75  # the finish line is the fewest passes past which this share of students never came back


def chances_of_returning(history: History, facts: Mapping[int, GradeFacts], seed: int) -> np.ndarray:
    """For each student, learned from who came back in each of the terms in `facts`. The target is among them."""
    rng = np.random.default_rng(seed)

    def signs(term: int) -> np.ndarray:
        return np.column_stack([facts[term].students[SIGNS], history.stages(term)])

    tables, came = [], []
    for term in sorted(facts.keys() - {history.target}):
        students = rng.permutation(np.flatnonzero(history.first_terms < term))[:MOST_CASES]
        tables.append(signs(term)[students])
        came.append(np.isin(students, history.during(term).student))
    table, answers = np.concatenate(tables), np.concatenate(came)
    if answers.all() or not answers.any():
        return np.full(len(history.students), (answers.sum() + 0.5) / (len(answers) + 1))
    trees = HistGradientBoostingClassifier(
        learning_rate=0.2, max_iter=40, max_leaf_nodes=10, l2_regularization=5, early_stopping=False, random_state=seed
    )
    chances: np.ndarray = trees.fit(table, answers).predict_proba(signs(history.target))[:, 1]
    return chances.clip(0.001, 0.999)


def statuses(history: History, facts: GradeFacts, returning: np.ndarray) -> np.ndarray:
    """`enrolled`, `away` (missed the last full term), `left` or `graduated`, for each student."""
    passes, missed = facts.students.passes.to_numpy(), facts.students.missed.to_numpy()
    graduated = (passes >= _finish_line(history)) & ((returning < 0.5) | (missed > 0))
    return np.select([graduated, missed >= GONE, missed > 0], ["graduated", "left", "away"], "enrolled")


def _finish_line(history: History) -> float:
    """Infinite where no cohort has finished yet."""
    passes = history.rows.groupby(["student", "term"]).settled.sum().groupby("student").cumsum().reset_index()
    passes["final"] = ~passes.student.duplicated(keep="last")
    passes = passes[history.clock[passes.term] + history.full[passes.term] < history.clock[history.target]]
    tally = passes.groupby("settled").final.agg(["sum", "size"])
    beyond: pd.DataFrame = tally[::-1].cumsum()
    lines = beyond.index[(beyond["sum"] >= FINISHED * beyond["size"]) & (beyond["size"] >= 10)]
    return float(lines.min()) if len(lines) else np.inf
