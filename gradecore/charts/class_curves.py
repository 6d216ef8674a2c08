"""A class's marks over time: a small chart for each subject."""

import numpy as np

from gradecore.charts.colours import subject_colours
from gradecore.charts.curves import time_axis
from gradecore.charts.spec import Chart, Panels, Series
from gradecore.exams.curves import MEASURES, Measure, class_quartiles
from gradecore.exams.standings import Standings


def class_curves(standings: Standings, class_name: str | None, measure: Measure, columns: int = 3) -> Panels:
    quartiles = class_quartiles(getattr(standings, measure)[standings.members(class_name)])
    x, colours = time_axis(standings), subject_colours(standings.subjects)
    charts = []
    for column, subject in enumerate(standings.subjects):
        held = ~np.isnan(quartiles[1, :, column])
        days, (low, median, high) = standings.days[held].tolist(), quartiles[:, held, column].tolist()
        series = [
            Series("band", days, (), low, high, colours[subject], "Middle half of the class"),
            Series("line", days, median, colour=colours[subject]),
            Series("dots", days, median, colour=colours[subject], name="Class median"),
        ]
        if days:
            charts.append(Chart(subject, series, x))
    return Panels(MEASURES[measure], charts, columns)
