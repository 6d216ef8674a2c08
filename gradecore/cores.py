"""Sharing the processor's cores between array libraries, and between pieces of work."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from threadpoolctl import threadpool_limits

A = TypeVar("A")
T = TypeVar("T")
MOST_LANES = 4  # each holds arrays of its own, so more would cost memory


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Keep NumPy and SciPy to one thread. It is also a decorator.

    Our matrices are too small to gain from more, and their idle threads spin, taking the cores from torch.
    """
    with threadpool_limits({"libscipy_openblas": 1}):  # by name, which leaves torch's own BLAS alone
        yield


def side_by_side(work: Callable[[A], T], items: Iterable[A]) -> Iterator[T]:
    """As `map`, on several cores, for NumPy's work under `one_blas_thread`. Leaving the loop drops the rest."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_LANES)) as lanes:
        yield from lanes.map(work, items)
