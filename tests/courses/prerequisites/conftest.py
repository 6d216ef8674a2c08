import pandas as pd
import pytest

from benchmarks.curricula import Shape, simulate_curriculum
from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.demo.university import simulate_university
from gradecore.records import Transcript


@pytest.fixture(scope="session")
def campus():
    return simulate_university()


@pytest.fixture(scope="session")
def fitted(campus):
    return fit_prerequisites(campus)


@pytest.fixture(scope="session")
def chains():
    """Nine courses, C000 to C008, where each builds on the one three before it."""
    return simulate_curriculum(Shape(terms=3, width=3, chains=True, linked=1, weight=0.6), students=600)[0]


@pytest.fixture
def alike():
    """Twenty students who each have these (term, course, grade) rows."""

    def make(*rows):
        table = pd.DataFrame([(f"s{n:02}", *row) for n in range(20) for row in rows])
        return Transcript.from_table(table.set_axis(["student", "term", "course", "grade"], axis=1))

    return make
