import zipfile
from datetime import date

import pytest
from pypdf import PdfReader

from gradecore.demo.school import simulate_school
from gradecore.demo.university import simulate_university
from gradecore.records.writing import csv_bytes
from gradecore.reports.stationery import Stationery
from gradecore.workspace.datasets import create_dataset
from gradecore.workspace.forecasts import train_and_save
from gradecore.workspace.notes import add_action
from gradecore.workspace.stationery import save_stationery


@pytest.fixture(scope="module")
def small():
    return simulate_school(students=8, exams=3, class_size=4)


@pytest.fixture
def file(small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "marks.csv").write_bytes(csv_bytes(small.table))
    return "marks.csv"


def text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_the_default_is_the_class_pack_with_a_fresh_forecast(gradecore, file, data_folder):
    assert gradecore("report", file, "--class", "Class 2", "--out", "pack.pdf", "--device", "cpu")[:2] == (0, "")
    pack = text("pack.pdf")
    assert "Class pack" in pack and "Forecast mark" in pack
    assert "SIM00005" in pack and "SIM00004" not in pack
    assert not data_folder.exists()


def test_a_student_is_found_by_id_or_name(gradecore, file, small):
    for asked in ("SIM00003", small.students.name["SIM00003"]):
        assert gradecore("report", file, "--student", asked, "--no-forecast", "--out", "one.pdf")[0] == 0
        assert len(PdfReader("one.pdf").pages) == 1 and "(SIM00003)" in text("one.pdf")


def test_later_pngs_are_numbered(gradecore, file, tmp_path):
    assert gradecore("report", file, "--family", "--class", "Class 1", "--out", "page.png")[0] == 0
    assert {path.name for path in tmp_path.glob("*.png")} == {"page.png", "page-2.png", "page-3.png", "page-4.png"}


def test_a_zip_with_names_hidden(gradecore, file):
    assert gradecore("report", file, "--family", "--hide-names", "--out", "all.zip")[0] == 0
    assert set(zipfile.ZipFile("all.zip").namelist()) == {f"Student {n} - Progress report.pdf" for n in range(1, 9)}


def test_one_pdf_of_family_copies_comes_with_a_caution(gradecore, file):
    status, _, notes = gradecore("report", file, "--family", "--out", "all.pdf", "--paper", "Letter")
    assert status == 0 and "Print it one-sided" in notes
    assert PdfReader("all.pdf").pages[0].mediabox.width == 612


def test_a_data_set_brings_its_forecast_notes_and_stationery(gradecore, file, workspace, small):
    dataset = create_dataset(workspace, "Year 9", small, simulated=True)
    train_and_save(workspace, dataset, lambda *_, **__: None, method="steadied", device="cpu")
    add_action(workspace, dataset, "SIM00002", "Ring home", "Ms Wu", date(2030, 5, 6), small.exams[-1])
    save_stationery(workspace, Stationery(school="Riverside"))
    for options in (["--student", "SIM00002"], ["--kind", "minutes"]):
        assert gradecore("report", "--dataset", "Year 9", *options, "--out", "out.pdf") == (0, "", "")
        assert all(words in text("out.pdf") for words in ("Ring home Ms Wu 6 May 2030", "Riverside", "Simulated"))
    gradecore("report", "--dataset", "Year 9", "--student", "SIM00002", "--family", "--forecast", "--out", "out.pdf")
    assert "Forecast (likely range)" in text("out.pdf") and "Ring home" not in text("out.pdf")


def test_one_exam_makes_a_report_with_no_forecast(gradecore, file, small, tmp_path):
    (tmp_path / file).write_bytes(csv_bytes(small.table[small.table.exam == small.exams[0]]))
    status, _, notes = gradecore("report", file, "--student", "SIM00001", "--out", "one.pdf")
    assert status == 0 and "The report has no forecast" in notes


def test_transcripts_make_the_department_report_or_an_advising_sheet(gradecore, file, tmp_path):
    (tmp_path / "uni.csv").write_bytes(csv_bytes(simulate_university(150).table))
    assert gradecore("report", "uni.csv", "--out", "all.pdf")[0] == 0
    assert PdfReader("all.pdf").metadata.title == "Department report"
    assert gradecore("report", "uni.csv", "--student", "SIMU00001", "--no-forecast", "--out", "one.pdf")[0] == 0
    assert "Advising sheet" in text("one.pdf") and "Transcript" in text("one.pdf")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "x.docx"], ".pdf, .png or .zip"),
        (["--out", "nowhere/x.pdf"], "no folder nowhere"),
        (["--class", "9Z"], "Choose from: Class 1 and Class 2"),
        (["--student", "Nobody"], "No student has the ID or name 'Nobody'"),
        (["--student", "SIM00001", "--class", "Class 2"], "No student in Class 2"),
        (["--kind", "department"], "needs transcripts"),
        (["--kind", "minutes"], "--dataset"),
        (["--kind", "minutes", "--family"], "does not take --family"),
        (["--rank"], "does not take --rank"),
        (["--at", "Finals"], "No exam is called 'Finals'"),
        (["--logo", "marks.csv"], "not a PNG or JPEG"),
    ],
)
def test_what_cannot_be_done_is_refused_with_a_remedy(gradecore, file, tmp_path, options, message):
    status, _, error = gradecore("report", file, "--out", "x.pdf", *options)
    assert status == 2 and message in error
    assert not (tmp_path / "x.pdf").exists()
