from gradecore.exams.forecast.making import forecast
from gradecore.progress import silent
from gradecore.workspace.backtests import replay_and_save
from gradecore.workspace.datasets import create_dataset, save_records
from gradecore.workspace.forecasts import save_forecast


def without_last_exam(school):
    return school.with_table(school.table[school.table.exam != school.exams[-1]])


def test_the_first_screen_offers_upload_and_the_demo(open_page):
    assert {"Upload records", "Try the demo"} <= {button.label for button in open_page("home").button}


def test_with_one_exam_the_page_says_what_is_missing(open_page, workspace, school):
    create_dataset(workspace, "New", school.with_table(school.table[school.table.exam == school.exams[0]]))
    assert "at least two exams" in open_page("forecast").info[0].value


def test_a_new_exam_outdates_the_forecast_and_shows_how_it_did(open_page, workspace, school):
    dataset = create_dataset(workspace, "Year 9", without_last_exam(school))
    save_forecast(workspace, dataset, forecast(without_last_exam(school), method="steadied"))
    assert not open_page("forecast").warning
    assert "Mark (range)" in open_page("student").dataframe[0].proto.columns

    save_records(workspace, dataset, school, "Import")
    assert "out of date" in open_page("forecast").warning[0].value
    assert not open_page("student").dataframe
    page = open_page("accuracy")
    page.session_state["accuracy tab"] = "Saved forecasts"
    assert "Tried on 1 past exam" in page.run().info[0].value
    assert page.subheader[-1].value == "Far outside their range"


def test_the_replay_leads_with_plain_words(open_page, workspace, school):
    short = school.with_table(school.table[school.table.exam.isin(school.exams[:3])])
    replay_and_save(workspace, create_dataset(workspace, "Year 9", short), silent, "cpu", slow=False)
    page = open_page("accuracy")
    assert "same as last time" in page.info[0].value
    page.session_state["accuracy tab"] = "Beside other methods"
    assert "Linear regression" in page.run().dataframe[-1].value.title.tolist()
