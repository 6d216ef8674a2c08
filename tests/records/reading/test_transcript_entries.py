import pytest


def test_summary_rows_are_not_courses(read):
    file = "ID,Term,Course,Grade|1,2023-1,Media,7|1,2023-1,Term GPA,7|1,2023-1,Cumulative average,7|1,2023-1,Total,7"
    assert read(file).table.course.tolist() == ["Media"]


@pytest.mark.parametrize(
    ("rows", "grades"),
    [
        ("M1;45;50|M2;90;100|M3;W;50", ["90", "90", "W"]),
        ("M1;22,6;50|M2;30;50", ["45.2", "60"]),
        ("M1;15;20|M2;9.5;20", ["15", "9.5"]),
    ],
)
def test_full_marks_put_grades_on_one_scale(read, rows, grades):
    file = "|".join(["ID;Term;Course;Score;Out of", *(f"1;Fall 2023;{row}" for row in rows.split("|"))])
    assert read(file).table.grade.tolist() == grades
