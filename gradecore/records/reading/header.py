"""Finding a sheet's headings among its titles, and joining headings that take up several rows."""

import re
from collections import Counter

import numpy as np

from gradecore.records.reading.dates import is_date
from gradecore.records.reading.headings import IDENTITY, is_total, role_of
from gradecore.records.reading.layouts import PLAIN, Layout, find_layout
from gradecore.records.reading.numbers import is_mark, no_mark_status
from gradecore.records.reading.sheets import TOP_ROWS, Sheet
from gradecore.records.reading.table import MARK_PARTS, Column, Table
from gradecore.records.reading.text import fold

FACTS = ("subject", "exam", "date", "class", "max_score")


def find_table(sheet: Sheet) -> Table | None:
    """None for a sheet with no row that could be headings."""
    used = (sheet.cells != "").any(axis=0)
    cells = sheet.cells[:, : np.flatnonzero(used)[-1] + 1] if used.any() else sheet.cells
    top: list[list[str]] = cells[: TOP_ROWS + 3].tolist()
    found = _heading_row(top)
    if found is None:
        return None
    row, layout = found
    levels, start = [top[row]], row + 1
    if layout is PLAIN:
        while start < min(row + 3, len(top)) and _continues(top[row], top[start]):
            levels.append(top[start])
            start += 1
    upper = top[row - 1] if layout is PLAIN and row and _is_group_row(top[row - 1], top[row]) else None
    columns = [column for column in _columns(upper, levels) if used[column.place]]
    table = Table(sheet.name, layout, cells[:row], columns, cells[start:], np.arange(start, len(cells)) + 1)
    _read_titles(table, top[: row - bool(upper)])
    return table


def _heading_row(top: list[list[str]]) -> tuple[int, Layout] | None:
    """The row that names the student's column and the most others; failing that, the first full row of words."""
    filled = [[cell for cell in row if cell] for row in top]
    widest = max(map(len, filled), default=0)
    merit = {}
    for row, cells in enumerate(filled[:TOP_ROWS]):
        if len(cells) < 2:
            continue
        layout = find_layout(cells, [below[0] for below in filled[row + 1 :] if below][:2])
        roles = [role_of(cell) for cell in cells if not cell.endswith((":", "：")) or len(cells) >= widest]
        if layout is not PLAIN and not (layout.gradebook and {"exam", "subject"} <= set(roles)):
            return row, layout
        if set(roles) & set(IDENTITY):
            merit[row] = (4 * len(cells) > widest, len(set(roles) & set(IDENTITY)), len(set(roles) - {""}), len(cells))
    if merit:
        best = max(merit, key=merit.__getitem__)
        # The same headings can come again further down, with a column more. The table starts at the first.
        alike = [
            row for row in merit if merit[row][:2] == merit[best][:2] and 2 * len(filled[row]) >= len(filled[best])
        ]
        return next(row for row in alike if row == best or any(map(is_mark, filled[row + 1]))), PLAIN
    for row, cells in enumerate(filled[:TOP_ROWS]):
        if len(cells) >= max(widest - 1, 2):
            return None if any(map(is_mark, cells)) else (row, PLAIN)
    return None


def _continues(headings: list[str], row: list[str]) -> bool:
    """Whether the row holds sub-headings: words under the marks, and nobody under the student's heading."""
    identity = [place for place, heading in enumerate(headings) if role_of(heading) in IDENTITY] or [0]
    if any(
        row[place] not in ("", headings[place]) and not re.fullmatch(r"[(\[].*[)\]]", row[place]) for place in identity
    ):
        return False
    new = [cell for cell, heading in zip(row, headings, strict=True) if cell not in ("", heading)]
    return bool(new) and not any(
        is_mark(cell) or is_date(cell) or no_mark_status(cell) or cell[0] == "/" for cell in new
    )


def _is_group_row(row: list[str], headings: list[str]) -> bool:
    """Whether the row above the headings names groups of columns, and is not a title or a line of details."""
    places = [place for place, cell in enumerate(row) if cell]
    if not places or any(is_mark(cell) or is_date(cell) or cell.endswith((":", "：")) for cell in row):
        return False
    over_marks = [place for place in places if role_of(headings[place]) not in IDENTITY]
    return len(over_marks) >= 2 or (over_marks == places and any(headings[: places[0]]))


def _columns(upper: list[str] | None, levels: list[list[str]]) -> list[Column]:
    width = len(levels[0])
    rows = [list(row) for row in ([upper] if upper else []) + levels]
    for level, row in enumerate(rows[:-1]):  # a heading merged across is written only in its first cell
        for place in range(1, width):
            if not row[place] and any(lower[place] for lower in rows[level + 1 :]):
                row[place] = row[place - 1]
    columns, seen = [], Counter[str]()
    for place in range(width):
        path = list(dict.fromkeys(row[place] for row in rows if row[place]))
        heading = " / ".join(path) or f"Column {_letters(place)}"
        seen[fold(heading)] += 1
        heading += f" ({seen[fold(heading)]})" if seen[fold(heading)] > 1 else ""
        written, part = rows[bool(upper)][place], ""
        if len(path) > 1 and (role_of(path[-1]) in (*MARK_PARTS, "grade") or is_total(path[-1])):
            part = role_of(path.pop()) or "total"
        if part and written not in path:  # "Score" is the heading, under the name of its subject
            written = path[-1]
        spans = len(path) > 1 and path[0] == written and rows[bool(upper)].count(written) > 1
        if spans and role_of(written.rstrip("s")) in ("score", "grade", "subject", "exam") and not part:
            written = f"{written} {path[-1]}" if path[-1].isdecimal() else path[-1]  # "Marks" merged over the subjects
            path = [written]
        others = [label for label in path if label != written]
        columns.append(Column(place, heading, written or "".join(others[-1:]), "".join(others[-1:]), part))
    return columns


def _read_titles(table: Table, rows: list[list[str]]) -> None:
    for row in rows:
        cells = [cell for cell in row if cell]
        pieces = [piece.strip() for cell in cells for piece in re.split("[:：]", cell, maxsplit=1) if piece.strip()]
        pairs = zip(pieces[::2], pieces[1::2], strict=True) if len(pieces) % 2 == 0 else ()
        facts = {role_of(label): value for label, value in pairs if role_of(label) in FACTS}
        table.facts |= facts
        if len(cells) == 1 and not facts and not cells[0].lower().startswith(("sep=", "```")):
            table.titles.append(cells[0])


def _letters(place: int) -> str:
    """A column's name in a spreadsheet: A, B, ... AA."""
    return (_letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)
