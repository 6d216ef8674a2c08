"""Putting term names in time order, and telling which part of the year each falls in."""

import re
from collections.abc import Iterable, Sequence

# Each season's place in the calendar year, as a month. Winter is the term that starts in January.
SEASONS = {
    "winter": (1, "winter|win|wi|wn|w|ws|wise|wintersemester|hiver|invierno|kış|冬"),
    "spring": (3, "spring|spr|sp|s|printemps|primavera|bahar|hilary|lent|春"),
    "summer": (6, "summer|sum|su|sm|ss|sose|sommersemester|été|verano|yaz|trinity|easter|夏"),
    "fall": (9, "fall|fal|fa|f|autumn|aut|au|automne|otoño|güz|michaelmas|秋"),
}
MONTHS = "january february march april may june july august september october november december"
SEASONS |= {month: (place, f"{month}|{month[:3]}") for place, month in enumerate(MONTHS.split(), 1)}
ORDINALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "first": 1, "second": 2, "third": 3, "fourth": 4}
ORDINALS |= {"一": 1, "二": 2, "三": 3, "四": 4, "五": 5, "六": 6, "七": 7, "八": 8, "上": 1, "下": 2}
WORD = re.compile(r"\d{1,18}|[\u4e00-\u9fff]|[^\W\d_\u4e00-\u9fff]+")
YEAR = re.compile(r"(?<!\d)((?:19|20)\d\d)(?!\d)")
SPAN = re.compile(r"(?<!\d)((?:19|20)?\d\d)\s*[-/–]\s*((?:19|20)?\d\d)(?!\d)")
SHORT_YEAR = re.compile(r"(?<!\d)(\d\d)(?!\d)")
SENTINELS = ("000000", "999999")  # Banner's "before" and "after" every real term


def sort_terms(terms: Iterable[str]) -> list[str]:
    """Oldest first. Numeric codes are sorted and never translated, since each registrar has its own rule."""
    return sorted(terms, key=_place)


def has_known_place(term: str) -> bool:
    """False for a name such as "Fall" or "Foundation", which does not say when it was."""
    year, _, numbers, _ = _place(term)
    return bool(year or numbers)


def season(term: str, terms: Sequence[str]) -> str:
    """A label that is equal for terms in the same part of the year; "" where the names do not show one."""
    if term.isdecimal():
        digits = _season_digits(term, terms)
        return term[-digits:] if digits else ""
    year, _, numbers, _ = _place(term)
    return " ".join([_season_name(term), *map(str, numbers if year else numbers[1:])]).strip()


def next_term(terms: Sequence[str]) -> str:
    """The likely name of the term after these, which run oldest first: last year's next term, a year on."""
    real = [term for term in terms if term not in SENTINELS]
    if not real:
        return "Next term"
    last = real[-1]
    if len(real) > 1:
        coming = sort_terms(name for term in real if _place(name := _a_year_on(term, real)) > _place(last))
    elif _season_name(last) == "fall":
        coming = [re.sub("(?i)fall|autumn", "Spring", last if _span(last) else _a_year_on(last, real))]
    else:
        coming = [re.sub("(?i)spring|summer", "Fall", last)]
    counted = re.sub(r"\d{1,18}(?=\D*$)", lambda number: _plus(number[0], 1), last)
    return next((name for name in [*coming, counted] if name not in terms), "Next term")


def _place(term: str) -> tuple[int, int, list[int], str]:
    """(year, month, the other numbers, the name). A numeric code is one number with no year."""
    if term.isdecimal():
        return 0, 0, [int(term[:18])], term
    name = _season_name(term)
    month = SEASONS[name][0] if name else 0
    found = _span(term) or YEAR.search(term) or (SHORT_YEAR.search(term) if name else None)
    year, rest = 0, term
    if found:
        year, rest = int(found[1]), f"{term[: found.start()]} {term[found.end() :]}"
        year += 0 if year > 99 else 2000 if year < 70 else 1900
        year += found.re is SPAN and 0 < month < 8  # the spring of 2019-20 is in 2020
    words = WORD.findall(rest.casefold())
    numbers = [
        int(word) if word.isdecimal() else ORDINALS[word] for word in words if word.isdecimal() or word in ORDINALS
    ]
    if name and not year and numbers:  # "Year 2 Fall": a year of study starts in the fall
        return numbers[0], (month - 8) % 12, numbers[1:], term
    return year, month, numbers, term


def _span(term: str) -> re.Match[str] | None:
    """An academic year, such as 2019-20. 2011-12 alone is taken for one too, and sorts rightly either way."""
    return next((span for span in SPAN.finditer(term) if (int(span[2]) - int(span[1])) % 100 == 1), None)


def _season_name(term: str) -> str:
    if re.fullmatch(r"(?i).*(?<![a-z])s ?\d(?!\d).*", term):  # S1 is a semester, not the spring
        return ""
    words = WORD.findall(term.casefold())
    return next((name for name, (_, spellings) in SEASONS.items() if set(words) & set(spellings.split("|"))), "")


def _season_digits(code: str, terms: Sequence[str]) -> int:
    """How many digits at the end of a numeric code give the part of the year."""
    if len(code) < 4 or all(YEAR.fullmatch(term) for term in terms):
        return 0
    return 2 if len(code) >= 6 else 1


def _a_year_on(term: str, terms: Sequence[str]) -> str:
    if term.isdecimal():
        return _plus(term, 10 ** _season_digits(term, terms))
    found = _span(term) or YEAR.search(term) or SHORT_YEAR.search(term) or re.search(r"\d{1,18}", term)
    if not found:
        return term
    return term[: found.start()] + re.sub(r"\d+", lambda year: _plus(year[0], 1), found[0]) + term[found.end() :]


def _plus(digits: str, step: int) -> str:
    return str(int(digits[:18]) + step).zfill(len(digits))
