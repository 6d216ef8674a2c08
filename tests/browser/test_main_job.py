import pandas as pd
import pytest

from benchmarks.browser import settle
from gradecore.records.writing import csv_bytes

pytestmark = pytest.mark.browser


def test_upload_train_and_read_a_forecast(page, school, tmp_path):
    (tmp_path / "Year 9.csv").write_bytes(csv_bytes(school.table))
    page.goto("/")
    page.get_by_role("button", name="Upload records").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "Year 9.csv")
    page.get_by_text("Name of the new data set").wait_for()
    settle(page)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Saved to Year 9").wait_for()

    page.get_by_role("link", name="Forecast").click()
    page.get_by_role("button", name="Train", exact=True).click()
    page.get_by_role("button", name="Cancel").wait_for()
    page.reload()  # training outlives the page
    page.get_by_text("Tried on 3 past exams").wait_for()
    page.get_by_text("Last trained on").wait_for()
    settle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV", exact=True).click()
    table = pd.read_csv(download.value.path())
    assert table.student.nunique() == 20

    page.get_by_role("link", name="Student curves").click()
    page.get_by_text("Forecast and range").wait_for()
    first = table[table.expected].iloc[0]
    mark = f"{first.score:.0f} ({first.score_low:.0f} to {first.score_high:.0f}) out of {first.max_score:g}"
    page.locator("td", has_text=mark).first.wait_for(state="attached")


def test_the_demo_opens_marked_as_simulated(page):
    page.goto("/")
    page.get_by_role("button", name="Try the demo").click()
    page.get_by_role("heading", name="Class overview").wait_for()
    assert page.get_by_text("Simulated: no one here exists").is_visible()
