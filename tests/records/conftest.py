import io
from pathlib import Path

import pytest
import xlsxwriter

from gradecore.records.reading import Choices, Findings, combine, read_file


def _reading(content, name="file.csv", **choices):
    if isinstance(content, str):  # "|" ends a line, so that a small file fits on one
        content = content.replace("|", "\n").encode()
    return read_file(name, content, Choices(**choices))


def _records(content, name="file.csv", **choices):
    found = _reading(content, name, **choices)
    assert found.settled, (found.problem, found.findings.questions)
    return combine([found], Findings(Choices()))


@pytest.fixture(scope="session")
def reading():
    return _reading


@pytest.fixture(scope="session")
def read():
    """read("Name,Test 1|Ana,5") gives the records, and fails if anything is asked."""
    return _records


@pytest.fixture(scope="session")
def marks():
    """The marks of a file as "student/exam/subject=score" texts, in order."""

    def listed(content, **choices):
        table = _records(content, **choices).table
        rows = table[table.status != "unmarked"].itertuples()
        return [f"{row.student}/{row.exam}/{row.subject}={row.status or format(row.score, 'g')}" for row in rows]

    return listed


@pytest.fixture(scope="session")
def workbook():
    def build(sheets, hidden=(), merges=()):
        file = io.BytesIO()
        with xlsxwriter.Workbook(file, {"default_date_format": "d/m/yy"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for cells in merges:
                    sheet.merge_range(cells, "")
                for number, row in enumerate(rows):
                    sheet.write_row(number, 0, row)
                if name in hidden:
                    sheet.hide()
        return file.getvalue()

    return build


@pytest.fixture(scope="session")
def samples():
    """Invented files in each layout. NAME.expected.csv or NAME.refused.txt gives the right reading."""
    return Path(__file__).parent / "samples"
