"""How students are named on screen and on paper, and the one place that hides who they are."""

import hashlib
from dataclasses import dataclass

import pandas as pd


@dataclass(frozen=True, eq=False)
class Roster:
    labels: dict[str, str]  # by student ID; no two are alike
    names: dict[str, str]
    hidden: bool

    @classmethod
    def of(cls, students: pd.DataFrame, hidden: bool = False) -> "Roster":
        """Label the `students` of a set of records as "Name (ID)", or with stand-ins when `hidden`."""
        names = dict(zip(students.index.tolist(), students["name"].tolist(), strict=True))
        if hidden:
            # Numbering in ID order would let anyone with the register undo it.
            salt = "".join(names).encode()[:4096]
            shuffled = sorted(names, key=lambda student: hashlib.sha256(salt + student.encode()).digest())
            return cls({student: f"Student {n}" for n, student in enumerate(shuffled, 1)}, {}, True)
        labels = {key: f"{name} ({key})" if name and name != key else key for key, name in names.items()}
        return cls(labels, names, False)

    def label(self, student: str) -> str:
        return self.labels.get(student, "Former student" if self.hidden else student)

    def for_reading(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with labels in its `student` column, and no `name` column."""
        if "student" not in table:
            return table
        labels = [self.label(student) for student in table["student"].tolist()]
        return table.drop(columns="name", errors="ignore").assign(student=labels)

    def for_download(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with IDs and names in columns of their own, or with stand-ins alone when hidden."""
        if self.hidden:
            return self.for_reading(table)
        if "student" in table and "name" not in table and any(self.names.values()):
            table = table.copy()
            table.insert(list(table.columns).index("student") + 1, "name", table["student"].map(self.names))
        return table
