"""A report's downloads, its preview, and the stationery that it is printed on."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.text import plain
from gradecore.errors import InputError
from gradecore.reports.document import Part, Report
from gradecore.reports.files import MOST_STUDENTS_IN_ONE, missing_fonts, pdf_file, preview_pages, report_name, zip_file
from gradecore.reports.stationery import PAPERS, SCHOOL_LETTERS, Stationery, checked_logo
from gradecore.workspace.stationery import load_stationery, save_stationery

PREVIEW_PPI = 120
MOST_PARTS_LISTED = 2000


def pick_stationery(opened: Opened[Any]) -> Stationery:
    """A change is saved at once, for every data set."""
    saved = load_stationery(opened.workspace, opened.dataset)
    uploads = st.session_state.setdefault("logo uploads", 0)  # a new key empties the uploader
    with st.expander("Paper, school name and logo"):
        sizes = list(PAPERS)
        paper = st.radio("Paper", sizes, sizes.index(saved.paper), str.capitalize, horizontal=True)
        school = st.text_input("School name", saved.school, SCHOOL_LETTERS)
        logo = b"" if saved.logo and st.button("Remove the logo") else saved.logo
        if file := st.file_uploader("Logo", ["png", "jpg", "jpeg"], key=f"logo/{uploads}", max_upload_size=10):
            try:
                logo = checked_logo(file.name, file.getvalue())
            except InputError as error:
                st.error(plain(str(error)))
            else:
                st.session_state["logo uploads"] += 1
    picked = replace(saved, paper=paper, school=school, logo=logo)
    if picked != saved:
        save_stationery(opened.workspace, picked)
        st.rerun()
    return picked


def offer_report(report: Report, stationery: Stationery) -> None:
    """A file is only made when its button is pressed."""
    if warning := missing_fonts(report, stationery):
        st.warning(plain(warning))
    students = sum(part.personal for part in report.parts)
    name = report_name(report)
    if students > MOST_STUDENTS_IN_ONE:
        st.info(
            f"A download holds up to {MOST_STUDENTS_IN_ONE:,} students, and this report has {students:,}. Choose one "
            "class or major. For everyone at once, `gradecore report` writes a zip of any size."
        )
        return
    _button("Download PDF", lambda: pdf_file(report, stationery), f"{name}.pdf", primary=True)
    if students > 1:
        _button("Zip, with a PDF for each student", lambda: zip_file(report, stationery), f"{name}.zip")
        if report.handed_out:
            st.caption("The single PDF holds every student. Print it one-sided, and use the zip to send pages out.")


def show_preview(opened: Opened[Any], report: Report, stationery: Stationery) -> None:
    parts, part = report.parts[:MOST_PARTS_LISTED], report.parts[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if len(parts) > 1:
            several = len({own.covers.who for own in parts}) > 1
            titles = [f"{own.under}: {own.title}" if several and own.under else own.title for own in parts]
            # The browser keeps a widget's old label until its key changes.
            key = f"preview/{opened.dataset.id}/{opened.roster.hidden}/{report.title}"
            part = parts[titles.index(st.selectbox("Preview", titles, key=key))]
            if part.personal:
                _offer_part(report, part, stationery)
    for page in preview_pages(report, part, stationery, PREVIEW_PPI):
        with st.container(border=True):
            st.image(page, width="stretch", output_format="PNG")


def _offer_part(report: Report, part: Part, stationery: Stationery) -> None:
    alone = report.only(part)
    _button("This student's PDF", lambda: pdf_file(alone, stationery), f"{report_name(alone)}.pdf")


def _button(label: str, make: Callable[[], bytes], name: str, primary: bool = False) -> None:
    st.download_button(
        label, make, name, on_click="ignore", type="primary" if primary else "secondary", icon=":material/download:"
    )
