import pytest

from benchmarks.browser import settle
from gradecore.workspace.datasets import create_dataset

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def test_labels_lighten_on_a_dark_page_and_a_heat_maps_numbers_do_not(page, workspace, school):
    create_dataset(workspace, "School", school)
    page.goto("/overview")
    page.get_by_role("tab", name="Heat map").click()
    label, number = page.locator(".ytick text").first, page.locator(".textpoint text").first
    expect(label).to_have_css("fill", "rgb(86, 94, 106)")
    page.emulate_media(color_scheme="dark")
    expect(label).to_have_css("fill", "rgb(196, 201, 210)")
    expect(number).to_have_css("fill", "rgb(26, 26, 26)")


def test_the_first_screen_loads_charts_out_of_sight(page):
    page.goto("/")
    page.locator(".main-svg").first.wait_for(state="attached")
    settle(page)
    assert not page.locator(".main-svg:visible, canvas:visible, table:visible").count()
