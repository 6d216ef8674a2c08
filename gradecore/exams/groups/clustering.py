"""k-means on log ratios with gaps, and the choice of how many groups there are.

Two shapes are compared on the ratios that both have, so a missed paper or an elective is never filled in.
Arrays of centres are (run, group, subject): restarts and resamples all move at once.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np

MOST_GROUPS = 6
MOST_FITTED = 600  # students who place the centres; everyone is then given the nearest
RESAMPLES, RESTARTS, STEPS = 10, 4, 12
FEWEST_MEMBERS = 4
STABLE = 0.75  # the overlap of the shakiest group with its likeness in the resamples
GAP_DEPTH = 0.75  # students between two groups, as a share of those at their centres
GAP_EVIDENCE = 2.3  # standard errors, over the gaps together
NEAREST_PAIR = 0.12  # two centres nearer than this share of the furthest two (squared) are shades of one group


@dataclass(frozen=True, eq=False)
class Split:
    """One way to divide the students."""

    centres: np.ndarray  # (group, subject)
    weights: np.ndarray  # (subject,) a subject that varies more within groups counts for less
    stability: float
    apart: bool  # every two groups have a thinly peopled gap between them

    @property
    def clear(self) -> bool:
        return self.apart and self.stability >= STABLE

    def distances(self, shapes: np.ndarray) -> np.ndarray:
        """(student, group), squared."""
        return distances(shapes, self.centres, self.weights)


def distances(shapes: np.ndarray, centres: np.ndarray, weights: np.ndarray | float = 1.0) -> np.ndarray:
    """(student, centre): squared differences in log ratio, over the student's own subjects."""
    return _Shapes.of(shapes, weights).compare(centres[None])[0][0].T


