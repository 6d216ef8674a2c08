"""The paper that a report is printed on: its size, and the school's name and logo."""

from dataclasses import dataclass, field
from datetime import date

import typst

from gradecore.errors import InputError
from gradecore.reports.typesetting import typeset_pngs

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
LOGO_BYTES = 1_000_000  # it is copied into every PDF of a zip
SCHOOL_LETTERS = 100
SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff")


@dataclass(frozen=True)
class Stationery:
    paper: str = "a4"
    school: str = ""
    logo: bytes = b""  # from `checked_logo`
    simulated: bool = False  # every page then says so
    day: date = field(default_factory=date.today)

    def __post_init__(self) -> None:
        if len(self.school) > SCHOOL_LETTERS:
            raise InputError(f"The school's name has room for {SCHOOL_LETTERS} letters. Shorten it.")


def checked_logo(name: str, content: bytes) -> bytes:
    """Refuse anything but a sound PNG or JPEG of up to 1 MB."""
    if len(content) > LOGO_BYTES:
        raise InputError(f"{name}: a logo can be up to 1 MB. Save a smaller copy; 600 pixels across is plenty.")
    unreadable = InputError(f"{name}: this is not a PNG or JPEG picture, or it is damaged. Save the logo again as one.")
    if not content.startswith(SIGNATURES):
        raise unreadable
    try:
        typeset_pngs("logo.typ", {}, 72, content)
    except typst.TypstError as error:
        raise unreadable from error
    return content
