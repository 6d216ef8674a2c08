"""Reading teachers' files into records."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from gradecore.records import ExamRecords, Records, Transcript
from gradecore.records.reading.side_tables import read_table

__all__ = ["read_files", "read_table"]


def read_files(paths: Sequence[Path | str]) -> Records:
    """Read CSV files in the tidy columns as one set of records."""
    table = pd.concat([pd.read_csv(path, dtype=str) for path in paths])
    if "course" in table:
        return Transcript.from_table(table)
    return ExamRecords.from_table(table.assign(score=pd.to_numeric(table.score, errors="coerce")))
