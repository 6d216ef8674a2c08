"""Choosing, previewing and downloading a report."""

import streamlit as st

from dashboard.parts.opened import open_students
from dashboard.parts.report_preview import offer_report, pick_stationery, show_preview

st.title("Reports")
opened = open_students()
if opened.dataset.kind == "exams":
    from dashboard.parts.exam_reports import CHOOSERS
else:
    from dashboard.parts.course_reports import CHOOSERS

kinds = list(CHOOSERS)
kind = st.segmented_control("Report", kinds, default=kinds[0], required=True, label_visibility="collapsed")
settings, preview = st.columns([1, 2], gap="medium")
with settings:
    report = CHOOSERS[kind](opened)
    downloads = st.container()
    stationery = pick_stationery(opened)
if report is not None:
    with downloads:
        offer_report(report, stationery)
    with preview:
        show_preview(opened, report, stationery)
