import io
import zipfile

import pytest
from PIL import Image
from pypdf import PdfReader

from benchmarks.browser import settle
from gradecore.demo.school import simulate_school
from gradecore.workspace.datasets import create_dataset

pytestmark = pytest.mark.browser


def download(page, button):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=button).first.click()
    return started.value.suggested_filename, io.BytesIO(started.value.path().read_bytes())


def test_a_teacher_downloads_a_pack_family_copies_and_a_chart(page, workspace):
    from playwright.sync_api import expect

    create_dataset(workspace, "School", simulate_school(students=6, exams=3))
    page.goto("/reports")
    expect(page.get_by_test_id("stMain").locator("img").first).to_be_visible()
    name, pack = download(page, "Download PDF")
    assert name == "Class 1 - Class pack.pdf"
    assert "SIM00001" in PdfReader(pack).pages[1].extract_text()

    page.get_by_text("Family copy", exact=True).click()
    page.get_by_text("Hide names").click()
    expect(page.get_by_text("Show the class rank")).to_be_visible()
    _, copies = download(page, "Zip, with a PDF for each student")
    assert zipfile.ZipFile(copies).namelist() == [f"Student {n} - Progress report.pdf" for n in range(1, 7)]
    assert "SIM0" not in page.content()

    page.get_by_role("link", name="Student curves").click()
    name, chart = download(page, "PNG")
    assert name == "curves.png" and Image.open(chart).size == (1920, 1080)
