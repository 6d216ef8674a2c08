"""From each course's chance to one predicted set, and how well such a set did."""

import numpy as np

SPARE = 2  # courses past the load; a longer set might score a little better, but no student could take it


def best_sets(chances: np.ndarray, load: np.ndarray) -> np.ndarray:
    """[students, courses] flags: each student's likeliest courses, as many as give the best expected F1.

    `load` is how many courses each is expected to take, listed or not. The set is never empty, unless no
    course has any chance.
    """
    order = np.argsort(-chances, axis=1, kind="stable")
    hits = np.take_along_axis(chances, order, 1).cumsum(1)
    expected = 2 * hits / (np.arange(1, chances.shape[1] + 1) + load[:, None])
    return likeliest(chances, np.minimum(expected.argmax(1) + 1, load.round() + SPARE))


def likeliest(chances: np.ndarray, counts: np.ndarray) -> np.ndarray:
    places = np.argsort(np.argsort(-chances, axis=1, kind="stable"), axis=1)
    return (places < counts[:, None]) & (chances > 0)


def f1_scores(chosen: np.ndarray, taken: np.ndarray, load: np.ndarray) -> np.ndarray:
    """For each student. `load` counts all the courses they took, listed or not."""
    return 2 * (chosen & taken).sum(1) / (chosen.sum(1) + load)
