"""Charts of the next-term forecast."""

import numpy as np
import pandas as pd

from gradecore.charts.colours import BLUE, GREY, ORANGE, RED
from gradecore.charts.spec import Axis, Chart, Rule, Series
from gradecore.courses.next_term.result import NextTerm
from gradecore.courses.next_term.sentences import in_words
from gradecore.records.scales import Scale

RISKY = 0.25  # the chance of failing from which a course is picked out
MOST_BARS = 20


def grade_chart(result: NextTerm, courses: pd.DataFrame) -> Chart:
    """Each course's grade and range, for rows of `result.courses` or of a graded plan."""
    rows, scale = in_words(result, courses), result.scale
    rows = rows[~rows.pass_fail].reset_index(drop=True)

    def dots(part: pd.DataFrame, name: str, risky: bool) -> Series:
        return Series(
            "dots",
            part.points.tolist(),
            part.index.tolist(),
            part.points_low.tolist(),
            part.points_high.tolist(),
            RED if risky else BLUE,
            name,
            "diamond" if risky else "circle",
            horizontal=True,
            labels=part.grade.tolist(),
            hover=[f"{row['course']}: {row['grade']} ({row['range']})" for _, row in part.iterrows()],
        )

    risky = rows.fail_probability >= RISKY
    parts = (rows[~risky], "Likely grade and range", False), (rows[risky], "Chance of failing is 1 in 4 or more", True)
    return Chart(
        f"Likely grades in {result.term}",
        [dots(*part) for part in parts if len(part[0])],
        _grade_axis(scale),
        Axis("", (-0.8, len(rows) - 0.5), list(enumerate(rows.course)), reverse=True),
        [Rule("x", scale.pass_points, "Pass")],
    )


def enrolment_chart(result: NextTerm) -> Chart:
    rows = result.enrolment().head(MOST_BARS)
    places = list(range(len(rows)))
    expected = Series(
        "bars", places, rows.expected.tolist(), rows.expected_low.tolist(), rows.expected_high.tolist(), name="Expected"
    )
    before = Series("dots", places, rows.year_before.tolist(), colour=ORANGE, name="A year before", marker="diamond")
    return Chart(
        f"The fullest courses in {result.term}",
        [expected, before] if rows.year_before.notna().any() else [expected],
        Axis(ticks=list(enumerate(rows.course))),
        Axis("Returning students"),
    )


def risk_chart(bands: pd.DataFrame) -> Chart:
    """For the rows of `track_record.risk_bands`."""
    expected, real = (100 * bands.expected).tolist(), (100 * bands.real).tolist()
    hover = [
        f"Said {x:.0f}%; {y:.0f}% of {n:,} were failed" for x, y, n in zip(expected, real, bands.grades, strict=True)
    ]
    return Chart(
        "Was the chance of failing right?",
        [
            Series("line", [0, 100], [0, 100], colour=GREY, name="Exactly right", dashed=True),
            Series("dots", expected, real, name="Courses given about that chance", hover=hover),
        ],
        Axis("Chance of failing given beforehand (%)", (0, 100)),
        Axis("Really failed (%)", (0, 100)),
    )


def _grade_axis(scale: Scale) -> Axis:
    marks = np.unique(list(scale.grades.values())) if scale.grades else np.linspace(scale.low, scale.high, 11)
    margin = (scale.high - scale.low) / 40
    return Axis("Grade", (scale.low - margin, scale.high + margin), [(float(at), scale.label(at)) for at in marks])
