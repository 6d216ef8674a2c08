"""Small pieces of the sentences that teachers read."""

import math
from collections.abc import Sequence


def listed(names: Sequence[str], most: int = 3) -> str:
    """As "Maths, Physics and Art", or "Maths, Physics, Art and 2 more"."""
    *first, last = names if len(names) <= most else [*names[:most], f"{len(names) - most} more"]
    return f"{', '.join(first)} and {last}" if first else last


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def ahead_of(percentile: float) -> str:
    return f"ahead of {min(max(percentile, 1), 99):.0f}%"


def chance(probability: float) -> str:
    """Never 0% or 100%: no forecast is that sure."""
    if math.isnan(probability):
        return ""
    return "under 1%" if probability < 0.01 else "over 99%" if probability > 0.99 else f"{probability:.0%}"
