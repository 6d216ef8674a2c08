"""The first screen."""

import streamlit as st

from dashboard.parts.session import choose, workspace

st.title("Gradecore")
st.write("See how each student is doing, and what is likely to come next. Your records stay on this computer.")
own, demo = st.columns(2, border=True)
with own:
    st.subheader("Your own records")
    st.write("A gradebook, an export from your school's system, or transcripts. CSV or Excel, as they are.")
    if st.button("Upload records", type="primary", icon=":material/upload_file:"):
        st.switch_page("views/upload.py")
with demo:
    st.subheader("A simulated school")
    st.write("Four invented classes, with absences, electives and papers of differing difficulty.")
    if st.button("Try the demo", icon=":material/play_arrow:"):
        from gradecore.workspace.demo import open_demo

        with st.spinner("Simulating"):
            choose("dataset", open_demo(workspace()).id)
        st.switch_page("views/overview.py")
