from dataclasses import replace

from dashboard.parts import pickers
from gradecore.workspace.datasets import create_dataset


def test_a_long_list_of_students_is_searched(open_page, workspace, school, monkeypatch):
    monkeypatch.setattr(pickers, "MOST_LISTED", 10)
    monkeypatch.setattr(pickers, "MOST_FOUND", 3)
    create_dataset(workspace, "Year 9", school)
    page = open_page("student")
    assert len(page.main.selectbox[1].options) == 3
    assert page.text_input[0].set_value("sim00017").run().main.selectbox[1].value == "SIM00017"
    assert page.text_input[0].set_value("nobody").run().caption[0].value == "No one matches that."


def test_with_everyone_excluded_the_page_says_what_to_do(open_page, workspace, school):
    create_dataset(workspace, "Year 9", replace(school, excluded=frozenset(school.students.index)))
    for name in ("student", "reports"):
        assert "Bring a student back" in open_page(name).info[0].value
