import io
import json
import zipfile
from pathlib import PurePosixPath, PureWindowsPath

import pytest
import typst
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gradecore.errors import InputError
from gradecore.reports import fonts, typesetting
from gradecore.reports.document import Column, Content, Covers, Heading, Part, Report, Table, Text
from gradecore.reports.files import file_name, missing_fonts, pdf_file, png_pages, preview_pages, zip_file
from gradecore.reports.stationery import Stationery, checked_logo

COVERS = Covers("Class 1", "2 students", "Test 1")
MARKUP = ['#panic("x")', "*a* _b_ `c` $d$", "<e> @f //g /*h", "] } \\ \" ' --- ...", '#read("/etc/passwd")', "= I"]


def report_on(*labels):
    def content(label):
        return lambda: Content([Heading(label), Text(label), Table([Column("Student")], [[label]])])

    return Report("Report", [Part(label, COVERS, content(label), personal=True) for label in labels], "Private.")


def picture(format, size=(900, 300)):
    file = io.BytesIO()
    Image.new("RGB", size, "red").save(file, format)
    return file.getvalue()


def test_markup_stays_text(printed):
    pdf = printed(report_on(*MARKUP), school=MARKUP[0])
    assert pdf.bookmarks == MARKUP
    assert all(page.count(text) >= 4 for text, page in zip(MARKUP, pdf.pages, strict=True))


@given(st.text(st.characters(), max_size=40))
def test_any_text_can_be_typeset(text):
    assert pdf_file(report_on(text), Stationery(school=text)).startswith(b"%PDF")


@pytest.mark.parametrize("name", ["王小明", "İpek Çağlayan", "Nguyễn Thị Ánh Tuyết", "محمد", "कमल"])
def test_names_in_other_scripts_can_be_read_back(printed, name):
    report = report_on(f"{name} (12-345)")
    if missing_fonts(report, Stationery()):
        pytest.skip("this computer has no font for that script")
    (page,) = printed(report).pages
    assert name in page and "12-345" in page and "\0" not in page


def test_an_id_after_an_arabic_name_is_kept_in_order():
    written = json.dumps(["محمد (12-345)", "قال (1) مرة"], ensure_ascii=False)
    assert json.loads(typesetting.BEFORE_ID.sub("|", written)) == ["محمد| (12-345)", "قال (1) مرة"]


def test_the_teacher_is_told_which_fonts_are_missing(monkeypatch):
    monkeypatch.setattr(typesetting, "system_fonts", lambda: typst.Fonts(include_system_fonts=False))
    monkeypatch.setattr(fonts, "_printable", fonts._printable.__wrapped__)
    assert missing_fonts(report_on("İpek Çağlayan (1)", "Nguyễn Thị (2)"), Stationery()) == ""
    warning = missing_fonts(report_on("王小明 (1)", "प्रिया (2)", "Zoë (3)"), Stationery())
    assert "no font for some Hindi (Devanagari) and Chinese characters" in warning


def test_a_letter_that_no_font_has_is_found_among_the_installed_fonts():
    assert "no font for some special characters" in missing_fonts(report_on("Zoë \u0378"), Stationery())


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper_sizes(printed, paper, size):
    box = printed(report_on("A"), paper=paper).reader.pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_logo_is_shrunk_and_printed_on_every_page(printed, format):
    pdf = printed(report_on("A", "B"), logo=checked_logo("logo", picture(format)))
    assert [[image.image.size for image in page.images] for page in pdf.reader.pages] == [[(420, 140)]] * 2


@pytest.mark.parametrize("content", [b"", b"<svg/>", picture("PNG")[:80], picture("GIF")])
def test_a_logo_that_cannot_be_used_is_refused(content):
    with pytest.raises(InputError, match="crest: this is not a PNG or JPEG"):
        checked_logo("crest", content)


def test_names_that_a_disk_would_confuse_get_a_file_each():
    report = report_on("Ann Lee (a/1)", "Ann Lee (a:1)", "ANN LEE (A_1)", "../../Ann (2)")
    names = zipfile.ZipFile(io.BytesIO(zip_file(report, Stationery()))).namelist()
    assert len({name.casefold() for name in names}) == 4
    assert names[0] == "Ann Lee (a_1) - Report.pdf" and names[3] == "_.._Ann (2) - Report.pdf"


@given(st.text() | st.sampled_from(["CON", "nul.txt", "..", "C:x", "a\\b", "王" * 200]))
def test_a_file_name_is_one_safe_name_on_any_system(text):
    name = file_name(text)
    assert PurePosixPath(name).parts == PureWindowsPath(name).parts == (name,)
    assert not PureWindowsPath(name).is_reserved() and name[0] != "." and len(name.encode()) <= 125


def test_a_long_file_name_keeps_the_id():
    assert file_name("王" * 100 + " (2024-0193)").endswith("(2024-0193)")


def test_one_file_has_a_limit_and_a_zip_needs_students():
    for make in (pdf_file, png_pages):
        with pytest.raises(InputError, match="up to 500 students"):
            make(report_on(*map(str, range(501))), Stationery())
    with pytest.raises(InputError, match="has none"):
        zip_file(Report("Minutes", [Part("Meeting", COVERS, lambda: Content([]))], ""), Stationery())


def test_a_preview_works_out_only_its_own_part_and_only_the_start_of_a_long_one():
    long = Part("Long", COVERS, lambda: Content([Text("line\n" * 10)] * 100))
    report = Report("Report", [Part("Other", COVERS, pytest.fail), long], "")
    assert len(preview_pages(report, long, Stationery(), 20)) <= 4
