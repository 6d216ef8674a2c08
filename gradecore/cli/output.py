"""Where a command's table, notes and progress go."""

from __future__ import annotations

import codecs
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gradecore.errors import InputError
from gradecore.progress import Progress, silent

if TYPE_CHECKING:
    import pandas as pd


def write_table(table: pd.DataFrame, out: Path | None) -> None:
    from gradecore.records.writing import csv_bytes, xlsx_bytes

    writers = {".csv": csv_bytes, ".xlsx": xlsx_bytes}
    if out is None:
        sys.stdout.buffer.write(csv_bytes(table).removeprefix(codecs.BOM_UTF8))
    elif out.suffix.lower() in writers:
        out.write_bytes(writers[out.suffix.lower()](table))
    else:
        raise InputError(f"{out}: a table is written as .csv or .xlsx. Change the name given to --out.")


def note(text: str) -> None:
    if text:
        print(text, file=sys.stderr)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal, and nothing in a log."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda done, stage, loss=None: bar.update(task, completed=done, description=stage)
