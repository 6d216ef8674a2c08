from datetime import date

from gradecore.demo.university import simulate_university
from gradecore.workspace.choices import remember
from gradecore.workspace.datasets import create_dataset
from gradecore.workspace.meetings import mark_discussed
from gradecore.workspace.prerequisites import fit_and_save
from gradecore.workspace.stationery import load_stationery


def choose(app, kind):
    app.button_group[0].set_value(kind).run()
    assert not app.exception and not app.error
    return app


def previewed(app):
    return bool(app.get("imgs") or app.get("image"))


def test_each_report_on_exams_is_previewed(open_page, workspace, school):
    dataset = create_dataset(workspace, "School", school)
    app = open_page("reports")
    assert previewed(app) and "no forecast yet" in app.info[0].value
    assert previewed(choose(app, "One student"))
    assert previewed(choose(app, "Family copy"))
    assert [box.value for box in app.checkbox] == [False] * 3
    assert not previewed(choose(app, "Meeting minutes")) and "No meeting" in app.info[0].value
    mark_discussed(workspace, dataset, "SIM00001", date(2026, 3, 3))
    assert previewed(app.run())


def test_each_report_on_transcripts_is_previewed(open_page, workspace):
    dataset = create_dataset(workspace, "University", simulate_university(150))
    app = open_page("reports")
    assert not previewed(app) and "Prerequisites page" in app.info[0].value
    fit_and_save(workspace, dataset)
    assert previewed(app.run())
    assert previewed(choose(app, "Advising sheet")) and "only the transcript" in app.info[0].value


def test_the_preview_lists_stand_ins_while_names_are_hidden(open_page, workspace, school):
    create_dataset(workspace, "School", school)
    remember(workspace, "hide names", True)
    parts = next(box for box in open_page("reports").selectbox if box.label == "Preview").options
    assert len(parts) == 24 and all(title.startswith("Student ") for title in parts[4:])


def test_the_school_name_is_saved_at_once(open_page, workspace, school):
    dataset = create_dataset(workspace, "School", school)
    open_page("reports").text_input[0].set_value("Riverside").run()
    assert load_stationery(workspace, dataset).school == "Riverside"
