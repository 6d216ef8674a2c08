"""A class's marks at one exam, a row for each student."""

import math
import textwrap

import numpy as np
import pandas as pd

from gradecore.exams.overview import mark_sheet
from gradecore.reports.document import Block, Cell, Column, Content, Heading, Spacing, Table, Text
from gradecore.reports.exam_results import ExamResults
from gradecore.reports.own_marks import mark_text

UPRIGHT_COLUMNS, MOST_COLUMNS = 7, 11  # of marks, on an upright page and on a turned one
HEADING_LETTERS = 11
USUAL_ROWS = {False: 38, True: 22}  # what fits on an upright page, and on a turned one


def mark_sheet_page(results: ExamResults, class_name: str, exam: str) -> Content:
    """An exam in one subject is shown after that subject's earlier ones. Many subjects go in several tables."""
    standings = results.standings
    sheet = mark_sheet(standings, class_name, exam)
    places, now = standings.students.get_indexer(pd.Index(sheet.student)), standings.exams.get_loc(exam)
    held = standings.sat[places].any(0)
    papers = [(str(standings.subjects[at]), now, at) for at in np.flatnonzero(held[now]).tolist()]
    title = exam
    if len(papers) == 1:
        subject, _, at = papers[0]
        papers = [(standings.exams[then], then, at) for then in np.flatnonzero(held[: now + 1, at])][-UPRIGHT_COLUMNS:]
        title = f"{subject}, up to {exam}"
    marks = [_column(results, places, *paper) for paper in papers]
    labels = [results.roster.label(student) for student in sheet.student]
    standing = ["" if np.isnan(value) else f"{value:.0f}" for value in sheet.standing]

    each = math.ceil(len(marks) / math.ceil(len(marks) / MOST_COLUMNS))
    landscape = sum(_letters(column.heading) for column, _ in marks[:each]) > UPRIGHT_COLUMNS * HEADING_LETTERS
    blocks: list[Block] = []
    for start in range(0, len(marks), each):
        columns, cells = zip(*marks[start : start + each], strict=True)
        rows = list(zip(labels, *cells, standing, strict=True))
        spacing: Spacing = "usual" if len(rows) <= USUAL_ROWS[landscape] else "tight"
        table = Table([Column("Student", "left", 1), *columns, Column("Mean\npercentile")], rows, spacing)
        blocks += [Heading(title + ", continued" * bool(start)), table]
    key = f"Students are in order of their mean percentile at {exam}. A blank is a paper with no mark recorded."
    flagged = any(isinstance(cell, Cell) for _, cells in marks for cell in cells)
    return Content(
        [*blocks, Text("Marks in bold on shading are below the pass line. " * flagged + key, True)], "", landscape
    )


def _column(
    results: ExamResults, places: np.ndarray, name: str, exam: int, subject: int
) -> tuple[Column, list[str | Cell]]:
    standings = results.standings
    scores, fulls, absent = (
        values[places, exam, subject] for values in (standings.score, standings.max_score, standings.absent)
    )
    totals = np.unique(fulls[~np.isnan(fulls)])
    cells: list[str | Cell] = []
    for score, full, away in zip(scores.tolist(), fulls.tolist(), absent, strict=True):
        text = "absent" if away else "" if math.isnan(score) else mark_text(score)
        text += f"/{full:g}" if len(totals) > 1 and not math.isnan(full) else ""
        below = score < results.pass_line.mark(standings.subjects[subject], full) - 1e-9
        cells.append(Cell(text, bold=True, shaded=True) if below else text)
    lines = textwrap.wrap(name, HEADING_LETTERS + 1) + [f"/ {total:g}" for total in totals if len(totals) == 1]
    return Column("\n".join(lines)), cells


def _letters(heading: str) -> int:
    """A column's width, with its margins."""
    return 2 + max(6, *map(len, heading.split("\n")))
