"""The graph of links between courses, laid out by term of study."""

import textwrap

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

from gradecore.charts.colours import BLUE, GREY, ORANGE, RED
from gradecore.charts.spec import Arrow, Network, Node
from gradecore.courses.prerequisites.result import Prerequisites
from gradecore.courses.prerequisites.review import neighbours, reachable

HARD = 0.2  # a course's fail rate
FULL_STRENGTH = 0.6
MOST_LINKS = 150
LEGEND = (
    "Thicker arrows are stronger links. Orange dotted arrows come from one outcome of a course. Red courses are "
    f"failed by at least {HARD:.0%} at the first attempt. Courses with no link are left out."
)
SWEEPS, SPARE_ROWS = 6, 1.4
CLEARANCE, BLOCKING = 0.45, 16  # how near an arrow may pass, in rows, and what a direct hit costs


def filter_links(result: Prerequisites, weakest: float = 0, course: str = "", major: str = "") -> pd.DataFrame:
    """The links of at least that strength, among the major's courses, on paths to and from the course."""
    links = result.links[result.links.strength >= weakest]
    if major:
        own = result.majors.course[result.majors.major == major]
        links = links[links.prerequisite.isin(own) & links.course.isin(own)]
    if course:
        before = reachable(neighbours(links.course, links.prerequisite), course) | {course}
        after = reachable(neighbours(links.prerequisite, links.course), course) | {course}
        links = links[links.course.isin(before) | links.prerequisite.isin(after)]
    return links


def graph_courses(links: pd.DataFrame) -> list[str]:
    """The course at each of `link_graph`'s nodes."""
    drawn = links.head(MOST_LINKS)
    return sorted({*drawn.prerequisite, *drawn.course})


def link_graph(result: Prerequisites, links: pd.DataFrame | None = None) -> Network:
    """The strongest `MOST_LINKS` of `links`, which are all of the result's by default. Nodes are one unit apart."""
    links = (result.links if links is None else links).head(MOST_LINKS)
    codes = pd.Index(graph_courses(links), dtype="str")
    courses = result.courses.set_index("course").loc[codes]
    starts, ends = codes.get_indexer(pd.Index(links.prerequisite)), codes.get_indexer(pd.Index(links.course))
    stages, columns = np.unique(courses.stage.to_numpy(), return_inverse=True)
    rows = _rows(columns, starts, ends)
    width = max(130 // max(len(stages), 1), 8)  # characters
    nodes = []
    for code, title, rate, column, row in zip(codes, courses.title, courses.fail_rate, columns, rows, strict=True):
        lines = _lines(title or code, width)
        hover = result.name(code) + ("" if np.isnan(rate) else f"\n{rate:.0%} fail at the first attempt")
        nodes.append(Node("\n".join(lines), float(column), float(row), RED if rate >= HARD else BLUE, hover))
    arrows = [
        Arrow(int(start), int(end), min(strength / FULL_STRENGTH, 1), ORANGE if outcome else GREY, bool(outcome))
        for start, end, strength, outcome in zip(starts, ends, links.strength, links.outcome, strict=True)
    ]
    headings = [(float(column), f"Term {stage}") for column, stage in enumerate(stages)]
    return Network("Links between courses", nodes, arrows, headings)


def graph_rows(graph: Network) -> int:
    """How many rows the graph needs, to size it by."""
    return round(max((node.y for node in graph.nodes), default=0)) + 1


def _lines(name: str, width: int) -> list[str]:
    """At most two, with no word split between them."""
    lines = textwrap.wrap(name, width, break_long_words=False)
    return [
        line if len(line) <= width else line[: width - 1] + "…" for line in (*lines[:1], " ".join(lines[1:])) if line
    ]


def _rows(columns: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """A row for each course, so that arrows are short and do not run through a course that they only pass."""
    if not len(columns):
        return np.zeros(0)
    joined = np.zeros((len(columns), len(columns)))
    joined[starts, ends] = joined[ends, starts] = 1
    slots = np.arange(int(np.bincount(columns).max() * SPARE_ROWS) + 1)
    order = reverse_cuthill_mckee(csr_array(joined), symmetric_mode=True)  # linked courses start close together
    rows = np.argsort(order) * slots[-1] / max(len(order) - 1, 1)
    # Every arrow (a, b) with every course in a column that it crosses, and how far along it that column lies.
    arrow, passed = np.nonzero((columns - columns[starts, None]) * (columns - columns[ends, None]) < 0)
    a, b = starts[arrow], ends[arrow]
    along = (columns[passed] - columns[a]) / (columns[b] - columns[a])
    trio, weights = np.stack([a, b, passed]), np.stack([1 - along, along, -np.ones(len(along))])
    for _ in range(SWEEPS):
        for column in range(columns.max() + 1):
            cost = joined @ np.abs(rows[:, None] - slots) ** 1.3
            role, case = np.nonzero(columns[trio] == column)
            moved, miss = trio[role, case], (weights * rows[trio]).sum(0)[case]
            miss = miss[:, None] + weights[role, case, None] * (slots - rows[moved, None])
            near, slot = np.nonzero(np.abs(miss) < CLEARANCE)
            np.add.at(cost, (moved[near], slot), BLOCKING * (1 - np.abs(miss[near, slot]) / CLEARANCE))
            rows[columns == column] = linear_sum_assignment(cost[columns == column])[1]
    return rows - rows.min()
