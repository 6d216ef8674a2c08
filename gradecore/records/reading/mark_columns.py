"""Deciding which columns of an exam table hold marks, and which only look as if they do."""

import re

import numpy as np

from gradecore.records.reading.dates import is_date
from gradecore.records.reading.derived_columns import ignore_derived
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import IDENTITY, NOT_MARKS, is_exam, is_subject, is_total, role_of
from gradecore.records.reading.layouts import NOT_A_MARK, PLAIN, TOTAL
from gradecore.records.reading.mark_labels import label_marks
from gradecore.records.reading.numbers import is_mark, no_mark_status, number
from gradecore.records.reading.table import MARK_PARTS, Column, Table
from gradecore.records.reading.text import fold, quoted, words

PAPER_ROLES = ("exam", "term", "date", "subject", "course", "title")
PART_IN_HEADING = re.compile(
    r"(?P<title>.+?)[ _-]*(?P<part>(?<![a-z])(?:max(?: score| marks?| points)?|out of|class rank)|满分|班次|班级?排名)",
    re.I,
)
NOT_MARK_ENDING = re.compile(r"\b(id|code|number|no|nbr|phone|year|comments?|feedback|notes?)$|号$")
NOT_A_RESULT = re.compile(
    r"\b(targets?|predicted|prediction|effort|behaviou?r|conduct|attendance)( grade| mark| score)?\b"
)
DATE_WORD = re.compile(r"\b(dated?|day|time|due|submitted|taken|fecha|datum)\b|日期|时间")


def find_marks(table: Table, findings: Findings) -> None:
    """Give each column of marks the role `score` and its labels, and ignore the rest with a reason."""
    _release_misnamed(table)
    for column in table.having(""):
        _judge(column, table)
    for column in table.having("score", "percent"):
        if column.labels and not column.chosen and table.layout is not PLAIN:
            _judge_cells(column, table)
    _ask_about_unheaded(table, findings)
    if single := _single_column(table):
        _keep_only(single, table, findings)
    else:
        _ignore_row_results(table)
    ignore_derived(table)
    label_marks(table)


def _release_misnamed(table: Table) -> None:
    """Take back the roles that headings gave too readily, so that those columns are judged by their cells."""
    for role in ("exam", "subject", "term", "date", "class", "max_score", "rank", "percent"):
        for spare in [column for column in table.having(role) if not column.labels][1:]:
            spare.role = spare.role if spare.chosen else ""
    if table.having("score", "grade", "percent") or len(set(table.cells(*IDENTITY))) <= 0.7 * len(table.body):
        return
    # With a row for each student, as in "Name, Quiz, Test, Exam", the column headed Exam holds marks.
    for column in table.having("exam", "subject"):
        cells = table.sample(column)
        if not column.chosen and _mostly_marks(cells) and (len(set(cells)) > 1 or len(cells) == 1):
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
    elif not gradebook and (NOT_MARK_ENDING.search(words(heading)) or _about_a_subject(heading)):
        column.ignore(NOT_A_MARK)
    else:
        column.role, column.labels = column.part or "score", (heading or column.heading,)
        if column.role in ("score", "percent"):
            _judge_cells(column, table)


def _about_a_subject(heading: str) -> bool:
    """True of "Effort" and "Maths target", but not of "Animal behaviour"."""
    rest, found = NOT_A_RESULT.subn("", words(heading))
    return bool(found) and (not rest.strip() or is_subject(rest))


def _judge_cells(column: Column, table: Table) -> None:
    cells = table.sample(column)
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


def _ask_about_unheaded(table: Table, findings: Findings) -> None:
    for column in table.having("score"):
        if not column.written and not column.chosen:
            row = np.flatnonzero(table.body[:, column.place] != "")[0]
            text = (
                f"{table.where(row)} has {quoted(table.body[row, column.place])} in a column with no heading. "
                "A comma inside a mark or a name may have shifted the row."
            )
            answers = {"ignore": "Leave the column out", "mark": "Read it as marks"}
            findings.ask(text, "columns", answers, column.heading)


def _single_column(table: Table) -> Column | None:
    """The column of marks in a table with one mark a row. None where each subject or exam has a column."""
    generic = [column for column in table.having("score", "grade", "percent") if not column.labels]  # "Score"
    titled = [column for column in table.having("score", "percent") if column.labels]  # "Maths", "Extra"
    filled = [column for column in generic if _mostly_marks(table.sample(column))]
    by_row = [bool(table.having("exam", "term", "date")), bool(table.having("subject", "course", "title"))]
    if chosen := [column for column in generic if column.chosen]:
        return chosen[0]
    if not titled:
        totals = [column for column in table.having("ignore") if words(column.written) in ("total", "总分")]
        return next(iter(filled + generic + (totals if by_row[1] else [])), None)
    if any(column.chosen for column in titled):  # a restored column is read as well as "Score", not in its place
        for column in filled[:1] if all(by_row) or all(column.chosen for column in titled) else ():
            column.role, column.labels = "score", (column.written,)
        return None
    named = any(is_subject(column.labels[0]) or is_exam(column.labels[0]) for column in titled)
    if not filled:  # "Student, Exam, Subject, Value"
        return titled[0] if all(by_row) and len(titled) == 1 and not named else None
    return filled[0] if all(by_row) or not (named or (len(titled) > 1 and not any(by_row))) else None


def _keep_only(best: Column, table: Table, findings: Findings) -> None:
    for column in table.having(*MARK_PARTS, "grade"):
        if column is best or (column.role in ("max_score", "rank") and not column.labels):
            continue
        if fold(column.written) == fold(best.written) and not best.chosen:
            text = f"Two columns are headed {quoted(best.written)}. Is the second one wanted?"
            findings.ask(text, "columns", {"ignore": "Use the first", "score": "Use the second"}, column.heading)
        column.ignore(f"the marks are in {quoted(best.heading)}")
    best.role, best.labels = "percent" if best.role == "percent" else "score", ()


def _ignore_row_results(table: Table) -> None:
    """Beside a column for each paper, a plain "Grade" or "Rank" sums up the row. "Out of" can hold for each paper."""
    for column in table.having(*MARK_PARTS, "grade"):
        if not column.labels and not (column.role == "max_score" and table.having(*PAPER_ROLES)):
            column.ignore("it is about the whole row, not one paper")
