"""Plain tables, in the shapes that teachers give them."""

import io
import zipfile
from datetime import date

import pytest

READ = {
    "subjects across with an exam column": (
        "ID,Exam,Maths,Art|1,Mock,5,6|1,Final,7,abs",
        "1/Mock/Maths=5 1/Mock/Art=6 1/Final/Maths=7 1/Final/Art=absent",
    ),
    "exams across with a subject column": (
        "ID,Subject,T1,T2|1,Art,5,6|1,Maths,7,",
        "1/T1/Art=5 1/T2/Art=6 1/T1/Maths=7",
    ),
    "a column of marks headed Exam": (
        "Name,Quiz,Test,Exam|Ana,5,6,8|Bo,3,9,2",
        "Ana/Quiz/file=5 Ana/Test/file=6 Ana/Exam/file=8 Bo/Quiz/file=3 Bo/Test/file=9 Bo/Exam/file=2",
    ),
    "numbered exams": ("ID,Exam,Art|1,1,5|1,2,6|2,1,7|2,2,8", "1/1/Art=5 1/2/Art=6 2/1/Art=7 2/2/Art=8"),
    "totals by name": (
        "No.,Name,Final Exam,Mean and median quiz,Total,Average,Class rank,Final Grade,%|1,Ana,5,6,11,5.5,1,70,55",
        "Ana/Final Exam/file=5 Ana/Mean and median quiz/file=6",
    ),
    "a total by its values": (
        "Name,Art,Maths,Gesamtpkt|Ana,5,16,21|Bo,3,9,12|Cy,7,2,9|Average,5,9,14",
        "Ana/file/Art=5 Ana/file/Maths=16 Bo/file/Art=3 Bo/file/Maths=9 Cy/file/Art=7 Cy/file/Maths=2",
    ),
    "a total listed as a subject": ("ID,Exam,Subject,Score|1,T,Art,5|1,T,Total,5", "1/T/Art=5"),
    "students called Max and Min": (
        "Name,T1|Max,41|Ana,70|Min,55|Max,70|Min,41",
        "Max/T1/file=41 Ana/T1/file=70 Min/T1/file=55",
    ),
    "a student called Min with an ID": ("ID,Name,T1|1,Ana,70|2,Min,70|,Min,70", "1/T1/file=70 2/T1/file=70"),
    "exams over subjects": (
        ",Mock,,Final,|Name,Maths,Art,Maths,Art|Ana,1,2,30,4",
        "Ana/Mock/Maths=1 Ana/Mock/Art=2 Ana/Final/Maths=30 Ana/Final/Art=4",
    ),
    "subjects over exams": (
        "Name,Maths,,Art,|,T1,T2,T1,T2|Ana,1,2,30,4",
        "Ana/T1/Maths=1 Ana/T2/Maths=2 Ana/T1/Art=30 Ana/T2/Art=4",
    ),
    "subjects over score and rank": (
        "Mock||,Maths,,Art,|Name,Score,Rank,Score,Rank|Ana,50,1,60,2",
        "Ana/Mock/Maths=50 Ana/Mock/Art=60",
    ),
    "three rows of headings": (
        ",Mock,,,,Final,,,|Name,Maths,,Art,,Maths,,Art,|,Score,Rank,Score,Rank,Score,Rank,Score,Rank|Ana,5,1,6,1,7,1,9,1",
        "Ana/Mock/Maths=5 Ana/Mock/Art=6 Ana/Final/Maths=7 Ana/Final/Art=9",
    ),
    "terms over tests": (
        ",Term 1,,Term 2,|Name,Quiz,Test,Quiz,Test|Ana,1,2,30,4",
        "Ana/Term 1 Quiz/file=1 Ana/Term 1 Test/file=2 Ana/Term 2 Quiz/file=30 Ana/Term 2 Test/file=4",
    ),
    "subject and exam in one heading": ("ID,Maths - Mock,Art Mock|1,5,6", "1/Mock/Maths=5 1/Mock/Art=6"),
    "details above, notes below": (
        "Subject: Art|Exam:,Mock||Name,Score|Ana,5||Printed by the office",
        "Ana/Mock/Art=5",
    ),
    "headings printed again": ("ID,T1|1,5|ID,T1|2,6", "1/T1/file=5 2/T1/file=6"),
    "no heading over the names": (",T1,T2|Ana,5,6", "Ana/T1/file=5 Ana/T2/file=6"),
    "two quizzes with one title": ("ID,Quiz,Quiz|1,5,6", "1/Quiz/file=5 1/Quiz (2)/file=6"),
    "an id for each row": ("id,student,exam,subject,score|1,A,T1,Art,5|2,A,T2,Art,6", "A/T1/Art=5 A/T2/Art=6"),
    "a year group called Grade": ("ID,Grade,Age,T1,T2|1,7,12,5,6", "1/T1/file=5 1/T2/file=6"),
    "one exam name in two terms": (
        "ID,Term,Exam,Subject,Score|1,Fall,Mid,Art,5|1,Spring,Mid,Art,6",
        "1/Fall Mid/Art=5 1/Spring Mid/Art=6",
    ),
    "a zero flagged as absent": (
        "ID,Exam,Subject,Score,Status|1,T,Art,0,Absent|2,T,Art,0,",
        "1/T/Art=absent 2/T/Art=0",
    ),
    "a mark repeated exactly": ("ID,Exam,Subject,Score|1,T,Art,5|1,T,Art,5|1,T,Art,", "1/T/Art=5"),
    "dates in place of exams": (
        "ID,Date,Subject,Score|1,25/10/2024,Art,5|1,1/11/2024,Art,6",
        "1/2024-10-25/Art=5 1/2024-11-01/Art=6",
    ),
    "IDs that look like something else": (
        'ID,T1|NA,1|007,2|1e5,3|"=""08""",4',
        "NA/T1/file=1 007/T1/file=2 1e5/T1/file=3 08/T1/file=4",
    ),
    "an ID in two cases": ("ID,Exam,Score|ab1,T1,5|AB1,T2,6", "ab1/T1/file=5 ab1/T2/file=6"),
    "a missing ID": ("ID,Name,Exam,Score|1,Ana,T1,5|,Ana,T2,6", "1/T1/file=5 1/T2/file=6"),
    "German": ("Name;Vorname;Prüfung;Fach;Punkte|Roth;Ana;T;Kunst;1.234,5", "Roth, Ana/T/Kunst=1234.5"),
    "remarks beside the marks": ("ID,T1,Comment,Gender|1,5,Good work,F", "1/T1/file=5"),
    "names that are also headings": ("Name,T1|Ana,5|Sid,6|STD-01,7", "Ana/T1/file=5 Sid/T1/file=6 STD-01/T1/file=7"),
    "Max comes top": ("Student,Exam,Score|Max,T,95|Ana,T,60", "Max/T/file=95 Ana/T/file=60"),
    "a class period": ("Name,Period,Quiz 1|Ana,3,5", "Ana/Quiz 1/file=5"),
    "an unknown heading over the marks": ("ID,Exam,Subject,Value|1,T,Art,5", "1/T/Art=5"),
    "a result in words": ("ID,Algebra,Result|1,5,Pass", "1/Algebra/file=5"),
    "remarks on zeros": ("ID,Exam,Score,Remarks|1,T,0,Absent (ill)|2,T,0,NULL", "1/T/file=absent 2/T/file=0"),
    "a percentage beside the mark": ("First name,Exam,Subject,Score (Percentage)|Ana,T,Art,5", "Ana/T/Art=5"),
    "a row of units": ("ID,Exam,Score|,,-|1,T,5", "1/T/file=5"),
    "an average in an unknown language": (
        "Name,T1,T2|Ana,1,9|Bo,2,7|Cy,4,1|Keskiarvo,2.3,5.7|Hajonta,1,3",
        "Ana/T1/file=1 Ana/T2/file=9 Bo/T1/file=2 Bo/T2/file=7 Cy/T1/file=4 Cy/T2/file=1",
    ),
    "more lines after the average": ("ID,Name,T1|1,Ana,5|,Average,5|,Sat the test,1", "1/T1/file=5"),
    "one test in several columns": ("ID,T1 Score,T1 Grade,T1 %,T1 Date|1,15,7,75,2024-10-25", "1/T1 Score/file=15"),
    "Marks merged over the subjects": ("Name,Marks,|,Maths,Art|Ana,5,6", "Ana/file/Maths=5 Ana/file/Art=6"),
    "Student merged over ID and name": ("Student,,T1,T2|ID,Name,,|1,Ana,5,6", "1/T1/file=5 1/T2/file=6"),
    "a total as the only mark": ("ID,Exam,Subject,Total|1,T,Art,5", "1/T/Art=5"),
    "a chosen separator line": ("sep=;|ID;T1|1;5,5", "1/T1/file=5.5"),
}

