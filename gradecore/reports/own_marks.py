"""One student's curves and latest marks, as both the staff page and the family copy show them."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gradecore.charts.curves import student_curves
from gradecore.charts.spec import Panels
from gradecore.exams.curves import Measure
from gradecore.exams.forecast.wording import forecast_lines
from gradecore.exams.standings import Standings
from gradecore.reports.document import Cell, Picture, Spacing
from gradecore.reports.exam_results import ExamResults

NO_MARKS = "No marks have been recorded for this student yet."
# (up to this many subjects, columns, a row's height in points where the page has room, text size)
GRIDS = ((1, 1, 230, 9), (2, 2, 180, 8.5), (4, 2, 140, 8), (9, 3, 108, 7.5), (12, 4, 98, 7), (math.inf, 5, 84, 6.5))
MANY_SUBJECTS = 10


@dataclass(frozen=True)
class Paper:
    """The last paper in a subject that the student sat, or has just been absent from."""

    standings: Standings
    student: int
    exam: int
    subject: int
    odd_one_out: bool  # it is from before the student's latest exam

    @property
    def subject_name(self) -> str:
        return str(self.standings.subjects[self.subject])

    @property
    def exam_name(self) -> str:
        return str(self.standings.exams[self.exam])

    def heading(self) -> Cell:
        return Cell(self.subject_name, self.exam_name if self.odd_one_out else "")

    def mark(self) -> Cell:
        score, full = (values[self.student, self.exam, self.subject] for values in self._marks)
        return Cell("absent") if np.isnan(score) else Cell(mark_text(score), out_of(full))

    def earlier_marks(self, count: int) -> str:
        """The few before this one, oldest first."""
        scores, fulls = (values[self.student, : self.exam, self.subject] for values in self._marks)
        known = np.flatnonzero(~np.isnan(scores))[-count:]
        return ",  ".join(mark_text(scores[at]) + out_of(fulls[at]).replace(" ", "") for at in known)

    def place(self, measure: Literal["rank", "percentile"]) -> str:
        value = getattr(self.standings, measure)[self.student, self.exam, self.subject]
        return "" if np.isnan(value) else f"{value:.0f}"

    @property
    def _marks(self) -> tuple[np.ndarray, np.ndarray]:
        return self.standings.score, self.standings.max_score


def latest_papers(standings: Standings, student: str) -> list[Paper]:
    place = standings.students.get_loc(student)
    sat, absent = standings.sat[place], standings.absent[place]
    last = {int(at): _latest(sat[:, at], absent[:, at]) for at in np.flatnonzero((sat | absent).any(0))}
    return [Paper(standings, place, exam, subject, exam != max(last.values())) for subject, exam in last.items()]


def _latest(sat: np.ndarray, absent: np.ndarray) -> int:
    """Some schools record a dropped subject as absent ever after, so only one absence since a mark is news."""
    entered = np.flatnonzero(sat | absent)
    return int(entered[-1] if sat[entered[-2:]].any() or not sat.any() else np.flatnonzero(sat)[-1])


def latest_heading(papers: list[Paper]) -> str:
    exam = next(paper.exam_name for paper in papers if not paper.odd_one_out)
    return f"Latest marks: {exam}" + ", or as shown" * any(paper.odd_one_out for paper in papers)


def forecast_cells(results: ExamResults, student: str) -> dict[str, dict[str, str]]:
    """By subject, the text under each of the forecast's headings."""
    lines = forecast_lines(results.forecast.rows(student)).to_dict("records") if results.forecast else []
    return {line["subject"]: {str(name): text for name, text in line.items()} for line in lines}


def curves_picture(results: ExamResults, student: str, measure: Measure, smallest_class: int) -> list[Picture]:
    """Nothing for a student with no marks."""
    curves = student_curves(results.standings, student, measure, results.forecast, smallest_class=smallest_class)
    return [grid_picture(curves)] if curves.charts else []


def grid_picture(panels: Panels) -> Picture:
    """In as many columns as suit the number of charts."""
    count = len(panels.charts)
    columns, row, text_size = next(grid[1:] for grid in GRIDS if count <= grid[0])
    return Picture(replace(panels, columns=columns), 34 + row * math.ceil(count / columns), text_size, stretchy=True)


def own_measure(standings: Standings) -> Measure:
    """The best measure that owes nothing to other students' marks."""
    return "percent" if standings.full_marks_known else "score"


def table_spacing(papers: list[Paper]) -> Spacing:
    return "tight" if len(papers) > MANY_SUBJECTS else "usual"


def mark_text(score: float) -> str:
    return f"{round(score, 2):g}"


def out_of(full: float) -> str:
    return "" if np.isnan(full) else f"/ {full:g}"
