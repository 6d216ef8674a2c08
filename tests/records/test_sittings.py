import pytest


@pytest.mark.parametrize(
    ("rows", "exams"),
    [
        ("1,Mid,2023-11-01,Art|2,Mid,2024-11-01,Art", ("Mid (2023-11-01)", "Mid (2024-11-01)")),
        ("1,Quiz,2024-11-01,Art|1,Quiz,2024-11-08,Art", ("Quiz (2024-11-01)", "Quiz (2024-11-08)")),
        ("1,Mid,2024-11-01,Art|1,Mid,2024-11-04,PE|2,Mid,2024-11-20,Art", ("Mid",)),
        ("1,Oral,2024-11-01,Art|1,Written,2024-11-01,Art", ("Oral", "Written")),
    ],
)
def test_a_name_and_its_sittings(read, rows, exams):
    assert read(f"ID,Exam,Date,Subject,Score|{rows.replace('|', ',5|')},6").exams == exams


@pytest.mark.parametrize(
    ("content", "exams", "confirmed"),
    [
        ("ID,Mock,Final|1,5,6", "Mock Final", True),
        ("ID,T1,T10,T2|1,5,6,7", "T1 T2 T10", True),
        ("ID,Final,Midterm|1,5,6", "Final Midterm", False),
        ("ID,Exam,Score|1,Late,5|2,Early,5|2,Late,6", "Early Late", True),
        ("ID,Exam,Score|1,B,5|1,A,5|2,A,5|2,B,6", "B A", False),
        ("ID,Exam,Date,Score|1,A,2024-01-15,5|1,B,,5", "A B", False),
    ],
)
def test_order_without_dates(read, content, exams, confirmed):
    records = read(content)
    assert (" ".join(records.exams), records.order_confirmed) == (exams, confirmed)
