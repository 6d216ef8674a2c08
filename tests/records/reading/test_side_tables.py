import pytest

from gradecore.errors import InputError
from gradecore.records.reading import read_table


def test_headings_are_forgiving_and_cells_stay_text():
    table = read_table("plan.csv", b"Plan\n\nStudent ID;Course code;Adviser\n007; M 1 ;\n;;\n", ["student", "course"])
    assert table.to_dict("records") == [{"student": "007", "course": "M 1", "Adviser": ""}]


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match=r"links\.csv.*prerequisite, course"):
        read_table("links.csv", b"course,before\nA,B\n", ["prerequisite", "course"])
