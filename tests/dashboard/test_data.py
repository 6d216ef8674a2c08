import pytest

from gradecore.workspace.choices import remember
from gradecore.workspace.datasets import create_dataset, list_datasets, load_records


def named(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


@pytest.fixture
def saved(workspace, school):
    create_dataset(workspace, "School", school)
    return lambda: load_records(workspace, *list_datasets(workspace))


class Tab:
    """The page with one tab open. The test runner forgets the tab at each run."""

    def __init__(self, app, name):
        self.app, self.name = app, name
        self.run()

    def run(self):
        self.app.session_state["data tab/exams"] = self.name
        assert not self.app.run().exception

    def press(self, label):
        named(self.app.button, label).click()
        self.run()


def test_with_nothing_saved_a_backup_can_be_restored(open_page):
    assert named(open_page("data").button, "Restore")


def test_correct_undo_exclude_and_erase(open_page, saved, school):
    tab = Tab(open_page("data"), "Students")
    named(tab.app.text_input, "Mark").set_value("nine")
    tab.press("Correct")
    assert "not a mark" in tab.app.error[0].value
    named(tab.app.text_input, "Mark").set_value("1,5")
    tab.press("Correct")
    assert (saved().table.score == 1.5).sum() == 1
    tab.press("Undo")
    assert saved().table.equals(school.table)
    tab.press("Exclude")
    assert saved().excluded == {"SIM00001"}
    named(tab.app.checkbox, "Erase").check()
    tab.run()
    tab.press("Erase")
    assert "SIM00001" not in saved().students.index
    assert not named(tab.app.checkbox, "Erase").value


def test_hidden_names_stay_hidden(open_page, saved, workspace):
    remember(workspace, "hide names", True)
    app = Tab(open_page("data"), "Students").app
    assert "SIM0" not in str([named(app.selectbox, "Student").options, named(app.checkbox, "Erase").label])


def test_pass_line_rename_and_delete(open_page, saved, workspace):
    tab = Tab(open_page("data"), "Pass line")
    named(tab.app.number_input, "Pass line").set_value(40)
    tab.press("Save the pass line")
    assert saved().pass_line.percent == 40
    tab = Tab(tab.app, "Rename or delete")
    named(tab.app.text_input, "Name").set_value("Year 9")
    tab.press("Rename")
    assert list_datasets(workspace)[0].name == "Year 9"
    named(tab.app.checkbox, "Delete").check()
    tab.run()
    tab.press("Delete")
    assert not list_datasets(workspace)
