"""Drawing chart descriptions for the browser, as Plotly's JSON. Building it by hand is far quicker than its objects."""

import html
import math
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from gradecore.charts.colours import DIVERGING, GREY, diverging, leaning
from gradecore.charts.margins import margins
from gradecore.charts.spec import Axis, Chart, Figure, HeatMap, Network, Numbers, Panels, Series

Json = dict[str, Any]
SYMBOLS = {"circle": "circle", "diamond": "diamond", "square": "square", "triangle": "triangle-up"}
MANY_POINTS = 2000  # past this, SVG markers make the page slow
# Streamlit hands Plotly each figure twice, the second time with a width. With these, Plotly sees that nothing changed.
DRAW_ONCE = {"datarevision": 0, "autosize": True}
CELL = 0.96  # of a heat map's row
# On a dark page, assets/theme.css lightens INK. Text on a heat map's pale cells stays dark.
INK, CELL_INK, GRID, CLEAR = "#565E6A", "#1A1A1A", "rgba(128,128,128,0.2)", "rgba(0,0,0,0)"
FONT = '"Source Sans", sans-serif'
LOOK = {
    "paper_bgcolor": CLEAR,
    "plot_bgcolor": CLEAR,
    "hoverlabel": {"bgcolor": "#FFFFFF", "bordercolor": GREY, "font": {"color": CELL_INK, "family": FONT}},
    "hovermode": "closest",
    "dragmode": False,
}
LEGEND = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0, "title": {"text": ""}}


def plotly_figure(figure: Figure, height: int, text_size: int = 13) -> Json:
    """The title is left to the page, where it wraps."""
    if isinstance(figure, HeatMap):
        data, layout = _heat_map(figure, text_size)
    elif isinstance(figure, Network):
        data, layout = _network(figure, text_size)
    else:
        data, layout = _panels(figure, height, text_size)
    common = {"height": height, "font": {"size": text_size, "color": INK, "family": FONT}}
    frame = {"margin": margins(figure, text_size) | {"pad": 4}, "legend": LEGEND | {"font": {"size": text_size}}}
    return {"data": data, "layout": DRAW_ONCE | LOOK | common | frame | layout}


