"""A forecast in words, for the page, the command line and the advising sheet alike."""

import math

import pandas as pd

from gradecore.courses.next_term.planner import NEW_COURSE, NEW_STUDENT
from gradecore.courses.next_term.result import NextTerm
from gradecore.courses.next_term.track_record import tested_on
from gradecore.phrases import chance, counted
from gradecore.records.scales import Scale

NOT_ADVICE = "Likely courses are what similar students went on to take. They are not recommendations."
RANGES = "Eight grades in ten should fall within their range."
STATUSES = {
    "enrolled": "Enrolled",
    "away": "Missed the last full term",
    "left": "Seems to have left",
    "graduated": "Seems to have graduated",
}
NOTES = {
    NEW_COURSE: "New course: a rough estimate",
    NEW_STUDENT: "New student: a rough estimate",
    f"{NEW_STUDENT}, {NEW_COURSE}": "New student and course: a rough estimate",
}


def grade_range(scale: Scale, low: float, high: float) -> str:
    """From the worse grade to the better."""
    ends = scale.label(low), scale.label(high)
    return ends[0] if ends[0] == ends[1] else " to ".join(ends)


def gpa_text(scale: Scale, points: float) -> str:
    """An average of letters is a number."""
    if math.isnan(points):
        return "none"
    return (
        f"{points:.2f}"
        if scale.grades and scale.high <= 30
        else f"{points:.0f}"
        if scale.grades
        else scale.label(points)
    )


def gpa_range(scale: Scale, low: float, high: float) -> str:
    return "" if math.isnan(low) else f"{gpa_text(scale, low)} to {gpa_text(scale, high)}"


def in_words(result: NextTerm, courses: pd.DataFrame) -> pd.DataFrame:
    """Add `title`, and as text `grade, range, risk, remark`, to rows of `result.courses` or of a graded plan."""
    table, scale = result.titled(courses), result.scale
    grades = pd.Series([scale.label(points) for points in table.points], dtype="str")
    ends = zip(table.points_low, table.points_high, strict=True)
    return table.assign(
        grade=grades.mask(table.pass_fail, "Pass/fail"),
        range=pd.Series([grade_range(scale, *pair) for pair in ends], dtype="str").mask(table.pass_fail, ""),
        risk=[chance(probability) for probability in table.fail_probability],
        remark=table.note.map(NOTES).fillna("") if "note" in table else "",
    )


def totals_sentence(scale: Scale, totals: pd.Series) -> str:
    """`totals` is a row of `result.students` or of `plan_totals`."""
    if math.isnan(totals.any_fail):
        return "No course in the records is left for this student to take."
    risk = f"The chance of failing at least one course is {chance(totals.any_fail)}."
    if math.isnan(totals.gpa):
        return risk
    spread = gpa_range(scale, totals.gpa_low, totals.gpa_high)
    return f"With all of these courses, the term GPA is about {gpa_text(scale, totals.gpa)} ({spread}). {risk}"


def totals_in_words(scale: Scale, totals: pd.DataFrame) -> pd.DataFrame:
    """Rows of `result.students` or of `plan_totals`, with `gpa, range, risk` and any `here` as text."""
    here = {"here": [chance(value) for value in totals.returning]} if "returning" in totals else {}
    return totals.assign(
        gpa=[gpa_text(scale, points) for points in totals.gpa],
        range=[gpa_range(scale, *ends) for ends in zip(totals.gpa_low, totals.gpa_high, strict=True)],
        risk=[chance(value) for value in totals.any_fail],
        **here,
    )


def load_sentence(outlook: pd.Series) -> str:
    return f"Expected load: about {counted(round(outlook.load), 'course')}."


def alerts_sentence(alerts: pd.DataFrame) -> str:
    return (
        f"{alerts.alert.sum():,} of {len(alerts):,} registered students are more likely than not to fail at least one "
        "course. The highest risk is first. It is a reason to talk to a student, not a verdict."
    )


def enrolment_sentence(result: NextTerm) -> str:
    sentence = "These are returning students only: new students and new courses are not in the records."
    if result.track is None or result.track.enrolments.empty:
        return sentence
    tested = result.track.enrolments
    miss = (tested.expected - tested.real).abs().sum() / tested.expected.sum()
    return f"{sentence} On the term held out, the numbers were off by {miss:.0%} on average."


def status_sentence(outlook: pd.Series, term: str) -> str:
    """A caution about a student who may not be here; "" for one who probably will be."""
    if outlook.status == "enrolled" and outlook.returning >= 0.5:
        return ""
    status = "" if outlook.status == "enrolled" else f"{STATUSES[outlook.status]}. "
    return (
        f"{status}The chance that this student takes any course in {term} is {chance(outlook.returning)}. "
        "The courses and grades here are for the case that they do."
    )


def concern_sentences(concerns: pd.DataFrame) -> list[str]:
    """For the rows of `plan_concerns`."""
    forms = {
        "unmet": "{course} needs {earlier}, which is not passed.",
        "pending": "{course} needs {earlier}, which has no result yet.",
        "weak": "{course} builds on {earlier}, where the grade was a weak one ({grade}).",
        "repeat": "{course} is passed already ({grade}).",
    }
    return [forms[row["kind"]].format_map(row) for _, row in concerns.iterrows()]


def method_sentence(result: NextTerm) -> str:
    simple = "a simple estimate: each course's usual grade, moved up or down by how the student has been doing"
    if result.too_thin:
        return (
            f"These records are too thin for the Transformer: {result.too_thin}. This is {simple}. "
            "Take the likely courses as rough guesses."
        )
    if result.method == "simple":
        return f"This is {simple}."
    if result.method == "trace":
        return "Made by the Transformer (TRACE) alone."
    courses, grades = 1 - result.tuning.course_trees, 1 - result.tuning.grade_trees
    return (
        f"The Transformer (TRACE) has {courses:.0%} of the say on courses and {grades:.0%} on grades, and decision "
        "trees have the rest. These shares did best on an earlier term."
    )


def track_sentence(result: NextTerm) -> str:
    track = result.track
    if track is None or track.grades.real.isna().all():
        return "There was no earlier term to test this on, so it has no track record."
    grades, when = track.grades, tested_on(track)
    miss, own = ((grades[name] - grades.real).abs().mean() for name in ("forecast", "own_average"))
    unit = "grade points" if result.scale.grades and result.scale.high <= 30 else "marks"
    return (
        f"Tested on {when}, from earlier terms only: grades were off by {miss:.2f} {unit} on average, against "
        f"{own:.2f} for the student's own average, and {grades.inside.mean():.0%} fell within their range. The "
        f"predicted courses matched the real ones by {track.students.forecast.mean():.0%}."
    )
