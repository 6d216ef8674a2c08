"""Uploading files: see how each was read, check the result, then save it."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import PurePath
from typing import Any, TypeVar

import streamlit as st

from dashboard.parts import record_settings, upload_check
from dashboard.parts.opened import open_dataset
from dashboard.parts.session import choose, current_dataset, names_hidden, workspace
from dashboard.parts.text import plain
from dashboard.parts.upload_file import Upload, ask, show_file
from gradecore.records import ExamRecords, Records, editing, matching
from gradecore.records.checking import check_records
from gradecore.records.merging import add_records
from gradecore.records.reading import Findings, combine, limits
from gradecore.records.templates import TEMPLATES, template
from gradecore.records.writing import xlsx_bytes
from gradecore.workspace.datasets import Dataset, create_dataset, list_datasets, load_records, save_records

T = TypeVar("T")
state = st.session_state


def kept(name: str, key: Hashable, make: Callable[[], T]) -> T:
    """Work that is done again only when `key` changes. It is this tab's own, and goes with the files."""
    made: dict[str, Any] = state.setdefault("upload work", {})
    if name not in made or made[name][0] != key:
        made[name] = (key, make())
    result: T = made[name][1]
    return result


def show_start() -> None:
    state.pop("upload work", None)
    if message := state.pop("upload saved", None):
        st.success(plain(message))
        exams = (dataset := current_dataset()) and dataset.kind == ExamRecords.kind
        page, title = ("overview", "Class overview") if exams else ("prerequisites", "Prerequisites")
        st.page_link(f"views/{page}.py", label=f"Go to {title}", icon=":material/arrow_forward:")
    st.write(
        "Gradebooks and transcripts as they are, or exports from Canvas, Moodle, Google Classroom, Blackboard, "
        "Brightspace and Gradescope. You will see how they were read before anything is saved."
    )
    st.caption("No file yet? Fill in a blank one.")
    with st.container(horizontal=True):
        for name in TEMPLATES:
            blank = partial(xlsx_bytes, template(name))
            st.download_button(name, blank, f"{name}.xlsx", on_click="ignore", icon=":material/download:")


def pick_dataset(incoming: Records, key: str) -> Dataset | None:
    """The data set to add to, or None for a new one."""
    saved = {found.id: found for found in list_datasets(workspace()) if found.kind == incoming.kind}
    saved = {number: found for number, found in saved.items() if not found.simulated}
    if not saved:
        return None
    current, first = current_dataset(), 0
    if current and current.id in saved:
        fits = kept("fits", (key, current.id), lambda: matching.belongs_with(open_dataset().records, incoming))
        first = 1 + list(saved).index(current.id) if fits else 0
    labels = {0: "A new data set"} | {number: f"Add to {found.name}" for number, found in saved.items()}
    picked = st.selectbox("Save to", list(labels), first, labels.__getitem__, key=f"save to/{key.partition('|')[0]}")
    return saved.get(picked)


def with_saved_names(saved: ExamRecords, incoming: ExamRecords, key: str) -> ExamRecords:
    names = kept("renamed", key, lambda: matching.renamed_exams(saved, incoming))
    if not names:
        return incoming
    st.warning(plain(" ".join(f"'{new}' has the same marks as the saved '{old}'." for new, old in names.items())))
    if not st.checkbox("It is the same exam, so do not add it again", True, key=f"renamed/{key}"):
        return incoming
    return kept("named", key, lambda: editing.with_exam_names(incoming, names))


def joined(saved: Records, incoming: Records, key: str) -> Records | None:
    """The saved records with the new ones in them. None while the teacher has something to confirm."""
    clashes = kept("clashes", key, lambda: matching.name_clashes(saved, incoming))
    if len(clashes):
        st.warning("These IDs have another name in the saved records. If they are other students, use a new data set.")
        upload_check.show_rows(clashes)
        if not st.checkbox("They are the same students", key=f"clashes/{key}"):
            return None
    if isinstance(saved, ExamRecords) and isinstance(incoming, ExamRecords):
        incoming = with_saved_names(saved, incoming, key)
        key += f"/{hash(incoming.exams)}"
    addition = kept("addition", key, lambda: add_records(saved, incoming))
    if not addition.added and addition.changed.empty:
        st.info("Every mark here is saved already.")
    elif addition.added:
        st.write(f"Entries that are new to the data set: {addition.added:,}")
    if len(addition.changed):
        st.warning(
            f"Entries that differ from the saved ones: {len(addition.changed):,}. "
            "If this is a new exam or subject, give it another name above or in the file."
        )
        changed = addition.changed.join(saved.students["name"], on="student")
        upload_check.show_rows(changed)
        options = ["Use the file's", "Keep the saved ones"]
        if st.radio("Changed marks", options, horizontal=True, key=f"changed/{key}") != options[0]:
            return kept("cautious addition", key, lambda: add_records(saved, incoming, False)).records
    return addition.records