def _text(text: str) -> str:
    """Plotly reads tags and entities in text, and %{...} in templates."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("\n", "<br>")


def _texts(texts: Iterable[str]) -> list[str]:
    return [_text(text) for text in texts]


def _numbers(values: Iterable[float]) -> list[float | None]:
    return [None if math.isnan(value) else round(float(value), 4) for value in values]


def _tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def _axis(axis: Axis, text_size: int, grid: bool = False) -> Json:
    drawn: Json = {"type": "linear", "automargin": True, "zeroline": False, "fixedrange": True}
    drawn |= {"showgrid": grid, "gridcolor": GRID, "tickfont": {"size": text_size - 1}}
    if axis.title:
        drawn["title"] = {"text": _text(axis.title), "font": {"size": text_size}, "standoff": 8}
    if axis.span:
        drawn["range"] = _numbers(axis.span[::-1] if axis.reverse else axis.span)
    elif axis.reverse:
        drawn["autorange"] = "reversed"
    if axis.ticks:
        drawn |= {"tickvals": _numbers(at for at, _ in axis.ticks), "ticktext": _texts(text for _, text in axis.ticks)}
    return drawn


def _trace(series: Series, place: int) -> Json:
    x, y = _numbers(series.x), _numbers(series.y)
    trace: Json = {"type": "scatter", "x": x, "y": y, "name": _text(series.name), "hoverinfo": "skip"}
    if series.kind == "band":
        known = [row for row in zip(x, _numbers(series.low), _numbers(series.high), strict=True) if None not in row]
        outline = [(at, low) for at, low, _ in known] + [(at, high) for at, _, high in reversed(known)]
        fill = {"fill": "toself", "fillcolor": _tint(series.colour, 0.18), "mode": "lines", "line": {"width": 0}}
        return trace | fill | {"x": [at for at, _ in outline], "y": [value for _, value in outline]}
    if len(series.hover):
        trace |= {"hovertext": _texts(series.hover), "hoverinfo": "text"}
        trace["customdata"] = [[place, point] for point in range(len(x))]
    if len(series.low):
        centre = series.x if series.horizontal else series.y
        above, below = (_gaps(end, centre) for end in (series.high, series.low))
        whisker = {"array": above, "arrayminus": below, "symmetric": False, "thickness": 2, "width": 4}
        colour = GREY if series.kind == "bars" else series.colour
        trace["error_x" if series.horizontal else "error_y"] = whisker | {"type": "data", "color": colour}
    if series.kind == "bars":
        marker = {
            "color": _tint(series.colour, 0.2 if series.hollow else 1),
            "line": {"color": series.colour, "width": 1},
        }
        labels = {"text": _texts(series.labels), "textposition": "outside", "cliponaxis": False}
        return trace | labels | {"type": "bar", "orientation": "h" if series.horizontal else "v", "marker": marker}
    trace["mode"] = "lines" if series.kind == "line" else "markers"
    if len(series.labels):
        trace |= {"mode": trace["mode"] + "+text", "text": _texts(series.labels), "textposition": "top center"}
    if series.kind == "line":
        return trace | {"line": {"color": series.colour, "width": 2, "dash": "dash" if series.dashed else "solid"}}
    symbol = SYMBOLS[series.marker] + "-open" * series.hollow
    crowded = len(x) > MANY_POINTS
    dot = {
        "color": series.colour,
        "symbol": symbol,
        "size": 4 if crowded else 8,
        "line": {"width": 1.5 * series.hollow},
    }
    return trace | {"type": "scattergl" if crowded else "scatter", "marker": dot, "cliponaxis": False}


def _joins(line: Series, dots: Series) -> bool:
    bare = line.kind == "line" and not (line.name or len(line.hover) or len(line.labels) or len(line.low))
    return bare and dots.kind == "dots" and (list(line.x), list(line.y)) == (list(dots.x), list(dots.y))


def _bar_places(chart: Chart) -> list[float]:
    return [place for bars in chart.series if bars.kind == "bars" for place in (bars.y if bars.horizontal else bars.x)]


def _gaps(ends: Numbers, centres: Numbers) -> list[float | None]:
    return _numbers(abs(end - centre) for end, centre in zip(ends, centres, strict=True))


def _panels(figure: Chart | Panels, height: int, text_size: int) -> tuple[list[Json], Json]:
    charts = figure.charts if isinstance(figure, Panels) else [figure]
    columns = max(min(figure.columns, len(charts)), 1) if isinstance(figure, Panels) else 1
    rows = max(math.ceil(len(charts) / columns), 1)
    across, down = 0.05, min(5.2 * text_size / height, 0.5 / rows)
    width, depth = (1 + across) / columns, (1 + down) / rows
    data: list[Json] = []
    layout: Json = {"annotations": [], "shapes": [], "barmode": "overlay"}
    named = {""}
    for place, chart in enumerate(charts):
        n = str(place + 1) if place else ""
        left, top = place % columns * width, 1 - place // columns * depth
        sideways = any(series.horizontal for series in chart.series)
        layout[f"xaxis{n}"] = _axis(chart.x, text_size, sideways) | {
            "anchor": f"y{n}",
            "domain": [left, min(left + width - across, 1)],
        }
        layout[f"yaxis{n}"] = _axis(chart.y, text_size, not sideways) | {
            "anchor": f"x{n}",
            "domain": [max(top - depth + down, 0), top],
        }
        places = sorted(_bar_places(chart))
        gap = min((after - before for before, after in pairwise(places)), default=1)
        if gap == 0:  # bars that share a place stand side by side
            layout["barmode"] = "group"
        for number, series in enumerate(chart.series):
            size = {"width": 0.75 * gap} if series.kind == "bars" and gap else {}
            legend = {"showlegend": series.name not in named, "legendgroup": _text(series.name)}
            trace = _trace(series, number) | size | legend | {"xaxis": f"x{n}", "yaxis": f"y{n}"}
            if number and _joins(chart.series[number - 1], series):  # Plotly's time goes by the number of traces
                trace |= {"mode": f"lines+{trace['mode']}", "line": data.pop()["line"]}
            data.append(trace)
            named.add(series.name)
        corner = {"showarrow": False, "xref": f"x{n} domain", "yref": f"y{n} domain", "xanchor": "left", "x": 0, "y": 1}
        if isinstance(figure, Panels):
            layout["annotations"].append(corner | {"text": f"<b>{_text(chart.title)}</b>", "yanchor": "bottom"})
        for rule in chart.rules:
            on, along = (rule.axis, "y" if rule.axis == "x" else "x")
            ends = {f"{on}0": rule.at, f"{on}1": rule.at, f"{along}0": 0, f"{along}1": 1}
            frame = {f"{on}ref": f"{on}{n}", f"{along}ref": f"{along}{n} domain"}
            layout["shapes"].append({"type": "line", "line": {"color": GREY, "width": 1, "dash": "dot"}} | ends | frame)
            label = {"text": _text(rule.label), on: rule.at, "yanchor": "bottom" if on == "y" else "top"}
            layout["annotations"].append(corner | frame | label | {"font": {"color": GREY, "size": text_size - 2}})
    return data, layout | {"showlegend": len(named) > 1}


def _heat_map(figure: HeatMap, text_size: int) -> tuple[list[Json], Json]:
    """A bar for each cell: Plotly's own heat map is slower to draw, and cannot be clicked."""
    values = {(row, column): value for row, own in enumerate(figure.values) for column, value in enumerate(own)}
    cells = [cell for cell, value in values.items() if not math.isnan(value)]
    key = {
        "title": {"text": _text(figure.legend), "side": "right", "font": {"size": text_size}},
        "thickness": 12,
        "outlinewidth": 0,
        "lenmode": "pixels",
        "len": 220,
        "y": 1,
        "yanchor": "top",
    }
    colours = {
        "type": "bar",
        "x": [column for _, column in cells],
        "base": [row - CELL / 2 for row, _ in cells],
        "y": [CELL] * len(cells),
        "width": 0.99,
        "customdata": cells,
        "hoverinfo": "text",
        "hovertext": _texts(f"{figure.rows[r]}\n{figure.columns[c]}: {figure.text[r][c]}" for r, c in cells),
        "marker": {
            "color": [diverging(leaning(values[cell], figure.span)) for cell in cells],
            "showscale": True,
            "cmin": figure.span[0],
            "cmax": figure.span[1],
            "colorscale": [[place / 2, colour] for place, colour in enumerate(DIVERGING)],
            "colorbar": key,
            "line": {"width": 0},
        },
    }
    numbers = {
        "type": "scatter",
        "mode": "text",
        "x": colours["x"],
        "y": [row for row, _ in cells],
        "text": _texts(figure.text[row][column] for row, column in cells),
        "textfont": {"color": CELL_INK, "size": text_size - 1},
        "hoverinfo": "skip",
    }
    x, y = (
        _axis(Axis("", (-0.5, len(names) - 0.5), list(enumerate(names)), reverse), text_size)
        for names, reverse in ((figure.columns, False), (figure.rows, True))
    )
    return [colours, numbers], {"xaxis": x | {"side": "top"}, "yaxis": y, "showlegend": False}


