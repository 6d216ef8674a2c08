"""Charts on screen, each with its PNG download."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from gradecore.charts.screen import plotly_figure
from gradecore.charts.spec import Figure

# Plotly's toolbar is left out: its own picture button would not match the reports.
CONFIG = {"displayModeBar": False}


def show_chart(
    figure: Figure, name: str, height: int = 380, text_size: int = 13, clickable: bool = False
) -> tuple[int, int] | None:
    """Draw a figure. `name` is its file name, and unique on the page.

    With `clickable`, return the clicked (series, point) of a chart, (row, column) of a heat map or (0, node).
    """
    drawn = go.Figure(plotly_figure(figure, height, text_size), _validate=False)  # validation costs more than drawing
    options: dict[str, Any] = {"on_select": "rerun", "selection_mode": "points"} if clickable else {}
    event: Any = st.plotly_chart(drawn, key=f"chart/{name}", config=CONFIG, height=height, **options)
    with st.container(horizontal=True, horizontal_alignment="right"):
        st.download_button(
            "PNG",
            lambda: _png(figure),
            f"{name}.png",
            key=f"download/{name}.png",
            on_click="ignore",
            type="tertiary",
            icon=":material/download:",
        )
    for point in event["selection"]["points"] if clickable else []:
        if place := point.get("customdata"):
            first, second = place.values() if isinstance(place, dict) else place
            return int(first), int(second)
    return None


def _png(figure: Figure) -> bytes:
    from gradecore.reports.pictures import chart_png

    return chart_png(figure)
