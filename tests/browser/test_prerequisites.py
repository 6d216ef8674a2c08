import pytest

from benchmarks.browser import settle
from gradecore.demo.university import simulate_university
from gradecore.workspace.datasets import create_dataset

pytestmark = pytest.mark.browser


def test_a_chair_reviews_the_curriculum(workspace, page):
    from playwright.sync_api import expect

    university = simulate_university(500)
    create_dataset(
        workspace, "University", university.with_table(university.table[university.table.course.str.match("MA|PH|GE1")])
    )
    page.goto("/prerequisites")
    page.get_by_role("button", name="Analyse the courses").click()
    expect(page.get_by_text("Links are associations, not causes.")).to_be_visible()
    settle(page)

    courses = page.locator(".scatterlayer .trace").last
    labels = courses.locator(".textpoint").all_text_contents()
    dot = courses.locator(".point").nth(labels.index("Calculus II"))
    dot.scroll_into_view_if_needed()
    dot.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("fail at the first attempt")
    dot.click(force=True)
    expect(page.get_by_text("who passed MA101 Calculus I passed this")).to_be_visible()

    page.get_by_role("tab", name="Accuracy").click()
    page.get_by_role("button", name="Compare five methods").click()
    expect(page.locator(".ytick", has_text="Naive Bayes")).to_be_visible()

    page.get_by_role("tab", name="Declared prerequisites").click()
    declared = {"name": "list.csv", "mimeType": "text/csv", "buffer": b"prerequisite,course\nMA101,MA102\n"}
    page.locator("input[type=file]").set_input_files(declared)
    expect(page.get_by_test_id("stMetric").first.get_by_test_id("stMetricValue")).to_have_text("1")

    page.get_by_role("tab", name="Graph").click()
    settle(page)
    expect(page.get_by_text("Click a course to open it.")).to_be_visible()
