"""The pass mark and the inputs of the prerequisite models, and the button that fits them."""

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.session import choose, chosen
from dashboard.parts.text import plain
from dashboard.parts.training import job_panel
from gradecore.courses.prerequisites.result import Prerequisites
from gradecore.courses.prerequisites.sentences import ATTEMPT_RULE, CODING_NAMES, coding_sentence, pass_mark_text
from gradecore.errors import GradecoreError
from gradecore.records import Transcript
from gradecore.workspace.datasets import save_records
from gradecore.workspace.prerequisites import KIND

INPUTS = {"auto": "Whichever predicts better"} | CODING_NAMES
CHOICE = "prerequisite inputs"


def show_settings(opened: Opened[Transcript], result: Prerequisites | None) -> None:
    mark, inputs, start = st.columns([1, 2, 2], vertical_alignment="bottom")
    with mark:
        _pass_mark(opened)
    key = f"{CHOICE}/{opened.dataset.id}"
    st.session_state[key] = chosen(CHOICE, opened.dataset, "auto")
    coding = inputs.selectbox(
        "What to use from earlier courses",
        list(INPUTS),
        format_func=INPUTS.__getitem__,
        key=key,
        on_change=lambda: choose(CHOICE, st.session_state[key], opened.dataset),
        help=plain(coding_sentence(result)) if result else None,
    )
    with start:
        options = {"coding": None if coding == "auto" else coding}
        job_panel(opened, KIND, "Analyse again" if result else "Analyse the courses", options, primary=result is None)
    if refusal := st.session_state.pop("pass mark refusal", ""):
        st.error(plain(refusal))


def _pass_mark(opened: Opened[Transcript]) -> None:
    """It belongs to the records, so every page and report uses the same one."""
    scale, key = opened.records.scale, f"pass mark/{opened.dataset.id}"

    def save() -> None:
        try:
            records = opened.records.with_pass_mark(st.session_state[key])
            save_records(opened.workspace, opened.dataset, records, "Changed the pass mark")
        except GradecoreError as error:
            st.session_state["pass mark refusal"] = str(error)

    st.session_state[key] = pass_mark_text(scale)
    if scale.grades:
        st.selectbox("Lowest passing grade", list(scale.grades), key=key, on_change=save, help=ATTEMPT_RULE)
    else:
        st.text_input("Lowest passing mark", key=key, on_change=save, help=ATTEMPT_RULE)
