"""Wall time and peak memory."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass
class Timing:
    feature: str
    seconds: float = 0
    megabytes: float = 0


def product_megabytes() -> float:
    """The memory of the Python processes that the benchmark started. The browser is left out."""
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):  # it has just ended
            total += child.memory_info().rss if "python" in child.name().lower() else 0
    return total / 1e6


@contextmanager
def measured(feature: str) -> Iterator[Timing]:
    """Time the block, unless it sets `seconds` itself."""
    timing, stop = Timing(feature), threading.Event()

    def watch() -> None:
        while not stop.wait(0.2):
            timing.megabytes = max(timing.megabytes, product_megabytes())

    threading.Thread(target=watch, daemon=True).start()
    start = time.perf_counter()
    try:
        yield timing
        timing.seconds = timing.seconds or time.perf_counter() - start
        timing.megabytes = max(timing.megabytes, product_megabytes())
    finally:
        stop.set()
