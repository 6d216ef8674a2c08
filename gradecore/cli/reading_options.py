"""The options that say how files are read. Every command that takes files has them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

import typer

from gradecore.errors import InputError

Texts = list[str] | None
SameOrNot = Literal["same", "different"] | None

Subject = Annotated[Texts, typer.Option(help="The subject of a file that names none. Give one, or one for each file.")]
Exam = Annotated[Texts, typer.Option(help="The exam in a file that names none. Give one, or one for each file.")]
Across = Annotated[Literal["subjects", "exams"] | None, typer.Option(help="What the columns of marks are.")]
ExamDate = Annotated[Texts, typer.Option(metavar="[EXAM=]DATE", help="An exam's date, or that of undated marks.")]
ExamOrder = Annotated[Texts, typer.Option(metavar="A,B,C", help="The exams, oldest first, or 'as-listed'.")]
FullMarks = Annotated[Texts, typer.Option(metavar="[NAME=]N", help="Full marks of a subject or exam, or of the rest.")]
TermOrder = Annotated[Texts, typer.Option(metavar="A,B,C", help="The terms, oldest first, or 'as-listed'.")]
Scale = Annotated[str | None, typer.Option(help="percent, letter, gpa, AA-FF, WORST-BEST (0-20, 6-1), or A=4,B=3,F=0.")]
Encoding = Annotated[str | None, typer.Option(help="The text encoding, such as utf-8, cp1252 or gb18030.")]
DateOrder = Annotated[Literal["day", "month"] | None, typer.Option(help="Which comes first in 03/04/2024.")]
Year = Annotated[str | None, typer.Option(help="The year of dates that are written without one.")]
Decimal = Annotated[Literal["point", "comma"] | None, typer.Option(help="The decimal mark.")]
Negatives = Annotated[Literal["absent", "marks"] | None, typer.Option(help="What negative numbers are.")]
Blanks = Annotated[Literal["above", "empty"] | None, typer.Option(help="What blanks under a name or label mean.")]
ReadAs = Annotated[
    Texts, typer.Option(metavar="TEXT=MEANING", help="Read a cell as absent, excused, unmarked or a mark.")
]
Repeats = Annotated[Literal["first", "last", "highest"] | None, typer.Option(help="Which of two marks to keep.")]
SameName = Annotated[SameOrNot, typer.Option(help="Whether rows with one name and no ID are one student.")]
SameId = Annotated[SameOrNot, typer.Option(help="Whether rows with one ID and two names are one student.")]
SimilarIds = Annotated[SameOrNot, typer.Option(help="Whether IDs such as 007 and 7 are one student.")]
Column = Annotated[
    Texts, typer.Option(metavar="HEADING=ROLE", help="mark, ignore, student, name, class, exam, date...")
]
Row = Annotated[Texts, typer.Option(metavar="[SHEET!]N=keep|skip", help="Restore or leave out rows.")]
Sheet = Annotated[Texts, typer.Option(metavar="NAME=keep|skip", help="Restore or leave out a sheet.")]


def pairs(flag: str, given: Texts, name_optional: bool = False) -> dict[str, str]:
    found = {name.strip(): value.strip() for name, _, value in (text.rpartition("=") for text in given or [])}
    if not all(found.values()) or ("" in found and not name_optional):
        raise InputError(f"{flag} takes a name and a value, with = between them.")
    return found


def kept_or_skipped(flag: str, given: Texts) -> dict[str, str]:
    found = pairs(flag, given)
    if set(found.values()) - {"keep", "skip"}:
        raise InputError(f"{flag} ends with =keep or =skip.")
    return found


def per_file(flag: str, given: Texts, files: Sequence[Path]) -> list[str]:
    values = given or [""]
    if len(values) not in (1, len(files)):
        raise InputError(f"Give {flag} once, or once for each of the {len(files)} files.")
    return values * (len(files) // len(values))
