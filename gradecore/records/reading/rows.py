"""Telling students' rows from the rest: full marks, dates, averages, notes and repeated headings."""

import re

import numpy as np
import pandas as pd

from gradecore.records.reading.dates import is_date
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import IDENTITY, PERSON, role_of
from gradecore.records.reading.layouts import PLAIN, TOTAL
from gradecore.records.reading.limits import check_limit
from gradecore.records.reading.numbers import is_mark, number
from gradecore.records.reading.table import MARK_PARTS, Table
from gradecore.records.reading.text import each, fold, quoted, word_set, words

FULL_MARKS = word_set("points, puntos, pontos, punkte, бали, total marks, total points, puntos posibles, 分值, 卷面分")
PASS_MARKS = word_set("pass, pass mark, pass marks, pass line, passing score, passing mark, 及格线, 及格分, 合格线")
SUMMARY = re.compile(
    r"\b(averages?|avg|totals?|subtotal|median|std dev|std$|stdev|standard deviation|highest|lowest|pass rate|"
    r"weight(ing|s)?|promedio|moyenne|durchschnitt|mittelwert|ortalama|toplam|итого|среднее)\b|"
    r"平均|均分|最高|最低|合计|总计|小计|[格秀分]率|标准差|"
    r"人数|中位|"
    r"^(%|number of|no of)|"
    r"^(class |year |overall )?(mean|sum|count|mode|range|sd|min|minimum|media|summe|gesamt|总分)( score| mark)?$"
)
ALSO_NAMES = {"max": np.fmax, "maximo": np.fmax, "min": np.fmin}
REASONS = {
    "summary": TOTAL,
    "heading": "the headings again",
    "settings": "it describes the columns",
    "note": "nothing is beside it, so it is a note or a title",
    "after": "it comes after the last student, and names nobody",
    "nobody": "it names no student",
}
LEADING_ROWS = 6
MOST_OTHER_ROWS = 50_000


def sort_rows(table: Table, findings: Findings) -> None:
    """Leave only students' rows in the table. Full marks, dates and pass marks go to their columns."""
    filled = (table.body != "").sum(axis=1)
    table.drop(filled == 0)
    filled = filled[filled > 0]
    if not len(filled):
        return
    identity = table.body[:, [column.place for column in table.having(*IDENTITY)]]
    # A student called Min has an ID beside the name, so a row is no student's only if every such cell says so.
    student = ((identity != "") & (each(identity, _label_kind) == "")).any(axis=1) | table.chosen_rows(findings, "keep")
    reasons = np.full(len(filled), "", object)
    reasons[student & (filled == 1) & (len(table.columns) > 2)] = REASONS["note"]
    first = int((student & (filled > 1)).argmax())
    if table.layout.gradebook:
        first = max(first, _first_with_key(table))
        student[:first], reasons[:first] = False, ""
    last = len(student) - int(student[::-1].argmax()) - 1
    for cells in table.above:
        _describe(table, cells, _label_kind(next(filter(None, cells), "")), above=True)

    described, skipped = np.zeros(len(filled), bool), table.chosen_rows(findings, "skip")
    others = np.flatnonzero(~student & ~skipped)
    check_limit(len(others), MOST_OTHER_ROWS, "rows that name no student", "Check which column names the students.")
    for row in others.tolist():
        label = next(filter(None, identity[row]), "")
        kind = _row_kind(table, row, label, student, "top" if row <= first else "end" if row > last else "middle")
        student[row] = kind == "student"
        used = _describe(table, table.body[row], kind)
        described[row] = used and words(label) not in ALSO_NAMES
        reasons[row] = "it was taken for the full marks" if used else REASONS.get(kind, "")
        if kind == "heading":
            _check_repeated_headings(table, row, findings)
    reasons[_closing_summaries(table, student, reasons)] = TOTAL
    reasons[skipped] = "you chose to leave it out"
    ask_to_skip(table, np.flatnonzero(reasons == REASONS["nobody"]), "student", findings)
    table.drop(described)
    table.leave_out(reasons[~described], findings)


def ask_to_skip(table: Table, rows: np.ndarray, missing: str, findings: Findings) -> None:
    if len(rows):
        more = f", like {len(rows) - 1:,} more" if len(rows) > 1 else ""
        text = f"{table.where(rows[0])} names no {missing}{more}."
        findings.ask(text, "rows", {"skip": "Leave out such rows"}, *table.row_keys(rows))


def _label_kind(label: str) -> str:
    """What a row with this label in the student's place is, or "" if it may be a student."""
    if not label or label.isdecimal():
        return ""
    plain, role = words(label), role_of(label)
    if role == "max_score" or plain in FULL_MARKS:
        return "full"
    if role == "date" or role in IDENTITY:
        return "date" if role == "date" else "heading"
    return "pass" if plain in PASS_MARKS else "summary" if "@" not in label and SUMMARY.search(plain) else ""


