"""A report as plain data. All text is literal, and every number is already written out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from gradecore.charts.spec import Figure

Spacing = Literal["tight", "usual", "roomy"]  # a roomy table's empty last column is for writing in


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
    bold: bool = False
    shaded: bool = False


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
    spacing: Spacing = "usual"

    @classmethod
    def of(cls, cells: Mapping[str, Sequence[str | Cell]], spacing: Spacing = "usual") -> "Table":
        """From columns by their headings: one of words, then numbers. A column with nothing in it is left out."""
        kept = {heading: column for heading, column in cells.items() if any(column)}
        columns = [Column(heading) if place else Column(heading, "left", 1) for place, heading in enumerate(kept)]
        return cls(columns, list(zip(*kept.values(), strict=True)), spacing)


@dataclass(frozen=True)
class Picture:
    figure: Figure
    height: float = 0  # points; by default, what its rows need
    text_size: float = 8
    stretchy: bool = False  # it gives up some of that height to keep its part on one page
    titled: bool = True  # False where a heading above says the same


@dataclass(frozen=True)
class WritingLines:
    """Ruled lines, down to the foot of the page. Where the page is full there are none, and no heading."""

    heading: str = ""


@dataclass(frozen=True)
class Together:
    """Blocks that stay on one page. They must fit on one."""

    blocks: "Sequence[Block]"


@dataclass(frozen=True)
class SideBySide:
    left: "Sequence[Block]"
    right: "Sequence[Block]"


Block = SideBySide | Heading | Text | Tiles | Facts | Table | Picture | WritingLines | Together


@dataclass(frozen=True)
class Content:
    blocks: Sequence[Block]
    track_record: str = ""  # at the foot of each page, where there is a forecast on it
    landscape: bool = False


class Covers(NamedTuple):
    """The line at the head of each page."""

    who: str
    how_many: str
    when: str


@dataclass(frozen=True)
class Part:
    """What starts on a new page and has a bookmark. Its content is only worked out if it is printed."""

    title: str
    covers: Covers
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

    def only(self, part: Part) -> "Report":
        return replace(self, parts=[replace(part, under="")])
