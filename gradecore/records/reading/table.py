"""One table of a file, with what each of its columns was taken for."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import IDENTITY
from gradecore.records.reading.layouts import Layout

MARK_PARTS = ("score", "percent", "max_score", "rank")
GRADE_ROLES = ("grade", "score", "percent")
SAMPLE_ROWS = 300


@dataclass
class Column:
    place: int
    heading: str  # unique in its table
    written: str  # the cell in the row of headings
    other: str = ""  # the cell in a second row of headings, above or below
    part: str = ""  # what a sub-heading says of it: one of MARK_PARTS, or "total"
    role: str = ""  # a role from HEADINGS, or "ignore"; "" while undecided
    preference: int = 0
    chosen: bool = False  # the teacher gave the role
    labels: tuple[str, ...] = ()  # the subject or exam, or both, that a column of marks belongs to
    full: str = ""
    date: str = ""
    pass_mark: str = ""
    reason: str = ""  # why it is ignored

    def ignore(self, reason: str) -> None:
        self.role, self.reason = "ignore", reason


@dataclass(eq=False)
class Table:
    sheet: str
    layout: Layout
    above: np.ndarray  # the rows above the headings
    columns: list[Column]
    body: np.ndarray  # (row, column) of text
    rows: np.ndarray  # each row's number in the spreadsheet
    titles: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)  # from lines such as "Subject: Maths" above the headings

    def having(self, *roles: str) -> list[Column]:
        """The columns with these roles: in the order of the roles, then the most preferred first."""
        found = [column for column in self.columns if column.role in roles]
        return sorted(found, key=lambda column: (roles.index(column.role), column.preference))

    def cells(self, *roles: str) -> np.ndarray:
        """The text of the best column with one of these roles, or blanks if there is none."""
        found = self.having(*roles)
        return self.body[:, found[0].place] if found else np.full(len(self.body), "", object)

    def sample(self, column: Column) -> list[str]:
        """Filled cells from the whole length of a column."""
        cells = self.body[:, column.place]
        cells = cells[cells != ""]
        return list(cells[:: len(cells) // SAMPLE_ROWS + 1])

    def values_per_student(self, column: Column, *within: np.ndarray) -> pd.Series:
        """How many different cells each student has in a column, or has for each value of `within`."""
        return pd.Series(self.body[:, column.place], dtype=object).groupby([self.cells(*IDENTITY), *within]).nunique()

    def rewrite(self, column: Column, cells: np.ndarray) -> None:
        self.body = self.body.copy()  # it may be a view of the sheet, which can be read again
        self.body[:, column.place] = cells

    def where(self, row: int) -> str:
        return place(self.sheet, self.rows[row])

    def row_keys(self, rows: np.ndarray) -> list[str]:
        """How `Choices.rows` names these rows."""
        return [f"{self.sheet}!{number}" if self.sheet else str(number) for number in self.rows[rows].tolist()]

    def chosen_rows(self, findings: Findings, answer: str) -> np.ndarray:
        keys = [key.rpartition("!") for key, given in findings.choices.rows.items() if given == answer]
        numbers = [int(row) for sheet, _, row in keys if sheet in ("", self.sheet) and row.isdecimal()]
        return np.isin(self.rows, numbers)

    def drop(self, rows: np.ndarray) -> None:
        if rows.any():
            self.body, self.rows = self.body[~rows], self.rows[~rows]

    def leave_out(self, reasons: np.ndarray, findings: Findings) -> None:
        """Drop and list each row that has a reason, unless the teacher has restored it."""
        out = (reasons != "") & ~self.chosen_rows(findings, "keep")
        for reason in dict.fromkeys(reasons[out]):
            rows = np.flatnonzero(out & (reasons == reason))
            for group in np.array_split(rows, len(rows) if len(rows) <= 10 else 1):
                label = next(filter(None, self.body[group[0]]), "")[:40]
                more = f" and {len(group) - 1:,} more" if len(group) > 1 else ""
                findings.ignore(f"{self.where(group[0])} ({label}){more}", reason, "rows", *self.row_keys(group))
        self.drop(out)


def place(sheet: str, row: int) -> str:
    return f"Sheet '{sheet}', row {row}" if sheet else f"Row {row}"
