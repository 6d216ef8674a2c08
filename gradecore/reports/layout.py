"""Turning a report into what the page template reads."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gradecore.reports.document import Block, Cell, Facts, Heading, Part, Picture, Report, Table, Text, Tiles, Together
from gradecore.reports.drawing import draw, height_needed
from gradecore.reports.stationery import PAPERS, Stationery

Json = dict[str, Any]
SIDE, TOP, BOTTOM = 42, 78, 58  # margins, in points
TITLE_DEPTH = 56  # kept free of a picture, for the title above it and a caption below
UNBROKEN = re.compile(r"[!-~\u00a1-\u052f]{20}(?=[!-~\u00a1-\u052f]{8})")


def page_data(report: Report, parts: Sequence[Part], stationery: Stationery, numbered: bool = True) -> Json:
    """Only `parts` go in, so a file for one student can hold nothing of another."""
    alone = len(parts) == 1 and parts[0].personal
    return {
        "title": report.title,
        "file_title": f"{report.title}: {parts[0].title}" if alone else report.title,
        "school": stationery.school,
        "logo": bool(stationery.logo),
        "date": f"{stationery.day.day} {stationery.day:%B %Y}",
        "audience": "Simulated records: no one here exists. " * stationery.simulated + report.audience,
        "numbering": "none" if not numbered else "each" if report.handed_out and not alone else "whole",
        "margin": {"x": SIDE, "top": TOP, "bottom": BOTTOM},
        "parts": [_part(part, stationery.paper) for part in parts],
    }


def _part(part: Part, paper: str) -> Json:
    content = part.content()
    width, height = PAPERS[paper][:: -1 if content.landscape else 1]
    room = (width - 2 * SIDE, height - TOP - BOTTOM - TITLE_DEPTH)
    return {
        "title": _breakable(part.title),
        "covers": part.covers,
        "under": part.under,
        "size": [width, height],
        "track_record": content.track_record,
        "blocks": _blocks(content.blocks, room),
    }


def _blocks(blocks: Sequence[Block], room: tuple[float, float]) -> list[Json]:
    return [{"kind": type(block).__name__} | _block(block, room) for block in blocks]


def _block(block: Block, room: tuple[float, float]) -> Json:
    match block:
        case Heading(text, bookmarked):
            return {"text": text, "bookmarked": bookmarked}
        case Text(text, quiet):
            return {"text": _breakable(text), "quiet": quiet}
        case Tiles(pairs) | Facts(pairs):
            return {"pairs": [[_breakable(text) for text in pair] for pair in pairs]}
        case Table(columns, rows, spacing):
            headings = [vars(column) | {"heading": _breakable(column.heading)} for column in columns]
            return {"columns": headings, "cells": [_cell(cell) for row in rows for cell in row], "spacing": spacing}
        case Picture(figure, height, text_size, titled):
            figure = figure if titled else replace(figure, title="")
            height = min(height or height_needed(figure, text_size), room[1])
            return draw(figure, room[0], height, text_size).data()
        case Together(blocks):
            return {"blocks": _blocks(blocks, room)}
    return {}


def _cell(cell: str | Cell) -> str | Json:
    return _breakable(cell) if isinstance(cell, str) else vars(cell) | {"text": _breakable(cell.text)}


def _breakable(text: str) -> str:
    """Let a very long word wrap, where it would otherwise run over its neighbour."""
    return UNBROKEN.sub("\\g<0>\u200b", text)
