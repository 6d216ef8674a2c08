"""How each system's export differs from a plain table. A new layout is a module here that defines `LAYOUT`."""

from __future__ import annotations

import importlib
import pkgutil
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

TOTAL = "a total, average or rank worked out from the marks"
NOT_A_MARK = "not a mark"


@dataclass(frozen=True)
class Layout:
    """Patterns match a whole heading, in any letter case. The defaults describe a plain table."""

    name: str = "a plain table"
    signature: Sequence[str] = ()  # a row of headings is this layout's when each pattern matches one of them
    beneath: str = ""  # and when this one matches the first cell of one of the next two rows
    roles: Mapping[str, str] = field(default_factory=dict)  # by heading; the best key for a student comes first
    ignored: Mapping[str, str] = field(default_factory=dict)  # by pattern, the reason
    marks: Mapping[str, str] = field(default_factory=dict)  # by pattern with groups `title` and `full`, the part
    other_marks: bool = True  # whether a column that matches nothing may hold marks
    gradebook: bool = False  # one course, with assessments across in an order that need not be their time order
    id_prefix: str = ""
    test_student: str = ""  # the pattern of the name of an account that is no student

    def fits(self, headings: Sequence[str], beneath: Sequence[str]) -> bool:
        return all(any(match(pattern, heading) for heading in headings) for pattern in self.signature) and (
            not self.beneath or any(match(self.beneath, cell) for cell in beneath)
        )


PLAIN = Layout()


def match(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text[:500].replace("（", "(").replace("）", ")"), re.IGNORECASE)


def find_layout(headings: Sequence[str], beneath: Sequence[str] = ()) -> Layout:
    return next((layout for layout in layouts() if layout.fits(headings, beneath)), PLAIN)


@cache
def layouts() -> list[Layout]:
    return [importlib.import_module(f"{__name__}.{module.name}").LAYOUT for module in pkgutil.iter_modules(__path__)]
