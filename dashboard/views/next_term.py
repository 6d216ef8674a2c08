"""Each student's likely courses and grades next term, and a planner for advisers."""

from functools import partial

import streamlit as st

from dashboard.parts.controls import open_tab
from dashboard.parts.next_term_cohort import OPENING, show_alerts, show_enrolment, show_everyone
from dashboard.parts.next_term_record import show_record
from dashboard.parts.next_term_student import show_planner, show_student, show_transcript
from dashboard.parts.opened import open_transcript
from dashboard.parts.text import plain
from dashboard.parts.training import job_panel
from gradecore.courses.next_term.planner import terms_to_forecast
from gradecore.courses.next_term.sentences import method_sentence, track_sentence
from gradecore.workspace.next_term import KIND, read_next_term
from gradecore.workspace.results import latest_result

TABS = {
    "Student": show_student,
    "Planner": show_planner,
    "Everyone": show_everyone,
    "Early alerts": show_alerts,
    "Enrolment": show_enrolment,
    "Track record": show_record,
}
METHODS = {"blend": "Transformer with trees (best)", "trace": "Transformer alone", "simple": "Simple estimate"}

st.title("Next term")
opened = open_transcript()
saved = latest_result(opened.workspace, opened.dataset, KIND)
terms, scale = opened.cached("terms to forecast", lambda: terms_to_forecast(opened.records)), opened.records.scale
with st.container(horizontal=True, vertical_alignment="bottom"):
    before = terms.index(saved.facts["term"]) if saved and saved.facts["term"] in terms else 0
    term = st.selectbox("Term", terms, before, accept_new_options=True, width=200)
    method = st.selectbox("Method", list(METHODS), format_func=METHODS.__getitem__, width=280)
    with st.container():
        options = {"term": term, "method": method, "device": "auto"}
        job_panel(opened, KIND, "Train again" if saved else "Train", options, primary=not saved or saved.out_of_date)

if saved is None:
    st.info(
        plain(
            "Press Train to see each student's likely courses and grades. It takes about a minute. The pass mark is "
            f"{scale.label(scale.pass_points)}; if that is wrong, change it on the Data sets page first."
        )
    )
    show_transcript(opened, None)
    st.stop()

result = opened.cached((KIND, saved.id), partial(read_next_term, opened.workspace, saved))
if saved.out_of_date:
    st.warning("The records or the pass mark have changed since this forecast was made. Train again to catch up.")
if result.too_thin:
    st.info(plain(method_sentence(result)))
st.caption(plain(f"Forecast for {result.term}. {track_sentence(result)}"))
if st.session_state.pop(OPENING, False):
    st.session_state["next term tab"] = "Student"
with open_tab(list(TABS), "next term tab") as tab:
    TABS[tab](opened, result)
