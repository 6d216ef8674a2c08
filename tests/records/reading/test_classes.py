import pytest


def classes(records):
    return records.students["class"].value_counts().to_dict()


def two_classes(heading, owners, size):
    rows = (f"s{owner}{n},{owner},A,{40 + n}" for owner in owners for n in range(size))
    return "|".join([f"ID,{heading},Section,Maths", *rows])


@pytest.mark.parametrize(("heading", "owners"), [("School", "NS"), ("Grade", "78"), ("Year", "78"), ("年级", "一二")])
def test_classes_of_one_name_are_kept_apart(read, heading, owners):
    records = read(two_classes(heading, owners, 12))
    assert classes(records) == {f"{owner} A": 12 for owner in owners}
    assert set(records.table.subject) == {"Maths"}


def test_a_class_in_small_parts_is_asked_about(reading, read):
    file = two_classes("School", "NS", 3)
    (question,) = reading(file).findings.questions
    assert (question.option, question.keys) == ("columns", ("School",))
    assert classes(read(file, columns={"School": "ignore"})) == {"A": 6}
    assert classes(read(file, columns={"School": "class_prefix"})) == {"N A": 3, "S A": 3}


@pytest.mark.parametrize(
    "file",
    [
        "ID,School,Class,Maths|1,North,7A,50|2,North,7A,60",
        "ID,Score,Grade,Class|1,50,5,7A|2,80,8,7A",
        "ID,Subject,Grade,Class|1,Art,5,7A|2,Art,8,7A",
        "ID,Year,Class,Exam,Maths|1,2024,7A,Mock,50|2,2024,7A,Mock,60|1,2025,7A,Mock,55|2,2025,7A,Mock,65",
    ],
)
def test_other_columns_leave_the_class_alone(read, file):
    assert classes(read(file)) == {"7A": 2}


@pytest.mark.parametrize(
    "top", ["Name,Maths,Art|Class 7A", "Class 7A|Name,Maths,Art", "Class: Class 7A|Name,Maths,Art"]
)
def test_a_line_between_the_students_names_their_class(read, top):
    file = f"{top}|Ana,50,60|Bo,55,61||Class 7B|Cy,70,80|Class total"
    assert classes(read(file)) == {"Class 7A": 2, "Class 7B": 1}
