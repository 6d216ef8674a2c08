import io

import pandas as pd
import pytest

from benchmarks.curricula import Shape, simulate_curriculum


@pytest.fixture
def records(tmp_path):
    transcript, _ = simulate_curriculum(Shape(terms=3, width=3, chains=True, linked=1, weight=0.6), students=500)
    transcript.table.to_csv(tmp_path / "records.csv", index=False)
    return tmp_path / "records.csv"


def test_the_table_has_the_promised_columns(gradecore, records, data_folder):
    status, out, err = gradecore("prerequisites", records, "--pass-mark", "55", "--seed", "1", "--device", "cpu")
    table = pd.read_csv(io.StringIO(out))
    assert status == 0
    assert out.startswith("prerequisite,outcome,course,coefficient,coefficient_low,coefficient_high,students,link,auc")
    assert table[table.link][["prerequisite", "course"]].to_numpy().tolist() == [
        [f"C00{n}", f"C00{n + 3}"] for n in range(6)
    ]
    assert "pass at 55 or better" in err
    assert "associations, not causes" in err
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("table", "column"),
    [
        ("links", "strength"),
        ("courses", "why_not"),
        ("bottlenecks", "dependants"),
        ("declared", "verdict"),
        ("students", "chance"),
    ],
)
def test_the_other_tables(gradecore, records, tmp_path, table, column):
    (tmp_path / "declared.csv").write_text("prerequisite,course\nC000,C003\n")
    options = ["--table", table, "--declared", tmp_path / "declared.csv", "--inputs", "binned"]
    status, out, err = gradecore("prerequisites", records, *options)
    assert status == 0
    assert column in pd.read_csv(io.StringIO(out))
    assert "The models use pass or fail only" in err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--table", "declared"], "--declared"),
        (["--pass-mark", "CC"], "pass mark CC"),
        (["--pass-mark", "0"], "10 who failed"),
    ],
)
def test_what_cannot_be_done_exits_2_with_the_remedy(gradecore, records, options, message):
    status, out, err = gradecore("prerequisites", records, *options)
    assert (status, out) == (2, "")
    assert message in err
