"""What the headings of mark columns say: titles, dates and full marks, and which columns go together."""

import re
from collections import Counter

from gradecore.records.reading.dates import is_date
from gradecore.records.reading.headings import is_exam, is_subject, role_of
from gradecore.records.reading.layouts import PLAIN
from gradecore.records.reading.numbers import is_mark, number
from gradecore.records.reading.table import MARK_PARTS, Column, Table
from gradecore.records.reading.text import fold, quoted

FULL_IN_HEADING = re.compile(
    r"(?P<title>.*?)[ ,-]*(?:[(\[（] ?)?(?:(?:(?<!\d)/|out of|max\.?:?|满分[:：]?|sur) ?"
    r"(?P<full>\d[\d.,]*) ?(?:分|marks|points|pts)?"
    r"|(?<=[(\[（])(?P<counted>\d[\d.,]*) ?(?:分|marks|points|pts)|(?P<percent>(?<![\d ])%| (?<!\d )%))(?: ?[)\]）])?",
    re.IGNORECASE,
)
DATE_IN_HEADING = re.compile(
    r"(?P<title>.+?)[ ,-]*[(（](?P<date>[^()（）]+)[)）]|(?P<name>.+?)[ ,]+(?P<day>\d+[-/.]\d+[-/.]\d+)"
)
COMPANION = re.compile(r"(?i)(?P<title>.+?)[ _(-]*(?P<part>%|percent|percentage|max|out of|grade|date)\)?")
SCORE_SUFFIX = re.compile(r"(?i)[ _-]+(score|marks?)$|(成绩|得分|分数)$")


def label_marks(table: Table) -> None:
    wide = [column for column in table.having(*MARK_PARTS) if column.labels]
    for column in wide if table.layout is PLAIN else ():
        _read_heading(column)
    _use_second_headings(wide)
    if table.layout is PLAIN:
        _attach_companions(table)
    for column in table.having("score"):
        if not column.labels and (found := FULL_IN_HEADING.fullmatch(column.written)):
            column.full = column.full or _full(found)
    _pair_parts(table)


def part_of(table: Table, marks: Column, role: str) -> Column | None:
    """The nearest column that gives these marks' percent, full marks or rank."""
    found = [column for column in table.having(role) if column.labels == marks.labels]
    return min(found, key=lambda column: (abs(column.place - marks.place), -column.place), default=None)


def _full(found: re.Match[str]) -> str:
    return "100" if found["percent"] else found["full"] or found["counted"]


def _read_heading(column: Column) -> None:
    """Take the full marks and the date out of a heading such as "Test 1 (2024-10-03) /20"."""
    title = column.labels[0][:200]
    for _ in range(2):
        if (found := FULL_IN_HEADING.fullmatch(title)) and found["title"]:
            title, column.full = found["title"], column.full or _full(found)
            column.role = "percent" if found["percent"] and column.role == "score" else column.role
        if (found := DATE_IN_HEADING.fullmatch(title)) and is_date(day := found["date"] or found["day"]):
            title, column.date = found["title"] or found["name"], column.date or day
    if is_date(title):
        column.date = column.date or title
    bare = re.fullmatch(r"(.+?) ?[(（](\d{2,3})[)）]", title)
    if bare and is_subject(bare[1]):
        title, column.full = bare[1], column.full or bare[2]
    column.labels = (stripped if is_subject(stripped := SCORE_SUFFIX.sub("", title)) else title,)


def _use_second_headings(columns: list[Column]) -> None:
    """A second row of headings counts when it tells columns apart, or gives their subject or exam."""
    marks = [column for column in columns if column.role in ("score", "percent")]
    repeated = any(count > 1 for count in Counter((column.labels, column.role) for column in marks).values())
    subjects = all(is_subject(column.labels[0]) for column in marks)
    for column in columns:
        if column.other and column.other != column.written:
            if any(own.part == "score" and own.labels == column.labels for own in marks) and not column.part:
                column.ignore("a part of a mark that has a column of its own")
            elif repeated or is_subject(column.other) or (subjects and is_exam(column.other)):
                column.labels = (*column.labels, column.other)


def _attach_companions(table: Table) -> None:
    """Columns headed "Test 1 %", "Test 1 Max", "Test 1 Grade" and "Test 1 Date" go with "Test 1" or "Test 1 Score"."""
    marks = {fold(SCORE_SUFFIX.sub("", own.labels[0])): own for own in table.having("score") if len(own.labels) == 1}
    for column in table.columns:
        found = COMPANION.fullmatch(column.written[:200])
        if column.chosen or not found or not (own := marks.get(fold(found["title"]))) or own is column:
            continue
        role, cells = role_of(found["part"]), set(table.sample(column))
        if role == "date":
            own.date = cells.pop() if len(cells) == 1 and all(map(is_date, cells)) else own.date
            column.ignore(f"the date of {quoted(own.heading)}")
        elif role == "grade":
            column.ignore(f"the marks are in {quoted(own.heading)}")
        elif column.role != "ignore":
            column.role, column.labels = role, own.labels


def _pair_parts(table: Table) -> None:
    """A mark that is given both as points and as a percent is counted once."""
    for column in table.having("percent"):
        if not part_of(table, column, "score"):
            # A workbook stores a cell that shows 85% as 0.85.
            shares = table.sheet and all(number(cell) <= 1.5 for cell in table.sample(column) if is_mark(cell))
            column.role, column.full = "score", "1" if shares else "100"
    for column in table.having("max_score", "rank"):
        if column.labels and not part_of(table, column, "score"):
            column.ignore("it goes with no column of marks")
