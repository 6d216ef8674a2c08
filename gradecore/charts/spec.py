"""Charts as plain data. Plotly draws them on screen and Typst on paper; neither does any arithmetic.

All text here is literal: each drawer escapes it. Positions are numbers, and NaN is a gap.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Numbers = Sequence[float]


@dataclass(frozen=True)
class Axis:
    title: str = ""
    span: tuple[float, float] | None = None  # (low, high); fitted to the data when None
    ticks: Sequence[tuple[float, str]] = ()  # (position, label), for dates and categories; automatic when empty
    reverse: bool = False  # rank 1, or the first category, at the top


@dataclass(frozen=True)
class Series:
    """One set of marks on a chart.

    line: joins (x, y).  dots: a marker at each (x, y).  band: shades from `low` to `high` along x.
    bars: from zero to y at each x.  Dots and bars with `low` and `high` get a whisker between them.
    With `horizontal`, bars and whiskers run along x instead, at each y.
    """

    kind: Literal["line", "dots", "band", "bars"]
    x: Numbers
    y: Numbers = ()
    low: Numbers = ()
    high: Numbers = ()
    colour: str = "#0072B2"
    name: str = ""  # its legend entry; none when empty
    marker: Literal["circle", "diamond", "square", "triangle"] = "circle"
    hollow: bool = False
    dashed: bool = False
    horizontal: bool = False
    labels: Sequence[str] = ()  # printed beside each point
    hover: Sequence[str] = ()  # on screen only


@dataclass(frozen=True)
class Rule:
    """A dotted reference line across the chart, at a value of the named axis."""

    axis: Literal["x", "y"]
    at: float
    label: str = ""


@dataclass(frozen=True)
class Chart:
    title: str
    series: Sequence[Series]
    x: Axis = Axis()
    y: Axis = Axis()
    rules: Sequence[Rule] = ()


@dataclass(frozen=True)
class Panels:
    """Small charts in a grid, under one legend."""

    title: str
    charts: Sequence[Chart]
    columns: int = 3


@dataclass(frozen=True)
class HeatMap:
    """Cells are coloured along `colours.DIVERGING` from `span[0]` to `span[1]`. NaN is left blank."""

    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Numbers]
    text: Sequence[Sequence[str]]
    span: tuple[float, float]
    legend: str = ""


@dataclass(frozen=True)
class Node:
    label: str
    x: float
    y: float  # grows downwards
    colour: str = "#0072B2"
    hover: str = ""


@dataclass(frozen=True)
class Arrow:
    start: int  # places in `Network.nodes`
    end: int
    weight: float = 1  # 0 to 1, drawn as thickness
    colour: str = "#8A8F98"
    dashed: bool = False


@dataclass(frozen=True)
class Network:
    title: str
    nodes: Sequence[Node]
    arrows: Sequence[Arrow]
    columns: Sequence[tuple[float, str]] = ()  # (x, heading)


Figure = Chart | Panels | HeatMap | Network
