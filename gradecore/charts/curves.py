"""A student's curves: a small chart for each subject, over the class, with the forecast at the end."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING

import numpy as np

from gradecore.charts.colours import GREY, subject_colours
from gradecore.charts.spec import Axis, Chart, Panels, Series
from gradecore.exams.curves import MEASURES, Measure, class_quartiles, interpolate
from gradecore.exams.standings import UNDATED_GAP_DAYS, Standings, as_date, as_day

if TYPE_CHECKING:
    from gradecore.exams.forecast.result import Forecast

TICKS = 3


def student_curves(
    standings: Standings,
    student: str,
    measure: Measure,
    forecast: Forecast | None = None,
    subjects: Sequence[str] | None = None,
    columns: int = 3,
    smallest_class: int = 3,
) -> Panels:
    """The class is drawn behind the student only at exams that at least `smallest_class` of it sat."""
    place = standings.students.get_loc(student)
    values = getattr(standings, measure)
    own, days = values[place], standings.days
    filled = interpolate(days, own[None], days)[0]
    classmates = values[standings.members(standings.classes[place])]
    quartiles = np.where((~np.isnan(classmates)).sum(0) >= smallest_class, class_quartiles(classmates), np.nan)
    ahead = forecast.ranges(student, measure) if forecast else {}
    next_day = _forecast_day(standings, forecast) if forecast and ahead else None
    x, colours = time_axis(standings, next_day), subject_colours(standings.subjects)

    # Percentages share one axis across the subjects, which starts no lower than it needs to.
    lowest = np.fmin.reduce(np.r_[own.ravel(), quartiles.ravel(), [low for _, low, _ in ahead.values()], 60])
    floor = 20 * (lowest // 20) if measure == "percent" else 0

    charts = []
    for column, subject in enumerate(standings.subjects):
        real = ~np.isnan(own[:, column])
        if not real.any() or (subjects is not None and subject not in subjects):
            continue
        colour, marks = colours[subject], own[real, column]
        held = ~np.isnan(quartiles[1, :, column])
        low, median, high = quartiles[:, held, column]
        # In a gradebook each subject has exams of its own, and another subject's is no gap in this one.
        gaps = ~real & ~np.isnan(filled[:, column]) & (standings.held[:, column] | standings.shared_exams)
        hover = [_describe(standings, (place, exam, column)) for exam in np.flatnonzero(real).tolist()]
        gap_hover = [f"{exam}\nNo mark. Filled in between the marks on each side." for exam in standings.exams[gaps]]
        series = [
            Series("band", days[held].tolist(), (), low.tolist(), high.tolist(), GREY, "Middle half of the class"),
            Series("line", days[held].tolist(), median.tolist(), colour=GREY, name="Class median", dashed=True),
            # A straight line between marks is their daily linear interpolation.
            Series("line", days[real].tolist(), marks.tolist(), colour=colour),
            Series("dots", days[real].tolist(), marks.tolist(), colour=colour, name="Real mark", hover=hover),
            Series(
                "dots",
                days[gaps].tolist(),
                filled[gaps, column].tolist(),
                colour=colour,
                name="Filled in (no mark)",
                hollow=True,
                hover=gap_hover,
            ),
        ]
        if next_day is not None and subject in ahead and not np.isnan(ahead[subject][0]):
            series.append(_forecast_point(next_day, *ahead[subject], colour))
        series = [drawn for drawn in series if len(drawn.x)]
        charts.append(Chart(subject, series, x, _value_axis(measure, series, classmates[..., column], floor)))
    return Panels(MEASURES[measure], charts, columns)


def time_axis(standings: Standings, next_day: float | None = None) -> Axis:
    """Dates where the exams have them, and otherwise exam numbers."""
    days = standings.days if next_day is None else np.r_[standings.days, next_day]
    margin = max(0.04 * (days[-1] - days[0]), 1)
    if standings.dated:
        style = "%b %Y" if days[-1] - days[0] > 120 else "%d %b"
        at = np.unique(np.round(days[0] + (days[-1] - days[0]) * (np.arange(TICKS) + 0.3) / (TICKS - 0.4)))
        ticks = [(float(day), as_date(day).strftime(style)) for day in at]
    else:
        places = np.unique(np.linspace(0, len(standings.days) - 1, TICKS).round().astype(int))
        ticks = [(float(days[place]), f"Exam {place + 1}") for place in places]
    return Axis(span=(float(days[0] - margin), float(days[-1] + margin)), ticks=ticks)


def _forecast_day(standings: Standings, forecast: Forecast) -> float:
    if standings.dated and forecast.date:
        return as_day(date.fromisoformat(forecast.date))
    return float(standings.days[-1]) + UNDATED_GAP_DAYS


def _forecast_point(day: float, value: float, low: float, high: float, colour: str) -> Series:
    hover = [f"Forecast {value:.0f}\n8 times in 10, from {low:.0f} to {high:.0f}"]
    return Series("dots", [day], [value], [low], [high], colour, "Forecast and range", "diamond", hover=hover)


def _value_axis(measure: Measure, series: Sequence[Series], classmates: np.ndarray, floor: float) -> Axis:
    top = max(value for drawn in series for value in (*drawn.y, *drawn.high))
    if measure == "rank":
        last = max(top, float(np.nanmax(classmates)), 2)
        ticks = [(float(rank), f"{rank:.0f}") for rank in np.unique(np.round([1, last / 2, last]))]
        return Axis(span=(1 - 0.04 * last, 1.04 * last), ticks=ticks, reverse=True)
    if measure == "score":
        return Axis()
    ticks = [(at, f"{at:g}") for at in (floor, (floor + 100) / 2, 100)]
    return Axis(span=(floor - 3, max(top, 100) + 3), ticks=ticks)


def _describe(standings: Standings, cell: tuple[int, int, int]) -> str:
    full = standings.max_score[cell]
    mark = f"{standings.score[cell]:g}" + ("" if np.isnan(full) else f" out of {full:g}")
    place = f"Class rank {standings.rank[cell]:.0f}, percentile {standings.percentile[cell]:.0f}"
    return f"{standings.exams[cell[1]]}\nMark {mark}\n{place}"
