"""The last look at uploaded records: what they hold, and what they would change."""

import pandas as pd
import streamlit as st

from dashboard.parts.text import plain
from gradecore.records.checking import Check

ROWS_SHOWN = 1000
HEADINGS = {"student": "Student", "name": "Name", "exam": "Exam", "subject": "Subject", "term": "Term"}
HEADINGS |= {"course": "Course", "outcome": "Outcome", "score": "Mark", "max_score": "Out of", "grade": "Grade"}
HEADINGS |= {"status": "Entry", "when": "Exam or term", "before": "Saved", "after": "In the file"}
HEADINGS |= {"saved_name": "Saved name", "match": "Probably", "class": "Class", "zeros": "Marks of 0"}
HINTS = {
    "Joiners": "Students who are new to the data set, or have nothing in the first exam or term.",
    "Leavers": "Students who were in the last saved exam or term but are not here, or have nothing in the last.",
}


def show_check(check: Check, graded: bool) -> None:
    lists = {
        "Absences": check.absences,
        "Not on the scale" if graded else "Over full marks": check.over_maximum,
        "Joiners": check.joiners,
        "Leavers": check.leavers,
    }
    counts = {"Students": check.students, "Marks read": check.marks, "No mark": check.blanks}
    counts |= {title: len(rows) for title, rows in lists.items()}
    for column, (title, count) in zip(st.columns(len(counts)), counts.items(), strict=True):
        column.metric(title, f"{count:,}", help=HINTS.get(title))
    for title, rows in lists.items():
        if len(rows):
            with st.expander(f"{title}: {len(rows):,}", expanded=rows is check.over_maximum):
                show_rows(rows)
    if len(check.zero_papers):
        st.warning(
            "Most of a class has 0 on these papers, and the zeros count as real marks. If the class did not sit, "
            "write “absent” in those cells and upload the file again."
        )
        show_rows(check.zero_papers)


def show_rows(rows: pd.DataFrame) -> None:
    shown = rows.head(ROWS_SHOWN)
    filled = [name for name in HEADINGS if name in shown and (shown[name].notna() & (shown[name] != "")).any()]
    st.dataframe(shown[filled], column_config=HEADINGS, hide_index=True, placeholder="")
    if len(rows) > ROWS_SHOWN:
        st.caption(f"The first {ROWS_SHOWN:,} of {len(rows):,}.")


def same_students(ids: dict[str, str], key: str) -> bool | None:
    """Whether to match IDs that differ only by leading zeros; None until the teacher says."""
    one, other = next(iter(ids.items()))
    st.warning(
        plain(f"Some IDs differ only by leading zeros, such as {one} and {other}. Spreadsheets often drop them.")
    )
    show_rows(pd.DataFrame({"student": list(ids), "match": list(ids.values())}))
    labels = {True: "The same students", False: "Different students"}
    return st.radio("Are they the same students?", list(labels), None, labels.__getitem__, key, horizontal=True)
