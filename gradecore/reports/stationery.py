"""The paper that a report is printed on: its size, and the school's name and logo."""

import io
from dataclasses import dataclass, field
from datetime import date

from gradecore.errors import InputError

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}  # points
LOGO_PIXELS = (550, 140)  # 360 to the inch
SCHOOL_LETTERS = 100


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
    """The picture at the size that it is printed, as a PNG. Refuse anything but a sound PNG or JPEG."""
    from PIL import Image, ImageOps

    try:
        logo = ImageOps.exif_transpose(Image.open(io.BytesIO(content), formats=["PNG", "JPEG"])).convert("RGBA")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(
            f"{name}: this is not a PNG or JPEG picture, or it is damaged or far too large. Save the logo again as one."
        ) from error
    logo.thumbnail(LOGO_PIXELS)
    file = io.BytesIO()
    logo.save(file, "PNG")
    return file.getvalue()
