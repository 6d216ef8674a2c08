"""Exports from other systems, in the forms that the samples do not show."""

import pytest

GRADEBOOKS = {
    "Canvas in Spanish, with no SIS ID": (
        "LastName;FirstName;ID;SIS Login ID;Section;Notes;Quiz (1201);Labs Final Score (Fall);Override Score;"
        "Nota actual|;;;;;;Publicación manual;;;|    Puntos posibles;;;;;;20,00;(solo lectura);;(solo lectura)"
        "|Roth;Ana;58;aroth;A;7;17,50;80;90;80|Student;Test;59;x;A;;20;;;",
        [["58", "Quiz", 17.5, 20]],
    ),
    "Canvas with a letter-graded assignment": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (1201),Final Score (120145)"
        "|Points Possible,,,,,4,0|Ana,58,07,a,A,B+,9",
        [["07", "Final Score", 9, 0]],
    ),
    "Moodle in three forms, with no ID": (
        "First name,Surname,ID number,Email address,Quiz: Q (Real),Quiz: Q (Percentage),Quiz: Q (Letter),"
        "Unit 1: Oral (Percentage),Labs total (Real),Last downloaded from this course"
        "|Ana,Roth,,A@x.org,10.00,33.33 %,F,85.00 %,10,1734012245",
        [["a@x.org", "Q", 10, 30], ["a@x.org", "Unit 1: Oral", 85, 100]],
    ),
    "Moodle in German": (
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Test: Q (Punkte),Kurs gesamt (Punkte),Zuletzt geladen"
        "|Ana,Roth,07,a@x.org,8.50,8.50,1734012245",
        [["07", "Q", 8.5, 0]],
    ),
    "Classroom in Ukrainian": (
        "Прізвище,Ім’я,Електронна адреса,Есе,Тест|Дата,,,18 лист. 2024 р.,7 жовт.|Бали,,,12,|Рот,Ана,a@x.org,11,",
        [["a@x.org", "Есе", 11, 12]],
    ),
    "Classroom with titles that look like headings": (
        "Last Name,First Name,Email Address,Exam,Notes,Class|Date,,,,,|Points,,,50,10,5|Roth,Ana,a@x.org,40,9,4",
        [["a@x.org", "Exam", 40, 50], ["a@x.org", "Notes", 9, 10], ["a@x.org", "Class", 4, 5]],
    ),
    "Blackboard, old and as a percentage": (
        b"Last Name,Username,Student ID,Q [Total Pts: 50] |1,R [Total Pts: 20 Percentage] |2,S [Total Pts: 9 Letter] |3"
        b"\nRoth,aroth,,46,85.00%,B",
        [["aroth", "Q", 46, 50], ["aroth", "R", 85, 100]],
    ),
    "Brightspace by username": (
        "Username,Q Points Grade <Numeric MaxPoints:15>,Q Scheme Symbol,R Scheme Symbol,S Text Grade,"
        "End-of-Line Indicator|#aroth,12,80 %,90 %,7,#",
        [["aroth", "Q", 12, 15], ["aroth", "R", 90, 100]],
    ),
    "Gradescope with one name column": (
        "Name,SID,Email,section_name,Exam,Exam - Max Points,Exam - Submission Time|Ana,a07,a@x.org,s,5,9,",
        [["a07", "Exam", 5, 9]],
    ),
}
TRANSCRIPTS = {
    "PeopleSoft": (
        "EMPLID,STRM,SUBJECT,CATALOG_NBR,CLASS_NBR,UNT_TAKEN,CRSE_GRADE_OFF"
        "|07,2238,MATH,  1A,1,4,b+|07,2238,MATH,  1A,2,0,",
        [["2238", "MATH 1A", "B+", ""]],
    ),
    "year and semester apart": ("ID,Year,Semester,Course,Grade|1,2023,Fall,M1,W", [["2023 Fall", "M1", "W", ""]]),
    "decimal commas": (
        "ID;Term;Course;Grade|1;1;M1;7,50|1;2;M2;abs",
        [["1", "M1", "7.50", ""], ["2", "M2", "", "absent"]],
    ),
    "a resit, and a row pasted twice": (
        "ID,Term,Course,Grade|1,1,M1,F|1,1,M1,C|1,1,M1,C",
        [["1", "M1", "F", ""], ["1", "M1", "C", ""]],
    ),
    "AB as a grade": ("ID,Term,Course,Grade|1,1,M1,AB|1,1,M2,B", [["1", "M1", "AB", ""], ["1", "M2", "B", ""]]),
    "a registrar's own code": (
        "ID,Term,Course,Grade|1,1,M1,XQ|1,1,M2,B",
        [["1", "M1", "XQ", ""], ["1", "M2", "B", ""]],
    ),
    "a deferred zero": ("学号,学期,课程名称,成绩,成绩标识|1,1,数学,0,缓考", [["1", "数学", "", "excused"]]),
}


@pytest.mark.parametrize("case", GRADEBOOKS)
def test_gradebooks(read, case):
    content, expected = GRADEBOOKS[case]
    table = read(content).table.dropna(subset="score")
    assert table[["student", "exam", "score", "max_score"]].fillna(0).to_numpy().tolist() == expected


@pytest.mark.parametrize("case", TRANSCRIPTS)
def test_transcripts(read, case):
    content, expected = TRANSCRIPTS[case]
    assert read(content).table[["term", "course", "grade", "status"]].to_numpy().tolist() == expected


@pytest.mark.parametrize("grade", ["07-May", "see the dean", "-1", "75"])
def test_doubtful_grades_are_asked_about(reading, grade):
    rows = "|".join(f"{student},1,M1,{5 + student % 5}" for student in range(60))
    (question,) = reading(f"ID,Term,Course,Grade|{rows}|99,1,M1,{grade}").findings.questions
    assert grade in question.text


def test_outcomes_have_their_own_scale(read):
    transcript = read("ID,Term,Course,Outcome,Grade|1,1,M1,,BA|1,1,M1,a,85|2,1,M1,,VF")
    assert transcript.attempts.points.tolist() == [3.5, 0]
    assert transcript.outcomes.points.tolist() == [85]


def test_column_order_is_not_trusted(read, samples):
    for name in ("canvas_gradebook.csv", "google_classroom.csv"):
        assert not read((samples / name).read_bytes()).order_confirmed
