"""Changing one student's records: a mark, whether they are counted, and erasing them."""

from dataclasses import replace
from typing import Any

import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.pickers import pick_student
from dashboard.parts.session import choose
from dashboard.parts.text import plain
from gradecore.records import ExamRecords, Records, Transcript, editing
from gradecore.workspace.datasets import save_records
from gradecore.workspace.erasing import erase_student


def save_change(opened: Opened[Any], records: Records, change: str) -> None:
    """`change` is kept for Undo, so it must name no student."""
    saved = save_records(opened.workspace, opened.dataset, records, change)
    done("Nothing changed." if saved == opened.dataset else f"{change}.")


def done(message: str) -> None:
    st.session_state["data message"] = message
    st.rerun()


def show_student_records(opened: Opened[Any]) -> None:
    records = opened.records
    if records.students.empty:
        st.info("This data set has no students left. Upload some, or delete it.")
        return
    student = pick_student(opened, opened.cached("every student", lambda: records.students.index.tolist()))
    st.subheader("Correct a mark", anchor=False)
    if isinstance(records, ExamRecords):
        _correct_mark(opened, student)
    else:
        _correct_grade(opened, student)
    st.subheader("Exclude or erase", anchor=False)
    left, right = st.columns(2, border=True)
    with left:
        _exclude(opened, student)
    with right:
        _erase(opened, student)


def _correct_mark(opened: Opened[ExamRecords], student: str) -> None:
    records = opened.records
    papers = opened.cached("subjects by exam", lambda: records.table.groupby("exam").subject.unique())
    with st.container(horizontal=True, vertical_alignment="bottom"):
        exam = st.selectbox("Exam", records.exams[::-1])
        subject = st.selectbox("Subject", sorted(papers[exam]))
        own = records.table[records.table.student == student]
        entry = own[(own.exam == exam) & (own.subject == subject)]
        now = (entry.status.iloc[0] or f"{entry.score.iloc[0]:.15g}") if len(entry) else ""
        key = f"mark/{opened.dataset.version}/{hash((student, exam, subject))}"
        written = st.text_input("Mark, or absent, excused or unmarked", now, key=key)
        pressed = st.button("Correct the mark")
    if len(entry) and entry.max_score.notna().all():
        st.caption(f"This paper is out of {entry.max_score.iloc[0]:g}.")
    if pressed:
        save_change(opened, editing.correct_mark(records, student, exam, subject, written), "One mark corrected")


def _correct_grade(opened: Opened[Transcript], student: str) -> None:
    own = opened.records.table[opened.records.table.student == student]
    outcomes = own.outcome.mask(own.outcome != "", ", outcome " + own.outcome)
    labels = (own.term + ": " + own.course + outcomes + " (" + own.grade + own.status + ")").to_dict()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        row = st.selectbox("Attempt", list(labels), format_func=labels.__getitem__)
        written = st.text_input("Grade", own.grade[row], key=f"grade/{opened.dataset.version}/{row}")
        pressed = st.button("Correct the grade")
    if pressed:
        save_change(opened, editing.correct_grade(opened.records, row, written), "One grade corrected")


def _exclude(opened: Opened[Any], student: str) -> None:
    excluded = opened.records.excluded
    st.write("An excluded student's records are kept, but left out of every chart, forecast and report.")
    if st.button("Include again" if student in excluded else "Exclude this student"):
        change = "One student included again" if student in excluded else "One student excluded"
        save_change(opened, replace(opened.records, excluded=excluded ^ {student}), change)
    if excluded:
        st.caption(plain(f"Excluded: {'; '.join(sorted(map(opened.roster.label, excluded)))}"))


def _erase(opened: Opened[Any], student: str) -> None:
    st.write("Erasing removes their marks, forecasts and notes from this data set, earlier versions included.")
    key = f"erase/{opened.dataset.id}/{opened.roster.hidden}/{hash(student)}"
    sure = st.checkbox(plain(f"Erase {opened.roster.label(student)}. This cannot be undone."), key=key)
    if st.button("Erase this student", disabled=not sure):
        erase_student(opened.workspace, opened.dataset, student)
        choose("student", None, opened.dataset)
        done("The student was erased. Backups and exports made earlier still hold their records.")