ASKED = {
    "text in a mark cell": ("ID,T1|1,5|2,see me", "see me", {"read_as": {"SEE ME": "absent"}}),
    "text in most of a test's cells": ("ID,T1,T2|1,5,x|2,6,x|3,1,x|4,2,7", "'x'", {"read_as": {"x": "absent"}}),
    "a date in a mark cell": ("ID,T1|1,5|2,07-May", "07-May", {"read_as": {"07-May": "7.5"}}),
    "a date or a fraction": ("ID,T1|1,5|2,6|3,3/4", "3/4", {"read_as": {"3/4": "3.4"}}),
    "a date's serial number": ("ID,T1|1,5|2,6|3,45419", "45419", {"read_as": {"45419": "7.5"}}),
    "999": ("ID,T1|1,55|2,999", "999", {"read_as": {"999": "absent"}}),
    "a spreadsheet error": ("ID,T1|1,5|2,#DIV/0!", "#DIV/0!", {"read_as": {"#DIV/0!": "unmarked"}}),
    "infinity": ("ID,T1|1,5|2,inf", "inf", {"read_as": {"inf": "unmarked"}}),
    "thousands or decimals": ("ID;T1|1;1,250|2;900", "1,250", {"decimal": "point"}),
    "negative numbers": ("ID,T1|1,5|2,−2", "-2", {"negatives": "absent"}),
    "day or month": ("ID,Date,Score|1,3/4/24,5", "3/4/24", {"date_order": "day"}),
    "one name twice": ("Name,T1,T2|Ana,5,|ANA,,6", "Ana", {"same_name": "different"}),
    "one name in two classes": (
        "Name,Class,Exam,Subject,Score|Ana,A,T,Art,5|Ana,B,T,PE,6",
        "Ana",
        {"same_name": "same"},
    ),
    "one ID, two names": ("ID,Name,Exam,Score|1,Ana Roth,T1,5|1,Bo Lund,T2,6", "Bo Lund", {"same_id": "different"}),
    "IDs that change": (
        "考号,姓名,考试,语文|1,甲,一,5|2,乙,一,6|3,甲,二,7|4,乙,二,8",
        "seem to change",
        {"same_name": "same"},
    ),
    "a whole column of dates": ("ID,T1,T2|1,5,7-May", "7-May", {"read_as": {"7-May": "7.5"}}),
    "rounded IDs": ("ID,Name,T1|2.0231E+11,Ana,5", "2.0231E+11", {"same_id": "same"}),
    "two marks": ("ID,Exam,Score|1,T,5|1,T,6", "two", {"repeats": "highest"}),
    "a mark with no student": ("ID,Exam,Score|1,T,5|,T,6|2,T,7", "Row 3", {"rows": {"3": "skip"}}),
    "a mark with no exam": ("ID,Exam,Score|1,T,5|2,,6", "Row 3", {"rows": {"3": "skip"}}),
    "a decimal comma that splits a cell": ("ID,T1,T2|1,5,6|2,7,5,8", "Row 3", {"columns": {"Column D": "ignore"}}),
    "two columns headed Score": ("ID,Exam,Score,Score|1,T,5,6", "Two columns", {"columns": {"Score (2)": "score"}}),
}

