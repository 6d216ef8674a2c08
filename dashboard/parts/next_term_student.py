"""One student's transcript, likely courses and planner."""

from typing import Any

import pandas as pd
import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.opened import Opened
from dashboard.parts.pickers import pick_student
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from gradecore.charts.next_term import grade_chart
from gradecore.courses.next_term import sentences
from gradecore.courses.next_term.planner import earlier_attempts, grade_plan, plan_concerns, plan_totals, weak_passes
from gradecore.courses.next_term.result import NextTerm
from gradecore.courses.next_term.transcript_view import by_term
from gradecore.phrases import chance
from gradecore.records import Transcript
from gradecore.workspace import prerequisites
from gradecore.workspace.next_term import load_plans, save_plan
from gradecore.workspace.results import latest_result

MOST_PLANNED = 30
TRANSCRIPT = {
    name: st.column_config.Column(heading, width=width)
    for name, heading, width in (
        ("term", "Term", 100),
        ("gpa", "GPA", 50),
        ("failed", "Failed", 55),
        ("courses", "Courses and grades", 750),
    )
}
COURSE = {"course": "Course", "title": "Title"}
TAKING = {"probability": st.column_config.ProgressColumn("Chance of taking it", format="%.0f%%", max_value=100)}
GRADE = {"grade": "Likely grade", "range": "Range", "risk": "Chance of failing", "remark": "Note"}


def show_transcript(opened: Opened[Transcript], result: NextTerm | None) -> str:
    """Return the student who is picked."""
    records, student = opened.records, _pick(opened, result)
    lines = by_term(records.attempts[records.attempts.student == student])
    shown = lines.assign(gpa=[sentences.gpa_text(records.scale, points) for points in lines.gpa])
    show_table(opened, shown, "transcript", TRANSCRIPT, shown.assign(student=student)[["student", *TRANSCRIPT]])
    return student


def show_student(opened: Opened[Transcript], result: NextTerm) -> None:
    student = show_transcript(opened, result)
    if (outlook := _outlook(opened, result, student)) is None:
        return
    courses = result.courses_of(student)
    st.subheader(plain(f"Likely courses in {result.term}"))
    st.write(plain(f"{sentences.load_sentence(outlook)} {sentences.totals_sentence(result.scale, outlook)}"))
    st.caption(f"{sentences.NOT_ADVICE} {sentences.RANGES}")
    if courses.predicted.any():
        _show_courses(opened, result, courses[courses.predicted], "likely courses", COURSE | TAKING | GRADE)
    if not courses.predicted.all():
        with st.expander("Less likely courses"):
            _show_courses(opened, result, courses[~courses.predicted], "less likely courses", COURSE | TAKING | GRADE)


def show_planner(opened: Opened[Transcript], result: NextTerm) -> None:
    student = _pick(opened, result)
    if _outlook(opened, result, student) is not None:
        _plan(opened, result, student)


@st.fragment
def _plan(opened: Opened[Transcript], result: NextTerm, student: str) -> None:
    where = opened.workspace, opened.dataset, result.term
    saved, likely = load_plans(*where).get(student), result.courses_of(student)
    key = f"plan/{opened.dataset.id}"
    st.session_state[key] = planned = likely.course[likely.predicted].tolist() if saved is None else saved
    titles = dict(zip(result.catalogue.course, result.catalogue.title, strict=True))
    # Keyed without the student, whose ID would otherwise reach the browser while names are hidden.
    st.multiselect(
        plain(f"Courses planned for {result.term}"),
        list(dict.fromkeys([*likely.course, *titles, *planned])),
        format_func=lambda course: f"{course} {titles.get(course, '')}".strip(),
        key=key,
        on_change=lambda: save_plan(*where, student, st.session_state[key]),
        max_selections=max(MOST_PLANNED, len(planned)),
        accept_new_options=True,
        placeholder="Choose a course, or type the code of a new one",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if saved is None:
            st.caption(f"This starts from the likely courses. {sentences.NOT_ADVICE}")
        else:
            st.caption("This plan is saved, and goes on the student's advising sheet.")
            st.button("Back to the likely courses", type="tertiary", on_click=save_plan, args=(*where, student, None))
    if not planned:
        st.info("Add a course to see its likely grade.")
        return
    graded = grade_plan(result, pd.DataFrame({"student": student, "course": planned}))
    totals, scale = plan_totals(result, graded).iloc[0], result.scale
    gpa, spread, risk = st.columns(3)
    gpa.metric("Term GPA", sentences.gpa_text(scale, totals.gpa))
    spread.metric("Likely range of the GPA", sentences.gpa_range(scale, totals.gpa_low, totals.gpa_high) or "none")
    risk.metric("Chance of failing at least one", chance(totals.any_fail))
    _show_concerns(opened, result, student, planned)
    _show_courses(opened, result, graded, "plan", COURSE | GRADE)
    show_chart(grade_chart(result, graded), "planned grades", height=130 + 36 * len(graded))
    st.caption(f"{sentences.RANGES} Each course is judged on its own: a heavier load does not lower the grades shown.")


def _show_concerns(opened: Opened[Transcript], result: NextTerm, student: str, planned: list[str]) -> None:
    workspace, dataset = opened.workspace, opened.dataset
    attempts = opened.cached(
        ("attempts before", result.term), lambda: earlier_attempts(opened.records.included(), result.term)
    )
    weak_under = opened.cached(("weak passes", result.term), lambda: weak_passes(attempts))
    declared = prerequisites.load_declared(workspace, dataset)
    links, saved = declared.iloc[:0], latest_result(workspace, dataset, prerequisites.KIND)
    if saved:
        links = opened.cached(
            (prerequisites.KIND, saved.id), lambda: prerequisites.read_prerequisites(workspace, saved)
        ).links
    concerns = plan_concerns(attempts[attempts.student == student], planned, declared, links, weak_under)
    if len(concerns):
        st.warning("\n".join(f"- {plain(line)}" for line in sentences.concern_sentences(concerns)))
    if declared.empty or not saved:
        missing = ["upload the declared ones"] * declared.empty + ["run the analysis"] * (not saved)
        st.caption(f"To have prerequisites checked in full, {' and '.join(missing)} on the Prerequisites page.")


def _pick(opened: Opened[Transcript], result: NextTerm | None) -> str:
    def enrolled_first() -> list[str]:
        students = opened.records.students.index
        enrolled = result.student_index[result.students.status == "enrolled"] if result else students[:0]
        here = enrolled.get_indexer(students) >= 0
        return students[here].tolist() + students[~here].tolist()

    with st.container(horizontal=True):
        return pick_student(opened, opened.cached(("students, enrolled first", result), enrolled_first))


def _outlook(opened: Opened[Transcript], result: NextTerm, student: str) -> pd.Series | None:
    """The student's row of the forecast, after any caution that goes with it."""
    outlook = result.outlook(student)
    if student in opened.records.excluded:
        st.info("This student is left out of every analysis. Bring them back on the Data sets page.")
        return None
    if outlook is None:
        st.info(
            plain(f"This student had no term before {result.term} when the forecast was made, so it leaves them out.")
        )
    elif caution := sentences.status_sentence(outlook, result.term):
        st.warning(plain(caution))
    return outlook


def _show_courses(
    opened: Opened[Transcript], result: NextTerm, rows: pd.DataFrame, name: str, columns: dict[str, Any]
) -> None:
    shown = sentences.in_words(result, rows).assign(probability=lambda table: 100 * table.probability)
    filled = {column: heading for column, heading in columns.items() if (shown[column] != "").any()}
    show_table(opened, shown, name, filled, result.as_numbers(rows))
