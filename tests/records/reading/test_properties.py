"""The same marks read the same however they were saved, and no file crashes the reader."""

import csv
import io
from contextlib import suppress
from datetime import date

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from gradecore.errors import InputError
from gradecore.records.reading import Choices, Findings, combine

STUDENTS = {"007": "Zoë O'Neil", "A-12": "Roth, Ana", "0240301": "岑予安"}
EXAMS = {"Mock": date(2024, 10, 25), "Final Exam": date(2025, 3, 4)}
PAPERS = [(student, exam, subject) for student in STUDENTS for exam in EXAMS for subject in ("Maths", "Art")]
MARK = st.integers(0, 15000).map(lambda n: n / 100) | st.sampled_from(["absent", "excused"])
DATES = [
    "%Y-%m-%d",
    "%d/%m/%Y",
    "%m/%d/%y",
    "%d.%m.%Y",
    "%d %b %Y",
    "%B %d, %Y",
    "%Y/%m/%d 09:00",
    "%d-%b-%y",
    "%Y%m%d",
]


@settings(max_examples=40)
@given(
    marks=st.lists(MARK, min_size=len(PAPERS), max_size=len(PAPERS)),
    wide=st.booleans(),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]),
    decimal=st.sampled_from(".,"),
    dates=st.sampled_from(DATES),
    case=st.sampled_from([str, str.upper, str.lower]),
    padding=st.sampled_from(["", " ", "\u00a0 "]),
    blank_rows=st.lists(st.integers(0, 12), max_size=3),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_saved_any_way(read, marks, wide, separator, encoding, decimal, dates, case, padding, blank_rows, ending):
    cells = [case(str(mark)).replace(".", decimal) for mark in marks]
    rows = [[student, STUDENTS[student], exam, EXAMS[exam].strftime(dates), case(subject), cell]
            for (student, exam, subject), cell in zip(PAPERS, cells, strict=True)]  # fmt: skip
    headings = ["Student ID", "Name", "Exam", "Date", "Subject", "Score"]
    if wide:
        rows = [[*maths[:4], maths[5], art[5]] for maths, art in zip(rows[::2], rows[1::2], strict=True)]
        headings[4:] = ["Maths", "Art"]
    rows = [[f"{padding}{cell}{padding}" for cell in row] for row in [map(case, headings), *rows]]
    for place in blank_rows:
        rows.insert(place, [""] * (place % 2 * 6))
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=ending).writerows(rows)

    table = read(file.getvalue().encode(encoding)).table

    assert list(zip(table.student, table.exam, table.subject.str.title(), strict=True)) == PAPERS
    assert [status or score for status, score in zip(table.status, table.score, strict=True)] == marks
    assert table["name"].tolist() == table.student.map(STUDENTS).tolist()
    assert table.date.tolist() == [pd.Timestamp(EXAMS[exam]) for exam in table.exam]


CELLS = """ID Name Exam Subject Score Date Term Course Grade Credits Class Status Max Total Maths T1 Rank Year %
    1 2 007 -2 7,5 1,000 3/4/24 2024-10-15 5/10 85% abs B+ W Ana Fall ² ٣ 9e+99 " = (x)"""


@settings(max_examples=150)
@given(st.lists(st.lists(st.sampled_from([*CELLS.split(), "", "", ""]), max_size=5), max_size=5), st.integers(0, 2))
def test_any_grid_is_read_or_refused(reading, rows, start):
    headings = [[], [["ID", "Exam", "Date", "Score"]], [["Name", "Term", "Course", "Grade"]]][start]
    found = reading("|".join(map(";".join, headings + rows)))
    assert found.problem or found.summary
    if found.settled:
        with suppress(InputError):
            assert len(combine([found], Findings(Choices())).table)
