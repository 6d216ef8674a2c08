"""The dashboard in a real browser: uploads, every page and tab, each job and each report."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from benchmarks.browser import IDLE, chromium, serving, settle
from benchmarks.product.features import record_meeting
from benchmarks.product.measuring import Timing, measured
from gradecore.workspace.choices import remember
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import find_dataset
from gradecore.workspace.jobs import latest_job

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Locator, Page

# A click lasts from the press until the page's content last changes. A table's copy for screen readers, which
# follows inside its canvas after a pause, does not count.
WATCH = """() => {
    addEventListener('pointerdown', event => { window.pressed = window.changed = event.timeStamp }, true);
    addEventListener('keydown', event => { window.pressed = window.changed = event.timeStamp }, true);
    const seen = change => !change.target.parentElement?.closest('canvas') && change.target.tagName !== 'CANVAS';
    new MutationObserver(changes => changes.some(seen) && setTimeout(() => window.changed = performance.now()))
        .observe(document.querySelector('[data-testid=stMain]'), {childList: true, subtree: true, characterData: true});
}"""
STILL = f"() => performance.now() - window.changed > 450 && ({IDLE})()"
EXAM_PAGES = ("Class overview", "Student curves", "Forecast", "Accuracy", "Groups", "Watch list", "Meeting")


def first_page(folder: Path) -> Iterator[Timing]:
    """From starting the server until its first screen shows, beside an empty Streamlit app."""
    (folder / "empty.py").write_text("import streamlit as st\n\nst.button('Try the demo')\n", encoding="utf-8")
    quiet = ("--server.headless=true", "--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
    empty = (sys.executable, "-m", "streamlit", "run", str(folder / "empty.py"), *quiet, "--server.port")
    with chromium() as browser:
        for name, server in (("Empty Streamlit app", serving(folder, empty)), ("First page", serving(folder))):
            page = browser.new_page()
            with measured(name) as timing:
                start = time.perf_counter()
                with server as address:
                    page.goto(address)
                    page.wait_for_function("() => document.body.innerText.includes('Try the demo')")
                    timing.seconds = time.perf_counter() - start
            page.close()
            yield timing


class Visit:
    def __init__(self, browser: Browser, address: str, folder: Path) -> None:
        self.folder = folder
        self.page: Page = browser.new_page(viewport={"width": 1366, "height": 768})
        self.page.set_default_timeout(600_000)
        self.page.goto(address)
        settle(self.page)
        self.page.evaluate(WATCH)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name).first

    def click(self, name: str, target: Locator) -> Timing:
        with measured(name) as timing:
            target.click()
            self.page.wait_for_function(STILL, polling=100)
            timing.seconds = max(self.page.evaluate("window.changed - window.pressed"), 1) / 1000
        return timing

    def open(self, title: str, note: str = "") -> Timing:
        return self.click(
            f"Click: {title}{note}", self.page.get_by_test_id("stSidebar").get_by_role("link", name=title)
        )

    def pick(self, name: str, label: str, option: int) -> Timing:
        self.page.get_by_role("combobox", name=label).first.click()
        return self.click(f"Click: {name}", self.page.get_by_role("option").nth(option))

    def tabs(self, title: str) -> Iterator[Timing]:
        yield self.open(title)
        for name in self.page.get_by_role("tab").all_inner_texts()[1:]:
            yield self.click(f"Click: {title}, {name}", self.page.get_by_role("tab", name=name, exact=True))

    def upload(self, feature: str, name: str) -> Timing:
        self.open("Upload records")
        with measured(feature) as timing:
            self.page.locator("input[type=file]").set_input_files(self.folder / f"{name}.csv")
            self.page.get_by_text("Name of the new data set").wait_for()
            self.page.wait_for_function(IDLE)
            self.page.get_by_role("button", name="Save", exact=True).click()
            self.page.get_by_text("Saved to").wait_for()
        return timing

    def job(self, feature: str, dataset: str, kind: str, meanwhile: Iterator[Timing] | None = None) -> Iterator[Timing]:
        workspace = Workspace(self.folder)
        saved = find_dataset(workspace, dataset)
        earlier = latest_job(workspace, saved, kind)
        with measured(feature) as timing:
            self.page.locator(f"[class*=st-key-start-{kind}] button").first.click()
            while latest_job(workspace, saved, kind) == earlier:
                time.sleep(0.05)
            yield from meanwhile or ()
            while (job := latest_job(workspace, saved, kind)) and job.state == "running":
                time.sleep(0.2)
        self.open("Start")
        if job and job.state == "done":
            yield timing

    def reports(self, kinds: dict[str, str]) -> Iterator[Timing]:
        yield self.open("Reports", f" ({next(iter(kinds))})")
        for place, (kind, feature) in enumerate(kinds.items()):
            if place:
                yield self.click(f"Click: Reports ({kind})", self.page.get_by_role("radio", name=kind))
            if feature and self.button("Download PDF").count():
                with measured(feature) as timing, self.page.expect_download():
                    self.button("Download PDF").click()
                yield timing

    def while_training(self) -> Iterator[Timing]:
        self.open("Student curves")
        yield self.pick("another student, while training", "Student", 2)

    def exam_jobs(self) -> Iterator[Timing]:
        """The paper's recipe goes first, so that the default is the forecast left saved."""
        self.open("Forecast")
        self.click("", self.page.get_by_text("The next exam's date"))
        self.pick("", "Method", 2)
        yield from self.job("Forecast, paper's recipe", "school", "forecast")
        self.open("Forecast")
        yield from self.job("Forecast", "school", "forecast", self.while_training())
        self.open("Accuracy")
        self.click("", self.page.get_by_role("tab", name="Beside other methods"))
        self.click("", self.page.get_by_text("Also try the slow methods"))
        yield from self.job("Backtest, with the slow methods", "school", "backtest")
        self.open("Accuracy")
        yield from self.job("Backtest", "school", "backtest")

    def course_jobs(self) -> Iterator[Timing]:
        self.open("Prerequisites")
        yield from self.job("Prerequisites", "university", "prerequisites")
        self.open("Prerequisites")
        if (accuracy := self.page.get_by_role("tab", name="Accuracy")).count():
            self.click("", accuracy)
            yield from self.job("Prerequisites, five classifiers", "university", "classifiers")
        self.open("Next term")
        yield from self.job("Next term", "university", "next-term")

    def exam_clicks(self) -> Iterator[Timing]:
        for title in EXAM_PAGES:
            yield from self.tabs(title)
        self.click("", self.button("Next"))
        yield self.click("Click: Meeting, next student", self.button("Next"))
        self.open("Student curves")
        yield self.pick("another student", "Student", 1)
        kinds = {
            "Class pack": "Class pack",
            "One student": "",
            "Family copy": "Family copies",
            "Meeting minutes": "Minutes",
        }
        yield from self.reports(kinds)
        yield self.open("Data sets")

    def course_clicks(self) -> Iterator[Timing]:
        yield from self.tabs("Prerequisites")
        yield from self.tabs("Next term")
        self.click("", self.page.get_by_role("tab", name="Planner"))
        with suppress(IndexError):  # a student with no likely course has none to remove
            yield self.click("Planner", self.page.get_by_test_id("stMultiSelect").get_by_role("button").all()[0])
        yield from self.reports({"Department report": "Department report", "Advising sheet": "Advising sheet"})


def after_restart(folder: Path, title: str) -> Timing:
    """The first page opened by a new server and browser, once Start has finished loading what it can."""
    with serving(folder) as address, chromium() as browser:
        return Visit(browser, address, folder).open(title, ", first after a restart")


def time_dashboard(folder: Path) -> Iterator[Timing]:
    """Walk through the product as a teacher would. This leaves both data sets in the workspace, trained."""
    with serving(folder) as address, chromium() as browser:
        visit = Visit(browser, address, folder)
        yield visit.upload("Read marks", "school")
        yield visit.open("Class overview", ", straight after the upload")
        yield from visit.exam_jobs()
        record_meeting(folder)
        yield from visit.exam_clicks()
        yield visit.upload("Read transcripts", "university")
        yield from visit.course_jobs()
        yield from visit.course_clicks()
    workspace = Workspace(folder)
    for name, title in (("school", "Student curves"), ("university", "Next term")):
        remember(workspace, "dataset", find_dataset(workspace, name).id, None)
        yield after_restart(folder, title)
    yield from first_page(folder)
