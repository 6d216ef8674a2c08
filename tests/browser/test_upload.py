from pathlib import Path

import pytest

from benchmarks.browser import settle
from gradecore.workspace.datasets import list_datasets, load_records

pytestmark = pytest.mark.browser
CANVAS = Path(__file__).parents[1] / "records/samples/canvas_gradebook.csv"


def test_restore_a_row_move_an_exam_and_save(page, workspace):
    page.goto("/upload")
    page.locator("input[type=file]").set_input_files(CANVAS)
    page.get_by_text("Left out: 14").click()
    page.get_by_role("button", name="Restore").nth(1).click()
    page.get_by_text("Left out: 13").wait_for()
    settle(page)
    exams = page.locator("[class*=st-key-exams] [data-testid=stDataFrame]")
    exams.scroll_into_view_if_needed()
    exams.dblclick(position={"x": 40, "y": 52})
    page.locator(".gdg-input").fill("3")
    page.keyboard.press("Enter")
    page.get_by_text("Enzyme Lab → Midterm (Part 1) → Cells Quiz").wait_for()
    page.get_by_text("This order is right").click()
    settle(page)
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Saved to").wait_for()

    records = load_records(workspace, *list_datasets(workspace))
    assert records.exams == ("Enzyme Lab", "Midterm (Part 1)", "Cells Quiz", "Final Exam")
    assert (records.order_confirmed, len(records.students)) == (True, 7)