def with_settings(records: Records, is_new: bool, key: str) -> Records | None:
    if isinstance(records, ExamRecords):
        st.subheader("Exams and pass line", anchor=False)
        key += f"/{hash(records.exams)}"
        dates, subjects = kept("papers", key, lambda: (editing.exam_dates(records), records.table.subject.unique()))
        return record_settings.pass_line_editor(record_settings.exams_editor(records, dates, key), list(subjects), key)
    st.subheader("Terms and scale", anchor=False)
    doubt = kept("doubt", key, lambda: editing.scale_doubt(records)) if is_new else ""
    return record_settings.scale_editor(record_settings.terms_editor(records, key), key, doubt)


def prepare(uploads: list[Upload]) -> tuple[Records | None, Dataset | None]:
    """Show the check, and return what would be saved and where. There are no records while a question is open."""
    key = "+".join(upload.key for upload in uploads) + "|" + "+".join(str(upload.turn) for upload in uploads)
    together = kept("findings", key, lambda: Findings(uploads[0].choices))
    read = kept("records", key, lambda: combine([upload.reading for upload in uploads], together))
    st.subheader("Check", anchor=False)
    ask(uploads[0], together)
    for text in together.notes:
        st.caption(plain(text))
    if together.questions:
        return None, None
    dataset = pick_dataset(read, key)
    saved = kept("saved", dataset, lambda: load_records(workspace(), dataset)) if dataset else None
    key += f"/{dataset.version if dataset else 'new'}"
    ids = kept("ids", key, lambda: matching.similar_ids(read, saved))
    same = upload_check.same_students(ids, f"similar/{key}") if ids else False
    if same is None:
        return None, dataset
    key += f"/{same}"
    incoming = kept("matched", key, lambda: matching.with_ids(read, ids if same else {}))
    upload_check.show_check(kept("check", key, lambda: check_records(incoming, saved)), incoming.kind != "exams")
    records = joined(saved, incoming, key) if saved else incoming
    return (with_settings(records, saved is None, key) if records else None), dataset


def free_name(file: str) -> str:
    taken, stem = {dataset.name for dataset in list_datasets(workspace())}, PurePath(file).stem
    return next(name for name in (stem, *(f"{stem} {n}" for n in range(2, len(taken) + 3))) if name not in taken)


def save(uploads: list[Upload], records: Records, dataset: Dataset | None, name: str) -> None:
    # A file's name can be a student's, so the change does not give it.
    change = "Upload of one file" if len(uploads) == 1 else f"Upload of {len(uploads)} files"
    made = (
        save_records(workspace(), dataset, records, change) if dataset else create_dataset(workspace(), name, records)
    )
    choose("dataset", made.id)
    state["upload saved"] = f"Nothing in {made.name} changed." if made == dataset else f"Saved to {made.name}."
    state["upload round"] = state.get("upload round", 0) + 1
    for upload in uploads:
        upload.remember()
    st.rerun()


def show_uploads(files: list[Any]) -> None:
    known = state.get("uploads", {})
    for file in files:
        if file.file_id not in known:
            with st.spinner(plain(f"Reading {file.name}")):
                saved = open_dataset().records if current_dataset() else None
                known[file.file_id] = Upload.of(file.file_id, file.name, file.getvalue(), saved)
    state["uploads"] = {file.file_id: known[file.file_id] for file in files}
    uploads = list(state["uploads"].values())
    for upload in uploads:
        show_file(upload)
    records, dataset = prepare(uploads) if all(upload.reading.settled for upload in uploads) else (None, None)
    name = ""
    if records is None:
        st.caption("Settle what is asked above, or remove the file, and then save.")
    elif dataset is None:
        name = st.text_input("Name of the new data set", free_name(files[0].name), key=f"name/{files[0].file_id}")
    if st.button("Save", type="primary", disabled=records is None) and records:
        save(uploads, records, dataset, name)


st.title("Upload records")
chosen_files = st.file_uploader(
    "Gradebooks or transcripts: CSV, TSV, xlsx, xls or ods",
    accept_multiple_files=True,
    max_upload_size=limits.FILE_MEGABYTES,
    key=f"files/{state.get('upload round', 0)}",
)
if not chosen_files:
    for done_with in state.pop("uploads", {}).values():
        done_with.discard()
    show_start()
elif names_hidden():
    st.info("Checking a file shows the names in it, and names are hidden.")
    st.button("Show names", on_click=choose, args=("hide names", False))
else:
    show_uploads(chosen_files)
