"""How much room text takes, and cutting it to fit."""

import math
import unicodedata
from functools import cache


def text_width(text: str, size: float) -> float:
    """A generous estimate, since the font depends on the computer."""
    return size * sum(map(_letter_width, text))


def shorten(text: str, width: float, size: float) -> str:
    """Cut from the middle, so that an ID after a name, or the number after a title, is kept."""
    whole = text_width(text, size)
    if whole <= width:
        return text
    kept = max(math.floor(len(text) * (width - size) / whole), 2)
    bracket = len(text) - text.rfind("(") if text.endswith(")") and "(" in text else 0
    tail = bracket if 0 < bracket < kept else kept // 3
    return f"{text[: kept - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"


@cache
def _letter_width(letter: str) -> float:
    if letter.isascii():
        return 0.3 if letter in " .,:;'()-ijlftrI" else 0.9 if letter in "mwMW%" else 0.68 if letter.isupper() else 0.58
    return 0 if unicodedata.category(letter) == "Mn" else 1 if unicodedata.east_asian_width(letter) in "WF" else 0.62
