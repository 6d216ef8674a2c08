import pytest

from benchmarks.browser import settle
from gradecore.demo.university import simulate_university
from gradecore.workspace.datasets import create_dataset

pytestmark = pytest.mark.browser


def upload(page, table):
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": table.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_an_adviser_plans_next_term(workspace, page):
    from playwright.sync_api import expect

    university = simulate_university(400)
    table = university.table
    create_dataset(workspace, "University", university.with_table(table[table.term.isin(university.terms[:4])]))
    page.goto("/next_term")
    page.get_by_role("button", name="Train").click()
    expect(page.get_by_text("Likely courses in Fall 2021")).to_be_visible()
    expect(page.get_by_text("They are not recommendations.")).to_be_visible()

    page.get_by_role("tab", name="Planner").click()
    expect(page.get_by_text("This starts from the likely courses.")).to_be_visible()
    settle(page)
    page.get_by_test_id("stMultiSelect").get_by_role("combobox").fill("ZZ900")
    page.get_by_role("option", name="ZZ900").click()
    expect(page.locator(".ytick", has_text="ZZ900")).to_be_attached()
    expect(page.get_by_text("New course: a rough estimate")).to_be_attached()
    page.keyboard.press("Escape")

    page.get_by_role("tab", name="Early alerts").click()
    expect(page.get_by_text("Upload the real registrations")).to_be_visible()
    settle(page)
    upload(page, table.loc[table.term == "Fall 2021", ["student", "course"]])
    expect(page.get_by_text("registered students are more likely than not")).to_be_visible()
    settle(page)
    page.get_by_test_id("stDataFrame").last.click(position={"x": 60, "y": 52})
    expect(page.get_by_role("tab", name="Student")).to_have_attribute("aria-selected", "true")

    page.get_by_role("tab", name="Track record").click()
    expect(page.get_by_text("Is it as good for every group?")).to_be_visible()
    settle(page)
    upload(page, university.students.reset_index()[["student"]].assign(Home="Town"))
    expect(page.get_by_text("Town", exact=True)).to_be_attached()
