"""Putting term names in time order."""

import re
from collections.abc import Iterable

SEASONS = {"winter": 0, "spring": 1, "summer": 2, "fall": 3, "autumn": 3}


def sort_terms(terms: Iterable[str]) -> list[str]:
    """Oldest first. Numeric codes are sorted and never translated, since each registrar has its own rule."""

    def key(term: str) -> tuple[list[int], str]:
        numbers = [int(digits) for digits in re.findall(r"\d+", term)]
        return numbers + [place for season, place in SEASONS.items() if season in term.casefold()], term

    return sorted(terms, key=key)
