"""Deciding which columns of an exam table hold marks, and which only look as if they do."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from gradecore.records.reading.dates import is_date
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import IDENTITY, NOT_MARKS, is_exam, is_subject, is_total, role_of
from gradecore.records.reading.layouts import NOT_A_MARK, PLAIN, TOTAL
from gradecore.records.reading.numbers import is_mark, no_mark_status, number
from gradecore.records.reading.roles import SAMPLE_ROWS, sample
from gradecore.records.reading.table import MARK_PARTS, Column, Table
from gradecore.records.reading.text import each, fold, quoted, words

PAPER_ROLES = ("exam", "term", "date", "subject", "course", "title")
FULL_IN_HEADING = re.compile(
    r"(?P<title>.*?)[ ,-]*(?:[(\[（] ?)?(?:(?:(?<!\d)/|out of|max\.?:?|满分[:：]?|sur) ?"
    r"(?P<full>\d[\d.,]*) ?(?:分|marks|points|pts)?"
    r"|(?<=[(\[（])(?P<counted>\d[\d.,]*) ?(?:分|marks|points|pts)|(?P<percent>(?<![\d ])%| (?<!\d )%))(?: ?[)\]）])?",
    re.IGNORECASE,
)
DATE_IN_HEADING = re.compile(
    r"(?P<title>.+?)[ ,-]*[(（](?P<date>[^()（）]+)[)）]|(?P<name>.+?)[ ,]+(?P<day>\d+[-/.]\d+[-/.]\d+)"
)
PART_IN_HEADING = re.compile(
    r"(?P<title>.+?)[ _-]*(?P<part>(?<![a-z])(?:max(?: score| marks?| points)?|out of|class rank)|满分|班次|班级?排名)",
    re.I,
)
DATE_WORD = re.compile(r"\b(dated?|day|time|due|submitted|taken|fecha|datum)\b|日期|时间")
SCORE_SUFFIX = re.compile(r"(?i)[ _-]+(score|marks?)$|(成绩|得分|分数)$")


def find_marks(table: Table, findings: Findings) -> None:
    """Give each column of marks the role `score` and its labels, and ignore the rest with a reason."""
    _release_misnamed(table)
    for column in table.having(""):
        _judge(column, table)
    for column in table.having("score", "percent"):
        if column.labels and not column.chosen and table.layout is not PLAIN:
            _judge_cells(column, table)
    _choose_long_or_wide(table, findings)
    _drop_derived(table)
    wide = [column for column in table.having(*MARK_PARTS) if column.labels]
    for column in wide if table.layout is PLAIN else ():
        _read_heading(column)
    _use_second_headings(wide)
    for column in table.having("score"):
        if not column.labels and (found := FULL_IN_HEADING.fullmatch(column.written)):
            column.full = column.full or _full(found)
    _pair_parts(table)


def part_of(table: Table, marks: Column, role: str) -> Column | None:
    """The nearest column that gives these marks' percent, full marks or rank."""
    found = [column for column in table.having(role) if column.labels == marks.labels]
    return min(found, key=lambda column: (abs(column.place - marks.place), -column.place), default=None)


def _release_misnamed(table: Table) -> None:
    """In "Name, Quiz, Test, Exam", the column headed Exam holds marks, not the names of exams."""
    students = pd.Series(table.cells(*IDENTITY))
    scored = table.having("score", "grade", "percent")
    for role in ("exam", "subject", "term", "date", "class", "max_score", "rank", "score", "percent"):
        for turn, column in enumerate(column for column in table.having(role) if not column.labels):
            cells = sample(table, column)
            marks = role in ("exam", "subject") and not scored and _mostly_marks(cells)
            one_row_each = marks and students.nunique() > 0.7 * len(students)
            if not column.chosen and (
                (one_row_each and (len(set(cells)) > 1 or len(cells) == 1)) or (turn and role != "score")
            ):
                column.role = ""


def _mostly_marks(cells: list[str]) -> bool:
    said = [cell for cell in cells if not no_mark_status(cell)]
    return bool(said) and 3 * sum(map(is_mark, said)) >= len(said)


