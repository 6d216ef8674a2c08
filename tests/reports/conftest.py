import io
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from pypdf import PdfReader

from gradecore.errors import TooLittleData
from gradecore.exams.forecast.quick import quick_forecast
from gradecore.exams.groups.grouping import find_groups
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import Signals
from gradecore.records import ExamRecords
from gradecore.reports.exam_results import ExamResults, StaffRecord
from gradecore.reports.files import pdf_file
from gradecore.reports.stationery import Stationery
from gradecore.roster import Roster


@dataclass
class Printed:
    """A PDF, read back."""

    reader: PdfReader
    pages: list[str]

    @property
    def bookmarks(self):
        def titles(items):
            return [title for item in items for title in (titles(item) if isinstance(item, list) else [item.title])]

        return titles(self.reader.outline)

    @property
    def everything(self):
        """The pages, and all that a reader can find without looking at them."""
        stored = (self.reader.get_object(number) for number in self.reader.xref[0] if number)
        hidden = [str(own) + (own.get_data().decode() if "/XML" in str(own) else "") for own in stored]
        return " ".join([*self.pages, *self.bookmarks, *hidden])


@pytest.fixture(scope="session")
def read_pdf():
    def read(content):
        reader = PdfReader(io.BytesIO(content))
        return Printed(reader, [" ".join(page.extract_text().split()) for page in reader.pages])

    return read


@pytest.fixture(scope="session")
def printed(read_pdf):
    return lambda report, **stationery: read_pdf(pdf_file(report, Stationery(**stationery)))


@pytest.fixture(scope="session")
def analysed():
    """analysed(records) gives the results and the staff's record."""

    def analyse(records, hidden=False, notes=()):
        standings, found = Standings.of(records), []
        for make in (lambda: quick_forecast(records), lambda: find_groups(standings)):
            try:
                found.append(make())
            except TooLittleData:
                found.append(None)
        results = ExamResults(standings, records.pass_line, Roster.of(records.students, hidden), *found)
        return results, StaffRecord(Signals.of(records, standings, found[0]), notes)

    return analyse


@pytest.fixture(scope="session")
def marks():
    """One class of random marks out of 100. Students are ID-001, ID-002 and so on."""

    def make(students=12, exams=3, subjects=3, names=(), seed=0):
        random = np.random.default_rng(seed)
        student, exam, subject = (axis.ravel() for axis in np.indices((students, exams, subjects)))
        names = [*names, *(f"Child {chr(65 + n % 26)}{n}x" for n in range(len(names), students))]
        table = pd.DataFrame({
            "student": [f"ID-{n + 1:03}" for n in student],
            "name": [names[n] for n in student],
            "class": "7B",
            "exam": [f"Test {n + 1}" for n in exam],
            "date": pd.Timestamp("2024-01-08") + pd.to_timedelta(14 * exam, "D"),
            "subject": [f"Subject {chr(65 + n)}" for n in subject],
            "score": random.normal(random.normal(66, 12, students)[student], 7).clip(1, 100).round(),
            "max_score": 100.0,
        })  # fmt: skip
        return ExamRecords.from_table(table)

    return make
