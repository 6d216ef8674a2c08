import io

import pandas as pd
import pytest

from gradecore.demo.university import simulate_university
from gradecore.records import Transcript
from gradecore.workspace.datasets import create_dataset
from gradecore.workspace.next_term import train_and_save

COLUMNS = ["student", "course", "probability", "predicted", "grade", "grade_low", "grade_high", "fail_probability"]


@pytest.fixture(scope="module")
def table():
    records = simulate_university(150)
    return records.table[records.table.term.isin(records.terms[:4]) & (records.table.outcome == "")]


@pytest.fixture
def run(gradecore, table, tmp_path):
    def run(*options, **files):
        for name, content in {"records": table, **files}.items():
            content.to_csv(tmp_path / f"{name}.csv", index=False)
        named = [word for name in files for word in (f"--{name}", tmp_path / f"{name}.csv")]
        status, out, err = gradecore("next-term", tmp_path / "records.csv", "--method", "simple", *options, *named)
        return status, pd.read_csv(io.StringIO(out), dtype={"student": str}) if out else None, err

    return run


def test_likely_courses(run, table):
    status, courses, notes = run("--pass-mark", "C")
    assert status == 0
    assert list(courses.columns[:8]) == COLUMNS
    assert set(courses.student[courses.predicted]) == set(table.student)
    assert "Forecast for Fall 2021, with C as the pass mark" in notes
    assert "Tested on Spring 2021" in notes


def test_a_plan_gets_a_row_for_each_course_or_an_alert_list(run, table):
    plan = pd.DataFrame({"student": table.student.iloc[0], "course": ["MA101", "NEW1"]})
    _, graded, _ = run(plan=plan)
    assert graded.course.tolist() == ["MA101", "NEW1"]
    assert graded.note.fillna("").tolist() == ["", "new course"]
    assert run("--table", "students", plan=plan)[1].courses.tolist() == [2]


def test_the_track_record_is_split_by_the_users_groups(run, table):
    groups = pd.DataFrame({"student": table.student.unique(), "home": "town"})
    _, record, _ = run("--table", "track-record", groups=groups)
    assert record.group[record.split == "home"].tolist() == ["town"]


def test_a_saved_data_sets_own_forecast_is_used(gradecore, workspace, table):
    dataset = create_dataset(workspace, "University", Transcript.from_table(table))
    train_and_save(workspace, dataset, term="Spring 2021", method="simple", device="cpu")
    assert "Forecast for Spring 2021" in gradecore("next-term", "--dataset", "University", "--method", "simple")[2]


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        (["--term", "soon"], {}, "not the name of a term"),
        (["--term", "Spring 2020"], {}, "two earlier terms"),
        ([], {"plan": pd.DataFrame({"colour": ["red"]})}, "plan.csv"),
        ([], {"groups": pd.DataFrame({"student": ["a"]})}, "--table track-record"),
    ],
)
def test_refusals(run, options, files, message):
    status, _, notes = run(*options, **files)
    assert status == 2
    assert message in notes