REFUSED = {
    "empty": ("", "empty"),
    "only headings": ("ID,Exam,Score", "no student's row"),
    "no headings": ("1,5,6|2,7,8", "no row of headings"),
    "no marks": ("ID,Name|1,Ana", "No column holds marks"),
    "students across": (",Ana,Bo|Test 1,5,6|Test 2,7,8", "No column names the students"),
    "only letters": ("ID,T1|1,B+", "such as 'B+'"),
    "an open quotation mark": ('ID,Name,T1|1,"Ana,5|2,Bo,6', "never closed"),
    "quotation marks that swallow a row": ('ID,Name,T1|1,"Ana,5|2,Bo,6|3,"Cy,7', "quotation mark"),
    "an impossible date": ("ID,Date,Score|1,31/02/2024,5", "31/02/2024"),
    "dates both ways round": ("ID,Date,Score|1,13/01/2024,5|1,01/14/2024,5", "01/14/2024"),
    "a web page": ("<html><table>", "web page"),
    "a damaged workbook": (b"PK\x03\x04 and no more", "damaged"),
    "too many columns": ("ID" + ",x" * 2500 + "|1,2", "limit is 2,000"),
}


@pytest.mark.parametrize("case", READ)
def test_read(marks, case):
    content, expected = READ[case]
    assert " ".join(marks(content)) == expected


