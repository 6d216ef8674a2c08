"""The colours of every chart. They are told apart with any common colour blindness, on white and on dark."""

from collections.abc import Iterable

# Okabe and Ito's set without its yellow and black, then colours from Paul Tol's sets.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#999933", "#AA4499", "#7F6FD0", "#44AA99")
BLUE, ORANGE, RED = PALETTE[0], PALETTE[1], PALETTE[3]
GREY = "#8A8F98"
DIVERGING = ("#E08A3C", "#F7F7F7", "#5A9BD0")  # low, middle, high; pale enough to carry dark text


def subject_colours(subjects: Iterable[str]) -> dict[str, str]:
    """Pass all of a data set's subjects, so that each keeps its colour on every page and report."""
    return {subject: PALETTE[place % len(PALETTE)] for place, subject in enumerate(sorted(subjects))}


def leaning(value: float, span: tuple[float, float]) -> float:
    """From -1 at the low end of `span` to 1 at the high end."""
    low, high = span
    return min(max(2 * (value - low) / (high - low) - 1, -1), 1) if high > low else 0


def diverging(lean: float) -> str:
    """The colour of a heat map's cell with that `leaning`."""
    middle, end = (bytes.fromhex(colour[1:]) for colour in (DIVERGING[1], DIVERGING[2 if lean > 0 else 0]))
    return "#" + bytes(round(a + abs(lean) * (b - a)) for a, b in zip(middle, end, strict=True)).hex()
