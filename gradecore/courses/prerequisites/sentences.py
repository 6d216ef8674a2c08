"""The findings in plain words, for the page, the reports and the command line."""

import numpy as np
import pandas as pd

from gradecore.courses.prerequisites.result import Prerequisites
from gradecore.records.scales import Scale

ASSOCIATIONS = "Links are associations, not causes."
LINK_RULE = (
    "A link means that students who did better in the earlier course did better in the later one than their general "
    "attainment would suggest. At most about 1 link in 20 is expected to be chance."
)
ATTEMPT_RULE = (
    "A first attempt is the first that ended in a pass or a fail. Withdrawals and unfinished attempts are neither, "
    "and a course that was not taken is never counted as a fail."
)
CODING_NAMES = {"binned": "Pass or fail only", "marks": "Full marks and the overall record"}
BARS = "A bar to the right goes with passing. Whiskers are 95% intervals: one that crosses zero could be nothing."
COEFFICIENT_RULES = {
    "binned": f"{BARS} These bars allow for each other, but not for general attainment; only the links do that.",
    "marks": f"{BARS} Each bar is what that mark adds to the other bars and to the student's overall record.",
}
SIGNIFICANT = 0.05
WEAK_AUC = 0.6


def pass_mark_text(scale: Scale) -> str:
    """The lowest passing grade, unrounded."""
    if not scale.grades:
        return f"{scale.value(np.array(scale.pass_points)):g}"
    return scale.label(min(points for points in scale.grades.values() if points >= scale.pass_points))


def overview_sentence(result: Prerequisites) -> str:
    links = len(result.links)
    return (
        f"With a pass at {result.pass_mark} or better, {len(result.models)} of {len(result.courses)} courses have a "
        f"model, and the records show {links or 'no'} link{'' if links == 1 else 's'} between courses."
    )


def coding_sentence(result: Prerequisites) -> str:
    other = "binned" if result.coding == "marks" else "marks"
    return (
        f"The models use {CODING_NAMES[result.coding].lower()}. Given one student who passed and one who failed, they "
        f"pick the right one {result.auc_by_coding[result.coding]:.0%} of the time, against "
        f"{result.auc_by_coding[other]:.0%} with {CODING_NAMES[other].lower()}."
    )


def accuracy_sentence(result: Prerequisites, course: str) -> str:
    """For a course with no model, the reason."""
    if why_not := _row(result.courses, course).why_not:
        return f"{result.name(course)} has no model. {why_not}"
    model = _row(result.models, course)
    return (
        f"On students it had not seen, the model was right {model.accuracy:.0%} of the time; saying that everyone "
        f"passes is right {model.everyone_passes:.0%} of the time. Given one student who passed and one who failed, "
        f"it picks the right one {model.auc:.0%} of the time"
        + (", which is too near a coin toss to rely on." if model.auc < WEAK_AUC else " (a coin toss gets 50%).")
    )


def count_sentences(result: Prerequisites, course: str) -> list[str]:
    """One for each input to the course's model: the links, and then the rest."""
    rows = result.coefficients[result.coefficients.course == course].sort_values("link", ascending=False, kind="stable")
    sentences = []
    for _, row in rows.iterrows():
        name = result.name(row.prerequisite, row.outcome)
        did = f"were above the mean in {name}," if row.outcome else f"passed {name}"
        rest = f"against {row.poor_passed:,} of {row.poor:,} who {'were' if row.outcome else 'did'} not"
        rest = rest if row.poor else "and no one else took both"
        sentences.append(f"{row.good_passed:,} of {row.good:,} who {did} passed this, {rest}.")
    return sentences


def outcomes_sentence(result: Prerequisites, course: str) -> str:
    """Grades alone against grades and outcomes, for a course with a model."""
    model = _row(result.models, course)
    if np.isnan(model.auc_p):
        return "Too few of its students had earlier outcome marks to compare grades alone with grades and outcomes."
    verdict = "Outcomes make no clear difference"
    if model.auc_p < SIGNIFICANT:
        verdict = "Outcomes help" if model.auc > model.grades_auc else "Grades alone do better"
    return (
        f"{verdict}. With them the model is right for {model.accuracy:.1%} of students, and with grades alone for "
        f"{model.grades_accuracy:.1%} (paired test, {_p(model.accuracy_p)}); "
        f"{model.everyone_passes:.1%} passed. It tells a pass from a fail "
        f"{model.auc:.1%} of the time, against {model.grades_auc:.1%} ({_p(model.auc_p)})."
    )


def upcoming_sentence(students: pd.DataFrame) -> str:
    """`students` are from `Prerequisites.about_to_take`."""
    enrolled = int(students.enrolled.sum())
    groups = {
        "Enrolled, with no result yet": enrolled,
        "At the point where their major tends to take it": len(students) - enrolled,
    }
    counts = " ".join(f"{group}: {count:,}." for group, count in groups.items() if count)
    return f"{counts} If they all take it, about {students.chance.sum():,.0f} should pass at the first attempt."


def track_record_sentence(result: Prerequisites, course: str) -> str:
    bands = result.track_record[result.track_record.course == course]
    parts = [
        f"{row.passed:,.0f} of {row.students:,.0f} given {100 * row.low:.0f}–{row.high:.0%}"
        for _, row in bands.iterrows()
    ]
    return f"Track record, on earlier students that the model had not seen. Those who passed: {'; '.join(parts)}."


def _row(table: pd.DataFrame, course: str) -> pd.Series:
    return table[table.course == course].iloc[0]


def _p(value: float) -> str:
    return "p < 0.01" if value < 0.01 else f"p = {value:.2f}"
