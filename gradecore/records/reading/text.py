"""Tidying the text of cells, and comparing it whatever its case, accents or padding."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from gradecore.records.writing import unguarded

INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]")
SPACES = re.compile(r"\r\n|[^\S ]")
SPELLINGS = str.maketrans("ıđ’‘–—−‐‑", "id''-----")
ACCENTS = re.compile(r"[\u0300-\u036f]")
AS_TEXT = re.compile(r'="([^"]*)"')  # how exports stop Excel from dropping an ID's zeros


def clean(cell: str) -> str:
    """Drop padding, invisible characters and spreadsheet guards. Line breaks and odd spaces become plain spaces."""
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", SPACES.sub(" ", INVISIBLE.sub("", cell)))
    cell = cell.strip()
    if not cell.startswith(("=", "'")):
        return cell
    return inner[1].strip() if (inner := AS_TEXT.fullmatch(cell)) else unguarded(cell)


def fold(text: str) -> str:
    """Equal for two spellings of a label that differ only in case, spacing, width or style of dash."""
    if text.isascii():
        return " ".join(text.lower().split())
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("i̇", "i").translate(SPELLINGS).split())


def words(text: str) -> str:
    """A heading's words alone, with no accents or punctuation: `Student_ID:` gives `student id`."""
    bare = unicodedata.normalize("NFC", ACCENTS.sub("", unicodedata.normalize("NFD", fold(text))))
    return " ".join(re.findall(r"[^\W_]+|[#%]", bare))


def word_set(listed: str) -> frozenset[str]:
    """The entries of a comma-separated list, as `words` gives them."""
    return frozenset(words(entry) for entry in listed.split(","))


def each(cells: Any, convert: Callable[[str], Any], dtype: Any = object) -> np.ndarray:
    """Convert an array or column of text, calling `convert` once for each distinct cell."""
    codes, distinct = pd.factorize(cells.ravel() if isinstance(cells, np.ndarray) else cells)
    return np.fromiter(map(convert, distinct.tolist()), dtype, len(distinct))[codes].reshape(cells.shape)


def as_text(cells: Any) -> pd.Series:
    """A column of text, without the check of each cell that pandas would make."""
    return pd.Series(pd.array(pa.array(cells, pa.large_string()), "str"))


def quoted(text: str) -> str:
    """A cell, short enough for a message."""
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"
