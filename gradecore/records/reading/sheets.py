"""A file's bytes as grids of text. What a file is comes from its content, never from its name."""

import csv
import io
import json
import re
import subprocess
import sys
import zipfile
from collections import Counter, deque
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import chardet
import numpy as np
import pandas as pd

from gradecore.errors import InputError
from gradecore.records.reading import limits
from gradecore.records.reading.headings import role_of
from gradecore.records.reading.limits import check_limit
from gradecore.records.reading.text import clean, each

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1254", "gb18030")
SEPARATORS = "\t;,|"
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
TOP_ROWS = 40  # the headings are somewhere in these
WORKBOOK_SECONDS = 180
SAVE_AGAIN = "Open it in a spreadsheet and save it again as .xlsx or CSV."


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str  # "" for a text file
    cells: np.ndarray  # (row, column) of cleaned text; row 0 is the spreadsheet's row 1
    encoding: str = ""  # of a text file
    hidden: bool = False


def read_sheets(content: bytes, encoding: str = "") -> list[Sheet]:
    """Read CSV, TSV, xlsx, xls or ods. Refuse anything else, and anything past the limits."""
    check_limit(len(content) / limits.MEGABYTE, limits.FILE_MEGABYTES, "megabytes")
    sheets = _workbook(content) if content.startswith((ZIP, OLD_EXCEL)) else [_text_file(content, encoding)]
    if not any((sheet.cells != "").any() for sheet in sheets):
        raise InputError("It is empty. Export it again.")
    return sheets


def _workbook(content: bytes) -> list[Sheet]:
    damaged = InputError(f"It is not a workbook, or is damaged, locked with a password or too large. {SAVE_AGAIN}")
    try:
        if content.startswith(ZIP):
            size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
            check_limit(size / limits.MEGABYTE, limits.UNPACKED_MEGABYTES, "megabytes once unpacked")
        command = [sys.executable, "-P", str(Path(__file__).with_name("unpack_workbook.py")), str(limits.CELLS)]
        done = subprocess.run(command, input=content, capture_output=True, check=True, timeout=WORKBOOK_SECONDS)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, subprocess.SubprocessError) as error:
        raise damaged from error
    count, unpacked = json.loads(done.stdout)
    check_limit(count, limits.CELLS, "cells", "Delete any stray cells far from the table, or split the workbook.")
    check_limit(len(unpacked), limits.SHEETS, "sheets")
    sheets = []
    for name, hidden, rows, merges in unpacked:
        cells = np.array(rows or [[""]], object)
        check_limit(cells.shape[1], limits.COLUMNS, "columns")
        for (top, left), (bottom, right) in merges:
            # A class or a name merged down belongs to each of its rows. Headings merged across are spread later.
            if left == right < cells.shape[1] and top < len(cells):
                cells[top : bottom + 1, left] = cells[top, left]
        sheets.append(Sheet(clean(name), each(cells, clean), hidden=hidden))
    return sheets


def _text_file(content: bytes, chosen: str) -> Sheet:
    encoding = chosen or chardet.detect(content, max_bytes=len(content) + 1, include_encodings=ENCODINGS)["encoding"]
    if not encoding or content.startswith(b"%PDF"):
        raise InputError("It is not a table. Gradecore reads CSV, TSV, xlsx, xls and ods files.")
    try:
        text = content.decode(encoding).lstrip("\ufeff").replace("\0", "")
    except (LookupError, ValueError) as error:
        raise InputError(f"It cannot be read as {encoding} text. Choose its encoding (--encoding).") from error
    if re.match(r"\s*<(!doctype|html|table|\?xml|meta)", text[:200], re.IGNORECASE):
        raise InputError(f"It is a web page, whatever its name says. {SAVE_AGAIN}")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_limit(text.count("\n"), limits.ROWS, "rows")
    try:
        separator, width = _separator(text)
        check_limit(width, limits.COLUMNS, "columns")
        check_limit(width * text.count("\n"), limits.CELLS, "cells")
        # A first line of bare separators fixes the width, and leaves room for a row that runs a little over.
        table = pd.read_csv(
            io.BytesIO(f"{separator * width}\n{text}".encode(errors="replace")), sep=separator, header=None,
            dtype=object, na_filter=False, skip_blank_lines=False, skipinitialspace=True,
        )  # fmt: skip
        if len(table) <= text.count(
            "\n"
        ):  # a cell spans lines: rightly, or because a stray quotation mark swallowed them
            deque(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True), maxlen=0)
    except (csv.Error, pd.errors.ParserError) as error:
        if long := re.search(r"in line (\d+), saw", str(error)):
            cause = f"Row {int(long[1]) - 1} has more cells than there are headings."
        else:
            start = re.search(r"starting at row (\d+)", str(error))
            cause = f'A quotation mark (") {f"in row {start[1]} " if start else ""}is never closed.'
        raise InputError(f"{cause} {SAVE_AGAIN}") from error
    return Sheet("", each(table.to_numpy()[1:].T, clean).T, encoding)  # each column lies together in memory


def _separator(text: str) -> tuple[str, int]:
    """The separator that shows the most known headings, then the most rows of one width; and the widest row."""

    def trial(separator: str) -> tuple[int, int, int]:
        rows = list(islice(csv.reader(io.StringIO(text[:1_000_000]), delimiter=separator, skipinitialspace=True), 500))
        known = [sum(bool(role_of(cell)) for cell in row[:30]) for row in rows[:TOP_ROWS] if len(row) > 1]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return max(known, default=0), max(widths.values(), default=0), max(widths, default=1)

    trials = {separator: trial(separator) for separator in SEPARATORS}
    best = max(trials, key=lambda separator: trials[separator][:2])
    return best, trials[best][2]
