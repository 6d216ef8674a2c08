"""A class at one exam, and the classes side by side."""

import numpy as np
import pandas as pd

from gradecore.charts.spec import HeatMap
from gradecore.exams.overview import classes_side_by_side, subject_columns
from gradecore.exams.standings import Standings
from gradecore.roster import Roster


def marks_heat_map(standings: Standings, students: list[str], exam: str, roster: Roster) -> HeatMap:
    """Marks in a row for each of `students`, coloured by percentile so that papers of any difficulty compare."""
    places, now = standings.students.get_indexer(pd.Index(students)), standings.exams.get_loc(exam)
    columns = list(subject_columns(standings, places, now).values())
    score, percentile, absent = (
        values[places, now][:, columns] for values in (standings.score, standings.percentile, standings.absent)
    )
    text = [
        ["absent" if away else "" if np.isnan(mark) else f"{mark:.4g}" for mark, away in zip(*row, strict=True)]
        for row in zip(score, absent, strict=True)
    ]
    rows, subjects = [roster.label(student) for student in students], standings.subjects[columns].tolist()
    colours = np.where(absent, 50, percentile).tolist()  # a pale cell, to carry the word
    return HeatMap(f"Marks at {exam}", rows, subjects, colours, text, (0, 100), "Percentile")


def classes_heat_map(standings: Standings, exam: str) -> HeatMap:
    """Each class's mean mark, coloured by its mean percentile."""
    now = standings.exams.get_loc(exam)
    classes = classes_side_by_side(standings, exam).query("sat > 0")
    columns = subject_columns(standings, standings.members(None), now)
    percentiles = pd.DataFrame(standings.percentile[:, now, list(columns.values())]).groupby(standings.classes).mean()
    rows = [f"{name or 'No class'} ({sat} of {size} sat)" for name, size, sat in classes.iloc[:, :3].to_numpy()]
    text = [["" if np.isnan(mean) else f"{mean:.1f}" for mean in row] for row in classes[list(columns)].to_numpy()]
    colours = percentiles.loc[classes["class"]].to_numpy().tolist()
    return HeatMap(f"Mean marks at {exam}", rows, list(columns), colours, text, (20, 80), "Mean percentile")
