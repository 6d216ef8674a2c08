"""What a teacher can decide about how one file is read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Choices:
    """Anything left empty is worked out from the file, or asked where the file cannot show it."""

    encoding: str = ""
    subject: str = ""  # for a file that names none
    exam: str = ""  # for a file that holds one exam
    across: str = ""  # what the columns of marks are: "subjects" or "exams"
    date_order: str = ""  # "day" or "month" first
    year: str = ""  # for dates written without one
    decimal: str = ""  # "point" or "comma"
    negatives: str = ""  # "absent" or "marks"
    blanks: str = ""  # under a label that is written once: the same as "above", or "empty"
    same_name: str = ""  # one name on two rows with no ID: "different" students or the "same"
    same_id: str = ""  # one ID with two names: "different" students or the "same"
    repeats: str = ""  # two marks for one paper: keep the "first", "last" or "highest"
    dates: Mapping[str, str] = field(default_factory=dict)  # by exam, as ISO dates
    full_marks: Mapping[str, str] = field(default_factory=dict)  # by subject or exam, or "" for every paper
    read_as: Mapping[str, str] = field(default_factory=dict)  # by a cell's text: a status, or the mark to read
    columns: Mapping[str, str] = field(default_factory=dict)  # by heading: a role, "mark" or "ignore"
    rows: Mapping[str, str] = field(default_factory=dict)  # by row number, or "Sheet!12": "keep" or "skip"
    sheets: Mapping[str, str] = field(default_factory=dict)  # by name: "keep" or "skip"

    def with_answer(self, option: str, answer: str, keys: tuple[str, ...] = ()) -> Choices:
        """Set an option, or those `keys` of an option that is a mapping."""
        value = {**getattr(self, option), **dict.fromkeys(keys, answer)} if keys else answer
        return replace(self, **{option: value})  # type: ignore[arg-type]
