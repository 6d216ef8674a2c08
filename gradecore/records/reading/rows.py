"""Telling students' rows from the rest: full marks, dates, averages, notes and repeated headings."""

import re

import numpy as np

from gradecore.records.reading.dates import is_date
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import IDENTITY, role_of
from gradecore.records.reading.layouts import PLAIN, TOTAL
from gradecore.records.reading.numbers import is_mark, number
from gradecore.records.reading.table import MARK_PARTS, Table
from gradecore.records.reading.text import each, fold, quoted, word_set, words

FULL_MARKS = word_set("points, puntos, pontos, punkte, бали, total marks, total points, puntos posibles, 分值, 卷面分")
PASS_MARKS = word_set("pass, pass mark, pass marks, pass line, passing score, passing mark, 及格线, 及格分, 合格线")
SUMMARY = re.compile(
    r"\b(averages?|avg|totals?|subtotal|median|std|stdev|standard deviation|highest|lowest|pass rate|weight(ing|s)?|"
    r"promedio|moyenne|durchschnitt|mittelwert|ortalama|toplam|итого|среднее)\b|"
    r"平均|均分|最高|最低|合计|总计|小计|[格秀分]率|标准差|"
    r"人数|中位|^(class |year |overall )?(mean|sum|count|mode|range|sd|min|minimum|media|summe|gesamt|总分)( score| mark)?$"
)
ALSO_NAMES = {"max": np.fmax, "min": np.fmin}
LEADING_ROWS = 6


def sort_rows(table: Table, findings: Findings) -> None:
    """Leave only students' rows in the table. Full marks, dates and pass marks go to their columns."""
    filled = (table.body != "").sum(axis=1)
    table.drop(filled == 0)
    filled = filled[filled > 0]
    identity = table.body[:, [column.place for column in table.having(*IDENTITY)]]
    kinds, named = each(identity, _kind), identity != ""
    # A student called Min has an ID beside the name, so a row is no student's only if every such cell says so.
    student = (named & (kinds == "")).any(axis=1) | table.chosen_rows(findings, "keep")
    reasons = np.full(len(filled), "", object)
    reasons[student & (filled == 1) & (len(table.columns) > 2)] = "nothing beside it, so a note or a title"
    first = int((student & (filled > 1)).argmax())
    if table.layout.gradebook:
        first = max(first, _first_with_key(table))
        student[:first], reasons[:first] = False, ""
    for row in table.above:
        _describe(table, row, _kind(next(filter(None, row), "")), above=True)

    described, nobody = np.zeros(len(filled), bool), []
    for row in np.flatnonzero(~student)[:50_000].tolist():
        cells = table.body[row]
        kind = next(filter(None, kinds[row]), "") or _kind(next(filter(None, cells)))
        if named[row].any() and words(identity[row][named[row]][0]) in ALSO_NAMES:
            kind = _max_or_min(table, row, student, leading=row <= first)
        if kind == "student":
            continue
        if row < first and (not kind or table.layout.gradebook):
            kind = kind if kind in ("full", "date") else _unlabelled_kind(table, cells)
        if _describe(table, cells, kind):
            described[row] = True
        elif kind:
            reasons[row] = {"heading": "the headings again", "settings": "settings, not marks"}.get(kind, TOTAL)
            if kind == "heading":
                _check_repeated_headings(table, row, findings)
        elif filled[row] == 1 and not any(map(is_mark, cells)):
            reasons[row] = "nothing beside it, so a note or a title"
        elif len(table.having("exam", "course", "subject")) == 0 and not student[row:].any():
            reasons[row] = "it comes after the last student, and names nobody"
        else:
            nobody.append(row)
    skipped = table.chosen_rows(findings, "skip")
    reasons[skipped] = "you chose to leave it out"
    ask_to_skip(table, np.array([row for row in nobody if not skipped[row]], int), "student", findings)
    reasons[nobody] = "it names no student"
    table.drop(described)
    table.leave_out(reasons[~described], findings)


def ask_to_skip(table: Table, rows: np.ndarray, missing: str, findings: Findings) -> None:
    if len(rows):
        more = f", like {len(rows) - 1:,} more" if len(rows) > 1 else ""
        text = f"{table.where(rows[0])} names no {missing}{more}."
        findings.ask(text, "rows", {"skip": "Leave out such rows"}, *table.row_keys(rows))


def _kind(label: str) -> str:
    """What a row with this label in the student's place is, or "" if it may be a student."""
    if not label or label.isdecimal():
        return ""
    plain, role = words(label), role_of(label)
    if role == "max_score" or plain in FULL_MARKS:
        return "full"
    if role == "date" or role in IDENTITY:
        return "date" if role == "date" else "heading"
    return "pass" if plain in PASS_MARKS else "summary" if "@" not in label and SUMMARY.search(plain) else ""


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
    return "full" if values and all(v[0] == "/" or n % 5 == 0 for v, n in zip(values, numbers, strict=True)) else ""


def _max_or_min(table: Table, row: int, students: np.ndarray, leading: bool) -> str:
    """Max and Min are also names, so such a row is judged by its numbers."""
    label = next(words(cell) for cell in table.body[row] if words(cell) in ALSO_NAMES)
    if any(table.body[row, column.place] == "" for column in table.having("student", "email")):
        return "full" if leading and label == "max" else "summary"
    places = [column.place for column in table.having("", "score")]
    own, others = each(table.body[row, places], number, float), each(table.body[:, places], number, float)[students]
    extreme = ALSO_NAMES[label].reduce(others, axis=0, initial=np.nan)
    known = ~np.isnan(own) & ~np.isnan(extreme)
    if known.any() and not leading and (own == extreme)[known].all():
        return "summary"
    is_full = label == "max" and known.any() and ((own >= extreme) & (own % 5 == 0))[known].all()
    return "full" if is_full else "student"


def _describe(table: Table, cells: np.ndarray, kind: str, above: bool = False) -> bool:
    """Hand a row of full marks, dates or pass marks to the columns."""
    attribute = {"full": "full", "date": "date", "pass": "pass_mark"}.get(kind)
    if attribute is None or (above and len(_mark_cells(table, cells)) < 2):
        return False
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
        if cell and fold(cell) not in fold(column.heading) and not table.chosen_rows(findings, "skip")[row]:
            text = (
                f"{table.where(row)} starts a second table, with {quoted(cell)} under {quoted(column.heading)}. "
                "Each table needs a sheet of its own."
            )
            findings.ask(text, "rows", {"skip": "Read on under the first headings"}, *table.row_keys(np.array([row])))
            return
