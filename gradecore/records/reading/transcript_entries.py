"""A file's transcript tables as entries: a row for each attempt."""

import re

import numpy as np
import pandas as pd

from gradecore.records.reading.course_codes import is_numbered
from gradecore.records.reading.dates import is_date
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import IDENTITY, is_exam
from gradecore.records.reading.layouts import TOTAL
from gradecore.records.reading.marks import absence_codes, as_chosen, ask_about, flags, is_chosen
from gradecore.records.reading.numbers import decimal_mark, no_mark_status, number
from gradecore.records.reading.rows import ask_to_skip
from gradecore.records.reading.spellings import one_spelling
from gradecore.records.reading.students import identify, settle_students
from gradecore.records.reading.table import GRADE_ROLES, Table
from gradecore.records.reading.text import as_text, each, fold, quoted, words
from gradecore.records.scales import NO_POINTS, NUMBER, SCALES, detect_scale
from gradecore.records.terms import SENTINELS, YEAR
from gradecore.records.transcripts import COLUMNS

LISTED = NO_POINTS | {grade for scale in SCALES.values() for grade in (*scale.grades, *scale.aliases)}
REGISTRAR_CODE = re.compile(r"[^\W\d_]{1,4}[-+*]?|[A-Za-z]{1,2}/[A-Za-z]{1,2}")
SUMMARY = re.compile(
    r"((term|semester|year|cumulative|cum|overall|weighted) )?([cs]?gpa|totals?|average)( credits)?|.*平均.*|[合总小]计"
)
USUAL_FULL_MARKS = (4, 4.3, 5, 10, 20, 100)  # the scale is recognised from the grades themselves
ATTEMPT = ["term", "course", "outcome"]


def is_transcript(table: Table) -> bool:
    if not table.having("term", "year") or not table.having(*GRADE_ROLES):
        return False
    if table.having("exam") and not table.having("credits", "outcome"):
        return False
    if not table.having("term", "credits") and any(is_exam(column.written) for column in table.having("")):
        return False
    lettered = not any(NUMBER.match(cell) for cell in table.sample(table.having(*GRADE_ROLES)[0]))
    by_subject = table.having("subject") and (lettered or table.having("credits"))
    return bool(table.having("course", "course_number", "title") or by_subject)


def transcript_entries(tables: list[Table], findings: Findings) -> pd.DataFrame:
    """The tidy columns, with each entry's `sheet` and `row`."""
    entries = pd.concat([_entries(table, findings) for table in tables], ignore_index=True)
    for column in ("term", "course", "outcome", "major"):
        entries[column] = one_spelling(entries[column])
    entries = settle_students(_read_grades(entries, findings), ATTEMPT, findings)
    if again := entries.duplicated(["student", *ATTEMPT]).sum():
        findings.note(f"Courses taken again within a term, each kept as a separate attempt: {again:,}")
    if entries.term.isin(SENTINELS).any():
        findings.note("Terms 000000 and 999999 are Banner's markers, not real terms. They come first and last.")
    return entries


def _entries(table: Table, findings: Findings) -> pd.DataFrame:
    graded = sorted(table.having(*GRADE_ROLES), key=lambda column: (bool(column.labels), not column.chosen))
    used = [*graded[:1], *table.having(*IDENTITY, "status", "max_score")]
    for role in ("term", "year", "course", "course_number", "subject", "title", "credits", "outcome", "major"):
        used += table.having(role)[:1]
    for column in table.columns:
        if column not in used and column.role not in ("ignore", "revision", "section"):
            column.ignore("a transcript has no use for it")
    _drop_rows(table, findings)
    credits = table.cells("credits")
    columns = {
        "term": _terms(table),
        "course": _courses(table),
        "cell": _grades(table, findings),
        "flag": flags(table),
        **{role: table.cells(role) for role in ("major", "title", "outcome")},
    }
    decimal = "comma" if any("," in cell for cell in set(credits)) else "point"
    if odd := [cell for cell in pd.unique(credits) if np.isnan(number(cell)) and not no_mark_status(cell)]:
        findings.note(f"Credits that are not numbers, such as {quoted(odd[0])}, were left blank.")
    return identify(table, findings).assign(
        **{name: as_text(cells) for name, cells in columns.items()},
        credits=each(credits, lambda cell: number(cell, decimal), float),
    )


def _grades(table: Table, findings: Findings) -> np.ndarray:
    """As written, unless a column of full marks shows that they are on no one scale. Then they become percentages."""
    cells = table.cells(*GRADE_ROLES)
    if not table.having("max_score") or not table.having("grade", "score"):
        return cells
    decimal = decimal_mark(pd.unique(cells).tolist(), findings)
    marks, full = (each(own, lambda cell: number(cell, decimal), float) for own in (cells, table.cells("max_score")))
    scored = (marks >= 0) & (full > 0)
    maxima = np.unique(full[scored])
    if not len(maxima) or (len(maxima) == 1 and maxima[0] in USUAL_FULL_MARKS):
        table.having("max_score")[0].ignore("the grades are on one scale already")
        return cells
    findings.note(f"Grades are given as percentages of {quoted(table.having('max_score')[0].heading)}.")
    percents = cells.copy()
    point = "," if decimal == "comma" else "."
    percents[scored] = each((100 * marks[scored] / full[scored]).round(1), lambda own: f"{own:g}".replace(".", point))
    return percents


