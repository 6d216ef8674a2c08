import pytest

from gradecore.records.merging import add_records
from gradecore.records.reading.spellings import label_key, student_key


@pytest.mark.parametrize("labels", [("MATH 101", "math-101", "Math101"), ("7A", "7 a"), ("Fall 2023", "2023 FALL")])
def test_one_label(labels):
    assert len(set(map(label_key, labels))) == 1


@pytest.mark.parametrize("labels", [("1-2", "12"), ("Test 1.1", "Test 11"), ("Year 1 Term 2", "Year 2 Term 1")])
def test_two_labels(labels):
    assert len(set(map(label_key, labels))) == 2


def test_ids_keep_their_punctuation():
    assert student_key("A-12") != student_key("A12")


def test_a_name_written_both_ways_round_is_one_student(marks):
    file = 'Name,Exam,Art|Ana Lee,T1,50|Ana Lee,T2,52|"Lee, Ana",T3,55'
    assert marks(file) == ["Ana Lee/T1/Art=50", "Ana Lee/T2/Art=52", "Ana Lee/T3/Art=55"]


def test_a_later_file_takes_the_saved_spellings(read):
    saved = read("ID,Term,Course,Grade|1,Fall 2023,MATH 101,A")
    table = add_records(saved, read("ID,Term,Course,Grade|1,2023 Fall,math101,A|2,2023 Fall,math101,B")).records.table
    assert table[["student", "term", "course"]].to_numpy().tolist() == [[n, "Fall 2023", "MATH 101"] for n in "12"]
