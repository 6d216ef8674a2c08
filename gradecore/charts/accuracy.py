"""Charts of how past forecasts did."""

import pandas as pd

from gradecore.charts.colours import BLUE, GREY, subject_colours
from gradecore.charts.spec import Axis, Chart, Series
from gradecore.exams.forecast.methods import DEFAULT, TITLES
from gradecore.exams.standings import Standings

MOST_DOTS = 600
ENDS = [0, 100]


def forecast_against_real(rows: pd.DataFrame, standings: Standings) -> Chart:
    colours = subject_colours(standings.subjects)
    shown = rows.sample(min(len(rows), MOST_DOTS), random_state=0)
    dots = [
        Series(
            "dots",
            own.percentile.tolist(),
            own.real_percentile.tolist(),
            colour=colours.get(subject, GREY),
            name=subject,
        )
        for subject, own in shown.groupby("subject")
    ]
    title = "Forecast against real" + (f" (a sample of {MOST_DOTS:,} marks)" if len(rows) > MOST_DOTS else "")
    exact = Series("line", ENDS, ENDS, colour=GREY, dashed=True, name="Exactly right")
    return Chart(title, [*dots, exact], Axis("Forecast percentile", (-2, 102)), Axis("Real percentile", (-2, 102)))


def method_errors(scores: pd.DataFrame) -> Chart:
    ordered = scores.sort_values("percentile_error", ignore_index=True)
    errors = ordered.percentile_error
    bars = [
        Series(
            "bars", own.tolist(), own.index.tolist(), colour=colour, horizontal=True, labels=[f"{e:.1f}" for e in own]
        )
        for own, colour in ((errors[ordered.method == DEFAULT], BLUE), (errors[ordered.method != DEFAULT], GREY))
    ]
    names = Axis(ticks=[(place, TITLES[method]) for place, method in enumerate(ordered.method)], reverse=True)
    miss = Axis("Percentile points", (0, 1.15 * max(errors.max(), 1)))
    return Chart("Average miss of each method (shorter is better)", bars, miss, names)
