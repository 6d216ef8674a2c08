import pytest

ROWS = "1,Fall 2023,MATH,101,A|1,Spring 2024,MATH,102,B|2,Fall 2023,CHEM,101,C"
HALVES = [
    "Dept,Course",
    "Subject,Number",
    "Prefix,Num",
    "Subject,Course #",
    "Subject,Code",
    "Course,No",
    "DEPT.,Cat No.",
]


@pytest.mark.parametrize("halves", HALVES)
def test_a_code_in_two_columns_is_joined(read, halves):
    assert read(f"ID,Term,{halves},Grade|{ROWS}").table.course.tolist() == ["MATH 101", "MATH 102", "CHEM 101"]


@pytest.mark.parametrize("other", ["Title", "Course"])
def test_a_column_headed_code_beats_a_title_that_courses_share(read, other):
    table = read(f"ID,Term,Code,{other},Grade|1,Fall 2023,MA1,Seminar,A|1,Spring 2024,CS2,Seminar,B").table
    assert (table.course.tolist(), set(table.title)) == (["MA1", "CS2"], {"Seminar"})


def test_a_students_own_department_does_not_split_a_course(read):
    table = read("ID,Department,Term,Course,Grade|1,Arts,2023-1,4410,A|1,Arts,2023-1,4420,A|2,Law,2023-1,4410,B").table
    assert set(table.course) == {"4410", "4420"}


def test_a_department_that_changes_within_a_term_is_the_courses(read):
    table = read("ID,Department,Term,Course,Grade|1,MATH,2023-1,101,A|1,CHEM,2023-1,101,B").table
    assert set(table.course) == {"MATH 101", "CHEM 101"}


def test_a_syllabus_code_does_not_make_marks_a_transcript(marks):
    assert marks("ID,Term,Subject,Code,Score|1,Autumn,Maths,0580,71") == ["1/Autumn/Maths=71"]


@pytest.mark.parametrize("halves", ["Subject,Number", "Subject,Course"])
def test_one_odd_number_does_not_undo_the_join(read, halves):
    table = read(f"ID,Term,{halves},Grade|{ROWS}|2,Fall 2023,CHEM,XFER,CR").table
    assert table.course.tolist() == ["MATH 101", "MATH 102", "CHEM 101", "CHEM XFER"]


@pytest.mark.parametrize(
    ("numbers", "courses"),
    [((101, 102, 101), {"MATH 101", "MATH 102"}), ((1, 2, 3), {"MATH"}), ((7, 7, 8), {"MATH"})],
    ids=["the course's", "the row's", "the student's"],
)
def test_a_number_far_from_the_subject_goes_by_its_values(read, numbers, courses):
    file = "Number,ID,Term,Subject,Grade|{},a,2023-1,MATH,A|{},a,2023-2,MATH,B|{},b,2023-1,MATH,C"
    assert set(read(file.format(*numbers)).table.course) == courses


def test_a_students_code_is_not_the_course(read):
    table = read("Code,Name,Term,Course,Grade|S1,Ana,2023-1,Algebra,A|S1,Ana,2023-2,Optics,B").table
    assert table.course.tolist() == ["Algebra", "Optics"]
