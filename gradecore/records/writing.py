"""Writing tables as files that a spreadsheet opens safely."""

import io
import math
import re
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from gradecore.errors import InputError

# A spreadsheet runs such text as a formula. Text that already looks guarded is guarded again, so it reads back whole.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
SHEET_ROWS = 1_048_575


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that could run as a formula gets a leading apostrophe."""
    columns = [[_field(name), *_each(table.iloc[:, place], _field)] for place, name in enumerate(table.columns)]
    return "".join(f"{','.join(row)}\n" for row in zip(*columns, strict=True)).encode("utf-8-sig", "replace")


def xlsx_bytes(table: pd.DataFrame) -> bytes:
    """One sheet, in which text is always text and numbers are numbers."""
    import xlsxwriter

    if len(table) > SHEET_ROWS:
        raise InputError(
            f"An Excel sheet holds {SHEET_ROWS:,} rows, and this table has {len(table):,}. Save it as CSV."
        )
    file = io.BytesIO()
    # In memory, so that no student's record is left in a temporary file.
    options = {"in_memory": True, "nan_inf_to_errors": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file, options | {"remove_timezone": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for place, name in enumerate(table.columns):
            values = _each(table.iloc[:, place], _plain)
            sheet.write_string(0, place, str(name), bold)
            sheet.set_column(place, place, min(40, 2 + max(len(_field(value)) for value in [name, *values[:200]])))
            for row, value in enumerate(values, 1):
                if value != "":
                    (sheet.write_string if isinstance(value, str) else sheet.write)(row, place, value)
    return file.getvalue()


def unguarded(text: str) -> str:
    """Text as it was before `csv_bytes` guarded it."""
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _each(column: pd.Series, convert: Any) -> list[Any]:
    if column.dtype == object:  # True and 1 are one value to factorize
        return [convert(value) for value in column]
    codes, values = pd.factorize(column)
    if values.dtype == np.float32:  # as it prints, without the digits that widening would add
        values = pd.Index([float(str(value)) for value in values.to_numpy()])
    return list(np.array([*map(convert, values.tolist()), ""], object)[codes])


def _plain(value: Any) -> str | bool | int | float | date:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return "" if math.isnan(value) else int(value) if value.is_integer() and abs(value) < 1e15 else value
    if pd.isna(value) is True:
        return ""
    if isinstance(value, pd.Timestamp) and value == value.normalize():
        return value.date()
    return value if isinstance(value, bool | int | date) else str(value)


def _field(value: Any) -> str:
    value = _plain(value)
    if not isinstance(value, str):
        return str(value)
    text = f"'{value}" if FORMULA.match(value) else value
    # Semicolons and tabs are quoted too: some spreadsheets split on them, which would start a new, unguarded cell.
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;\t\r\n]', text) else text
