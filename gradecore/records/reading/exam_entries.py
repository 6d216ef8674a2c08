"""A file's exam tables as entries: a row for each student, exam and subject."""

import numpy as np
import pandas as pd

from gradecore.errors import InputError
from gradecore.records.exams import KEY
from gradecore.records.reading import limits
from gradecore.records.reading.dates import is_date, possible_dates, read_dates
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import is_total
from gradecore.records.reading.layouts import TOTAL
from gradecore.records.reading.limits import check_limit
from gradecore.records.reading.mark_labels import part_of
from gradecore.records.reading.marks import flags, read_marks
from gradecore.records.reading.numbers import number
from gradecore.records.reading.papers import Setting, papers
from gradecore.records.reading.rows import ask_to_skip
from gradecore.records.reading.spellings import one_spelling
from gradecore.records.reading.students import identify, settle_students
from gradecore.records.reading.table import Table, place
from gradecore.records.reading.text import as_text, each, fold, quoted
from gradecore.records.sittings import name_sittings

REPEATS = {"last": "Keep the later one", "first": "Keep the earlier one", "highest": "Keep the higher one"}


def exam_entries(tables: list[Table], settings: list[Setting], findings: Findings) -> pd.DataFrame:
    """The tidy columns, with each entry's `sheet` and `row`, and its column's `pass_mark`."""
    parts = [_entries(table, setting, findings) for table, setting in zip(tables, settings, strict=True)]
    entries = pd.concat(parts, ignore_index=True)
    for column in ("subject", "exam", "class"):
        entries[column] = one_spelling(entries[column])
    entries = _dated(entries, findings)
    entries = entries.assign(exam=name_sittings(entries))
    entries = read_marks(_with_chosen_dates(entries, findings), findings)
    return settle_repeats(settle_students(entries, KEY[1:], findings), findings)


