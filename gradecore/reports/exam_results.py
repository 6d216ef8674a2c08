"""What the reports on exam marks are made from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from gradecore.exams.forecast.result import Forecast
from gradecore.exams.groups.grouping import Groups
from gradecore.exams.notes import Note
from gradecore.exams.overview import subject_summary
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import Signals
from gradecore.records.exams import PassLine
from gradecore.roster import Roster


@dataclass(frozen=True, eq=False)
class ExamResults:
    """All that a family copy can draw on."""

    standings: Standings
    pass_line: PassLine
    roster: Roster
    forecast: Forecast | None = None
    groups: Groups | None = None
    _summaries: dict[tuple[str | None, str], pd.DataFrame] = field(default_factory=dict, init=False)

    def summary(self, class_name: str | None, exam: str) -> pd.DataFrame:
        if (class_name, exam) not in self._summaries:
            self._summaries[class_name, exam] = subject_summary(self.standings, self.pass_line, class_name, exam)
        return self._summaries[class_name, exam]

    def group_label(self, student: str) -> str:
        """Empty where there are no clear groups, or the student is in none."""
        if self.groups is None or self.groups.count == 1:
            return ""
        number = self.groups.group[self.standings.students.get_loc(student)]
        return self.groups.labels[number] if number else ""

    @property
    def names(self) -> list[str]:
        """Those of the subjects and the exams."""
        return [*self.standings.subjects, *self.standings.exams]


@dataclass(frozen=True, eq=False)
class StaffRecord:
    """What only staff may see. The family copy is never given one."""

    signals: Signals
    notes: Sequence[Note] = ()  # newest first
    added: Sequence[str] = ()  # to the watch list, by a teacher
    dismissed: Sequence[str] = ()

    def notes_on(self, student: str, roster: Roster) -> list[Note]:
        return [note.shown(roster) for note in self._by_student.get(student, ())]

    @cached_property
    def _by_student(self) -> dict[str, list[Note]]:
        notes: dict[str, list[Note]] = {}
        for note in self.notes:
            notes.setdefault(note.student, []).append(note)
        return notes
