"""Running Typst. A template is fixed, and all that it prints comes to it as JSON, in memory."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import typst

from gradecore.paths import ASSETS

RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
# After an Arabic or Hebrew name, the ID 12-345 would print as 345-12. A left-to-right mark before it stops that.
BEFORE_ID = re.compile(rf'(?<=[{RIGHT_TO_LEFT}])(?= \([^()"{RIGHT_TO_LEFT}]+\)(?! ?[{RIGHT_TO_LEFT}]))')


def typeset_pdf(template: str, data: Mapping[str, Any], **options: Any) -> bytes:
    made: bytes = _compile(template, data, format="pdf", **options)
    return made


def typeset_pngs(template: str, data: Mapping[str, Any], ppi: float) -> list[bytes]:
    """A picture of each page."""
    pages = _compile(template, data, format="png", ppi=ppi)
    return pages if isinstance(pages, list) else [pages]


@cache
def system_fonts() -> typst.Fonts:
    """Typst's own fonts are a last resort: its maths font has Arabic and Hindi letters, but cannot join them."""
    installed = typst.Fonts(include_embedded_fonts=False)
    return installed if installed.families() else typst.Fonts(include_system_fonts=False)


def _compile(template: str, data: Mapping[str, Any], **options: Any) -> Any:
    text = BEFORE_ID.sub("\u200e", json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":")))
    inputs = {"data": text.encode(errors="replace").decode()}
    # A compiler for each call: the dashboard's threads cannot share one.
    return typst.Compiler(ASSETS / "reports" / template, font_paths=system_fonts(), sys_inputs=inputs).compile(
        **options
    )
