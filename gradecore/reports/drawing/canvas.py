"""A surface to draw on: shapes become one SVG, and text is set over it by Typst.

The SVG holds only numbers and colours, so users' text never passes through markup, and it stays selectable.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Point = tuple[float, float]
INK, SOFT_INK, RULED, GRID, WHITE = "#1B2430", "#565E6A", "#9AA1AB", "#E2E5EA", "#FFFFFF"
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
# Outlines of about equal area, for a marker of radius 1.
CORNERS = {
    "diamond": ((0, -1.45), (1.45, 0), (0, 1.45), (-1.45, 0)),
    "square": ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    "triangle": ((0, -1.35), (1.25, 0.9), (-1.25, 0.9)),
}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass
class Canvas:
    width: float
    height: float
    text_size: float
    shapes: list[str] = field(default_factory=list)
    labels: list[list[Any]] = field(default_factory=list)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        anchor: float = LEFT,
        size: float = 0,
        colour: str = INK,
        bold: bool = False,
        angle: int = 0,
    ) -> None:
        """One line, with its middle at height `y`, turned anticlockwise about its anchor."""
        if text:
            place = [round(float(x), 2), round(float(y), 2), anchor, angle]
            self.labels.append([*place, " ".join(text.split()), round(size or self.text_size, 2), colour, bold])

    def lines(self, runs: Iterable[Sequence[Point]], colour: str, width: float, dash: Sequence[float] = ()) -> None:
        """`dash` gives the lengths of strokes and gaps, as multiples of the width."""
        dashes = f' stroke-dasharray="{" ".join(f"{part * width:.2f}" for part in dash)}"' if dash else ""
        self._path("".join(map(_joined, runs)), f'fill="none" stroke="{colour}" stroke-width="{width:.2f}"{dashes}')

    def area(self, outline: Sequence[Point], fill: str, opacity: float = 1, edge: str = "none") -> None:
        if outline:
            self._path(f"{_joined(outline)}Z", f'fill="{fill}" fill-opacity="{opacity}" stroke="{edge}"')

    def rectangle(self, box: Box, fill: str, opacity: float = 1, edge: str = "none") -> None:
        left, top, right, bottom = box
        self.area([(left, top), (right, top), (right, bottom), (left, bottom)], fill, opacity, edge)

    def markers(self, points: Iterable[Point], shape: str, radius: float, colour: str, hollow: bool = False) -> None:
        if shape == "circle":
            arc = f"a{radius:.2f} {radius:.2f} 0 1 0"
            ring = f"{arc} {2 * radius:.2f} 0{arc} {-2 * radius:.2f} 0Z"
            outlines = (f"M{x - radius:.2f} {y:.2f}{ring}" for x, y in points)
        else:
            corners = [(across * radius, down * radius) for across, down in CORNERS[shape]]
            outlines = (_joined([(x + across, y + down) for across, down in corners]) + "Z" for x, y in points)
        ring_only = f'fill="{WHITE}" stroke="{colour}" stroke-width="{0.45 * radius:.2f}"'
        self._path("".join(outlines), ring_only if hollow else f'fill="{colour}"')

    def data(self) -> dict[str, Any]:
        """What the template's `drawing` takes."""
        size = f'width="{self.width}" height="{self.height}" viewBox="0 0 {self.width} {self.height}"'
        style = 'stroke-width="0.6" stroke-linejoin="round"'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>{"".join(self.shapes)}</svg>'
        return {"width": self.width, "height": self.height, "svg": svg, "labels": self.labels}

    def _path(self, steps: str, style: str) -> None:
        if steps:
            self.shapes.append(f'<path d="{steps}" {style}/>')


def _joined(points: Sequence[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) if points else ""
