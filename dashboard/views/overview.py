"""How a class did at one exam."""

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.controls import kept_choice, open_tab
from dashboard.parts.full_marks import full_marks_editor
from dashboard.parts.opened import open_exams
from dashboard.parts.pickers import open_student, pick_class
from dashboard.parts.tables import offer_table, show_table
from dashboard.parts.text import plain
from gradecore.charts.overview import classes_heat_map, marks_heat_map
from gradecore.errors import TooLittleData
from gradecore.exams import overview

MOST_ROWS = 120  # in a heat map
NUMBER = st.column_config.NumberColumn
STANDING = NUMBER("Mean percentile", format="%.0f", help="70 means ahead of about 70 in every 100 who sat the papers.")

st.title("Class overview")
opened = open_exams()
standings = opened.standings
with st.container(horizontal=True):
    class_name = pick_class(opened)
    exams = overview.exams_sat(standings, class_name)
    if not exams:
        raise TooLittleData("There are no marks here yet. Choose another class, or upload an exam's marks.")
    # A new exam has a choice of its own, so that it is what opens after an upload.
    exam = kept_choice(opened, f"exam of {len(standings.exams)}", "Exam", {name: name for name in reversed(exams)})
subjects = overview.subject_columns(standings, standings.members(class_name), standings.exams.get_loc(exam))

tabs = ["Subjects", "Heat map", "Mark sheet"] + ["Classes side by side"] * (len(standings.class_names) > 1)
with open_tab(tabs, "overview tab") as tab:
    if tab == "Subjects":
        table = st.container()
        excellent = overview.EXCELLENT
        if standings.full_marks_known:
            lines = {line: f"{line}% of full marks" for line in range(70, 100, 5)}
            excellent = kept_choice(opened, "excellent", "Excellent from", lines, overview.EXCELLENT, width=220)
        else:
            editor = st.expander("Enter full marks, to see rates and change", key="enter full marks", on_change="rerun")
            if editor.open:
                with editor:
                    full_marks_editor(opened)
        summary = overview.subject_summary(standings, opened.records.pass_line, class_name, exam, excellent)
        with table:
            cells = overview.summary_cells(summary).map(plain).rename(columns=overview.SUMMARY_HEADINGS)
            st.table(cells, hide_index=True, border="horizontal")
            st.caption(plain(" ".join(overview.summary_notes(summary, excellent))))
            offer_table(opened, summary, "subjects")

    elif tab == "Classes side by side":
        classes = overview.classes_side_by_side(standings, exam)
        if len(classes) <= MOST_ROWS:
            show_chart(classes_heat_map(standings, exam), "classes", max(32 * len(classes) + 90, 320))
        means = {name: NUMBER(name, format="%.1f") for name in classes if name not in overview.OWN_COLUMNS}
        sizes = {"class": "Class", "students": "Students", "sat": "Sat"}
        show_table(opened, classes, "classes", sizes | {"standing": STANDING} | means)
        st.caption("Classes start from different places, and a small one swings more. This does not rank teaching.")

    else:
        sheet = opened.cached(
            ("mark sheet", class_name, exam), lambda: overview.mark_sheet(standings, class_name, exam)
        )
        if tab == "Mark sheet":
            st.caption("Click a heading to sort, or a student to open their page.")
            trend = st.column_config.LineChartColumn("Percentile so far", y_min=0, y_max=100, color="blue")
            who = {"student": st.column_config.TextColumn("Student", pinned=True)}
            who |= {"class": st.column_config.TextColumn("Class")} if class_name is None and len(tabs) > 3 else {}
            columns = who | {"standing": STANDING, "trend": trend} | {name: name for name in subjects}
            show_table(
                opened, sheet, "mark sheet", columns, sheet.drop(columns="trend"), min(35 * len(sheet) + 38, 800)
            )
        elif len(sheet) > MOST_ROWS:
            st.info(f"A heat map shows up to {MOST_ROWS} students. Choose a class, or open the mark sheet.")
        else:
            st.caption("Blue is ahead of most who sat the paper, and orange behind. Click a mark to open the student.")
            students = sheet.student.tolist()
            heat_map = marks_heat_map(standings, students, exam, opened.roster)
            if clicked := show_chart(heat_map, "marks", max(24 * len(students) + 90, 320), clickable=True):
                open_student(opened, students[clicked[0]])
