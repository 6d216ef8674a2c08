import pandas as pd
import pytest

from gradecore.courses.next_term.forecast import forecast_term
from gradecore.demo.university import simulate_university
from gradecore.records import Transcript


@pytest.fixture(scope="session")
def university():
    whole = simulate_university(400)
    return whole.with_table(whole.table[whole.table.term.isin(whole.terms[:6])])


@pytest.fixture(scope="session")
def forecast(university):
    """Of the last term in the records, which it must not have looked at."""
    return forecast_term(university, university.terms[-1], device="cpu")


@pytest.fixture(scope="session")
def transcript():
    """transcript("ann 2020-1 MA1 7", ...) gives records on a 0-10 scale. A fifth word is the major."""

    def make(*lines):
        rows = [[*line.split(), ""][:5] for line in lines]
        table = pd.DataFrame(rows, columns=["student", "term", "course", "grade", "major"]).replace("-", "")
        return Transcript.from_table(table, scale={"name": "0-10", "low": 0, "high": 10, "pass_points": 5})

    return make
