"""One course's pass model: its coefficients and how well it predicts."""

from typing import Literal

import numpy as np

from gradecore.charts.colours import BLUE, ORANGE
from gradecore.charts.spec import Axis, Chart, Rule, Series
from gradecore.courses.prerequisites.result import Comparison, Prerequisites

UNITS = {"binned": "passing it, or beating the outcome's mean", "marks": "a mark one standard deviation higher"}
ACCURACY = "Students predicted rightly (%)"
EVERYONE = "Everyone passes"


def coefficient_chart(result: Prerequisites, course: str) -> Chart:
    """A bar for each input, with its 95% interval. Bars that are no link are hollow."""
    rows = result.coefficients[result.coefficients.course == course].reset_index(drop=True)
    names = [result.name(*source) for source in zip(rows.prerequisite, rows.outcome, strict=True)]
    series = []
    for (outcome, unlinked), own in rows.groupby([rows.outcome != "", ~rows.link]):
        hover = [
            f"{names[place]}\nOdds of passing × {np.exp(middle):.2f} ({np.exp(low):.2f} to {np.exp(high):.2f})"
            for place, middle, low, high in own[["coefficient", "coefficient_low", "coefficient_high"]].itertuples()
        ]
        bars = Series(
            "bars",
            own.coefficient.tolist(),
            own.index.tolist(),
            own.coefficient_low.tolist(),
            own.coefficient_high.tolist(),
            ORANGE if outcome else BLUE,
            f"{'Outcome' if outcome else 'Course'}, {'no link' if unlinked else 'linked'}",
            hollow=bool(unlinked),
            horizontal=True,
            hover=hover,
        )
        series.append(bars)
    return Chart(
        f"What goes with passing {result.name(course)}",
        series,
        Axis(f"Coefficient for {UNITS[result.coding]}"),
        Axis("", (-0.6, len(names) - 0.4), list(enumerate(names)), reverse=True),
        [Rule("x", 0)],
    )


def feature_count_chart(result: Prerequisites, course: str, score: Literal["accuracy", "auc"] = "accuracy") -> Chart:
    rows = result.by_count[result.by_count.course == course]
    series = []
    for with_outcomes, own in rows.groupby("with_outcomes"):
        name, colour = ("Grades and outcomes", ORANGE) if with_outcomes else ("Grades alone", BLUE)
        x, y = own.features.tolist(), (100 * own[score]).tolist()
        hover = [f"{name}, {count} used: {value:.1f}%" for count, value in zip(x, y, strict=True)]
        series += [Series("line", x, y, colour=colour, name=name), Series("dots", x, y, colour=colour, hover=hover)]
    if score == "accuracy":
        everyone = 100 * float(result.models.everyone_passes[result.models.course == course].iloc[0])
        title, axis, rule = "Accuracy by the number of inputs", ACCURACY, Rule("y", everyone, EVERYONE)
    else:
        title, axis, rule = "Telling a pass from a fail", "Pairs put in the right order (%)", Rule("y", 50, "Coin toss")
    values = [rule.at, *(100 * rows[score])]
    ticks = [(count, str(count)) for count in sorted(set(rows.features.tolist()))]
    span = (min(values) - 3, min(max(values) + 3, 101))
    return Chart(title, series, Axis("Earlier courses and outcomes used", ticks=ticks), Axis(axis, span), [rule])


def comparison_chart(comparison: Comparison) -> Chart:
    methods = comparison.methods
    middle, low, high = ((100 * methods[name]).tolist() for name in ("accuracy", "accuracy_low", "accuracy_high"))
    hover = [f"{method}: {value:.1f}%" for method, value in zip(methods.method, middle, strict=True)]
    everyone = 100 * comparison.everyone_passes
    return Chart(
        "Five methods on the same students and inputs",
        [Series("dots", middle, range(len(methods)), low, high, horizontal=True, hover=hover)],
        Axis(ACCURACY, (min(*low, everyone) - 2, max(*high, everyone) + 2)),
        Axis("", (-1, len(methods) - 0.5), list(enumerate(methods.method)), reverse=True),
        [Rule("x", everyone, EVERYONE)],
    )
