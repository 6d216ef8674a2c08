"""A report as a PDF, as pictures of its pages, or as a zip with a PDF for each student."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gradecore.errors import InputError
from gradecore.progress import Progress, silent
from gradecore.reports.document import Part, Report, Text
from gradecore.reports.fonts import font_warning
from gradecore.reports.layout import page_data
from gradecore.reports.stationery import Stationery
from gradecore.reports.typesetting import typeset_pdf, typeset_pngs

MOST_STUDENTS_IN_ONE = 500  # Typst holds a whole document in memory
PAGE_PPI = 150
PREVIEW_BLOCKS, PREVIEW_ENDS = 14, "The preview stops here. The download has the rest."
NAME_BYTES = 120
UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)\s*(\.|$)", re.IGNORECASE)  # Windows reserves these


def pdf_file(report: Report, stationery: Stationery) -> bytes:
    check_length(sum(part.personal for part in report.parts))
    return typeset_pdf("report.typ", page_data(report, report.parts, stationery))


def png_pages(report: Report, stationery: Stationery) -> list[bytes]:
    check_length(sum(part.personal for part in report.parts))
    return typeset_pngs("report.typ", page_data(report, report.parts, stationery), PAGE_PPI)


def preview_pages(report: Report, part: Part, stationery: Stationery, ppi: float) -> list[bytes]:
    """One part's pages, or the first of many. Numbering them would take typesetting all the parts before."""
    content = part.content()
    if len(content.blocks) > PREVIEW_BLOCKS:
        content = replace(content, blocks=[*content.blocks[:PREVIEW_BLOCKS], Text(PREVIEW_ENDS)])
    shown = replace(part, content=lambda: content)
    return typeset_pngs("report.typ", page_data(report, [shown], stationery, numbered=False), ppi)


def zip_file(report: Report, stationery: Stationery, progress: Progress = silent) -> bytes:
    """Each student's pages as a PDF of their own. Refuse a report that has no such pages."""
    parts = [part for part in report.parts if part.personal]
    if not parts:
        raise InputError(f"A zip holds a PDF for each student, and the {report.title.lower()} has none. Use a .pdf.")
    file, names = io.BytesIO(), _distinct(report_name(report.only(part)) for part in parts)
    with zipfile.ZipFile(file, "w") as archive:
        for done, (part, name) in enumerate(zip(parts, names, strict=True)):
            progress(done / len(parts), "Typesetting")
            archive.writestr(f"{name}.pdf", pdf_file(report.only(part), stationery))
    return file.getvalue()


def check_length(students: int) -> None:
    """Refuse to put the pages of too many students in one file."""
    if students > MOST_STUDENTS_IN_ONE:
        raise InputError(
            f"One file holds up to {MOST_STUDENTS_IN_ONE:,} students' pages, and this report has {students:,}. "
            "Choose one class or one student, or write a .zip, which has no limit."
        )


def missing_fonts(report: Report, stationery: Stationery) -> str:
    """A warning if some of the report's letters will not print; otherwise nothing."""
    headings = (text for part in report.parts for text in (part.title, *part.covers))
    return font_warning([stationery.school, *report.users_text, *headings])


def report_name(report: Report) -> str:
    """For its file. It says which report it is, so that a staff page is not sent home for the family copy."""
    about = {part.covers.who for part in report.parts}
    if len(report.parts) == 1:
        about = {report.parts[0].title}
    return f"{file_name(about.pop())} - {report.title}" if len(about) == 1 else report.title


def file_name(text: str) -> str:
    """Text as a name that is safe on every system, with no suffix. A long one keeps its end, where the ID is."""
    name = UNSAFE.sub("_", unicodedata.normalize("NFC", text)).strip(". ")
    if len(encoded := name.encode()) > NAME_BYTES:
        name = f"{encoded[: NAME_BYTES - 40].decode(errors='ignore')}…{encoded[-37:].decode(errors='ignore')}"
    return f"_{name}" if not name or DEVICE.match(name) else name


def _distinct(names: Iterable[str]) -> Iterator[str]:
    """File names that differ even on a disk that ignores case."""
    taken = set()
    for wanted in names:
        name, copy = wanted, 1
        while name.casefold() in taken:
            copy += 1
            name = f"{wanted} {copy}"
        taken.add(name.casefold())
        yield name
