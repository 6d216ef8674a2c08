"""A report as plain data. All text is literal, and every number is already written out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import pandas as pd

from gradecore.charts.spec import Figure


@dataclass(frozen=True)
class Heading:
    text: str
    bookmarked: bool = False


@dataclass(frozen=True)
class Text:
    text: str
    quiet: bool = False  # small print that explains what is above it


@dataclass(frozen=True)
class Tiles:
    """A row of headline figures, each as (value, what it is)."""

    figures: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Facts:
    """Lines of (label, text)."""

    lines: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Cell:
    """A table cell that is more than its text."""

    text: str
    aside: str = ""  # smaller and paler, after the text
    flagged: bool = False  # bold and shaded


@dataclass(frozen=True)
class Column:
    heading: str
    align: Literal["left", "center", "right"] = "right"
    share: float = 0  # of the width that other columns leave; 0 makes it as wide as its text


@dataclass(frozen=True)
class Table:
    """Its headings repeat on every page, and no row is split between two."""

    columns: Sequence[Column]
    rows: Sequence[Sequence[str | Cell]]
    spacing: Literal["tight", "usual", "roomy"] = "usual"  # roomy rows can be written in

    @classmethod
    def of(cls, cells: pd.DataFrame, words: int = 1) -> "Table":
        """From a table of text, whose first `words` columns hold words and the rest numbers."""
        columns = [Column(str(name), "left", 1) if n < words else Column(str(name)) for n, name in enumerate(cells)]
        return cls(columns, cells.to_numpy().tolist())


@dataclass(frozen=True)
class Picture:
    figure: Figure
    height: float = 0  # points; by default, what its rows need
    text_size: float = 8
    titled: bool = True  # False where a heading above says the same


@dataclass(frozen=True)
class WritingLines:
    """Ruled lines, down to the foot of the page."""


@dataclass(frozen=True)
class Together:
    """Blocks that stay on one page. They must fit on one."""

    blocks: "Sequence[Block]"


Block = Heading | Text | Tiles | Facts | Table | Picture | WritingLines | Together


@dataclass(frozen=True)
class Content:
    blocks: Sequence[Block]
    track_record: str = ""  # at the foot of each page, where there is a forecast on it
    landscape: bool = False


@dataclass(frozen=True)
class Part:
    """What starts on a new page and has a bookmark. Its content is only worked out if it is printed."""

    title: str
    covers: str  # whose records, and from when; at the head of each page
    content: Callable[[], Content]
    personal: bool = False  # about one student, whose label is the title
    under: str = ""  # the bookmark that it goes under


@dataclass(frozen=True)
class Report:
    title: str  # names no student
    parts: Sequence[Part]
    audience: str  # at the foot of each page
    users_text: Iterable[str] = ()  # subjects, notes and the like, for checking that there are fonts for them
    handed_out: bool = False  # each part goes to someone else, so it is numbered from page 1
