import pytest

from gradecore.courses.next_term.forecast import forecast_term
from gradecore.demo.university import declared_prerequisites, simulate_university
from gradecore.workspace.choices import remember
from gradecore.workspace.datasets import create_dataset, save_records
from gradecore.workspace.next_term import load_plans, save_next_term, save_registrations
from gradecore.workspace.prerequisites import save_declared


@pytest.fixture(scope="module")
def made():
    records = simulate_university(150)
    return records, forecast_term(records, records.terms[4], "simple", device="cpu")


@pytest.fixture
def dataset(workspace, made):
    dataset = create_dataset(workspace, "University", made[0])
    save_next_term(workspace, dataset, made[1])
    remember(workspace, "student", True, dataset.id, made[1].students.student[0])
    return dataset


def open_tab(app, name):
    app.session_state["next term tab"] = name
    app.run()
    assert not app.exception
    assert not app.error
    return app


def test_before_training_it_shows_the_transcript_and_what_to_do(workspace, made, open_page):
    create_dataset(workspace, "University", made[0])
    app = open_page("next_term")
    assert "Press Train" in app.info[0].value
    assert len(app.dataframe) == 1


def test_a_changed_plan_is_saved_and_checked(workspace, dataset, made, open_page):
    declared = declared_prerequisites()
    save_declared(workspace, dataset, declared)
    app, advanced = open_tab(open_page("next_term"), "Planner"), declared.course.iloc[-1]
    app.multiselect[0].set_value([advanced])
    open_tab(app, "Planner")
    assert load_plans(workspace, dataset, made[1].term) == {made[1].students.student[0]: [advanced]}
    assert app.dataframe[0].value.course.tolist() == [advanced]
    assert any("is not passed" in warning.value for warning in app.warning)


def test_hidden_names_stay_hidden_on_every_tab(workspace, dataset, made, open_page):
    records, result = made
    save_registrations(workspace, dataset, result.term, records.table[records.table.term == result.term])
    remember(workspace, "hide names", True)
    app = open_page("next_term")
    for name in ("Student", "Planner", "Everyone", "Early alerts", "Enrolment", "Track record"):
        tables = [table.value for table in open_tab(app, name).dataframe]
        assert tables
        assert not any(table.isin(list(records.students.index)).any(axis=None) for table in tables)


def test_a_forecast_of_older_records_says_so(workspace, dataset, made, open_page):
    save_records(workspace, dataset, made[0].with_pass_mark("C"), "Pass mark")
    assert "have changed" in open_page("next_term").warning[0].value


def test_a_damaged_forecast_can_be_trained_again(workspace, dataset, open_page):
    with workspace.write() as database:
        database.execute("UPDATE result_tables SET content = x'00'")
    app = open_page("next_term")
    assert "damaged" in app.error[0].value
    assert app.button(key="start/next-term").label == "Train again"