def _row_kind(table: Table, row: int, label: str, students: np.ndarray, where: str) -> str:
    """What a row is that is not plainly a student's. `label` is what it has in the student's place."""
    cells = table.body[row]
    values = _mark_cells(table, cells)
    kind = _label_kind(label or next(filter(None, cells)))
    if words(label) in ALSO_NAMES:
        return _max_or_min(table, row, words(label), students, where)
    if label and kind in ("heading", "date") and any(is_mark(value) and not is_date(value) for value in values):
        numbered = kind == "heading" and fold(label) in (fold(column.written) for column in table.columns)
        return kind if numbered or (kind == "date" and where == "top") else "student"  # Sid is a name too
    if where == "top" and kind not in ("full", "date") and (not kind or table.layout.gradebook):
        kind = _unlabelled_kind(table, cells)
    if kind:
        return kind
    if (cells != "").sum() == 1 and not any(map(is_mark, values)):
        return "note"
    return "after" if where == "end" and not table.having("exam", "course", "subject") else "nobody"


def _first_with_key(table: Table) -> int:
    """In an export, the rows above the first ID or email describe the columns, in whatever language."""
    keys = table.body[:LEADING_ROWS, [column.place for column in table.having("student", "email", "username")]]
    return int((keys != "").any(axis=1).argmax()) if keys.size else 0


def _mark_cells(table: Table, cells: np.ndarray) -> list[str]:
    return [cells[column.place] for column in table.having("", *MARK_PARTS) if cells[column.place]]


def _unlabelled_kind(table: Table, cells: np.ndarray) -> str:
    values = _mark_cells(table, cells)
    if values and all(map(is_date, values)):
        return "date"
    numbers = [number(value.lstrip("/")) for value in values]
    if table.layout is not PLAIN:
        return "full" if not np.isnan(numbers).all() else "settings"
    if values and np.isnan(numbers).all() and not table.having("grade", "course"):
        return "settings"
    return "full" if values and all(v[0] == "/" or n % 5 == 0 for v, n in zip(values, numbers, strict=True)) else ""


def _max_or_min(table: Table, row: int, label: str, students: np.ndarray, where: str) -> str:
    """Max and Min are also names, so such a row is judged by where it is and by its numbers."""
    cells = table.body[row]
    if any(cells[column.place] for column in table.having("exam", "subject", "course", "term", "class")):
        return "student"
    if len(table.having(*IDENTITY)) > 1 or any(column.preference < PERSON for column in table.having("student")):
        return "full" if where == "top" and label != "min" else "summary"
    places = [column.place for column in table.having("", "score")]
    own, others = each(cells[places], number, float), each(table.body[:, places], number, float)[students]
    extreme = ALSO_NAMES[label].reduce(others, axis=0, initial=np.nan)
    known = ~np.isnan(own) & ~np.isnan(extreme)
    if not known.any() or where == "middle":
        return "student"
    if where == "end":
        return "summary" if (own == extreme)[known].all() else "student"
    return "full" if label != "min" and ((own >= extreme) & (own % 5 == 0))[known].all() else "student"


def _closing_summaries(table: Table, students: np.ndarray, reasons: np.ndarray) -> list[int]:
    """Rows at the foot that pass for students but sum up the rest, whatever their label says."""
    if table.having("exam", "subject", "course", "term") or len(table.body) > MOST_OTHER_ROWS:
        return []
    ids = [column.place for column in table.having("student", "email") if column.preference < PERSON]
    keyed = (table.body[:, ids] != "").any(axis=1) & students
    rows = np.flatnonzero(students & (reasons == ""))
    foot = [row for row in rows[-LEADING_ROWS:].tolist() if not keyed[row:].any()]
    values = each(table.body[:, [column.place for column in table.having("", "score")]], number, float)
    for row in foot:
        above = pd.DataFrame(values[rows[rows < row]])
        own = pd.Series(values[row]).dropna()
        equal = [(above.agg(how)[own.index] - own).abs().lt(0.051).all() for how in ("mean", "sum")]
        by_values = len(above) >= 3 and len(own) >= 2 and any(equal) and (above[own.index].nunique() > 1).all()
        if by_values or (keyed.any() and (reasons[:row] == TOTAL).any()):
            return foot[foot.index(row) :]
    return []


def _describe(table: Table, cells: np.ndarray, kind: str, above: bool = False) -> bool:
    """Hand a row of full marks, dates or pass marks to the columns."""
    attribute = {"full": "full", "date": "date", "pass": "pass_mark"}.get(kind)
    if attribute is None or (above and len(_mark_cells(table, cells)) < 2):
        return False
    for column in table.having("class") if kind == "full" and table.layout.gradebook else ():
        if is_mark(cells[column.place]) and not column.chosen:  # an assignment that is called "Group"
            column.role = ""
    for column in table.having("", *MARK_PARTS):
        cell = cells[column.place].lstrip("/")
        if kind == "full" and re.fullmatch(r"\(\D+\)", cell) and not column.chosen:  # "(read only)"
            column.ignore(TOTAL)
        elif cell and (kind == "date" or is_mark(cell)):
            setattr(column, attribute, cell)
    if above:
        table.facts.pop("date" if kind == "date" else "max_score", None)
    return True


def _check_repeated_headings(table: Table, row: int, findings: Findings) -> None:
    """A second table with other columns would be read under the first one's headings."""
    for column in table.columns:
        cell = table.body[row, column.place]
        if cell and fold(cell) not in fold(column.heading):
            text = (
                f"{table.where(row)} starts a second table, with {quoted(cell)} under {quoted(column.heading)}. "
                "Each table needs a sheet of its own."
            )
            findings.ask(text, "rows", {"skip": "Read on under the first headings"}, *table.row_keys(np.array([row])))
            return