def _judge(column: Column, table: Table) -> None:
    heading, gradebook = column.written, table.layout.gradebook
    if not table.layout.other_marks or (not gradebook and words(heading) in NOT_MARKS):
        column.ignore(NOT_A_MARK)
    elif not gradebook and (found := PART_IN_HEADING.fullmatch(heading)) and not is_total(found["title"]):
        column.role, column.labels = role_of(found["part"]), (found["title"],)
    elif not gradebook and (column.part == "total" or is_total(heading) or is_total(column.other)):
        column.ignore(TOTAL)
    elif not gradebook and (role_of(heading) not in ("", "exam", "subject") or column.part == "grade"):
        column.ignore("another column already gives this")
    elif not gradebook and re.search(r"\b(id|code|number|phone|year|comments?|feedback|notes?)$|号$", words(heading)):
        column.ignore(NOT_A_MARK)
    else:
        column.role, column.labels = column.part or "score", (heading or column.heading,)
        if column.role in ("score", "percent"):
            _judge_cells(column, table)


def _judge_cells(column: Column, table: Table) -> None:
    cells = sample(table, column)
    said = [cell for cell in cells if not no_mark_status(cell)]
    numbers = [abs(value) for value in map(number, said) if not np.isnan(value)]
    named = is_subject(column.labels[0]) or is_exam(column.labels[0]) or table.layout.gradebook
    if not said and not any(no_mark_status(cell) != "unmarked" for cell in cells):
        column.ignore("it holds no marks")
    elif named and any(map(is_date, said)) and not DATE_WORD.search(words(column.heading)):
        return  # marks that a spreadsheet has turned into dates; each is asked about
    elif said and not (_mostly_marks(said) or (named and numbers)):
        column.ignore(f"it holds text such as {quoted(said[0])}, not numbers")
    elif numbers and min(numbers) > 10_000:
        column.ignore("its numbers are too large for marks: IDs, dates or times")


def _choose_long_or_wide(table: Table, findings: Findings) -> None:
    """A table has either one column of marks, or a column for each subject or exam."""
    single = [column for column in table.having("score", "grade", "percent") if not column.labels]
    wide = [column for column in table.having("score", "percent") if column.labels]
    stray = [column for column in wide if not column.written and not column.chosen]
    for column in stray:
        row = np.flatnonzero(table.body[:, column.place] != "")[0]
        text = (
            f"{table.where(row)} has {quoted(table.body[row, column.place])} in a column with no heading. "
            "A comma inside a mark or a name may have shifted the row."
        )
        findings.ask(text, "columns", {"ignore": "Leave the column out", "mark": "Read it as marks"}, column.heading)
    papers = {"date": "exam", "term": "exam", "course": "subject", "title": "subject"}
    given = {papers.get(column.role, column.role) for column in table.having(*PAPER_ROLES)}
    named = [column for column in wide if is_subject(column.labels[0]) or is_exam(column.labels[0]) or column.chosen]
    scored = [column for column in single if column.chosen or _mostly_marks(sample(table, column))]
    if not scored and len(given) == 2 and len(wide) == 1 and not named:  # "Student, Exam, Subject, Value"
        wide[0].labels, scored, single = (), wide, wide + single
    by_heading = bool(named) or (len(wide) > 1 and not given)
    long = any(column.chosen for column in single) or bool(single and not wide)
    long |= bool(scored) and (len(given) == 2 or not by_heading)
    if not single and not wide:  # "Student, Subject, Total"
        single = [column for column in table.having("ignore") if words(column.written) in ("total", "总分")][:1]
        long = bool(single) and "subject" in given
    if not long:
        for column in table.having(*MARK_PARTS, "grade"):
            if not column.labels and (column.role != "max_score" or not given):
                column.ignore("it is about the whole row, not one paper")
        return
    best = min(scored or single, key=lambda column: not column.chosen)
    for column in single + [column for column in table.having(*MARK_PARTS) if column.labels]:
        if column is best:
            column.role = "percent" if column.role == "percent" else "score"
            continue
        if fold(column.written) == fold(best.written) and not best.chosen and column in scored:
            text = f"Two columns are headed {quoted(best.written)}. Is the second one wanted?"
            findings.ask(text, "columns", {"ignore": "Use the first", "score": "Use the second"}, column.heading)
        column.ignore(f"the marks are in {quoted(best.heading)}")


