"""The tabs about the whole curriculum: the graph, the declared prerequisites and the bottlenecks."""

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.course_model import COURSE_CHOICE, percent
from dashboard.parts.opened import Opened
from dashboard.parts.session import choose
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from gradecore.charts.curriculum import LEGEND, MOST_LINKS, filter_links, graph_courses, graph_rows, link_graph
from gradecore.courses.prerequisites.catalogue import FEWEST_FOR_RATES
from gradecore.courses.prerequisites.result import Prerequisites
from gradecore.courses.prerequisites.review import STRONG, VERDICTS, bottlenecks, review_declared
from gradecore.courses.prerequisites.sentences import ATTEMPT_RULE, LINK_RULE
from gradecore.errors import InputError
from gradecore.records import Transcript
from gradecore.workspace.prerequisites import load_declared, save_declared

ROW_HEIGHT = 48
STRENGTH = f"From 0, no association, to 1. A link of {STRONG} or more counts as strong."
LINK_COLUMNS = {
    "prerequisite": "Earlier course",
    "course": "Later course",
    "strength": st.column_config.NumberColumn("Strength", format="%.2f", help=STRENGTH),
    "students": st.column_config.NumberColumn("Students", format="%d", help="Who finished the one before the other."),
}


def show_graph(opened: Opened[Transcript], result: Prerequisites) -> None:
    if result.links.empty:
        st.info(
            "No two courses clearly go together once general attainment is allowed for. More years of records may "
            "show weaker links. Each course's model is under One course."
        )
        return
    first, second, third = st.columns(3)
    course = first.selectbox("Focus on a course", result.titles, None, result.name, placeholder="All courses")
    majors = result.majors.major.unique()
    major = second.selectbox("Focus on a major", majors, None, placeholder="All majors", disabled=not len(majors))
    weakest = third.slider("Weakest link to show", 0.0, 0.8, 0.0, 0.05, help=STRENGTH)
    links = filter_links(result, weakest, course or "", major or "")
    if links.empty:
        st.info("No link fits these choices. Lower the strength, or clear the course or the major.")
        return
    if len(links) > MOST_LINKS:
        st.caption(f"The strongest {MOST_LINKS} of {len(links)} links are drawn. Focus on a course or major for more.")
    graph = link_graph(result, links)
    clicked = show_chart(graph, "prerequisite graph", 110 + ROW_HEIGHT * max(graph_rows(graph), 3), 12, clickable=True)
    if clicked and clicked[1] < len(graph.nodes):
        choose(COURSE_CHOICE, graph_courses(links)[clicked[1]], opened.dataset)
        st.session_state["open course"] = True
        st.rerun()
    st.caption(f"{LINK_RULE} {LEGEND} Click a course to open it.")
    show_table(opened, result.with_names(links), "links", LINK_COLUMNS, download=links)


def show_declared(opened: Opened[Transcript], result: Prerequisites) -> None:
    _upload_declared(opened)
    declared = load_declared(opened.workspace, opened.dataset)
    if declared.empty:
        st.info("Upload your catalogue's prerequisites to see which of them the records support.")
        return
    review = review_declared(result, declared)
    counts = review.verdict.value_counts()
    for column, verdict in zip(st.columns(len(VERDICTS)), VERDICTS, strict=True):
        column.metric(verdict, int(counts.get(verdict, 0)))
    wanted = st.pills("Show only", VERDICTS, selection_mode="multi") or VERDICTS
    review = review[review.verdict.isin(wanted)]
    columns = LINK_COLUMNS | {"verdict": "Verdict", "reason": "Why"}
    show_table(opened, result.with_names(review), "declared prerequisites", columns, download=review)
    st.caption(
        "Marks that do not go together are not proof that a prerequisite is needless: where everyone must pass it "
        "first, the records cannot show how students would do without it."
    )
    if st.button("Remove the declared prerequisites"):
        save_declared(opened.workspace, opened.dataset, None)
        st.rerun()


def _upload_declared(opened: Opened[Transcript]) -> None:
    # A new key empties the uploader, so that a saved file is not read again.
    uploads = st.session_state.setdefault("declared uploads", 0)
    label = "Declared prerequisites: a CSV or Excel file with the columns prerequisite and course"
    if file := st.file_uploader(label, key=f"declared/{opened.dataset.id}/{uploads}"):
        from gradecore.courses.prerequisites.declared import read_declared

        try:
            save_declared(opened.workspace, opened.dataset, read_declared(file.name, file.getvalue()))
        except InputError as error:
            st.error(plain(str(error)))
        else:
            st.session_state["declared uploads"] += 1
            st.rerun()


def show_bottlenecks(opened: Opened[Transcript], result: Prerequisites) -> None:
    st.write("Courses that often go wrong and that many others depend on come first. Click a heading to sort by it.")
    table = bottlenecks(result, load_declared(opened.workspace, opened.dataset))
    columns = {
        "course": "Course",
        "stage": "Usual term",
        "students": "Students",
        "fail_rate": percent("Fail first time"),
        "withdraw_rate": percent("Withdraw"),
        "repeat_rate": percent("Repeat"),
        "direct": "Courses that build on it",
        "dependants": "With those further on",
    }
    show_table(opened, result.with_names(table), "bottlenecks", columns, download=table)
    st.caption(
        f"{ATTEMPT_RULE} One course builds on another if they are linked or you have declared it. Courses with fewer "
        f"than {FEWEST_FOR_RATES} results are too small to judge, and are left out."
    )
