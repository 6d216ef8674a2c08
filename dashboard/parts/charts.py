"""Charts on screen, each with its PNG download."""

from typing import Any

import plotly.graph_objects as go
import plotly.io
import streamlit as st

from dashboard.parts.text import plain
from gradecore.charts.screen import plotly_figure
from gradecore.charts.spec import Figure

# Plotly's toolbar is left out: its own picture button would not match the reports.
CONFIG = {"displayModeBar": False}
CLICKABLE = {"clickmode": "event+select", "dragmode": "pan"}  # Streamlit would set these after the first drawing
# With any template, Streamlit's own included, each chart is drawn twice. theme.css gives the dark colours instead.
plotly.io.templates.default = None


def show_chart(
    figure: Figure, name: str, height: int = 380, text_size: int = 13, clickable: bool = False
) -> tuple[int, int] | None:
    """Draw a figure under its title. `name` is its file name, and unique on the page.

    With `clickable`, return the clicked (series, point) of a chart, (row, column) of a heat map or (0, node).
    """
    with st.container(gap=None):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{plain(figure.title)}**" if figure.title else "", width="stretch")
            st.download_button(
                "PNG",
                lambda: _png(figure),
                f"{name}.png",
                key=f"download/{name}.png",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )
        event = draw_chart(figure, name, height, text_size, clickable)
    for point in event["selection"]["points"] if clickable else []:
        if place := point.get("customdata"):
            first, second = place.values() if isinstance(place, dict) else place
            return int(first), int(second)
    return None


def draw_chart(figure: Figure, name: str, height: int, text_size: int = 13, clickable: bool = False) -> Any:
    described = plotly_figure(figure, height, text_size)
    options: dict[str, Any] = {}
    if clickable:
        described["layout"] |= CLICKABLE
        options = {"on_select": "rerun", "selection_mode": "points"}
    drawn = go.Figure(described, _validate=False)  # validation costs more than drawing
    return st.plotly_chart(drawn, key=f"chart/{name}", theme=None, config=CONFIG, height=height, **options)


def _png(figure: Figure) -> bytes:
    from gradecore.reports.pictures import chart_png

    return chart_png(figure)
