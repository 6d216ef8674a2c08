"""Turning a report into what the page template reads."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gradecore.reports.document import (
    Block,
    Cell,
    Facts,
    Heading,
    Part,
    Picture,
    Report,
    SideBySide,
    Table,
    Text,
    Tiles,
    Together,
    WritingLines,
)
from gradecore.reports.drawing import draw, height_needed
from gradecore.reports.measuring import depth, extra_padding, fit_title, snug
from gradecore.reports.stationery import PAPERS, Stationery

Json = dict[str, Any]
SIDE, TOP, BOTTOM = 42, 78, 58  # margins, in points
CAPTION_DEPTH = 34  # kept free below a picture that fills its page, and in case a depth is underestimated
LEAST_STRETCH = 0.55
LETTER = "[!-~\u00a1-\u052f]"  # of the scripts that only wrap between words


def page_data(report: Report, parts: Sequence[Part], stationery: Stationery, numbered: bool = True) -> Json:
    """Only `parts` go in, so a file for one student can hold nothing of another."""
    alone = len(parts) == 1 and parts[0].personal
    return {
        "title": report.title,
        "file_title": f"{report.title}: {parts[0].title}" if alone else report.title,
        "school": stationery.school,
        "logo": list(stationery.logo),
        "date": f"{stationery.day.day} {stationery.day:%B %Y}",
        "audience": "Simulated records: no one here exists. " * stationery.simulated + report.audience,
        "numbering": "none" if not numbered else "each" if report.handed_out and not alone else "whole",
        "margin": {"x": SIDE, "top": TOP, "bottom": BOTTOM},
        "parts": [_part(part, stationery.paper) for part in parts],
    }


def _part(part: Part, paper: str) -> Json:
    content = part.content()
    width, height = PAPERS[paper][:: -1 if content.landscape else 1]
    title_size, title_depth = fit_title(part.title, width - 2 * SIDE)
    room = (width - 2 * SIDE, height - TOP - BOTTOM - title_depth - CAPTION_DEPTH)
    return {
        "title": _breakable(part.title, 40),
        "title_size": title_size,
        "covers": " · ".join(part.covers),
        "under": part.under,
        "size": [width, height],
        "track_record": content.track_record,
        "blocks": _blocks(_fitted(content.blocks, room), room),
    }


def _fitted(blocks: Sequence[Block], room: tuple[float, float]) -> list[Block]:
    """Shrink a stretchy picture to what the other blocks leave."""
    fitted = list(blocks)
    for place, block in enumerate(blocks):
        if isinstance(block, Picture) and block.stretchy:
            left = room[1] - sum(depth(other, room[0]) for other in blocks)
            fitted[place] = replace(block, height=min(max(left, LEAST_STRETCH * block.height), block.height))
    return fitted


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
        case Table(_, rows, spacing):
            columns = snug(block, room[0]).columns
            headings = [vars(column) | {"heading": _breakable(column.heading)} for column in columns]
            cells = [_cell(cell) for row in rows for cell in row]
            return {"columns": headings, "cells": cells, "spacing": spacing, "padding": extra_padding(block, room[0])}
        case Picture(figure, height, text_size, _, titled):
            figure = figure if titled else replace(figure, title="")
            height = round(min(height or height_needed(figure, text_size), room[1]), 1)
            return draw(figure, room[0], height, text_size).data()
        case Together(blocks):
            return {"blocks": _blocks(blocks, room)}
        case SideBySide(left, right):
            return {"sides": [_blocks(side, (room[0] / 2, room[1])) for side in (left, right)]}
        case WritingLines(heading):
            return {"heading": heading}


def _cell(cell: str | Cell) -> str | Json:
    return _breakable(cell) if isinstance(cell, str) else vars(cell) | {"text": _breakable(cell.text)}


def _breakable(text: str, letters: int = 20) -> str:
    """Let a very long word wrap, where it would otherwise run over its neighbour."""
    return re.sub(f"{LETTER}{{{letters}}}(?={LETTER}{{8}})", "\\g<0>\u200b", text) if len(text) > letters else text
