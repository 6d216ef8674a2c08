"""Estimates of the room that blocks take in the page template, so that a chart can be sized to what is left."""

import math
from dataclasses import replace

from gradecore.charts.lettering import text_width
from gradecore.reports.document import Block, Cell, Facts, Heading, Table, Text, Tiles

ROWS = {"tight": (7.5, 5.2), "usual": (8.5, 8.0), "roomy": (8.5, 12.0)}  # text size; padding above and below together
CELL_PADDING, MOST_EXTRA_PADDING = 9, 70
CAPITALS, LINE = 0.72, 1.32  # in text sizes
HALF_PAGE = 300
GAP = 11  # between blocks


def depth(block: Block, width: float) -> float:
    """In points, with the gap below it. Zero for the kinds of block that no page with a stretchy chart has."""
    match block:
        case Heading():
            return 19
        case Tiles():
            return 41 + GAP
        case Text(text, quiet):
            return _text_depth(text, width, 7.5 if quiet else 9) + GAP
        case Facts(lines):
            labels = max(text_width(label, 9) for label, _ in lines) + 12
            return sum(_text_depth(text, width - labels, 9) + 6 for _, text in lines) + GAP - 6
        case Table():
            return _table_depth(block, width) + GAP
    return 0


def fit_title(title: str, width: float) -> tuple[float, float]:
    """Its text size, which is smaller for a long one, and its depth."""
    width *= 0.9  # bold type is wider
    size = 16 if text_width(title, 16) <= width else 12
    return size, _text_depth(title, width, size) + 12


def snug(table: Table, width: float) -> Table:
    """Where the first column of words needs less than its share, as IDs alone do, the others get the rest."""
    sharing = [place for place, column in enumerate(table.columns) if column.share]
    if len(sharing) < 2:
        return table
    needed, given = _natural_widths(table), _text_widths(table, width)
    first, *others = (needed[place] > given[place] for place in sharing)
    if first or not any(others):
        return table
    columns = [
        replace(column, share=0) if place == sharing[0] else column for place, column in enumerate(table.columns)
    ]
    return replace(table, columns=columns)


def extra_padding(table: Table, width: float) -> float:
    """Spare width to put before each column of numbers, so that they are not all far from the names."""
    # Tables stacked in half a page must line up with one another.
    spare = 0.95 * width - sum(_natural_widths(table)) if width > HALF_PAGE else 0
    return round(min(max(spare, 0) / len(table.columns), MOST_EXTRA_PADDING), 1)


def _table_depth(table: Table, width: float) -> float:
    size, padding = ROWS[table.spacing]
    widths = _text_widths(table, width)
    rows = (
        max(_text_depth(_words(cell), own, size) for cell, own in zip(row, widths, strict=True)) for row in table.rows
    )
    headings = max(_text_depth(column.heading, math.inf, 7.5) for column in table.columns) + 9
    return headings + sum(rows) + padding * len(table.rows)


def _text_widths(table: Table, width: float) -> list[float]:
    """Where each column's text wraps."""
    left = width - sum(
        own for own, column in zip(_natural_widths(table), table.columns, strict=True) if not column.share
    )
    share = max(left, 120) / (sum(column.share for column in table.columns) or 1)
    return [column.share * share - CELL_PADDING if column.share else math.inf for column in table.columns]


def _natural_widths(table: Table) -> list[float]:
    size, widths = ROWS[table.spacing][0], []
    for place, column in enumerate(table.columns):
        lines = (
            line for text in (column.heading, *(_words(row[place]) for row in table.rows)) for line in text.split("\n")
        )
        widths.append(text_width(max(lines, key=len), size) + CELL_PADDING)
    return widths


def _words(cell: str | Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell.text} {cell.aside}".strip()


def _text_depth(text: str, width: float, size: float) -> float:
    lines = sum(max(math.ceil(text_width(line, size) / width), 1) for line in text.split("\n"))
    return size * (CAPITALS + LINE * (lines - 1))
