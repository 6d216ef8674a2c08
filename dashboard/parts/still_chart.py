"""A chart as a still picture. Plotly takes a third of a second to redraw a grid of curves, and this a few hundredths.

It is the drawing that reports use, so it has no tooltips, and its type grows with the width of the screen.
"""

import base64
import re
from html import escape

import streamlit as st

from gradecore.charts.spec import Figure
from gradecore.reports.drawing import draw
from gradecore.reports.drawing.canvas import CENTRE, GRID, INK, LEFT, RIGHT, SOFT_INK, WHITE

WIDTH = 980
ANCHORS = {LEFT: "start", CENTRE: "middle", RIGHT: "end"}
NOT_XML = re.compile(r"[\x00-\x1f]")
# Inside a picture, the colour scheme is that of the page around it.
STYLE = f"""<style>
text {{ font-family: "Source Sans Pro", "Segoe UI", Helvetica, Arial, sans-serif; dominant-baseline: central }}
@media (prefers-color-scheme: dark) {{
  [fill="{INK}"] {{ fill: #FAFAFA }} [fill="{SOFT_INK}"] {{ fill: #C4C9D2 }}
  [fill="{WHITE}"] {{ fill: #171717 }} [stroke="{GRID}"] {{ stroke: #31353F }} [stroke="{INK}"] {{ stroke: #FAFAFA }}
}}</style>"""


def show_still(figure: Figure, height: int, text_size: int, description: str) -> None:
    """`height` and `text_size` are in pixels when the picture is `WIDTH` wide."""
    drawing = draw(figure, WIDTH, height, text_size).data()
    labels = "".join(
        f'<text transform="translate({x} {y}) rotate({-angle})" text-anchor="{ANCHORS[anchor]}" font-size="{size}" '
        f'fill="{colour}" font-weight="{600 if bold else 400}">{escape(NOT_XML.sub(" ", text))}</text>'
        for x, y, anchor, angle, text, size, colour, bold in drawing["labels"]
    )
    picture = base64.b64encode(drawing["svg"].replace("</svg>", f"{STYLE}{labels}</svg>").encode()).decode()
    size = f"width: 100%; aspect-ratio: {WIDTH} / {height}"
    st.html(f'<img class="still" alt="{escape(description)}" style="{size}" src="data:image/svg+xml;base64,{picture}">')
