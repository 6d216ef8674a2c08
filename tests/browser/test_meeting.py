import io
import re
import zipfile
from datetime import date, timedelta

import pytest

from benchmarks.browser import settle
from gradecore.exams.forecast.quick import quick_forecast
from gradecore.exams.overview import mark_sheet
from gradecore.exams.standings import Standings
from gradecore.workspace.datasets import create_dataset, save_records
from gradecore.workspace.forecasts import save_forecast
from gradecore.workspace.meetings import dismiss_from_watch_list
from gradecore.workspace.notes import add_action, add_note, list_notes

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

AWKWARD = "**Bo** <i>:red[x]</i>"
SECRETS = re.compile(rb"SIM\d{5}|Sim [A-Z]|Confidential")


def visit(page, name):
    page.get_by_test_id("stSidebar").locator(f"a[href$='{name}']").click()
    page.wait_for_url(f"**/{name}")
    settle(page)


def press(page, key, heading):
    page.keyboard.press(key)
    expect(page.locator(".st-key-projector h2")).to_contain_text(heading)
    settle(page)


def test_a_whole_meeting_and_the_next(page, workspace, school):
    named = school.with_table(school.table.assign(name=AWKWARD))
    earlier = named.with_table(named.table[named.table.exam != named.exams[-1]])
    dataset = create_dataset(workspace, "School", earlier)

    # How did the class do? A click on the heat map opens that student, who is still chosen after a refresh.
    page.goto("/overview")
    expect(page.get_by_role("columnheader", name="Passed")).to_be_visible()
    page.get_by_role("tab", name="Heat map").click()
    best = f"{AWKWARD} ({mark_sheet(Standings.of(earlier), 'Class 1', earlier.exams[-1]).student[0]})"
    expect(page.locator(".ytick", has_text=best)).to_be_visible()
    settle(page)
    page.locator(".barlayer .point").first.hover(force=True)
    page.locator(".barlayer .point").first.click(force=True)
    page.wait_for_url("**/student")
    page.reload()
    visit(page, "watch_list")
    expect(page.get_by_role("combobox", name="Student")).to_have_value(best)

    # Whom do we discuss?
    rows = page.locator("[class*='st-key-open-'] button:visible")
    dismissed = rows.first.inner_text().split(". ", 1)[1]
    page.get_by_role("button", name="Dismiss").first.click()
    expect(page.get_by_role("button", name=f"Restore {dismissed}")).to_be_visible()
    settle(page)
    assert best not in " ".join(rows.all_inner_texts())
    page.get_by_role("button", name="Add to the list").click()
    expect(page.get_by_text("Added by a teacher.")).to_be_visible()
    settle(page)
    agenda = [text.split(". ", 1)[1] for text in rows.all_inner_texts()]
    assert agenda[-1] == best and dismissed not in agenda

    # What do we agree?
    page.get_by_role("button", name="Start the meeting").click()
    expect(page.get_by_text("No actions are due")).to_be_visible()
    settle(page)
    press(page, "ArrowRight", agenda[0])
    expect(page.get_by_role("img", name="in each subject")).to_be_visible()
    page.get_by_label("New note").fill("Was _ill_ <b>in March</b>")
    page.keyboard.press("ArrowLeft")  # in a box, the arrows move the cursor and not the meeting
    page.keyboard.press("Enter")
    expect(page.get_by_text("Last note: Was _ill_ <b>in March</b>")).to_be_visible()
    settle(page)
    page.get_by_label("New action").fill("Weekly Maths clinic")
    page.get_by_label("Who", exact=True).fill("Ms Vale")
    page.get_by_role("button", name="Save action").click()
    expect(page.get_by_text("Last action: Weekly Maths clinic")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Last action: Weekly Maths clinic")).to_be_visible()
    settle(page)
    press(page, "ArrowRight", agenda[1])
    press(page, "ArrowLeft", agenda[0])
    for student in agenda[1:]:
        press(page, "ArrowRight", student)
    page.get_by_role("button", name="Mark as discussed").click()
    settle(page)
    press(page, "ArrowRight", "Agreed today")
    for words in (agenda[0], best, "Weekly Maths clinic", "Ms Vale"):
        expect(page.locator(".st-key-projector")).to_contain_text(words)

    # Did it help? Another exam is imported, and the next meeting is open in two tabs.
    save_records(workspace, dataset, named, "Import")
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto("/meeting")
        tab.get_by_text("Also show 1 action not yet due").click()
        expect(tab.get_by_text("The rest of the class went from")).to_be_visible()
        expect(tab.get_by_text("what changed, not why")).to_be_visible()
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Text", exact=True).fill("Maths clinic on Fridays")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    other.get_by_text("Dropped", exact=True).click()
    expect(other.get_by_text("changed in another window")).to_be_visible()
    expect(other.get_by_text("Maths clinic on Fridays")).to_be_visible()
    settle(other)
    other.get_by_text("Done", exact=True).click()
    expect(other.get_by_text("Maths clinic on Fridays")).to_have_count(0)
    action = list_notes(workspace, dataset)[0]
    assert (action.text, action.owner, action.status) == ("Maths clinic on Fridays", "Ms Vale", "done")


def test_one_switch_hides_names_ids_and_notes_on_every_exam_page(page, workspace, school):
    dataset = create_dataset(workspace, "School", school)
    save_forecast(workspace, dataset, quick_forecast(school))
    yesterday = date.today() - timedelta(1)
    add_action(workspace, dataset, "SIM00001", "Confidential plan", "Confidential aunt", yesterday, school.exams[2])
    add_note(workspace, dataset, "SIM00001", "Confidential note", school.exams[2])
    dismiss_from_watch_list(workspace, dataset, "SIM00002", school.exams[-1])
    # Tables are painted on a canvas and tooltips are not in the page until shown, so search all that is sent too.
    sent = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(frame)))

    def search(where):
        settle(page)
        assert not SECRETS.findall(b"".join([page.content().encode(), *sent])), where
        expect(page.get_by_text("Something unexpected")).to_have_count(0)
        for kind in ("CSV", "Excel"):
            buttons = page.get_by_test_id("stDownloadButton").get_by_role("button", name=kind).all()
            for button in buttons[: 1 if kind == "Excel" else None]:
                with page.expect_download() as download:
                    button.click()
                content = download.value.path().read_bytes()
                if kind == "Excel":
                    content = zipfile.ZipFile(io.BytesIO(content)).read("xl/sharedStrings.xml")
                assert content and not SECRETS.findall(content), where

    page.goto("/meeting")
    expect(page.get_by_text("Confidential plan")).to_be_visible()
    settle(page)
    assert SECRETS.findall(b"".join(sent))
    page.get_by_text("Hide names", exact=True).click()
    expect(page.get_by_text("Hidden while names are hidden")).to_be_visible()
    settle(page)
    sent.clear()
    search("actions due")
    page.locator("[class*='st-key-discuss-'] button:visible").click()
    expect(page.get_by_text("Notes and actions")).to_be_visible()
    search("one student")
    page.goto("/meeting?screen=closing")
    search("agreed today")
    for name in ("overview", "student", "forecast", "accuracy", "groups", "watch_list", "reports", "data"):
        visit(page, name)
        for closed in page.locator("[data-testid=stMain] details:not([open]) summary:visible").element_handles():
            closed.click()
            settle(page)
        search(name)
        for tab in page.get_by_role("tab").all()[1:]:
            tab.click()
            search(f"{name}: {tab.inner_text()}")
