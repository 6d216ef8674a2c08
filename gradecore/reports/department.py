"""The department report: which courses go together, which hold students up, and each course's model."""

from functools import partial

import pandas as pd

from gradecore.charts.curriculum import LEGEND, MOST_LINKS, filter_links, graph_courses, graph_rows, link_graph
from gradecore.charts.prerequisites import coefficient_chart
from gradecore.courses.prerequisites import sentences
from gradecore.courses.prerequisites.result import Prerequisites
from gradecore.courses.prerequisites.review import STRONG, bottlenecks, review_declared
from gradecore.records import Transcript
from gradecore.reports.covering import STAFF_ONLY, major_covered
from gradecore.reports.document import (
    Block,
    Column,
    Content,
    Heading,
    Part,
    Picture,
    Report,
    Table,
    Text,
    Tiles,
    Together,
)

TITLE = "Department report"
WORST_COURSES, STRONGEST_LINKS = 8, 12  # on the summary page
CROWDED_GRAPH = 45  # courses; past this, each major also gets a graph of its own
LANDSCAPE_ROWS = 20
STRENGTH = f"Strength runs from 0, no association, to 1. A link of {STRONG} or more counts as strong."
RATES = {"fail_rate": "Fail first time", "withdraw_rate": "Withdraw", "repeat_rate": "Repeat"}


def department_report(transcript: Transcript, result: Prerequisites, declared: pd.DataFrame | None = None) -> Report:
    """`declared` are the catalogue's prerequisites, if the department has given them."""
    transcript = transcript.included()
    covers = major_covered(transcript, "All majors", len(transcript.students))
    worst = bottlenecks(result, declared)
    parts = [Part("Summary", covers, partial(_summary, result, worst, len(transcript.students)))]
    if len(result.links):
        parts.append(Part("Prerequisite graph", covers, partial(_graph, result, result.links)))
        for major in result.majors.major.unique() if len(graph_courses(result.links)) > CROWDED_GRAPH else ():
            if len(links := filter_links(result, major=major)):
                parts.append(Part(f"Prerequisite graph: {major}", covers, partial(_graph, result, links)))
        parts.append(Part("Links", covers, partial(_all_links, result)))
    if declared is not None and len(declared):
        parts.append(Part("Declared prerequisites", covers, partial(_declared, result, declared)))
    parts.append(Part("Bottlenecks", covers, lambda: Content(_bottlenecks(result, worst))))
    parts.append(Part("Coefficients", covers, partial(_coefficients, result)))
    return Report(TITLE, parts, STAFF_ONLY, [*result.titles, *result.titles.values(), *result.pairs.outcome.unique()])


def _summary(result: Prerequisites, worst: pd.DataFrame, students: int) -> Content:
    counts = {"Students": students, "Courses": len(result.courses)}
    counts |= {"Courses with a model": len(result.models), "Links between courses": len(result.links)}
    blocks: list[Block] = [
        Tiles([(f"{count:,}", what) for what, count in counts.items()]),
        Text(f"{sentences.overview_sentence(result)} {sentences.ASSOCIATIONS}"),
        Heading("The worst bottlenecks"),
        *_bottlenecks(result, worst.head(WORST_COURSES)),
    ]
    if len(result.links):
        links = _links(result.with_names(result.links.head(STRONGEST_LINKS)))
        blocks += [Heading("The strongest links"), links, Text(f"{sentences.LINK_RULE} {STRENGTH}", True)]
    return Content(blocks)


def _graph(result: Prerequisites, links: pd.DataFrame) -> Content:
    some = f"The strongest {MOST_LINKS} of {len(links)} links are drawn. " * (len(links) > MOST_LINKS)
    graph = link_graph(result, links)
    key = Text(f"{some}{sentences.ASSOCIATIONS} {LEGEND} Red courses also have a bar at the left.", True)
    landscape = len(graph.columns) > 5 and graph_rows(graph) <= LANDSCAPE_ROWS
    return Content([Picture(graph, text_size=10, titled=False), key], landscape=landscape)


def _all_links(result: Prerequisites) -> Content:
    return Content([Text(f"{sentences.LINK_RULE} {STRENGTH}"), _links(result.with_names(result.links))])


def _links(named: pd.DataFrame) -> Table:
    columns = [Column("Earlier course", "left", 1), Column("Later course", "left", 1), Column("Strength")]
    rows = named[["prerequisite", "course", "strength", "students"]].to_numpy()
    return Table([*columns, Column("Students")], [[one, other, *_measures(*rest)] for one, other, *rest in rows])


def _measures(strength: float, students: float) -> list[str]:
    return ["", ""] if pd.isna(strength) else [_signed(strength), f"{students:,.0f}"]


def _declared(result: Prerequisites, declared: pd.DataFrame) -> Content:
    blocks: list[Block] = []
    for verdict, own in result.with_names(review_declared(result, declared)).groupby("verdict", sort=False):
        blocks.append(Heading(f"{verdict}: {len(own)}"))
        if own.reason.nunique() == 1:
            blocks += [Text(own.reason.iloc[0]), _links(own)]
        else:
            table = _links(own)
            rows = [[*row, reason] for row, reason in zip(table.rows, own.reason, strict=True)]
            blocks.append(Table([*table.columns, Column("Why", "left", 1.5)], rows))
    return Content([*blocks, Text(STRENGTH, True)])


def _bottlenecks(result: Prerequisites, worst: pd.DataFrame) -> list[Block]:
    headings = ["Usual term", "Students", *RATES.values(), "Courses that\nbuild on it", "With those\nfurther on"]
    rows = [
        [
            row["course"],
            f"{row['stage']}",
            f"{row['students']:,}",
            *(f"{row[rate]:.0%}" for rate in RATES),
            f"{row['direct']}",
            f"{row['dependants']}",
        ]
        for row in result.with_names(worst).to_dict("records")
    ]
    order = "Courses that often go wrong and that many others depend on come first."
    table = Table([Column("Course", "left", 1), *map(Column, headings)], rows)
    return [table, Text(f"{order} {sentences.ATTEMPT_RULE}", True)]


def _coefficients(result: Prerequisites) -> Content:
    blocks: list[Block] = [Text(sentences.COEFFICIENT_RULES[result.coding]), Text(sentences.coding_sentence(result))]
    return Content([*blocks, *(_model(result, course) for course in sorted(result.models.course))])


def _model(result: Prerequisites, course: str) -> Together:
    inputs = result.with_names(result.coefficients[result.coefficients.course == course])
    rows = [
        [
            row["prerequisite"],
            _signed(row["coefficient"]),
            f"{_signed(row['coefficient_low'])} to {_signed(row['coefficient_high'])}",
            "Yes" if row["link"] else "No",
            f"{row['good_passed']:,} of {row['good']:,}",
            f"{row['poor_passed']:,} of {row['poor']:,}",
        ]
        for row in inputs.to_dict("records")
    ]
    headings = ["Coefficient", "95% interval", "Link", "Passed, after\npassing it", "Passed, after\nfailing it"]
    blocks: list[Block] = [
        Heading(result.name(course), bookmarked=True),
        Text(sentences.accuracy_sentence(result, course)),
        Picture(coefficient_chart(result, course), 52 + 12 * len(rows), titled=False),
        Table([Column("Earlier course", "left", 1), *map(Column, headings)], rows, "tight"),
    ]
    if (inputs.outcome != "").any():
        blocks.append(Text("For an outcome, passing it means being above the course's mean.", True))
    return Together(blocks)


def _signed(value: float) -> str:
    return f"{value:z.2f}".replace("-", "−")
