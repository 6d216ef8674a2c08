"""Minimum-redundancy, maximum-relevance selection, by the mutual information difference."""

import numpy as np


def mutual_information(states: np.ndarray) -> np.ndarray:
    """Between every two rows of `states` (variable, student), in nats. States are 0, 1, 2 and so on."""
    variables, students = states.shape
    levels = int(states.max()) + 1
    one_hot = (states == np.arange(levels, dtype=states.dtype)[:, None, None]).reshape(-1, students).astype(np.float32)
    counts = (one_hot @ one_hot.T).astype(np.intp).reshape(levels, variables, levels, variables)
    share = np.arange(students + 1) / students
    entropy = -share * np.log(share, out=np.zeros_like(share), where=share > 0)  # a table is quicker than many logs
    joint = entropy[counts].sum((0, 2))
    return joint.diagonal()[:, None] + joint.diagonal() - joint


def mrmr(information: np.ndarray, count: int) -> np.ndarray:
    """The first `count` features in order of choice, for each fold.

    `information` is (fold, variable, variable), and its last variable is the result.
    """
    folds = np.arange(len(information))
    relevance = information[:, -1, :-1].copy()
    redundancy = np.zeros_like(relevance)
    chosen = np.empty((len(folds), count), int)
    for step in range(count):
        chosen[:, step] = best = (relevance - redundancy / max(step, 1)).argmax(1)
        relevance[folds, best] = -np.inf
        redundancy += information[folds, best, :-1]
    return chosen
