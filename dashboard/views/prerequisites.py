"""Which earlier courses and outcomes go with passing each course."""

from functools import partial

import streamlit as st

from dashboard.parts.controls import open_tab
from dashboard.parts.course_model import show_course, show_methods, show_upcoming
from dashboard.parts.curriculum import show_bottlenecks, show_declared, show_graph
from dashboard.parts.opened import open_transcript
from dashboard.parts.prerequisite_settings import show_settings
from dashboard.parts.text import plain
from gradecore.courses.prerequisites.sentences import ASSOCIATIONS, overview_sentence
from gradecore.workspace.packing import Damaged
from gradecore.workspace.prerequisites import KIND, read_prerequisites
from gradecore.workspace.results import latest_result

TABS = {
    "Graph": show_graph,
    "One course": show_course,
    "About to take it": show_upcoming,
    "Accuracy": show_methods,
    "Declared prerequisites": show_declared,
    "Bottlenecks": show_bottlenecks,
}

st.title("Prerequisites")
opened = open_transcript()
saved = latest_result(opened.workspace, opened.dataset, KIND)
if saved is None:
    st.write(
        "Find out which earlier courses and outcomes go with passing each course. Check the pass mark, then start."
    )
    show_settings(opened, None)
    st.stop()

try:
    result = opened.cached((KIND, saved.id), partial(read_prerequisites, opened.workspace, saved))
except Damaged:
    show_settings(opened, None)  # analysing again is the remedy
    raise
st.write(plain(f"{overview_sentence(result)} {ASSOCIATIONS}"))
if saved.out_of_date:
    st.warning("The records or the pass mark have changed since this was worked out. Analyse again to catch up.")
show_settings(opened, result)
if st.session_state.pop("open course", False):  # a click on the graph
    st.session_state["prerequisites tab"] = "One course"
with open_tab(list(TABS), "prerequisites tab") as tab:
    TABS[tab](opened, result)
