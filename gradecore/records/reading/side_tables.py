"""Small tables that go beside the records: plans, registrations, declared prerequisites, groups."""

from collections.abc import Sequence

import pandas as pd

from gradecore.errors import InputError
from gradecore.records.reading.headings import known_heading
from gradecore.records.reading.sheets import TOP_ROWS, read_sheets
from gradecore.records.reading.text import words


def read_table(name: str, content: bytes, needed: Sequence[str]) -> pd.DataFrame:
    """Read the first table with the `needed` columns, as text with "" for a blank. Refuse a file that has none.

    The needed columns get exactly those names, however the file heads them ("Student ID" for `student`). Other
    columns keep the file's headings.
    """
    try:
        sheets = read_sheets(content)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    for sheet in sheets:
        for row, headings in enumerate(sheet.cells[:TOP_ROWS].tolist()):
            places = {_find(column, headings): column for column in needed}
            if None in places or len(places) < len(needed) or not any(headings):
                continue
            names = [places.get(place, "" if heading in needed else heading) for place, heading in enumerate(headings)]
            table = pd.DataFrame(sheet.cells[row + 1 :], columns=names, dtype="str")
            table = table.loc[:, (table.columns != "") & ~table.columns.duplicated()]
            return table[(table != "").any(axis=1)].reset_index(drop=True)
    raise InputError(f"{name}: no row has the headings {', '.join(needed)}. Add them above the columns.")


def _find(column: str, headings: list[str]) -> int | None:
    """The place of the best heading with the column's meaning, or else of one that spells its name."""
    spellings = [words(column) + ending for ending in ("", "s", " code", " id")]
    found = [(known_heading(text)[1], place) for place, text in enumerate(headings) if known_heading(text)[0] == column]
    found = found or [(0, place) for place, text in enumerate(headings) if words(text) in spellings]
    return min(found)[1] if found else None
