import pandas as pd
import pytest

from gradecore.errors import InputError
from gradecore.records import matching
from gradecore.records.checking import check_records
from gradecore.records.columns import fingerprint
from gradecore.records.editing import with_term_order
from gradecore.records.merging import add_records

LONG = "ID,Exam,Date,Subject,Score|"
FIVE = "ID,Art|1,11|2,12|3,13|4,14|5,15"


def digest(records):
    return fingerprint(records.table, records.settings())


def test_the_same_file_twice_changes_nothing(read, samples):
    for expected in samples.glob("*.expected.csv"):
        (path,) = (path for path in samples.glob(expected.name.replace("expected.csv", "*")) if path != expected)
        records = read(path.read_bytes())
        addition = add_records(records, records)
        assert (addition.added, len(addition.changed), digest(addition.records)) == (0, 0, digest(records)), path.name


def test_next_months_exam(read):
    saved, incoming = read("ID,Name,T1|1,Ana,5|2,Bo,6", subject="Art"), read("ID,T2|1,7|3,8", subject="ART")
    addition, check = add_records(saved, incoming), check_records(incoming, saved)
    assert (addition.added, addition.records.exams, addition.records.order_confirmed) == (2, ("T1", "T2"), True)
    assert set(addition.records.table.subject) == {"Art"}
    assert (check.joiners.student.tolist(), check.leavers["name"].tolist()) == (["3"], ["Bo"])


def test_changes_are_listed_and_a_blank_replaces_nothing(read):
    saved, incoming = read("ID,T1 /10|1,5|2,6|3,|4,4"), read("ID,T1|1,9|2,|3,7|4,abs")
    addition = add_records(saved, incoming)
    assert addition.changed[["before", "after"]].to_numpy().tolist() == [["5 of 10", "9"], ["4 of 10", "absent"]]
    assert addition.records.table.score.fillna(-1).tolist() == [9, 6, 7, -1]
    assert addition.records.table.max_score.eq(10).all()
    assert add_records(saved, incoming, replace_changed=False).records.table.score.tolist() == [5, 6, 7, 4]


@pytest.mark.parametrize(
    ("row", "exams"),
    [
        ("1,Mid,2024-11-01,Art,6", ("Mid", "Mid (2024-11-01)")),
        ("1,Mid,2023-11-08,Art,6", ("Mid", "Mid (2023-11-08)")),
        ("1,Mid,2023-11-03,PE,6", ("Mid",)),
    ],
)
def test_a_name_that_comes_again(read, row, exams):
    once = add_records(read(LONG + "1,Mid,2023-11-01,Art,5"), read(LONG + row))
    assert (once.records.exams, len(once.changed)) == (exams, 0)
    assert digest(add_records(once.records, read(LONG + row)).records) == digest(once.records)


def test_a_file_under_another_name_is_recognised(read):
    saved = read(FIVE, "mock.csv")
    assert matching.renamed_exams(saved, read(FIVE, "mock (1).csv")) == {"mock (1)": "mock"}
    assert matching.renamed_exams(saved, read(FIVE.replace(",1", ",2"), "final.csv")) == {}
    export = read(FIVE.replace("Art", "T1"), "grades-june.csv")
    assert matching.likely_subject(read(FIVE.replace("Art", "T1"), subject="Art"), export.table) == "Art"


def test_leading_zeros_are_proposed_as_a_match(read):
    saved, incoming = read("ID,Name,T1|007,Ana,5|8,Bo,6"), read("ID,Name,T2|7,Ana,5|8,Cy,6")
    assert matching.similar_ids(incoming, saved) == {"7": "007"}
    assert matching.name_clashes(saved, incoming).student.tolist() == ["8"]
    assert matching.similar_ids(read("ID,T1|007,5|7,6")) == {}


def test_transcripts(read):
    saved = with_term_order(read("ID,Term,Course,Grade|1,2,A,I|1,1,B,F|1,1,C,"), ["2,1"])
    addition = add_records(saved, read("ID,Term,Course,Grade|1,2,A,B|1,1,B,C|1,1,B,F|1,1,C,A|1,3,D,A"))
    assert addition.changed[["before", "after"]].to_numpy().tolist() == [["I", "B"]]
    assert (addition.added, addition.records.terms) == (3, ("2", "1", "3"))
    assert addition.records.table.grade.tolist() == list("BFACA")
    with pytest.raises(InputError, match="separate"):
        add_records(saved, read(FIVE))


def test_adding_in_parts_gives_the_whole(school):
    early = school.table.exam.isin(school.exams[:3])
    whole = add_records(school.with_table(school.table[~early]), school.with_table(school.table[early])).records
    assert digest(whole) == digest(school)
    pd.testing.assert_frame_equal(whole.students, school.students)