def _network(figure: Network, text_size: int) -> tuple[list[Json], Json]:
    nodes = figure.nodes
    strokes: dict[tuple[str, bool, float], list[tuple[int, int]]] = {}  # a trace for each look, not for each arrow
    for arrow in figure.arrows:
        look = (arrow.colour, arrow.dashed, 1 + round(3 * arrow.weight))
        strokes.setdefault(look, []).append((arrow.start, arrow.end))
    data: list[Json] = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "hoverinfo": "skip",
            "opacity": 0.7,
            "x": [at for start, end in pairs for at in (nodes[start].x, nodes[end].x, None)],
            "y": [at for start, end in pairs for at in (nodes[start].y, nodes[end].y, None)],
            "line": {"color": colour, "width": width, "dash": "dot" if dashed else "solid"},
            "marker": {
                "symbol": "arrow",
                "angleref": "previous",
                "standoff": 6,
                "line": {"width": 0},
                "color": colour,
                "size": [0, 8 + width, 0] * len(pairs),
            },
        }
        for (colour, dashed, width), pairs in strokes.items()
    ]
    data.append(
        {
            "type": "scatter",
            "mode": "markers+text",
            "x": [node.x for node in nodes],
            "y": [node.y for node in nodes],
            "text": _texts(node.label for node in nodes),
            "textposition": "top center",
            "cliponaxis": False,
            "textfont": {"size": text_size - 1, "shadow": "0 0 2px var(--page), " * 3 + "0 0 3px var(--page)"},
            "marker": {"size": 11, "color": [n.colour for n in nodes]},
            "hovertext": _texts(node.hover or node.label for node in nodes),
            "hoverinfo": "text",
            "customdata": [[0, place] for place in range(len(nodes))],
        }
    )
    across = [node.x for node in nodes] or [0]
    x = _axis(Axis("", (min(across) - 0.5, max(across) + 0.5), figure.columns), text_size)
    x |= {"side": "top", "showticklabels": bool(figure.columns)}
    return data, {"xaxis": x, "yaxis": _axis(Axis(reverse=True), text_size) | {"visible": False}, "showlegend": False}
