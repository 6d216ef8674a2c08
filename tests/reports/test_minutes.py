from datetime import date

from gradecore.exams.follow_up import change_since
from gradecore.exams.notes import Minutes, Note
from gradecore.exams.standings import Standings
from gradecore.reports.minutes import minutes_report
from gradecore.roster import Roster


def note(student, kind, text, owner="", status=""):
    return Note(1, student, kind, text, owner, "2026-04-14" if owner else "", status, "Test 1", "2026-03-03T16:00", 1)


TODAY = [note("ID-002", "action", "Move to the front", "Mr Diaz", "open"), note("ID-002", "note", "Needs glasses")]
BEFORE = [note("ID-005", "action", "Reading club", "Ms Wu", "open"), note("ID-006", "action", "Old", "Ms Wu", "done")]
MEETINGS = Minutes(date(2026, 3, 3), ["ID-003", "ID-002"], TODAY), [Minutes(date(2026, 1, 9), ["ID-005"], BEFORE)]


def test_they_say_who_was_discussed_and_what_was_agreed(marks, printed):
    records = marks()
    standings = Standings.of(records)
    (page,) = printed(minutes_report(standings, Roster.of(records.students), "7B", *MEETINGS)).pages
    assert "Class 7B · 12 students" in page and "Meeting of 3 Mar 2026" in page
    assert "(ID-002) Move to the front Mr Diaz 14 Apr 2026 Open" in page
    assert "1 Child C2x (ID-003) 2 Child B1x (ID-002) Needs glasses" in page
    assert f"Reading club {change_since(standings, 'ID-005', 'Test 1')} Ms Wu" in page
    assert "ID-006" not in page


def test_hiding_names_hides_what_was_written_too(marks, printed):
    records = marks()
    roster = Roster.of(records.students, hidden=True)
    everything = printed(minutes_report(Standings.of(records), roster, "7B", *MEETINGS)).everything
    assert roster.label("ID-003") in everything
    assert not any(word in everything for word in ("ID-0", "Child", "the front", "Diaz", "glasses", "Reading", "Ms Wu"))
