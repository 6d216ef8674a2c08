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


def typeset_pdf(template: str, data: Mapping[str, Any], logo: bytes = b"", **options: Any) -> bytes:
    made: bytes = _compile(template, data, logo, format="pdf", **options)
    return made


def typeset_pngs(template: str, data: Mapping[str, Any], ppi: float, logo: bytes = b"") -> list[bytes]:
    """A picture of each page."""
    pages = _compile(template, data, logo, format="png", ppi=ppi)
    return pages if isinstance(pages, list) else [pages]


@cache
def system_fonts() -> typst.Fonts:
    return typst.Fonts()


def _compile(template: str, data: Mapping[str, Any], logo: bytes, **options: Any) -> Any:
    text = BEFORE_ID.sub("\u200e", json.dumps(data, ensure_ascii=False, allow_nan=False))
    given = {"main.typ": _templates()[template], "data.json": text.encode(errors="replace"), "logo": logo}
    files: Any = _templates() | given  # the library's type hints lack this form of input
    return typst.Compiler(font_paths=system_fonts()).compile(files, **options)


@cache
def _templates() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in (ASSETS / "reports").glob("*.typ")}
