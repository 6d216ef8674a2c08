import pytest

from gradecore.demo.school import simulate_school
from gradecore.exams.forecast.making import forecast
from gradecore.workspace.datasets import create_dataset
from gradecore.workspace.forecasts import save_forecast


@pytest.fixture(scope="session")
def small_class():
    return simulate_school(students=8, exams=3)


@pytest.fixture(scope="session")
def small_forecast(small_class):
    return forecast(small_class, method="network", device="cpu")


@pytest.fixture
def trained(workspace, small_class, small_forecast):
    """A saved data set called "Class", with a forecast and its weights."""
    dataset = create_dataset(workspace, "Class", small_class)
    save_forecast(workspace, dataset, small_forecast)
    return dataset


@pytest.fixture
def contents():
    """contents(workspace) gives every row of every table."""

    def read(workspace):
        with workspace.read() as database:
            names = [row[0] for row in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
            return {name: [tuple(row) for row in database.execute(f"SELECT * FROM {name}")] for name in names}

    return read
