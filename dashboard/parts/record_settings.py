"""Editors for what a file may not say: the order of exams and terms, the scale and the pass line.

Each returns the records as edited, and saves nothing. `key` must change whenever the records do.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from dashboard.parts.text import plain
from gradecore.records import ExamRecords, Transcript, editing
from gradecore.records.scales import DESCRIPTIONS, SCALES, parse_scale

PLACE = st.column_config.NumberColumn("Place", help="Type a new place to move it.", min_value=1, step=1, required=True)
OWN_SCALE = "My own scale"


def exams_editor(records: ExamRecords, dates: pd.Series, key: str) -> ExamRecords:
    """`dates` are the records' `exam_dates`."""
    days = [day.date() if pd.notna(day) else None for day in dates]
    exams = pd.DataFrame({"place": range(1, len(days) + 1), "exam": records.exams, "date": dates.to_numpy()})
    if dates.isna().any():
        st.caption("Oldest first. Type a place to move an exam. Until all have dates, exams are evenly spaced.")
    edited = st.data_editor(
        exams,
        key=f"exams/{key}",
        hide_index=True,
        placeholder="",
        disabled=[] if dates.isna().any() else ["place"],
        column_config={
            "place": PLACE,
            "exam": st.column_config.TextColumn("Exam", required=True, width="large"),
            "date": st.column_config.DateColumn("Date", format="D MMM YYYY"),
        },
    )
    names, order = dict(zip(records.exams, edited.exam, strict=True)), _moved(records.exams, edited.place)
    new_days = [pd.Timestamp(day).date() if pd.notna(day) else None for day in edited.date]
    if redated := {exam: new for exam, old, new in zip(names, days, new_days, strict=True) if new != old}:
        records = editing.with_exam_dates(records, redated)
    if None in new_days and order != list(names):
        records = replace(editing.with_exam_order(records, order), order_confirmed=records.order_confirmed)
    if any(exam != name for exam, name in names.items()):
        records = editing.with_exam_names(records, names)
    if not records.order_confirmed:
        st.warning(plain(f"Is this the order in which they were sat? {' → '.join(records.exams[:60])}"))
        if st.checkbox("This order is right", key=f"confirm/{key}"):
            return editing.with_exam_order(records, records.exams)
        st.caption("Nothing is forecast until the order is confirmed, here or later on the Data sets page.")
    return records


def pass_line_editor(records: ExamRecords, subjects: Sequence[str], key: str) -> ExamRecords:
    line = records.pass_line
    percent = st.number_input(
        "Pass line, as a percent of full marks", 0.0, 100.0, float(line.percent), 5.0, "%g", f"pass/{key}", width=320
    )
    with st.expander("Pass marks for single subjects", expanded=bool(line.marks)):
        marks = pd.DataFrame({"subject": subjects, "mark": pd.array([line.marks.get(s) for s in subjects], float)})
        columns: Any = {"subject": "Subject", "mark": st.column_config.NumberColumn("Lowest passing mark")}
        edited: Any = st.data_editor(
            marks, key=f"pass marks/{key}", hide_index=True, disabled=["subject"], placeholder="", column_config=columns
        )
    return editing.with_pass_line(records, percent, dict(zip(subjects, edited.mark, strict=True)))


def terms_editor(transcript: Transcript, key: str) -> Transcript:
    st.caption("Oldest first. Type a place to move a term.")
    terms = pd.DataFrame({"place": range(1, len(transcript.terms) + 1), "term": transcript.terms})
    columns = {"place": PLACE, "term": st.column_config.TextColumn("Term", width="large")}
    edited = st.data_editor(terms, key=f"terms/{key}", hide_index=True, disabled=["term"], column_config=columns)
    return editing.with_term_order(transcript, _moved(transcript.terms, edited.place))


def scale_editor(transcript: Transcript, key: str, doubt: str = "") -> Transcript | None:
    """None until a scale is chosen, where there is a `doubt` about the one that was worked out."""
    scale = transcript.scale
    if doubt:
        st.warning(plain(f"{doubt} Choose the scale."))
    labels = DESCRIPTIONS | {scale.name: DESCRIPTIONS.get(scale.name, f"As set: {scale.name}"), OWN_SCALE: OWN_SCALE}
    first = None if doubt else list(labels).index(scale.name)
    left, right = st.columns(2)
    name = left.selectbox("Grade scale", list(labels), first, labels.__getitem__, key=f"scale/{key}")
    if name == OWN_SCALE:
        label = "A range from worst to best, such as 0-30, or each grade's points, such as High=3, Middle=2, Low=0"
        own = st.text_input(label, key=f"own scale/{key}")
        if not own:
            return None
        scale = parse_scale(own)
    elif name is None:
        return None
    elif name != scale.name:
        scale = SCALES[name]
    shown = scale.label(scale.pass_points) if scale.grades else f"{scale.value(scale.pass_points):g}"
    mark = right.text_input("Lowest passing grade", shown, key=f"pass grade/{key}/{name}/{shown}")
    return replace(transcript, scale=scale if mark == shown else scale.with_pass_mark(mark))


def _moved(names: Sequence[str], places: pd.Series) -> list[str]:
    """The names in their typed places. One that was moved takes the place, and the others make room."""
    order = sorted(enumerate(places, 1), key=lambda pair: (pair[1], (pair[1] > pair[0]) - (pair[1] < pair[0])))
    return [names[old - 1] for old, _ in order]
