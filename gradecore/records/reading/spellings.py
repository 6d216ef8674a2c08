"""When two labels are one label, typed in two ways."""

import re
from collections.abc import Callable, Iterable

import pandas as pd

from gradecore.records.reading.text import fold

BETWEEN_WORD_AND_NUMBER = re.compile(r"(?<=[^\W\d_])[ ._-]+(?=\d)|(?<=\d)[ ._-]+(?=[^\W\d_])")
YEAR_FIRST = re.compile(r"(\d{4})(\D+)")
SURNAME_FIRST = re.compile(r"([^\d,]+?) ?, ?([^\d,]+)")


def label_key(label: str) -> str:
    """Equal for `MATH 101`, `math-101` and `Math101`, and for `Fall 2023` and `2023 Fall`."""
    joined = BETWEEN_WORD_AND_NUMBER.sub("", fold(label).rstrip("."))
    return found[2] + found[1] if (found := YEAR_FIRST.fullmatch(joined)) else joined


def student_key(student: str) -> str:
    """Equal for `ab12` and `AB12`, and for `Lee, Ana` and `Ana Lee`. An ID's punctuation may matter, so it is kept."""
    folded = fold(student)
    return f"{found[2]} {found[1]}" if "," in folded and (found := SURNAME_FIRST.fullmatch(folded)) else folded


def one_spelling(labels: pd.Series, key: Callable[[str], str] = label_key) -> pd.Series:
    """Write each label in its commonest spelling, so that `maths` and `MATHS` are one subject."""
    counts = labels.value_counts(sort=False).sort_values(ascending=False, kind="stable")
    usual: dict[str, str] = {}
    spelt = {label: usual.setdefault(key(label), label) for label in counts.index.tolist()}
    return labels if len(usual) == len(spelt) else labels.map(spelt)


def spelt_as(labels: pd.Series, known: Iterable[str], key: Callable[[str], str] = label_key) -> pd.Series:
    """Write each label that is not among the `known` as the one that it is another spelling of, if there is one."""
    known = list(known)
    new = set(labels.unique().tolist()).difference(known)
    spellings = {key(label): label for label in known} if new else {}
    respelt = {label: spellings[key(label)] for label in new if key(label) in spellings}
    return labels.map(respelt).fillna(labels) if respelt else labels
