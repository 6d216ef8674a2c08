"""Reading the prerequisites that a catalogue declares."""

import pandas as pd

from gradecore.courses.prerequisites.result import PAIR
from gradecore.errors import InputError
from gradecore.records.reading import read_table

MOST_PAIRS = 20_000


def read_declared(name: str, content: bytes) -> pd.DataFrame:
    """A `prerequisite, course` row for each pair. A cell may list several prerequisites, parted by `;` or `|`."""
    table = read_table(name, content, PAIR)[PAIR]
    table = table.assign(prerequisite=table.prerequisite.str.split(r"\s*[;|]\s*")).explode("prerequisite").astype("str")
    table = table[(table != "").all(axis=1) & (table.prerequisite != table.course)].drop_duplicates(ignore_index=True)
    if table.empty:
        raise InputError(f"{name}: no row names both a prerequisite and a course. Give one pair on each row.")
    if len(table) > MOST_PAIRS:
        raise InputError(
            f"{name}: {len(table):,} pairs is over the limit of {MOST_PAIRS:,}. Upload one faculty's list."
        )
    return table
