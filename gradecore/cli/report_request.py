"""Which report `gradecore report` was asked for, and about whom."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from gradecore.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from gradecore.roster import Roster


class Kind(StrEnum):
    class_pack = "class-pack"
    student = "student"
    family = "family"
    minutes = "minutes"
    department = "department"
    advising = "advising"


# The records that each kind is made from, and the options that bear on it.
TAKES = {
    Kind.class_pack: ("exams", {"--class", "--at", "a .zip"}),
    Kind.student: ("exams", {"--class", "--student", "a .zip"}),
    Kind.family: ("exams", {"--class", "--student", "--family", "--rank", "--group", "a .zip"}),
    Kind.minutes: ("exams", {"--class", "--meeting"}),
    Kind.department: ("transcript", {"--declared", "--pass-mark"}),
    Kind.advising: (
        "transcript",
        {"--class", "--student", "--family", "--plan", "--declared", "--pass-mark", "a .zip"},
    ),
}
RECORDS = {"exams": "exam marks", "transcript": "transcripts"}


@dataclass(frozen=True)
class Request:
    kind: Kind
    roster: Roster
    class_name: str | None  # or major
    student: str | None  # as typed
    forecast: bool
    in_one_file: bool
    seed: int
    device: str

    def students(self, register: pd.DataFrame, column: str) -> list[str]:
        """The IDs asked for, from a table of students in which `column` is their class or major."""
        from gradecore.phrases import listed

        if self.class_name is not None:
            known = sorted(filter(None, register[column].unique()))
            if self.class_name not in known:
                choice = (
                    f"Choose from: {listed(known, 20)}." if known else "The records give none, so leave out --class."
                )
                raise InputError(f"No {column} is called '{self.class_name}'. {choice}")
            register = register[register[column] == self.class_name]
        if self.student is None:
            return register.index.tolist()
        found = (
            [self.student] if self.student in register.index else register.index[register.name == self.student].tolist()
        )
        if len(found) > 1:
            raise InputError(f"{len(found)} students are called '{self.student}'. Give an ID: {listed(found, 10)}.")
        if not found:
            where = f" in {self.class_name}" if self.class_name else ""
            raise InputError(
                f"No student{where} has the ID or name '{self.student}', or they are left out of analyses. "
                "'gradecore tidy' lists the IDs."
            )
        return found


def checked_kind(records: str, kind: Kind | None, options: set[str]) -> Kind:
    """The kind asked for, or the one that the `options` given imply. Refuse an option that it would ignore."""
    own = [name for name, (needs, _) in TAKES.items() if needs == records]
    if kind is not None and kind not in own:
        raise InputError(
            f"--kind {kind} needs {RECORDS[TAKES[kind][0]]}, and these records are {RECORDS[records]}. "
            f"Choose from: {', '.join(own)}."
        )
    if kind in (Kind.class_pack, Kind.student) and "--family" in options:
        kind = Kind.family
    if kind is None and records == "exams":
        implied = {"--family": Kind.family, "--student": Kind.student, "--meeting": Kind.minutes}
        kind = next((name for option, name in implied.items() if option in options), Kind.class_pack)
    if kind is None:
        kind = Kind.department if options <= TAKES[Kind.department][1] else Kind.advising
    if unused := sorted(options - TAKES[kind][1]):
        raise InputError(
            f"The {kind} report does not take {' or '.join(unused)}. Change that, or choose another --kind."
        )
    return kind
