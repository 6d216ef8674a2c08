"""Similarity groups: the map, each group's profile, sizes over time, and one student's ratios."""

from dataclasses import replace

import numpy as np
import pandas as pd

from gradecore.charts.colours import GREY, subject_colours
from gradecore.charts.curves import time_axis
from gradecore.charts.spec import Axis, Chart, HeatMap, Panels, Rule, Series
from gradecore.exams.groups.grouping import Groups, leanings
from gradecore.exams.groups.ratios import Ratios
from gradecore.exams.standings import Standings
from gradecore.phrases import ahead_of, counted, listed
from gradecore.roster import Roster

MOST_DOTS = 1500
# IBM's colour-blind-safe set, so that no group wears a subject's colour. Markers tell them apart in greyscale.
LOOKS = (
    Series("dots", (), colour="#648FFF"),
    Series("dots", (), colour="#DC267F", marker="diamond"),
    Series("dots", (), colour="#FFB000", marker="square"),
    Series("dots", (), colour="#785EF0", marker="triangle"),
    Series("dots", (), colour="#FE6100", hollow=True),
    Series("dots", (), colour=GREY, marker="square", hollow=True),
)


def map_members(groups: Groups, class_name: str | None) -> list[np.ndarray]:
    """The places of the students on the map, group by group. A very large school is thinned evenly."""
    members = groups.standings.members(class_name)
    members = members[groups.placed[members]]
    members = members[:: len(members) // MOST_DOTS + 1]
    return [members[groups.group[members] == number] for number in range(1, groups.count + 1)]


def group_map(groups: Groups, class_name: str | None, roster: Roster) -> Chart:
    """Near dots have like ratios. Its series are those of `map_members`."""
    standings, (places, directions) = groups.standings, groups.map
    x, y = (_direction_axis(direction, standings.subjects) for direction in directions)
    if (~np.isnan(groups.ratios.shape)).any(0).sum() == 2:  # one ratio is all the shape there is
        places, y = np.c_[places[:, 0], groups.level], Axis("Level (mean percentile)")
    students = standings.students.tolist()
    series = [
        replace(
            LOOKS[at],
            x=places[own, 0].tolist(),
            y=places[own, 1].tolist(),
            name=f"Group {at + 1}" if groups.count > 1 else "",
            hover=[f"{roster.label(students[n])}\nLevel: {ahead_of(groups.level[n])} of students" for n in own],
        )
        for at, own in enumerate(map_members(groups, class_name))
    ]
    return Chart("Students who are close together have similar strengths", series, x, y)


def group_profiles(groups: Groups, columns: int = 3) -> Panels:
    """For each group, how far each subject is above or below the members' others, in percent."""
    subjects, colours = groups.standings.subjects, subject_colours(groups.standings.subjects)
    percents = 100 * np.expm1(groups.profiles)
    reach = 1.15 * float(np.abs(np.nan_to_num(percents)).max()) + 1
    x = Axis("", (-reach, reach), [(at, f"{at:+.0f}%" if at else "0") for at in (-reach // 1.5, 0, -(-reach // 1.5))])
    y = Axis("", (-0.6, len(subjects) - 0.4), list(enumerate(subjects)), reverse=True)
    unnamed = replace(y, ticks=[(at, "") for at in range(len(subjects))])  # names would run into the panel before
    charts = []
    for number, profile in enumerate(percents.tolist(), 1):
        bars = [
            Series("bars", [lean], [at], colour=colours[name], horizontal=True, hover=[f"{name}: {lean:+.0f}%"])
            for at, (name, lean) in enumerate(zip(subjects, profile, strict=True))
            if not np.isnan(lean)
        ]
        size = counted(int((groups.group == number).sum()), "student")
        charts.append(
            Chart(f"Group {number} ({size})", bars, x, unnamed if (number - 1) % columns else y, [Rule("x", 0)])
        )
    return Panels("Each subject against the group's other subjects", charts, columns)


def sizes_over_time(groups: Groups, over_time: pd.DataFrame, class_name: str | None) -> Chart:
    standings = groups.standings
    own = over_time.iloc[standings.members(class_name)]
    own = own.loc[:, own.any()]
    days = standings.days[standings.exams.get_indexer(own.columns)].tolist()
    series = []
    for at in range(groups.count):
        sizes = (own == at + 1).sum()
        hover = [f"{exam}\nGroup {at + 1}: {counted(size, 'student')}" for exam, size in sizes.items()]
        series.append(Series("line", days, sizes.tolist(), colour=LOOKS[at].colour))
        series.append(replace(LOOKS[at], x=days, y=sizes.tolist(), name=f"Group {at + 1}", hover=hover))
    y = Axis("Students", (0, 1 + 1.1 * max(max(drawn.y, default=0) for drawn in series)))
    return Chart("Students nearest to each group, exam by exam", series, time_axis(standings), y)


def ratio_matrix(groups: Groups, student: str) -> HeatMap:
    """The student's edges: each row's subject over each column's."""
    place = groups.standings.students.get_loc(student)
    taken = ~np.isnan(groups.ratios.shape[place])
    ratios, subjects = groups.ratios.matrix(place)[taken][:, taken], groups.standings.subjects[taken].tolist()
    text = [[f"{ratio:.2f}" for ratio in row] for row in ratios]
    # Coloured by the percent ahead or behind, so that a ratio and its inverse are equally deep.
    lead = 100 * np.sign(ratios - 1) * (np.maximum(ratios, 1 / ratios) - 1)
    reach = max(float(np.abs(lead).max(initial=0)), 25)
    return HeatMap("Row subject ÷ column subject", subjects, subjects, lead.tolist(), text, (-reach, reach), "% ahead")


def ratio_trend(standings: Standings, history: Ratios, student: str, subject: str, other: str) -> Chart:
    """One ratio exam by exam. It has no series where the student never sat the two together."""
    ratios = history.trend(standings.students.get_loc(student), *map(standings.subjects.get_loc, (subject, other)))
    known = ~np.isnan(ratios)
    days, values = standings.days[known].tolist(), ratios[known].tolist()
    hover = [f"{exam}\n{ratio:.2f}" for exam, ratio in zip(standings.exams[known], values, strict=True)]
    colour = subject_colours(standings.subjects)[subject]
    series = [Series("line", days, values, colour=colour), Series("dots", days, values, colour=colour, hover=hover)]
    y = Axis(span=(0.95 * min([*values, 1]), 1.05 * max([*values, 1])))
    return Chart(f"{subject} ÷ {other}", series if days else [], time_axis(standings), y, [Rule("y", 1)])


def _direction_axis(direction: np.ndarray, subjects: pd.Index) -> Axis:
    high, low = leanings(direction, subjects)
    return Axis(f"← {listed(low)}   |   {listed(high)} →" if low and high else "", ticks=[(0, "")])