@pytest.mark.parametrize("case", ASKED)
def test_asked_and_then_settled(reading, case):
    content, named, answer = ASKED[case]
    (question,) = reading(content).findings.questions
    assert named in question.text
    assert [question.option] == list(answer)
    assert reading(content, **answer).settled


@pytest.mark.parametrize("case", REFUSED)
def test_refused(reading, case):
    content, cause = REFUSED[case]
    assert cause in reading(content).problem


@pytest.mark.parametrize(
    ("word", "status"),
    [("ABS.", "absent"), ("Exempt", "excused"), ("ex", "excused"), ("n/A", "unmarked"), ("–", "unmarked"),
     ("缺考，不计排名", "absent"), ("0，不计排名", "unmarked"), ("needs grading(9.00)", "unmarked")],
)  # fmt: skip
def test_words_for_no_mark(read, word, status):
    table = read(f"ID;T1|1;5|2;{word}").table
    assert table.status.tolist() == ["", status]
    assert table.score.count() == 1


@pytest.mark.parametrize(
    "content",
    ["ID,T1 (/20)|1,17", "ID,T1 (out of 20)|1,17", "ID,T1|1,17/20", "ID,T1|Out of,20|1,17", "Name,T1|Max,20|Ana,17",
     "ID,T1,T1 max|1,17,20", "ID,T1,T1 (%)|1,17,85", "ID,Exam,Score,Out of|1,T1,17,20", "ID,Exam,Score /20|1,T1,17",
     "ID,T1|,/20|1,17", "ID,T1|1,17|Full marks,20"],
)  # fmt: skip
def test_full_marks(read, content):
    assert read(content).table[["exam", "score", "max_score"]].to_numpy().tolist() == [["T1", 17, 20]]


def test_rows_of_dates_and_pass_marks(read):
    records = read("Name,Maths,Art (2024-10-17)|Date,2024-10-15,|Pass mark,40,50|Ana,5,6")
    assert records.table.date.dt.day.tolist() == [15, 17]
    assert records.pass_line.marks == {"Maths": 40, "Art": 50}


def test_a_rank_is_known_by_its_values(read):
    rows = "|".join(
        f"s{n},{mark},{rank}" for n, (mark, rank) in enumerate([(50, 4), (90, 1), (70, 2), (70, 2), (9, 5)])
    )
    assert read(f"ID,T1,Platz|{rows}").exams == ("T1",)