def _drop_derived(table: Table) -> None:
    """Recognise totals, averages, ranks and row numbers by their values, whatever they are called."""
    columns = sorted((column for column in table.having("score") if column.labels), key=lambda column: column.place)
    if table.layout is not PLAIN or not 1 < len(columns) <= 200:
        return
    whole = len(table.body) <= 20 * SAMPLE_ROWS  # a rank can only be checked against everyone
    rows = table.body[: None if whole else SAMPLE_ROWS]
    values = each(rows[:, [column.place for column in columns]], number, float)
    kept = list(range(len(columns)))
    for place, column in enumerate(columns):
        own, title = values[:, place], column.labels[0]
        if column.chosen or is_subject(title):
            continue
        least = 6 if is_exam(title) else 3
        before, after = [other for other in kept if other < place], [other for other in kept if other > place]
        sums = values[:SAMPLE_ROWS]
        if len(own) >= least and (own == np.arange(len(own)) + 1).all() and not is_exam(title):
            column.ignore("the number of the row, or a rank")
        elif any(_is_total(sums[:, place], sums[:, run], least) for run in (before[::-1], after)):
            column.ignore("its numbers are the sum or average of the columns beside it")
        elif whole and not is_exam(title) and _is_rank(own, values[:, kept], table):
            column.ignore("its numbers are the students' places in order of marks")
        if column.role == "ignore":
            kept.remove(place)


def _is_total(own: np.ndarray, beside: np.ndarray, least: int) -> bool:
    """Whether `own` is the sum or mean of the first two or more columns of `beside`."""
    rows = own > 0
    if rows.sum() < least or beside.shape[1] < 2:
        return False
    own, beside = own[rows, None], beside[rows]
    sums, counts = np.nan_to_num(beside).cumsum(axis=1), (~np.isnan(beside)).cumsum(axis=1).clip(1)
    rounding = 0.051 if (own % 1).any() else 0.5 if len(own) >= 12 else 0.001
    varied = (np.abs(np.nan_to_num(beside) - own) > 1).mean(axis=0) > 0.5  # not merely equal to its neighbours
    fits = (np.abs(sums - own) < 0.011).all(axis=0) | (np.abs(sums / counts - own) <= rounding).all(axis=0)
    return bool((fits & (varied.cumsum() >= 2)).any())


def _is_rank(own: np.ndarray, marks: np.ndarray, table: Table) -> bool:
    rows = ~np.isnan(own)
    if rows.sum() < 5 or np.nanmin(own) != 1 or np.nanmax(own) > rows.sum() or len(set(own[rows])) < 4:
        return False
    merits = pd.DataFrame(np.c_[marks, np.nansum(marks, axis=1) - own][rows])
    for groups in (np.zeros(rows.sum()), table.cells("class")[rows]):
        best, worst = (merits.groupby(groups).rank(ascending=False, method=tie).to_numpy() for tie in ("min", "max"))
        if ((best <= own[rows, None]) & (own[rows, None] <= worst)).all(axis=0).any():
            return True
    return False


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


def _pair_parts(table: Table) -> None:
    """A mark that is given both as points and as a percent is counted once."""
    for column in table.having("percent"):
        if not part_of(table, column, "score"):
            # A workbook stores a cell that shows 85% as 0.85.
            shares = table.sheet and all(number(cell) <= 1.5 for cell in sample(table, column) if is_mark(cell))
            column.role, column.full = "score", "1" if shares else "100"
    for column in table.having("max_score", "rank"):
        if column.labels and not part_of(table, column, "score"):
            column.ignore("it goes with no column of marks")
