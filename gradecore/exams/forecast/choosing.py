"""Choosing among variants of a forecast by how each did on earlier exams."""

from collections.abc import Sequence

import numpy as np
from scipy.special import ndtr

# A few dozen marks are mostly luck, so a variant must save this many percentile points in all to displace the usual.
HEAD_START = 60


class Contest:
    def __init__(self, variants: int, usual: int) -> None:
        self.errors = HEAD_START * np.abs(np.arange(variants) - usual).astype(float)
        self.entries: Sequence[np.ndarray] = ()
        self.winner = usual

    def pick(self, entries: Sequence[np.ndarray]) -> np.ndarray:
        """Take each variant's standings for the next exam, and return those of the best so far."""
        self.entries, self.winner = entries, int(self.errors.argmin())
        return entries[self.winner]

    def observe(self, z: np.ndarray) -> None:
        self.errors += [100 * np.nansum(np.abs(ndtr(entry) - ndtr(z))) for entry in self.entries]
