"""The first screen."""

import streamlit as st

from dashboard.parts.preload import preload
from dashboard.parts.session import choose, workspace


def start_demo(kind: str, page: str) -> None:
    with st.spinner("Simulating"):
        from gradecore.workspace.demo import open_demo

        choose("dataset", open_demo(workspace(), kind).id)
    st.switch_page(page)


st.title("Gradecore")
st.write("See how each student is doing, and what is likely to come next. Your records stay on this computer.")
own, demo = st.columns(2, border=True)
with own:
    st.subheader("Your own records")
    st.write("A gradebook, an export from your school's system, or transcripts. CSV or Excel, just as they are.")
    if st.button("Upload records", type="primary", icon=":material/upload_file:"):
        st.switch_page("views/upload.py")
with demo:
    st.subheader("Simulated records")
    st.write("A school of four invented classes, with absences, electives and papers of differing difficulty.")
    with st.container(horizontal=True):
        if st.button("Try the demo", icon=":material/play_arrow:"):
            start_demo("exams", "views/overview.py")
        if st.button("Or a simulated university", type="tertiary"):
            start_demo("transcript", "views/prerequisites.py")

school, university = st.columns(2)
school.markdown(
    "##### From exam marks\n"
    "- Each student's curves beside their class\n"
    "- A forecast of the next exam, with a range and a track record\n"
    "- Groups with similar strengths, a watch list and a meeting view\n"
    "- Class packs and family copies as PDF"
)
university.markdown(
    "##### From transcripts\n"
    "- Which earlier courses go with passing each course\n"
    "- Each student's likely courses and grades next term\n"
    "- A planner for advisers\n"
    "- Department reports and advising sheets as PDF"
)
preload()
