"""Entering what each paper was out of."""

import numpy as np
import pandas as pd
import streamlit as st

from dashboard.parts.opened import Opened
from gradecore.records import ExamRecords
from gradecore.workspace.datasets import save_records


def full_marks_editor(opened: Opened[ExamRecords]) -> None:
    standings = opened.standings
    exam, subject = np.nonzero(standings.held)
    papers = pd.DataFrame({
        "exam": standings.exams[exam],
        "subject": standings.subjects[subject],
        "top": opened.cached("top marks", lambda: np.fmax.reduce(standings.score, 0, initial=np.nan))[exam, subject],
        "full": standings.full_marks[exam, subject],
    })  # fmt: skip
    with st.form(f"full marks/{opened.dataset.version}", border=False):
        edited = st.data_editor(
            papers,
            hide_index=True,
            disabled=["exam", "subject", "top"],
            placeholder="",
            column_config={
                "exam": "Exam",
                "subject": "Subject",
                "top": "Highest mark",
                "full": st.column_config.NumberColumn("Out of", min_value=0.01),
            },
        )
        rest = st.number_input("Papers left empty were out of", min_value=1.0, value=None, format="%g")
        if not st.form_submit_button("Save full marks"):
            return
    full = edited.full.fillna(rest) if rest else edited.full
    changed = papers.assign(full=full)[full.fillna(0) != papers.full.fillna(0)]
    if rest and (over := changed[edited.full.isna()[changed.index] & (changed.top > rest)]).size:
        st.error(f"{len(over)} of the empty papers have a mark above {rest:g}. Enter their full marks in the table.")
    elif len(changed):
        records = opened.records.with_full_marks(changed.set_index(["exam", "subject"]).full.to_dict())
        save_records(opened.workspace, opened.dataset, records, "Full marks entered")
        st.rerun()
