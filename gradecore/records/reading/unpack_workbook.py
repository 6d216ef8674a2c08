"""A script that turns the workbook on standard input into JSON: each sheet's name, visibility, cells and merges.

It is a process of its own because a damaged workbook can make the native parser abort or ask for all the memory,
which must not take the dashboard down. It imports nothing from Gradecore, so it starts in a few milliseconds.
"""

import io
import json
import sys
from datetime import datetime, time
from typing import Any

from python_calamine import CalamineWorkbook, CellError, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 3 * 2**30


def text(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.15g}"  # the digits that a spreadsheet shows
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return cell.value if isinstance(cell, CellError) else str(cell)


def main(most_cells: int) -> None:
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[1] == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, cells = [], 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        cells += (sheet.end[0] + 1) * (sheet.end[1] + 1) if sheet.end else 0
        if cells > most_cells:
            break
        rows = [[text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
        try:
            merges = sheet.merged_cell_ranges
        except MergedCellsNotSupported:  # in an ods file
            merges = []
        sheets.append([about.name, about.visible != SheetVisibleEnum.Visible, rows, merges])
    sys.stdout.write(json.dumps([cells, sheets]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
