"""The family copy: a page for each student, with nothing about any other student and nothing that staff wrote.

A percentile is a rank by another name, so none is ever shown. Nor is anything about the class where few sat.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gradecore.exams.forecast.wording import RANGE_MEANING
from gradecore.reports import own_marks
from gradecore.reports.covering import student_parts
from gradecore.reports.document import Block, Cell, Content, Facts, Heading, Report, Table, Text
from gradecore.reports.exam_results import ExamResults
from gradecore.reports.own_marks import Paper

TITLE = "Progress report"
AUDIENCE = "Private: for the student and their family."
FEWEST_SAT = 10  # below this, a class figure could give away someone's mark
BAND = "The shaded band is where the middle half of the class scored, and the dashed line is the middle mark."
RAW_MARKS = "Papers differ in length and difficulty, so a rise or a fall may come from the paper."
FORECAST = f"The forecast is an estimate from marks so far, not a target or a limit. {RANGE_MEANING}"


@dataclass(frozen=True)
class Extras:
    """What a family is told only if the teacher chooses."""

    rank: bool = False
    group: bool = False
    forecast: bool = False


NO_EXTRAS = Extras()


def family_copies(results: ExamResults, students: Sequence[str], extras: Extras = NO_EXTRAS) -> Report:
    forecast, groups = results.forecast if extras.forecast else None, results.groups if extras.group else None
    page = partial(_page, replace(results, forecast=forecast, groups=groups), extras.rank)
    parts = student_parts(results.standings, results.roster, students, page)
    return Report(TITLE, parts, AUDIENCE, results.names, handed_out=True)


def _page(results: ExamResults, with_rank: bool, student: str) -> Content:
    standings = results.standings
    papers = own_marks.latest_papers(standings, student)
    if not papers:
        return Content([Text(own_marks.NO_MARKS)])
    ahead = own_marks.forecast_cells(results, student)
    averages = [_class_average(results, paper) for paper in papers]
    earlier = [paper.earlier_marks(2 if ahead else 4) for paper in papers]
    ranks = [paper.place("rank") if with_rank and shown else "" for paper, shown in zip(papers, averages, strict=True)]
    cells: dict[str, Sequence[str | Cell]] = {
        "Subject": [paper.heading() for paper in papers],
        "Earlier marks, oldest first": earlier,
        "Latest mark": [replace(paper.mark(), bold=True) for paper in papers],
        "Class average": averages,
        "Class rank": ranks,
        "Forecast (likely range)": [ahead.get(paper.subject_name, {}).get("mark", "") for paper in papers],
    }
    blocks: list[Block] = [Heading(own_marks.latest_heading(papers)), Table.of(cells, own_marks.table_spacing(papers))]
    if not all(averages):
        blocks.append(Text(f"Class figures are left out where fewer than {FEWEST_SAT} students sat the paper.", True))
    if any(averages) and (group := results.group_label(student)):
        blocks.append(Facts([("Group", f"Students who are {group[0].lower()}{group[1:]}")]))

    measure = own_marks.own_measure(standings)
    pictures = own_marks.curves_picture(results, student, measure, FEWEST_SAT)
    if pictures:
        key = [BAND * any(averages), RAW_MARKS, FORECAST * bool(ahead)]
        title = "Marks over time" + ", as a percent of full marks" * (measure == "percent")
        blocks += [Heading(title), replace(pictures[0], titled=False), Text(" ".join(filter(None, key)), True)]
    return Content(blocks, results.forecast.track_record if results.forecast and ahead else "")


def _class_average(results: ExamResults, paper: Paper) -> str | Cell:
    """The mean, which unlike the median is no one's own mark. Empty where too few sat."""
    summary = results.summary(results.standings.classes[paper.student], paper.exam_name)
    for place in np.flatnonzero(summary.subject.to_numpy() == paper.subject_name):
        sat, mean, full = (summary[name].iat[place] for name in ("sat", "mean", "max_score"))
        if sat >= FEWEST_SAT:
            return Cell(f"{mean:.{1 if np.fmax(full, mean) <= 20 else 0}f}", own_marks.out_of(full))
    return ""
