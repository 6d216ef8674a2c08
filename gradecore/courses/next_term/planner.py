"""Grades and risks for courses that an adviser or a registrar names, from a stored forecast."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gradecore.courses.next_term.grade_facts import course_numbers
from gradecore.courses.next_term.history import full_terms, season_numbers
from gradecore.courses.next_term.result import NextTerm
from gradecore.courses.next_term.tuning import gpa_credits
from gradecore.errors import InputError
from gradecore.records import Transcript
from gradecore.records.reading.spellings import spelt_as
from gradecore.records.terms import next_term

PLAN = ["student", "course"]
NEW_COURSE, NEW_STUDENT = "new course", "new student"
WEAK = 0.25  # a pass is weak if it is among this lowest share of the course's passes
ALERT_FROM = 0.5  # the chance of failing at least one course


def terms_to_forecast(records: Transcript) -> list[str]:
    """The next term; the one after, if the next is a short one; and the last, if most of its results are not in yet."""
    terms = list(records.terms)
    coming = [next_term(terms)]
    sizes = np.bincount(records.attempts.order, minlength=len(terms))
    if not full_terms(sizes, season_numbers([*terms, *coming]))[-1]:
        coming.append(next_term([*terms, *coming]))
    waiting = records.attempts.status[records.attempts.order == len(terms) - 1] == "unmarked"
    return list(dict.fromkeys(coming + terms[-1:] * bool(waiting.mean() > 0.5)))


def checked_plan(result: NextTerm, plan: pd.DataFrame) -> pd.DataFrame:
    """The distinct `student, course` rows. Refuse a plan with none, or with none of the forecast's students."""
    plan = plan.assign(course=spelt_as(plan.course, result.catalogue.course))
    plan = plan.loc[(plan.student != "") & (plan.course != ""), PLAN].drop_duplicates(ignore_index=True)
    if plan.empty:
        raise InputError("The plan has no rows. Give a student and a course on each.")
    if (result.student_index.get_indexer(pd.Index(plan.student.unique())) < 0).all():
        raise InputError(
            f"No student in the plan has a term before {result.term} in the records. Use the IDs that the records use."
        )
    return plan


def grade_plan(result: NextTerm, plan: pd.DataFrame) -> pd.DataFrame:
    """A row for each distinct `student, course` of the plan, in the columns of `result.courses`, and a `note`.

    A new course or a new student gets a wider range, and the note says which. A course's grade does not depend on what
    else is planned.
    """
    plan = checked_plan(result, plan)
    students = result.student_index.get_indexer(pd.Index(plan.student))
    stand_in = len(result.students)
    raw = result.grader.grade(
        np.where(students < 0, stand_in, students), course_numbers(result.catalogue.course, plan.course)
    )
    new_course = raw.unfamiliar & ~plan.course.isin(result.catalogue.course[result.catalogue.pass_fail]).to_numpy()
    grades = result.tuning.grades(replace(raw, unfamiliar=raw.unfamiliar | (students < 0)), result.units, result.scale)
    likely = result.courses[[*PLAN, "probability", "predicted"]]
    plan = plan.merge(likely[likely.student.isin(plan.student.unique())], how="left", on=PLAN)
    plan = plan.assign(probability=plan.probability.fillna(0.0), predicted=plan.predicted.eq(True))
    notes = [f"{NEW_STUDENT}, {NEW_COURSE}", NEW_STUDENT, NEW_COURSE]
    return plan.join(grades).assign(note=np.select([(students < 0) & new_course, students < 0, new_course], notes, ""))


def plan_totals(result: NextTerm, graded: pd.DataFrame) -> pd.DataFrame:
    """`student, courses, gpa, gpa_low, gpa_high, any_fail, expected_fails`. The GPA is weighted by credits."""
    credits = gpa_credits(result.catalogue)[pd.Index(result.catalogue.course).get_indexer(pd.Index(graded.course))]
    totals = result.tuning.term_totals(graded.student.to_numpy(), graded, credits)
    totals.insert(0, "courses", graded.student.value_counts())
    totals["expected_fails"] = graded.groupby("student").fail_probability.sum()
    return totals.rename_axis("student").reset_index()


def early_alerts(result: NextTerm, graded: pd.DataFrame) -> pd.DataFrame:
    """`plan_totals`, highest risk first, with the `riskiest` course, its `fail_probability`, and `alert`."""
    worst = graded.sort_values("fail_probability", kind="stable").drop_duplicates("student", keep="last")
    worst = worst[["student", "course", "fail_probability"]].rename(columns={"course": "riskiest"})
    table = plan_totals(result, graded).merge(worst, on="student")
    known = table.student.isin(result.student_index)
    # A new student's risk is only that of the courses, so it is no reason to single them out.
    table = table.assign(alert=(table.any_fail >= ALERT_FROM) & known, note=np.where(known, "", NEW_STUDENT))
    return table.sort_values("any_fail", ascending=False, kind="stable", ignore_index=True)


def earlier_attempts(records: Transcript, term: str) -> pd.DataFrame:
    """The attempts that a forecast of `term` could see."""
    attempts = records.attempts
    return attempts[attempts.order < records.terms.index(term)] if term in records.terms else attempts


def weak_passes(attempts: pd.DataFrame) -> pd.Series:
    """For each course, the points under which a pass is a weak one."""
    return attempts.loc[attempts.passed == 1, ["course", "points"]].groupby("course").points.quantile(WEAK)


def plan_concerns(
    own: pd.DataFrame, courses: list[str], declared: pd.DataFrame, links: pd.DataFrame, weak_under: pd.Series
) -> pd.DataFrame:
    """`course, kind, earlier, grade`: what to point out about one student's plan, given their `own` attempts.

    `declared` and `links` have `prerequisite, course`. The kinds are:
    unmet: a declared prerequisite is not passed.  pending: it is still being taken.
    weak: a linked or declared earlier course was failed or weakly passed.  repeat: the course itself is passed already.
    """
    best = (
        own.sort_values(["passed", "points"], na_position="first", kind="stable").groupby("course").last(skipna=False)
    )
    passed = set(best.index[best.passed == 1])
    pending = set(own.course[(own.order == own.order.max()) & (own.status == "unmarked")])
    found = [(course, "repeat", course) for course in courses if course in passed]
    for table, is_declared in ((declared, True), (links, False)):
        pairs = table[table.course.isin(courses)]
        for earlier, course in zip(pairs.prerequisite, pairs.course, strict=True):
            if is_declared and earlier not in passed:
                found.append((course, "pending" if earlier in pending else "unmet", earlier))
            elif earlier in best.index and (
                best.passed[earlier] == 0 or best.points[earlier] < weak_under.get(earlier, -np.inf)
            ):
                found.append((course, "weak", earlier))
    concerns = pd.DataFrame(found, columns=["course", "kind", "earlier"], dtype="str")
    concerns = concerns.drop_duplicates(["course", "earlier"], ignore_index=True)
    return concerns.assign(grade=best.grade.reindex(concerns.earlier).fillna("").to_numpy())
