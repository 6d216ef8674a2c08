"""Whom to discuss, and why."""

import streamlit as st

from dashboard.parts.notes import saving, show_refusal
from dashboard.parts.opened import open_exams
from dashboard.parts.pickers import open_student, pick_class, pick_student
from dashboard.parts.tables import offer_table, show_table
from dashboard.parts.text import plain
from dashboard.parts.watch_list import current_signals, current_watch_list
from gradecore.workspace.meetings import add_to_watch_list, dismiss_from_watch_list, forget_watch_choice, watch_choices

MOST_ROWS = 25  # with buttons; a longer list is a table

st.title("Watch list")
opened = open_exams()
standings, roster, signals = opened.standings, opened.roster, current_signals(opened)
saved, exam = (opened.workspace, opened.dataset), standings.exams[-1]
with st.container(horizontal=True, vertical_alignment="bottom"):
    class_name = pick_class(opened)
    students = standings.students[standings.members(class_name)]
    watched = current_watch_list(opened, class_name)
    picked = pick_student(opened, students.tolist())
    listed = bool((watched.student == picked).any())
    st.button("Add to the list", disabled=listed, on_click=saving(add_to_watch_list), args=(*saved, picked))
    if st.button("Start the meeting", type="primary"):
        st.switch_page("views/meeting.py")
show_refusal()

if watched.empty:
    st.info("No one here stands out. To discuss a student anyway, choose them above and add them.")
elif len(watched) > MOST_ROWS:
    st.caption("Each class's list, in order. Choose a class to read the reasons in full, or to dismiss a student.")
    columns = {"class": "Class", "place": "Place", "student": "Student", "kind": "Mainly", "reason": "Why"}
    show_table(opened, watched, "watch list", columns, height=600)
else:
    for place, student, _, kind, reason in watched.itertuples(index=False):
        key = standings.students.get_loc(student)  # keys reach the browser, so never an ID
        who, why, away = st.columns([3, 8, 1.2], vertical_alignment="center")
        if who.button(plain(f"{place}. {roster.label(student)}"), key=f"open/{key}", type="tertiary"):
            open_student(opened, student)
        why.markdown(f":blue-badge[{kind}] {plain(reason)}")
        away.button(
            "Dismiss", key=f"dismiss/{key}", on_click=saving(dismiss_from_watch_list), args=(*saved, student, exam)
        )
    offer_table(opened, watched, "watch list")

if dismissed := [student for student in watch_choices(*saved, exam)[1] if student in students]:
    st.subheader("Dismissed until the next exam")
    with st.container(horizontal=True):
        for student in dismissed[-MOST_ROWS:]:
            label, key = plain(f"Restore {roster.label(student)}"), standings.students.get_loc(student)
            st.button(label, key=f"restore/{key}", on_click=saving(forget_watch_choice), args=(*saved, student))
st.caption(plain(f"The list is a prompt for discussion, not a judgement. {signals.basis}"))
