import numpy as np
import pytest

from gradecore.workspace.choices import remember
from gradecore.workspace.datasets import create_dataset

TABS = {
    "overview": ["Subjects", "Heat map", "Mark sheet", "Classes side by side"],
    "groups": ["Map", "Profiles", "Members", "Moves", "One student"],
}
ODD = {
    "whole": lambda table: table,
    "one student": lambda table: table[table.student == "SIM00001"],
    "one subject": lambda table: table[table.subject == "Maths"],
    "one exam, two subjects": lambda table: table[
        (table.exam == table.exam[0]) & table.subject.isin(["Maths", "English"])
    ],
    "no full marks, classes or dates": lambda table: table.drop(columns=["max_score", "class", "date"]),
    "all alike": lambda table: table.assign(score=50.0),
    "an unmarked class": lambda table: table.assign(score=table.score.mask(table["class"] == "Class 1")),
    "no marks": lambda table: table.assign(score=np.nan),
    "awkward subjects": lambda table: table.replace({"subject": {"Maths": "student", "Art": "<b>*Art*</b>"}}),
}


def says_something(app):
    assert not app.exception, app.exception[0].stack_trace
    assert not app.error, app.error[0].value
    return bool(app.main.info or app.main.markdown or app.main.caption)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("odd", ODD)
def test_every_screen_shows_a_result_or_says_what_to_do(workspace, school, open_page, odd):
    create_dataset(workspace, "School", school.with_table(ODD[odd](school.table)))
    app = open_page("watch_list")
    assert says_something(app)
    for page, tabs in TABS.items():
        app.switch_page(f"views/{page}.py")
        for tab in tabs:
            app.session_state[f"{page} tab"] = tab
            assert says_something(app.run()), tab
    assert says_something(app.switch_page("views/meeting.py").run())
    if odd != "no marks":
        assert says_something(app.button(key="next").click().run())


@pytest.mark.parametrize("period", ["one", "span", "forecast"])
def test_groups_can_be_set_by_period_and_number(workspace, school, open_page, period):
    dataset = create_dataset(workspace, "School", school)
    remember(workspace, "group period", period, dataset.id)
    app = open_page("groups")
    app.selectbox(key=f"group count/{dataset.id}/False").set_value(5).run()
    assert "5 groups, as asked" in app.main.markdown[0].value.replace("\\", "")


def test_a_meeting_can_go_through_every_student_and_back(workspace, school, open_page):
    remember(workspace, "agenda", "class", create_dataset(workspace, "School", school).id)
    app = open_page("meeting")
    for key, heading in (("next", "SIM00001"), ("next", "SIM00002"), ("previous", "SIM00001"), ("previous", "due")):
        assert heading in app.button(key=key).click().run().header[0].value
