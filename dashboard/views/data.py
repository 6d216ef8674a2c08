"""Looking after saved data sets."""

from datetime import datetime
from typing import Any

import streamlit as st

from dashboard.parts import record_settings
from dashboard.parts.backup import backup_panel
from dashboard.parts.controls import open_tab
from dashboard.parts.full_marks import full_marks_editor
from dashboard.parts.opened import Opened, open_dataset
from dashboard.parts.session import current_dataset, workspace
from dashboard.parts.student_records import done, save_change, show_student_records
from dashboard.parts.tables import offer_table
from dashboard.parts.text import plain, show_error
from gradecore.errors import GradecoreError
from gradecore.records import ExamRecords, Transcript, editing
from gradecore.workspace.datasets import Dataset, delete_dataset, rename_dataset, undo_change


def show_summary(opened: Opened[Any]) -> None:
    records, dataset = opened.records, opened.dataset
    times = f"{len(records.exams):,} exams" if isinstance(records, ExamRecords) else f"{len(records.terms):,} terms"
    marks = opened.cached("marks counted", lambda: (records.table.status == "").sum())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{len(records.students):,} students, {times}, {marks:,} marks.", width="stretch")
        st.caption("Export the records", width="content")
        with st.container(width="content"):
            offer_table(opened, opened.cached("export", records.for_export), "records")
    with st.container(horizontal=True, vertical_alignment="center"):
        when = f"{datetime.fromisoformat(dataset.made):%d %b %Y, %H:%M}"
        st.markdown(plain(f"Last change: {dataset.change} ({when})"), width="content")
        hint = None if dataset.can_undo else "There is no earlier version. To undo a first upload, delete the data set."
        if st.button("Undo", help=hint, disabled=not dataset.can_undo, icon=":material/undo:"):
            undo_change(opened.workspace, dataset)
            done(f"Undone: {dataset.change}.")


def show_exams(opened: Opened[ExamRecords]) -> None:
    dates = opened.cached("exam dates", lambda: editing.exam_dates(opened.records))
    records = record_settings.exams_editor(opened.records, dates, f"saved/{opened.dataset.version}")
    if st.button("Save the exams"):
        save_change(opened, records, "Exams' order, names or dates changed")


def show_pass_line(opened: Opened[ExamRecords]) -> None:
    subjects = opened.cached("every subject", lambda: sorted(opened.records.table.subject.unique()))
    records = record_settings.pass_line_editor(opened.records, subjects, f"saved/{opened.dataset.version}")
    if st.button("Save the pass line"):
        save_change(opened, records, "Pass line changed")


def show_terms(opened: Opened[Transcript]) -> None:
    records = record_settings.terms_editor(opened.records, f"saved/{opened.dataset.version}")
    if st.button("Save the order"):
        save_change(opened, records, "Order of terms changed")


def show_scale(opened: Opened[Transcript]) -> None:
    records = record_settings.scale_editor(opened.records, f"saved/{opened.dataset.version}")
    table = opened.records.table
    grades = opened.cached("every grade", lambda: table.grade[table.outcome == ""].unique().tolist())
    if records and (unknown := records.scale.unknown(grades)):
        st.warning(plain(f"Not on this scale, so counted as attempts with no points: {', '.join(unknown[:20])}"))
    if st.button("Save the scale", disabled=records is None) and records:
        save_change(opened, records, "Scale or pass mark changed")


def show_name(dataset: Dataset) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name", dataset.name, key=f"dataset name/{dataset.id}")
        renamed = st.button("Rename")
    if renamed:
        rename_dataset(workspace(), dataset, name)
        done("Renamed.")
    label = f"Delete {dataset.name}, with its forecasts and notes. This cannot be undone."
    if st.button("Delete this data set", disabled=not st.checkbox(plain(label), key=f"delete/{dataset.id}")):
        delete_dataset(workspace(), dataset)
        done(f"{dataset.name} was deleted.")


def show_dataset(dataset: Dataset) -> None:
    st.header(plain(dataset.name), anchor=False)
    try:
        opened = open_dataset()
    except GradecoreError as error:  # damaged records must not stand in the way of deleting them
        show_error(error)
        show_name(dataset)
        return
    show_summary(opened)
    tabs: dict[str, Any] = {"Terms": show_terms, "Scale": show_scale}
    if dataset.kind == ExamRecords.kind:
        tabs = {"Exams": show_exams, "Full marks": full_marks_editor, "Pass line": show_pass_line}
    tabs = {} if opened.records.table.empty else tabs
    tabs |= {"Students": show_student_records, "Rename or delete": lambda opened: show_name(opened.dataset)}
    with open_tab(list(tabs), f"data tab/{dataset.kind}") as tab:
        tabs[tab](opened)


st.title("Data sets")
if message := st.session_state.pop("data message", None):
    st.toast(plain(message), duration="long")
if open_now := current_dataset():
    try:
        show_dataset(open_now)
    except GradecoreError as refusal:
        show_error(refusal)
else:
    st.info("Nothing is saved yet. Upload some records, try the demo from the Start page, or restore a backup.")
    st.page_link("views/upload.py", label="Upload records", icon=":material/upload_file:")
st.divider()
backup_panel()
