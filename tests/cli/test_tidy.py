import io
from pathlib import Path

import pandas as pd
import pytest

SAMPLES = [
    path for path in sorted((Path(__file__).parents[1] / "records/samples").glob("[!.]*")) if len(path.suffixes) == 1
]


def table(text):
    return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)


@pytest.fixture
def file(tmp_path):
    def write(content, name="file.csv"):
        (tmp_path / name).write_text(content.replace("|", "\n"), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_samples(gradecore, sample):
    status, out, err = gradecore("tidy", sample)
    if (refusal := sample.with_suffix(".refused.txt")).exists():
        assert status == 2
        assert all(text in err for text in (refusal.read_text(encoding="utf-8").strip(), sample.name, "Row ", " --"))
        return
    expected, got = table(sample.with_suffix(".expected.csv").read_text(encoding="utf-8-sig")), table(out)
    value, columns = "grade" if "grade" in got else "score", list(expected.columns[(expected != "").any()])
    got["student"] = got.student.str.removeprefix("'")
    got, expected = (sorted(rows.loc[rows[value] != "", columns].to_numpy().tolist()) for rows in (got, expected))
    assert got == expected


def test_exports_join_by_student(gradecore, file):
    art, maths = file("ID,T1|007,5", "a.csv"), file("ID,T1,T2|7,6,8", "b.csv")
    options = ["--subject", "Art", "--subject", "Maths", "--full-marks", "20", "--full-marks", "Art=10"]
    _, out, _ = gradecore("tidy", art, maths, *options, "--similar-ids", "same", "--exam-order", "T2,T1")
    assert table(out)[["student", "exam", "subject", "max_score"]].to_numpy().tolist() == [
        ["007", "T2", "Maths", "20"], ["007", "T1", "Art", "10"], ["007", "T1", "Maths", "20"],
    ]  # fmt: skip


def test_files_that_disagree(gradecore, file):
    files = file("ID,Exam,Art|1,T,5", "a.csv"), file("ID,Exam,Art|1,T,6", "b.csv")
    status, _, err = gradecore("tidy", *files)
    assert status == 2 and "b.csv" in err and "--repeats" in err
    assert table(gradecore("tidy", *files, "--repeats", "last")[1]).score.tolist() == ["6"]


@pytest.mark.parametrize(
    ("content", "option"),
    [
        ("ID,Term,Course,Grade|1,1,A,1.3|1,2,B,5.0", "--scale"),
        ("ID,Term,Course,Grade|1,1,A,Secure|1,2,B,Emerging", "--scale"),
        ("ID,Term,Course,Grade|1,Basics,A,B|1,Advanced,B,B", "--term-order"),
        ("ID,Term,Course,Grade|01,1,A,B|1,2,B,B", "--similar-ids"),
    ],
)
def test_a_doubt_stops_an_analysis_but_not_tidy(gradecore, file, content, option):
    assert gradecore("tidy", file(content))[0] == 0
    status, _, err = gradecore("prerequisites", file(content))
    assert status == 2 and f"Settle it with {option}" in err


@pytest.mark.parametrize(
    "options",
    ["--column T1", "--column T1=colour", "--row 2=maybe", "--full-marks nought", "--exam-date 3/4/24", "--year soon",
     "--read-as x=y", "--exam-order T9", "--scale letter", "--subject A --subject B", "--encoding rot13"],
)  # fmt: skip
def test_bad_options_are_refused(gradecore, file, options):
    status, out, err = gradecore("tidy", file("ID,T1|1,5"), *options.split())
    assert (status, out) == (2, "") and err


def test_a_date_span_past_the_limit(gradecore, file):
    status, _, err = gradecore("tidy", file("ID,Exam,Date,Score|1,A,2024-01-15,5|1,B,2099-01-15,5"))
    assert status == 2 and "2099-01-15" in err
