from datetime import date

import pytest

from gradecore.errors import InputError
from gradecore.records import editing


def test_exam_order(read):
    records = read("ID,Final,Midterm,Oral|Date,2024-06-20,2024-03-15,|1,5,6,7")
    assert editing.with_exam_order(records, ["midterm, oral", "Final"]).exams == ("Midterm", "Oral", "Final")
    for wrong, cause in ((["Final,Oral"], "each exam once"), (["Final,Midterm,Oral"], "dated before")):
        with pytest.raises(InputError, match=cause):
            editing.with_exam_order(records, wrong)
    dated = editing.with_exam_dates(records, {"Oral": date(2024, 1, 9)})
    assert (dated.exams, dated.order_confirmed) == (("Oral", "Midterm", "Final"), True)
    with pytest.raises(InputError, match="name of its own"):
        editing.with_exam_names(records, {"Oral": "final"})


def test_a_corrected_mark_drops_the_ranks_that_it_upsets(read):
    records = read("ID,Exam,Subject,Score,Rank|1,T,Art,9,1|2,T,Art,5,2|1,T,PE,5,4")
    corrected = editing.correct_mark(records, "2", "T", "Art", "9,5").table
    assert (corrected.score.tolist(), corrected["rank"].fillna(0).tolist()) == ([9, 9.5, 5], [0, 0, 4])
    assert editing.correct_mark(records, "2", "T", "PE", "ABS").table.status.tolist() == ["", "", "", "absent"]
    with pytest.raises(InputError, match="not a mark"):
        editing.correct_mark(records, "2", "T", "Art", "nine")


def test_a_corrected_grade_is_on_the_scale(read):
    transcript = read("ID,Term,Course,Grade|1,1,A,|1,1,B,C")
    assert editing.correct_grade(transcript, 0, "B+").attempts.points.tolist() == [3.3, 2]
    assert editing.correct_grade(transcript, 1, "absent").table.status.tolist() == ["unmarked", "absent"]
    with pytest.raises(InputError, match="not on the letter scale"):
        editing.correct_grade(transcript, 0, "75")