def try_splits(shapes: np.ndarray, seed: int = 0) -> dict[int, Split]:
    """The best split into each number of groups that there are students for. No row of `shapes` may be all NaN."""
    random = np.random.default_rng(seed)
    shapes = shapes[random.permutation(len(shapes))[:MOST_FITTED]]
    counts = range(2, min(MOST_GROUPS, len(shapes) // FEWEST_MEMBERS) + 1)
    return {count: _split(shapes, count, random) for count in counts}


def clearest(splits: dict[int, Split]) -> int:
    """The most groups that are stable and apart, or 1. Stability alone would cut any long cloud in half."""
    return max((count for count, split in splits.items() if split.clear), default=1)


@dataclass(frozen=True, eq=False)
class _Shapes:
    values: np.ndarray  # (student, subject) centred under `weight`, and 0 in the gaps
    weight: np.ndarray  # 0 in the gaps

    @classmethod
    def of(cls, shapes: np.ndarray, weights: np.ndarray | float = 1.0) -> _Shapes:
        weight = (~np.isnan(shapes) * weights).astype(np.float32)
        values = np.nan_to_num(shapes).astype(np.float32)
        middle = (values * weight).sum(1, keepdims=True) / weight.sum(1, keepdims=True).clip(1e-9)
        return cls((values - middle) * (weight > 0), weight)

    def compare(self, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Squared distances, and each centre's mean over each student's subjects. Both are (run, group, student)."""
        flat = centres.reshape(-1, centres.shape[-1]).astype(np.float32)
        total, weighted = self.weight.sum(1).clip(1e-9), self.weight * self.values
        middle = flat @ self.weight.T / total
        squared = np.hstack([flat**2, -2 * flat]) @ np.hstack([self.weight, weighted]).T - total * middle**2
        squared += (weighted * self.values).sum(1)
        shape = (*centres.shape[:2], -1)
        return squared.clip(0).reshape(shape), middle.reshape(shape)

    def seeds(self, drawn: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
        """k-means++: each next centre is a student who is probably far from those so far."""
        chosen: list[np.ndarray] = []
        nearest = np.ones_like(drawn)
        for _ in range(count):
            odds = (drawn * nearest).cumsum(1)
            chosen.append(self.values[(odds >= random.random((len(odds), 1)) * odds[:, -1:]).argmax(1)])
            squared = self.compare(chosen[-1][:, None])[0][:, 0]
            nearest = squared if len(chosen) == 1 else np.minimum(nearest, squared)
        return np.stack(chosen, axis=1)

    def settle(self, centres: np.ndarray, drawn: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Lloyd's steps, each run counting each student `drawn` (run, student) times. Also gives each run's misfit."""
        for _ in range(STEPS):
            squared, middle = self.compare(centres)
            nearest = squared.min(1, keepdims=True)
            member = (squared == nearest) * drawn[:, None]
            total = member @ (self.weight * self.values) + (member * middle) @ self.weight
            centres = total / (member @ self.weight + 1e-3)
        return centres, (nearest[:, 0] * drawn).sum(1)


def _split(shapes: np.ndarray, count: int, random: np.random.Generator) -> Split:
    # The first two tries have every student, and each of the others a resample.
    tries = RESAMPLES + 2
    drawn = random.multinomial(len(shapes), np.full(len(shapes), 1 / len(shapes)), tries).astype(np.float32)
    drawn[:2] = 1
    drawn = drawn.repeat(RESTARTS, axis=0)
    plain = _Shapes.of(shapes)
    centres, misfit = plain.settle(plain.seeds(drawn, count, random), drawn)
    best = misfit.reshape(tries, RESTARTS).argmin(1) + RESTARTS * np.arange(tries)
    found = plain.compare(centres[best])[0].argmin(1)  # (try, student)
    # A resample's centres may be a better start than the full sample's own.
    centres, misfit = plain.settle(centres[best], np.ones_like(drawn[best]))
    centres = centres[misfit.argmin()]
    squared, middle = (part[0] for part in plain.compare(centres[None]))
    group = squared.argmin(0)

    off = plain.values + middle[group, np.arange(len(group))][:, None] - centres[group]
    scatter, sitting = (plain.weight * off**2).sum(0), plain.weight.sum(0)
    weights = (sitting + 10) / (scatter + 10 * scatter.sum() / sitting.sum() + 1e-6)
    weights /= weights.mean()
    refined = _Shapes.of(shapes, weights).settle(centres[None], drawn[:1])[0][0]
    largest_first = np.argsort(-np.bincount(group, minlength=count), kind="stable")
    return Split(refined[largest_first], weights, _stability(group, found[2:], count), _apart(shapes, centres, squared))


def _stability(group: np.ndarray, again: np.ndarray, count: int) -> float:
    """The mean Jaccard overlap of each group with its best match in each row of `again`, for the worst group."""
    members = np.eye(count)
    both = members[group].T @ members[again]  # (resample, group, group found again)
    either = both.sum(2, keepdims=True) + both.sum(1, keepdims=True) - both
    return float((both / either.clip(1)).max(2).mean(0).min())


def _apart(shapes: np.ndarray, centres: np.ndarray, squared: np.ndarray) -> bool:
    """Whether, for every two groups, clearly fewer students lie halfway between the centres than at them."""
    group = squared.argmin(0)
    sizes = np.bincount(group, minlength=len(centres))
    if sizes.min() < max(FEWEST_MEMBERS, 0.03 * len(group)):
        return False
    # A student pulls their own centre towards them, which would open a false gap. Measure as if they were left out.
    squared = np.where(np.arange(len(centres))[:, None] == group, squared * (sizes / (sizes - 1))[group] ** 2, squared)
    spans = distances(centres, centres)[np.triu_indices(len(centres), 1)]
    counts = []
    for first, second in combinations(range(len(centres)), 2):
        pair = (group == first) | (group == second)
        between = distances(np.where(np.isnan(shapes[pair]), np.nan, centres[first]), centres[[second]])[:, 0]
        along = 0.5 + (squared[first, pair] - squared[second, pair]) / (2 * between.clip(1e-9))
        at_first, halfway, at_second = (np.sum(np.abs(along - spot) < 0.25) for spot in (0, 0.5, 1))
        counts.append((np.sqrt(at_first * at_second), halfway))
    peak, gap = np.array(counts).T
    evidence = (peak - gap) / np.sqrt(peak / 2 + gap).clip(1)
    weakest = np.sort(evidence)[:3]  # so that many plain gaps cannot vouch for a doubtful one
    deep = (gap < GAP_DEPTH * peak).all() and weakest.sum() >= GAP_EVIDENCE * np.sqrt(len(weakest))
    return bool(deep and spans.min() >= NEAREST_PAIR * spans.max())
