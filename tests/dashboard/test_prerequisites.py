import pytest

from dashboard.parts.course_model import COURSE_CHOICE
from gradecore.demo.university import declared_prerequisites, simulate_university
from gradecore.progress import silent
from gradecore.workspace.choices import remember
from gradecore.workspace.datasets import create_dataset, find_dataset, load_records
from gradecore.workspace.prerequisites import compare_and_save, fit_and_save, save_declared


@pytest.fixture
def dataset(workspace):
    university = simulate_university(400)
    early = university.with_table(university.table[university.table.course.str.match("MA|PH|GE1")])
    dataset = create_dataset(workspace, "University", early)
    fit_and_save(workspace, dataset)
    return dataset


def open_tab(app, name):
    app.session_state["prerequisites tab"] = name
    app.run()
    assert not app.exception
    assert not app.error
    return app


def test_before_any_analysis_the_page_says_what_to_do(workspace, open_page):
    create_dataset(workspace, "University", simulate_university(6))
    assert "Analyse the courses" in [button.label for button in open_page("prerequisites").button]


def test_every_tab_shows_its_findings(workspace, dataset, open_page):
    save_declared(workspace, dataset, declared_prerequisites())
    remember(workspace, COURSE_CHOICE, "MA201", dataset.id)
    compare_and_save(workspace, dataset, silent, "MA201", "marks")
    app = open_page("prerequisites")
    assert "MA101 Calculus I" in app.dataframe[0].value.prerequisite.tolist()
    assert any("who did not" in text.value for text in open_tab(app, "One course").markdown)
    assert open_tab(app, "About to take it").dataframe[0].value.chance.is_monotonic_increasing
    assert len(open_tab(app, "Accuracy").dataframe[0].value) == 5
    assert int(open_tab(app, "Declared prerequisites").metric[0].value) >= 3
    assert "dependants" in open_tab(app, "Bottlenecks").dataframe[0].value


def test_a_course_with_no_model_shows_no_number(workspace, dataset, open_page):
    remember(workspace, COURSE_CHOICE, "MA101", dataset.id)
    app = open_page("prerequisites")
    for tab in ("One course", "About to take it", "Accuracy"):
        assert "has no model" in open_tab(app, tab).info[0].value
        assert not app.dataframe


def test_hidden_names_stay_hidden(workspace, dataset, open_page):
    remember(workspace, "hide names", True)
    students = open_tab(open_page("prerequisites"), "About to take it").dataframe[0].value.student
    assert students.str.fullmatch(r"Student \d+").all()


def test_a_new_pass_mark_is_saved_and_dates_the_result(workspace, dataset, open_page):
    app = open_page("prerequisites")
    app.selectbox(key=f"pass mark/{dataset.id}").select("C").run()
    assert load_records(workspace, find_dataset(workspace, "University")).scale.pass_points == 2
    assert "Analyse again" in app.warning[0].value


def test_a_pass_mark_off_the_scale_is_refused(workspace, open_page):
    university = simulate_university(6)
    marks = type(university).from_table(university.table.assign(grade="7.5"))
    dataset = create_dataset(workspace, "Marks", marks)
    app = open_page("prerequisites")
    app.text_input(key=f"pass mark/{dataset.id}").input("50").run()
    assert "is not on the" in app.error[0].value
    assert app.text_input[0].value == "5"
