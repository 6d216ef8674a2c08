"""Students whose marks have the same shape across subjects."""

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.controls import open_tab
from dashboard.parts.groups import LEVEL, NUMBER, pick_groups, ratio_history, show_student_shape
from dashboard.parts.opened import open_exams
from dashboard.parts.pickers import open_student, pick_class, pick_student
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from gradecore.charts.groups import MOST_DOTS, group_map, group_profiles, map_members, sizes_over_time
from gradecore.exams.groups.moves import groups_over_time, moves

NO_GROUPS = "With no groups there is nothing to show here. The map and each student's most similar students still show."
GROUP = {"group": "Group", "label": st.column_config.TextColumn("Shape", width="large")}

st.title("Groups")
opened = open_exams()
standings = opened.standings
with st.container(horizontal=True):
    class_name = pick_class(opened)
    groups = pick_groups(opened)
members = standings.members(class_name)
names = "  \n".join(f"**Group {number}:** {plain(label)}" for number, label in enumerate(groups.labels) if number)
st.write(plain(groups.verdict))

with open_tab(["Map", "Profiles", "Members", "Moves", "One student"], "groups tab") as tab:
    if tab == "Map":
        if groups.count > 1:
            st.markdown(names)
        dots = map_members(groups, class_name)
        if clicked := show_chart(group_map(groups, class_name, opened.roster), "map", 420, clickable=True):
            open_student(opened, standings.students[dots[clicked[0]][clicked[1]]])
        sample = " The map shows a sample: choose a class to see them all." if len(members) >= MOST_DOTS else ""
        st.caption(f"Groups are found among all the classes together. Click a dot to open that student.{sample}")
        if groups.count > 1:
            levels = {
                "level": LEVEL,
                "lowest": NUMBER("Lowest", format="%.0f"),
                "highest": NUMBER("Highest", format="%.0f"),
            }
            show_table(opened, groups.summary(class_name), "groups", GROUP | {"students": "Students"} | levels)

    elif tab == "Members":
        table = groups.table.iloc[members].sort_values(["group", "level"], ascending=[True, False])
        columns = {"student": "Student", "class": "Class", "level": LEVEL} | (GROUP if groups.count > 1 else {})
        show_table(opened, table, "group members", columns, height=min(35 * len(table) + 38, 700))

    elif tab == "One student":
        show_student_shape(opened, groups, pick_student(opened, standings.students[members].tolist()))

    elif groups.count == 1:
        st.info(f"{NO_GROUPS} To divide the students anyway, choose a number of groups above.")

    elif tab == "Profiles":
        st.markdown(names)
        rows = 1 + (groups.count > 3)
        show_chart(group_profiles(groups), "group profiles", rows * (26 * len(standings.subjects) + 90) + 60)

    elif len(standings.exams) < 2:
        st.info("Moves between groups need two exams or more. Look again after the next upload.")

    else:
        history = ratio_history(opened, groups)
        over_time = opened.cached(("over time", groups), lambda: groups_over_time(groups, history))
        moved = opened.cached(("moves", groups), lambda: moves(groups, history))
        moved = moved[moved.index.isin(members)]
        show_chart(sizes_over_time(groups, over_time, class_name), "group sizes", 300)
        st.subheader("Who has moved")
        st.caption("One exam can tip anyone, so this lists only clear moves from the earlier exams to the later half.")
        if moved.empty:
            st.write("No one here has clearly changed group.")
        else:
            show_table(opened, moved, "moves", {"student": "Student", "earlier": "Earlier", "later": "Later"})