def _terms(table: Table) -> np.ndarray:
    terms, years = table.cells("term"), table.cells("year")
    if not table.having("year") or any(
        YEAR.search(term) or (len(term) >= 4 and term.isdecimal()) for term in set(terms)
    ):
        return terms
    return each(years + np.where(each(terms, str.isdecimal, bool), "-", " ").astype(object) + terms, str.strip)


def _courses(table: Table) -> np.ndarray:
    """The code where there is one, joining a subject and a number that come in two columns."""
    numbers = table.cells("course_number", "course")
    whole_code = table.having("course") and not is_numbered(table, table.having("course")[0])
    if table.having("subject") and table.having("course_number", "course") and not whole_code:
        return np.where(numbers == "", "", each(table.cells("subject") + " " + numbers, str.strip))
    return table.cells("course", "course_number", "title", "subject")


def _drop_rows(table: Table, findings: Findings) -> None:
    reasons = np.full(len(table.body), "", object)
    terms, courses, grades = _terms(table), _courses(table), table.cells(*GRADE_ROLES)
    if [column.heading for column in table.columns] != list(COLUMNS):  # in an export, these are resits with one grade
        reasons[pd.DataFrame(table.body, dtype=object).duplicated().to_numpy()] = "the same as an earlier row"
    reasons[each(courses, lambda course: bool(SUMMARY.fullmatch(words(course))), bool)] = TOTAL
    if table.having("section"):
        no_credit = each(table.cells("credits"), number, float) == 0
        reasons[no_credit & (grades == "")] = "a section with no credits and no grade"
    if table.having("revision"):
        revision = pd.Series(each(table.cells("revision"), number, float))
        attempt = [table.cells(*IDENTITY), terms, courses, table.cells("section"), table.cells("outcome")]
        reasons[(revision < revision.groupby(attempt).transform("max")).to_numpy()] = "a later grade replaced it"
    for missing, cells in (("term", terms), ("course", courses)):
        ask_to_skip(table, np.flatnonzero((cells == "") & (grades != "")), missing, findings)
        reasons[cells == ""] = f"it names no {missing}"
    table.leave_out(reasons, findings)


def _read_grades(entries: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    """Keep grades as written, but with one decimal mark and letter case. Ask about any that no registrar would give."""
    cells = as_chosen(entries.cell, findings)
    distinct = cells.unique().tolist()
    decimal = decimal_mark(distinct, findings)
    lettered = any(cell.upper() in ("A", "B", "BC") for cell in distinct)
    missing = {cell: "" if lettered and words(cell) == "ab" else no_mark_status(cell) for cell in distinct}
    written = {cell: "" if missing[cell] else _spelt(cell, decimal) for cell in distinct}
    grade, status = cells.map(written), cells.map(missing)
    value = each(grade, number, float)
    flagged = (entries.flag != "") & ((grade == "") | (value <= 0))
    grade, status = grade.mask(flagged, ""), status.mask(flagged, entries.flag)

    open_to_doubt = ~is_chosen(entries.cell, findings) & ~flagged
    codes = absence_codes(entries, np.where(open_to_doubt, value, np.nan), findings)
    entries = entries.assign(grade=grade.mask(codes, ""), status=status.mask(codes, "absent"))
    doubtful = (entries.outcome == "") & open_to_doubt & (entries.grade != "")
    _ask_about_odd_grades(entries.loc[doubtful, ["sheet", "row", "cell", "grade"]], value[doubtful], findings)
    return entries


def _ask_about_odd_grades(entries: pd.DataFrame, value: np.ndarray, findings: Findings) -> None:
    # One slip, 75 for 7.5, would otherwise turn the whole scale into percent.
    for top in (10, 20, 120):
        if (value > top).sum() < 0.02 * (value <= top).sum():
            ask_about(entries[value > top], "far above the other grades", findings)
            break
    grades = entries.grade.unique()
    unknown = [grade for grade in detect_scale(grades).unknown(grades) if not NUMBER.fullmatch(grade)]
    if 2 * entries.grade.isin(unknown).sum() > len(entries):  # the school's own words, which need a scale
        odd = list(filter(is_date, unknown))
    else:
        odd = [grade for grade in unknown if grade not in LISTED and not REGISTRAR_CODE.fullmatch(grade)]
    ask_about(entries[entries.grade.isin(odd)], "not a grade that Gradecore knows", findings)


def _spelt(cell: str, decimal: str) -> str:
    if NUMBER.fullmatch(cell) and decimal == "point":
        return cell
    if not np.isnan(value := number(cell.rstrip(" %"), decimal)):
        return cell.replace(",", ".") if re.fullmatch(r"\d+[.,]\d\d?", cell, re.ASCII) else f"{value:.10g}"
    code = fold(cell).upper()
    return code.replace(" ", "") if len(code) <= 3 and code.replace(" ", "") in LISTED else cell
