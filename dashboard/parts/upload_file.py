"""One uploaded file: how it was understood, its questions, and the controls that change either."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd
import streamlit as st

from dashboard.parts.session import workspace
from dashboard.parts.text import plain
from gradecore.records import ExamRecords, Records
from gradecore.records.matching import likely_subject
from gradecore.records.reading import Choices, Findings, Reading, read_file
from gradecore.records.reading.numbers import is_mark
from gradecore.records.reading.remembering import recalled, worth_remembering
from gradecore.records.reading.roles import ROLE_NAMES
from gradecore.workspace.choices import recall, remember

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1258": "Vietnamese",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
    "mac-roman": "Old Mac",
}
ANSWERED = {"date_order": "dates have the {} first", "decimal": "decimal {}", "negatives": "negative numbers are {}"}
ANSWERED |= {"repeats": "of two marks, the {} is kept", "same_name": "one name: {}", "same_id": "one ID: {}"}
ANSWERED |= {"blanks": "blank labels: {}"}
MOST_IGNORED = 60


@dataclass(eq=False)
class Upload:
    """A file in this tab. It is read again only when its choices change."""

    key: str
    content: bytes
    first: Reading  # with no choices
    reading: Reading
    remembered: bool = False
    turn: int = 0  # rises with each change, so that the controls start again from what was read

    @classmethod
    def of(cls, key: str, name: str, content: bytes, saved: Records | None) -> "Upload":
        first = read_file(name, content)
        upload = cls(key, content, first, first)
        remembered = recall(workspace(), f"import/{first.shape}")
        choices = recalled(first, remembered) if remembered else Choices()
        upload.remembered = choices != Choices()
        if first.needs_subject and not first.problem and isinstance(saved, ExamRecords):
            choices = replace(choices, subject=likely_subject(saved, first.entries))
        upload.choose(choices)
        return upload

    @property
    def choices(self) -> Choices:
        return self.reading.findings.choices

    def choose(self, choices: Choices) -> None:
        if choices != self.choices:
            self.reading = self.first if choices == Choices() else read_file(self.first.name, self.content, choices)
            self.turn += 1

    def discard(self) -> None:
        """Let go of the file. Streamlit keeps old widgets' callbacks, and so this object, until the tab is closed."""
        del self.content, self.first, self.reading

    def answer(self, option: str, answer: str, keys: tuple[str, ...] = ()) -> None:
        self.choose(self.choices.with_answer(option, answer, keys))

    def remember(self) -> None:
        remember(workspace(), f"import/{self.first.shape}", worth_remembering(self.first, self.reading))

    def control(self, name: str, option: str, keys: tuple[str, ...] = ()) -> dict[str, Any]:
        """The arguments that make a widget set this choice."""
        key = f"{name}/{self.key}/{self.turn}"
        return {"key": key, "on_change": lambda: self.answer(option, str(st.session_state[key] or "").strip(), keys)}


def show_file(upload: Upload) -> None:
    reading = upload.reading
    with st.container(border=True):
        st.subheader(plain(reading.name), anchor=False)
        if reading.problem:
            st.error(_for_page(reading.problem))
        else:
            st.write(plain(reading.summary))
        ask(upload, reading.findings)
        _show_settings(upload)
        for text in reading.findings.notes:
            st.caption(_for_page(text))
        _show_ignored(upload)
        if reading.roles:
            _show_columns(upload)
        _show_answers(upload)


def ask(upload: Upload, findings: Findings) -> None:
    for turn, question in enumerate(findings.questions):
        name, labels = f"question {turn}/{question.option}/{findings is upload.reading.findings}", question.answers
        st.warning(plain(question.text))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            control = upload.control(name, question.option, question.keys)
            st.radio("Read it as", list(labels), None, _plain_labels(labels), horizontal=True, **control)
            if question.option == "read_as":
                key = f"{control['key']}/mark"
                typed = st.text_input("Or the mark", key=key, width=140)
                if is_mark(typed):
                    upload.answer(question.option, typed, question.keys)
                    st.rerun()


def _for_page(message: str) -> str:
    """The reader's messages name a command-line option in brackets. Here, there is a control for it."""
    return plain(re.sub(r" \((or use )?--[^()]*\)", "", message))


def _plain_labels(labels: Mapping[str, str]) -> Any:
    return lambda answer: plain(labels[answer])


def _show_settings(upload: Upload) -> None:
    reading, choices = upload.reading, upload.choices
    with st.container(horizontal=True):
        if reading.encoding or choices.encoding or (reading.problem and "encoding" in reading.problem):
            labels = {"": f"As detected ({upload.first.encoding or 'unknown'})"} | ENCODINGS
            place = list(labels).index(choices.encoding)
            hint = "Change it if the names look garbled."
            st.selectbox(
                "Text encoding",
                list(labels),
                place,
                labels.__getitem__,
                help=hint,
                **upload.control("encoding", "encoding"),
            )
        if reading.roles:
            _pick_key(upload)
        if reading.problem:
            return
        if reading.across:
            kinds = ["exams", "subjects"]
            st.selectbox(
                "Columns of marks are", kinds, kinds.index(reading.across), **upload.control("across", "across")
            )
        if reading.needs_subject:
            st.text_input("Subject", reading.entries.subject.iloc[0], **upload.control("subject", "subject"))
        if reading.needs_exam:
            st.text_input("Exam", reading.entries.exam.iloc[0], **upload.control("exam", "exam"))
        if reading.lacks_year or choices.year:
            st.text_input("Year of the dates", choices.year, **upload.control("year", "year"))
    if reading.kind == ExamRecords.kind:
        _show_full_marks(upload)


