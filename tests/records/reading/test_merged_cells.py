import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

LEVELS = {"Name": ["Ana", "Bo", "Cy"], "Exam": ["Mock", "Final"], "Subject": ["Art", "Maths"]}


@given(st.permutations(list(LEVELS)), st.lists(st.integers(0, 100), min_size=12, max_size=12))
def test_a_pivot_table_is_asked_about_and_then_reads_as_the_full_one(reading, marks, order, scores):
    index = pd.MultiIndex.from_product([LEVELS[name] for name in order], names=order)
    full = pd.Series(scores, index, name="Score").reset_index()
    sparse = full.assign(**{name: full[name].mask(full[name] == full[name].shift(), "") for name in order})
    file = sparse.to_csv(index=False)
    assert [question.option for question in reading(file).findings.questions] == ["blanks"]
    assert marks(file, blanks="above") == marks(full.to_csv(index=False))


@pytest.mark.parametrize(("answer", "expected"), [("above", ["7A", "7A", "7B", "7B"]), ("empty", ["7A", "", "7B", ""])])
def test_a_class_written_once(reading, read, answer, expected):
    file = "Class,Name,Maths|7A,Ana,50|,Bo,55|7B,Cy,70|,Di,71|,Average,61.5"
    assert not reading(file).settled
    assert read(file, blanks=answer).students["class"].tolist() == expected


def test_a_transcript_with_each_student_and_term_written_once(read):
    file = "ID,Name,Term,Course,Grade|1,Ana,Fall 2023,MA1,A|,,,CS1,B|,,Spring 2024,MA2,C|2,Bo,Fall 2023,MA1,B|,,,CS1,A"
    table = read(file, blanks="above").table
    assert table["name"].tolist() == ["Ana"] * 3 + ["Bo"] * 2
    assert table.term.tolist() == ["Fall 2023", "Fall 2023", "Spring 2024", "Fall 2023", "Fall 2023"]


def test_blanks_among_repeated_labels_are_just_blank(read):
    records = read("Class,Name,Maths|7A,Ana,50|7A,Bo,55|,Cy,70|,Di,71", blanks="above")
    assert records.students["class"].tolist() == ["7A", "7A", "", ""]
