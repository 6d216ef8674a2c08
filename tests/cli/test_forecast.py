import io
import subprocess
import sys

import pandas as pd
import pytest

from gradecore.records.writing import csv_bytes
from gradecore.workspace.datasets import create_dataset


@pytest.fixture
def file(tmp_path, school):
    (tmp_path / "marks.csv").write_bytes(csv_bytes(school.table))
    return tmp_path / "marks.csv"


def test_a_forecast_from_a_file_leaves_the_workspace_alone(gradecore, file, data_folder):
    status, out, notes = gradecore("forecast", file, "--method", "network", "--out-of", "Maths=30", "--device", "cpu")
    table = pd.read_csv(io.StringIO(out))
    ranges = [name + end for name in ("score", "percentile", "rank") for end in ("", "_low", "_high")]
    assert (status, list(table)[:12]) == (0, ["student", "class", "subject", *ranges])
    assert table.score_high[table.subject == "Maths"].max() <= 30
    assert "same as last time" in notes
    assert not data_folder.exists()


def test_a_saved_data_set_gives_the_same_as_its_file(gradecore, file, workspace, school):
    create_dataset(workspace, "Year 9", school)
    saved, read = (
        gradecore("forecast", *source, "--method", "mean")[1] for source in (["--dataset", "Year 9"], [file])
    )
    assert pd.read_csv(io.StringIO(saved)).score.equals(pd.read_csv(io.StringIO(read)).score)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--out-of", "150"], "Maths=150"),
        (["--out-of", "Maths=lots"], "Maths=150"),
        (["--date", "2001-01-01"], "no marks"),
    ],
)
def test_bad_options_exit_with_2(gradecore, file, options, words):
    status, _, message = gradecore("forecast", file, *options)
    assert status == 2
    assert words in message


def test_backtest_gives_each_methods_error(gradecore, file):
    status, out, _ = gradecore("backtest", file, "--exams", 1, "--by", "class", "--device", "cpu")
    errors = pd.read_csv(io.StringIO(out)).pivot_table("percentile_error", "method", "class")
    assert status == 0
    assert (errors.loc["default"] < errors.loc["last"]).all()


def test_the_demo_files_are_marked_and_read_back(gradecore, tmp_path):
    assert gradecore("demo", tmp_path)[0] == 0
    for name in ("school", "university"):
        status, out, _ = gradecore("tidy", tmp_path / f"simulated-{name}.csv")
        assert status == 0
        assert pd.read_csv(io.StringIO(out), dtype=str).name.str.startswith("Sim ").all()


def test_the_command_starts_without_the_heavy_libraries():
    probe = "import sys, gradecore.cli; print({'numpy', 'pandas', 'torch', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).strip() == "set()"