def _pick_key(upload: Upload) -> None:
    reading, key = upload.reading, f"student key/{upload.key}/{upload.turn}"
    headings = list(dict.fromkeys([reading.key, *reading.roles] if reading.key else reading.roles))

    def change() -> None:
        others = {heading: role for heading, role in upload.choices.columns.items() if role != "student"}
        upload.choose(replace(upload.choices, columns=others | {st.session_state[key]: "student"}))

    st.selectbox("Students are told apart by", headings, 0 if reading.key else None, key=key, on_change=change)


def _show_full_marks(upload: Upload) -> None:
    papers, key = upload.reading.papers, f"full marks/{upload.key}/{upload.turn}"

    def change() -> None:
        edits = st.session_state[key]["edited_rows"]
        given = {papers["name"][int(row)]: edit.get("full") for row, edit in edits.items()}
        full = {**upload.choices.full_marks, **given, "": st.session_state.get(f"{key}/rest")}
        upload.choose(replace(upload.choices, full_marks={name: str(mark) for name, mark in full.items() if mark}))

    rest, unknown = upload.choices.full_marks.get(""), bool(papers.unknown.any())
    with st.expander("Full marks", unknown or bool(upload.choices.full_marks)):
        if unknown or rest:
            label = "The file does not give all the full marks. Those left empty below were out of"
            hint = "This can wait. Without full marks there are ranks and percentiles, but no percents."
            st.number_input(label, 1.0, None, float(rest) if rest else None, 1.0, "%g", f"{key}/rest", hint, change)
        columns: Any = {
            "name": "",
            "top": "Highest mark",
            "full": st.column_config.NumberColumn("Out of", min_value=0.01),
        }
        st.data_editor(
            papers[list(columns)], key=key, on_change=change, hide_index=True, disabled=["name", "top"],
            placeholder="", column_config=columns,
        )  # fmt: skip


def _show_ignored(upload: Upload) -> None:
    ignored = upload.reading.findings.ignored
    if not ignored:
        return
    box = st.expander(f"Left out: {len(ignored)}", key=f"left out/{upload.key}", on_change="rerun")
    if not box.open:
        st.caption(plain(", ".join(item.what for item in ignored[:5]) + (" and others" if len(ignored) > 5 else "")))
        return
    page = 0
    if len(ignored) > MOST_IGNORED:
        page = box.number_input("Page", 1, -(-len(ignored) // MOST_IGNORED), key=f"page/{upload.key}") - 1
    for turn, item in enumerate(ignored[page * MOST_IGNORED :][:MOST_IGNORED]):
        with box.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(item.what)}**: {plain(item.reason)}", width="stretch")
            if item.option == "columns" and upload.reading.kind != ExamRecords.kind:
                st.caption("To use it, say below what it holds.", width="content")
                continue
            answer = (item.option, item.answer, item.keys)
            st.button("Restore", f"restore {turn}/{upload.key}/{upload.turn}", on_click=upload.answer, args=answer)


def _show_columns(upload: Upload) -> None:
    roles, key = upload.reading.roles, f"columns/{upload.key}/{upload.turn}"
    by_name = {name: role for role, name in ROLE_NAMES.items()}

    def change() -> None:
        edits = st.session_state[key]["edited_rows"]
        given = {list(roles)[int(row)]: by_name[edit["role"]] for row, edit in edits.items()}
        upload.choose(replace(upload.choices, columns={**upload.choices.columns, **given}))

    with st.expander("What each column holds", bool(upload.first.problem), key=f"columns box/{upload.key}"):
        st.data_editor(
            pd.DataFrame({"heading": list(roles), "role": [ROLE_NAMES[role] for role in roles.values()]}),
            key=key,
            on_change=change,
            hide_index=True,
            disabled=["heading"],
            column_config={
                "heading": "Column",
                "role": st.column_config.SelectboxColumn("Read as", options=list(by_name), required=True),
            },
        )


def _show_answers(upload: Upload) -> None:
    choices = upload.choices
    if choices == Choices():
        return
    answers = [text.format(getattr(choices, option)) for option, text in ANSWERED.items() if getattr(choices, option)]
    answers += [f"'{text}' is {meaning}" for text, meaning in choices.read_as.items()]
    start = "Choices remembered from a file like this one" if upload.remembered else "Your choices are applied"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(plain(f"{start}{': ' if answers else ''}{'; '.join(answers)}."))
        if st.button("Clear my choices", key=f"clear/{upload.key}", type="tertiary"):
            upload.choose(Choices())
            upload.remembered = False
            st.rerun()