def settle_repeats(entries: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    """Count a repeated entry once. Ask if its marks differ."""
    repeated = entries.duplicated(KEY, keep=False)
    if not repeated.any():
        return entries
    twice, keep = entries[repeated], findings.choices.repeats
    marks = twice[twice.score.notna()].drop_duplicates([*KEY, "score", "max_score"])
    marks = marks[marks.duplicated(KEY, keep=False)]
    marks = marks[marks.groupby(KEY).score.transform("nunique") > 1]
    if len(marks) and not keep:
        first, second = marks[(marks[KEY] == marks[KEY].iloc[0]).all(axis=1)].head(2).itertuples()
        text = (
            f"Student {first.student} has two {first.subject} marks for {first.exam}: {first.score:g} "
            f"({place(first.sheet, first.row)}) and {second.score:g} ({place(second.sheet, second.row)})."
        )
        findings.ask(text, "repeats", REPEATS)
    ranked = twice.sort_values("score", ascending=False, kind="stable") if keep == "highest" else twice
    ranked = ranked.iloc[::-1] if keep == "last" else ranked
    # A mark beats an absence, which beats a blank.
    ranked = ranked.iloc[np.argsort(ranked.score.isna() * 1 + (ranked.status == "unmarked"), kind="stable")]
    dropped = ranked.index[ranked.duplicated(KEY)]
    findings.note(f"Repeated entries, each counted once: {len(dropped):,}")
    return entries.drop(dropped).reset_index(drop=True)


def _entries(table: Table, setting: Setting, findings: Findings) -> pd.DataFrame:
    _drop_unplaced_rows(table, findings)
    marks = sorted(table.having("score"), key=lambda column: column.place)
    check_limit(len(table.body) * len(marks), limits.ENTRIES, "cells of marks")
    row = np.repeat(np.arange(len(table.body)), len(marks))
    column = np.tile(np.arange(len(marks)), len(table.body))

    def text(cells: object, at: np.ndarray) -> pd.Series:
        return pd.Series(as_text(cells).array.take(at))

    def filled(result: pd.Series, *otherwise: pd.Series | str) -> pd.Series:
        for choice in otherwise:
            result = result.mask(result == "", choice)
        return result

    def part(role: str) -> pd.Series:
        found = [part_of(table, own, role) for own in marks]
        if not any(found):
            return text([""], np.zeros(len(row), int))
        cells = [table.body[:, other.place] if other else np.full(len(table.body), "", object) for other in found]
        return as_text(np.stack(cells, axis=1).ravel())

    exams, subjects = zip(*papers(marks, setting), strict=True)
    dates = filled(text([own.date for own in marks], column), text(table.cells("date"), row))
    stated = table.facts.get("date", "")
    if is_date(stated) and setting.across != "exams" and not table.having("exam", "term"):
        dates = filled(dates, stated)
    sitting, heading = text(_row_exams(table), row), text(exams, column)
    exam = (sitting + " " + heading).str.strip() if any(exams) else sitting
    by_date = len(set(table.cells("date")) - {""}) > 1 and not table.sheet and not findings.choices.exam
    full = filled(part("max_score"), text([own.full for own in marks], column), table.facts.get("max_score", ""))
    if (whole_row := [own for own in table.having("max_score") if not own.labels]) and marks[0].labels:
        full = filled(full, text(table.body[:, whole_row[0].place], row))
    entries = identify(table, findings).iloc[row].reset_index(drop=True)
    return entries.assign(
        **{"class": filled(text(table.cells("class"), row), setting.class_name)},
        exam=filled(exam, dates if by_date else "", setting.exam),
        date=dates,
        subject=filled(text(subjects, column), text(table.cells("subject", "course", "title"), row), setting.subject),
        cell=as_text(table.body[:, [own.place for own in marks]].ravel()),
        full=full,
        percent=part("percent"),
        rank=part("rank"),
        flag=text(flags(table), row),
        pass_mark=np.array([number(own.pass_mark) for own in marks])[column],
    )


def _drop_unplaced_rows(table: Table, findings: Findings) -> None:
    """Leave out totals that are listed as a subject or an exam, and ask about marks that name neither."""
    reasons = np.full(len(table.body), "", object)
    for missing, roles in (("exam", ("exam", "term")), ("subject", ("subject", "course", "title"))):
        cells = table.cells(*roles)
        totals = each(cells, lambda cell: is_total(cell) and not fold(cell).startswith("final"), bool)
        if not totals.all():
            reasons[totals] = TOTAL
        if (blank := cells == "").any() and not blank.all():
            scored = (table.body[:, [column.place for column in table.having("score")]] != "").any(axis=1)
            ask_to_skip(table, np.flatnonzero(blank & scored & ~table.chosen_rows(findings, "keep")), missing, findings)
            reasons[blank] = f"it names no {missing}"
    table.leave_out(reasons, findings)


def _row_exams(table: Table) -> np.ndarray:
    """Each row's exam, with its term and year in front where the same name comes round again."""
    names = table.cells("exam", "term")
    for role in ("term", "year") if table.having("exam") else ("year",) if table.having("term") else ():
        if table.having(role):
            when = table.cells(role)
            # "Year" can also be a student's year group. It dates an exam only if a student has it in two years.
            seen = pd.DataFrame({"student": table.cells("student", "email", "name"), "exam": names, "when": when})
            if seen[when != ""].drop_duplicates().duplicated(["student", "exam"]).any():
                names = each(when + " " + names, str.strip)
    return names


def _dated(entries: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    def locate(cell: str) -> str:
        first = entries[entries.date == cell].iloc[0]
        return place(first.sheet, first.row)

    codes, cells = pd.factorize(entries.date)
    found = read_dates(cells.tolist(), locate, findings)
    dates = np.array([found[cell] for cell in cells.tolist()], "datetime64[D]").astype("datetime64[ms]")
    names = {cell: str(day) for cell, day in found.items() if day}  # an exam that is known only by its date
    exam = as_text(each(entries.exam, lambda exam: names.get(exam, exam)))
    return entries.assign(date=dates[codes], exam=exam)


def _with_chosen_dates(entries: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    for exam, text in findings.choices.dates.items():
        days = set(possible_dates(text).values())
        if len(days) != 1 or possible_dates(text) != possible_dates(text, 2004):
            raise InputError(f"{quoted(text)} is not a clear date. Write it like 2024-10-31.")
        named = each(entries.exam, fold) == fold(exam) if exam else entries.date.isna()
        entries = entries.assign(date=entries.date.mask(named, pd.Timestamp(days.pop())))
    return entries
