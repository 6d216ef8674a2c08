"""What staff write down in a review meeting: notes, actions and minutes."""

from dataclasses import dataclass, replace
from datetime import date

from gradecore.roster import Roster

NOTE, ACTION = "note", "action"
OPEN, DONE, DROPPED = STATUSES = ("open", "done", "dropped")
HIDDEN = "Hidden while names are hidden"


@dataclass(frozen=True)
class Note:
    """A note, or an action, which also has an owner, a review date and a status."""

    id: int
    student: str
    kind: str
    text: str
    owner: str
    review_date: str  # ISO
    status: str
    exam: str  # the latest exam when it was written
    made: str
    revision: int

    def shown(self, roster: Roster) -> "Note":
        """Free text may name anyone, so it is hidden with the names."""
        return replace(self, text=HIDDEN, owner="") if roster.hidden else self

    @property
    def details(self) -> str:
        """As "Agreed 3 Mar 2026 · Form tutor · review on 14 Apr 2026", or for a note its date."""
        if self.kind == NOTE:
            return f"Noted {written_day(self.made)}"
        parts = (f"Agreed {written_day(self.made)}", self.owner, f"review on {written_day(self.review_date)}")
        return " · ".join(filter(None, parts))

    def is_due(self, day: date) -> bool:
        return self.status == OPEN and self.review_date <= day.isoformat()


@dataclass(frozen=True)
class Minutes:
    """A meeting is all that was recorded about some students on one day."""

    day: date
    discussed: list[str]  # student IDs, in the order discussed
    notes: list[Note]  # notes and actions, oldest first


def written_day(iso: str) -> str:
    day = date.fromisoformat(iso[:10])
    return f"{day.day} {day:%b %Y}"