def test_everything_left_out_can_be_restored(reading):
    content = "Name,T1,Total|Ana,5,5|Total,5,5"
    first = reading(content)
    choices = first.findings.choices
    for ignored in first.findings.ignored:
        choices = choices.with_answer(ignored.option, ignored.answer, ignored.keys)
    restored = reading(content, **vars(choices))
    assert (len(first.entries), len(restored.entries), restored.findings.ignored) == (1, 4, [])


def test_a_restored_column_is_read_beside_the_score(marks):
    content = "ID,Exam,Subject,Score,Bonus|1,T,Art,5,2"
    assert marks(content) == ["1/T/Art=5"]
    assert marks(content, columns={"Bonus": "mark"}) == ["1/T Score/Art=5", "1/T Bonus/Art=2"]


def test_students_with_one_name_are_told_apart(read):
    assert list(read("Name,Class,T1|Ana,A,5|Ana,B,6", same_name="different").students.index) == ["Ana (A)", "Ana (B)"]
    assert list(read("Name,T1|Ana,5|Ana,6", same_name="different").students.index) == ["Ana", "Ana (2)"]


def test_encoding_can_be_chosen(read, reading):
    content = "Name,T1\nИван,5".encode("cp1251")
    assert read(content, encoding="cp1251").table.student[0] == "Иван"
    assert "--encoding" in reading(content, encoding="utf-8").problem
    assert "--encoding" in reading(content, encoding="nonsense").problem


def test_a_sheet_for_each_subject_class_or_exam(marks, read, workbook):
    sheets = {
        name: [["ID", "T1"], [1, mark]] for name, mark in [("Art", 5), ("Pottery", 6), ("Old", 7), ("Summary", 8)]
    }
    assert marks(workbook(sheets, hidden=["Old"])) == ["1/T1/Art=5", "1/T1/Pottery=6"]
    classes = read(workbook({"Oak": [["ID", "Art"], [1, 5]], "Elm": [["ID", "Art"], [2, 6]]}))
    assert (classes.exams, classes.table["class"].tolist()) == (("file",), ["Oak", "Elm"])
    assert marks(workbook({"Notes": [["Hello"]], "Summary": [["ID", "T1"], [1, 5]]})) == ["1/T1/file=5"]
    exams = {"October": [["ID", "Art"], [1, 5]], "March": [["ID", "Art"], [1, 6]]}
    assert marks(workbook(exams)) == ["1/October/Art=5", "1/March/Art=6"]


def test_workbook_cells(reading, read, workbook):
    rows = [["ID", "Exam", "Date", "Score"], [202400000001, "T1", date(2024, 4, 3), 0.1 + 0.2], [None, "T2", None, 5]]
    table = read(workbook({"Sheet1": rows}, merges=["A2:A3"])).table
    assert (table.student.tolist(), table.date[0].month, table.score[0]) == (["202400000001"] * 2, 4, 0.3)
    (question,) = reading(workbook({"Sheet1": [["ID", "T1"], [1, 5], [2, date(2024, 5, 7)]]})).findings.questions
    assert "a date" in question.text


def test_ods(marks):
    def cell(text):
        return f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'

    rows = "".join(f"<table:table-row>{cell(a)}{cell(b)}</table:table-row>" for a, b in [("ID", "T1"), ("07", "5")])
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("META-INF/manifest.xml", "<manifest/>" + " " * 300)
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("content.xml", f'<office:body><table:table table:name="Art">{rows}</table:table></office:body>')
    assert marks(file.getvalue()) == ["07/T1/Art=5"]


def test_workbooks_past_the_limits(reading, workbook, monkeypatch):
    far_corner = [["ID", "T1"], [1, 5], *[[]] * 100_000, [None] * 16_000 + ["stray"]]
    assert "too large" in reading(workbook({"Sheet1": far_corner})).problem
    monkeypatch.setattr("gradecore.records.reading.limits.UNPACKED_MEGABYTES", 0)
    assert "unpacked" in reading(workbook({"Sheet1": [["ID"]]})).problem
