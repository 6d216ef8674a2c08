"""Turning the text of mark cells into scores and statuses, and asking about any that could be something else."""

import re

import numpy as np
import pandas as pd

from gradecore.errors import InputError
from gradecore.records.columns import NO_MARK
from gradecore.records.reading.dates import is_date
from gradecore.records.reading.findings import MOST_QUESTIONS, Findings
from gradecore.records.reading.numbers import decimal_mark, mark_and_full, no_mark_status, number
from gradecore.records.reading.table import Table, place
from gradecore.records.reading.text import as_text, each, fold, quoted, word_set, words
from gradecore.records.scales import WITHDRAWALS

NO_MARK_ANSWERS = {"absent": "Absent", "excused": "Excused", "unmarked": "No mark"}
YES = word_set("yes, y, true, 1, x, 是")
NO_REMARK = word_set("-, none, n/a, na, nan, null, not applicable, 无")
FLAG_WORD = re.compile(r"(absent|excused|exempt|deferred)\b|缺考|缓考|免考|旷考")
SUSPECT_CODE = 999


def flags(table: Table) -> np.ndarray:
    """Each row's status from its columns of remarks, or "". A column that holds no status is ignored."""
    found = np.full(len(table.body), "", object)
    for column in table.having("status"):
        cells = table.body[:, column.place]
        if words(column.written) in ("absent", "缺考") and table.having("subject", "course", "exam"):
            cells = each(cells, lambda cell: "absent" if words(cell) in YES else cell)
        statuses = each(cells, _flag)
        if (cells != "").any() and not (statuses != "").any():
            column.ignore("it says nothing about absence")
        found = np.where(found == "", statuses, found)
    return found


def _flag(remark: str) -> str:
    """The status in a remark such as "Absent (ill)". A blank, a dash or "N/A" is no remark."""
    if words(remark) in NO_REMARK:
        return ""
    if remark.upper() in WITHDRAWALS:
        return "unmarked"
    start = FLAG_WORD.match(fold(remark))
    return no_mark_status(start[0] if start else remark)


def as_chosen(cells: pd.Series, findings: Findings) -> pd.Series:
    """Put the teacher's reading in place of each cell that has one."""
    chosen = {fold(text): meaning for text, meaning in findings.choices.read_as.items()}
    if not chosen:
        return cells
    return pd.Series(each(cells, lambda cell: chosen.get(fold(cell), cell)), cells.index, "str")


def is_chosen(cells: pd.Series, findings: Findings) -> np.ndarray:
    """Where the teacher has said what a cell means, so that it is not asked about again."""
    chosen = {fold(text) for text in findings.choices.read_as}
    return each(cells, lambda cell: fold(cell) in chosen, bool) if chosen else np.zeros(len(cells), bool)


def ask_about(entries: pd.DataFrame, doubt: str, findings: Findings) -> None:
    """Ask what each distinct `cell` of these entries means."""
    for entry in entries.drop_duplicates("cell").head(MOST_QUESTIONS).itertuples():
        cause = "a date, not a mark (a spreadsheet may have changed it)" if is_date(entry.cell) else doubt
        text = f"{place(entry.sheet, entry.row)}: {quoted(entry.cell)} is {cause}."
        findings.ask(text, "read_as", NO_MARK_ANSWERS, entry.cell)


def absence_codes(entries: pd.DataFrame, values: np.ndarray, findings: Findings) -> np.ndarray:
    """Which values are negative numbers that stand for an absence. Only the teacher can say."""
    negative = values < 0
    if negative.any() and not findings.choices.negatives:
        first, found = entries[negative].iloc[0], ", ".join(f"{value:g}" for value in pd.unique(values[negative])[:6])
        text = f"{place(first.sheet, first.row)}: negative numbers ({found}) may be codes for absence, or real marks."
        findings.ask(text, "negatives", {"absent": "Codes: the student has no mark", "marks": "Real marks"})
    return negative & (findings.choices.negatives == "absent")


def read_marks(entries: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    """Add `score`, `max_score`, `rank` and `status`, from the text in `cell`, `full`, `percent`, `rank` and `flag`."""
    for meaning in findings.choices.read_as.values():
        if meaning not in NO_MARK and np.isnan(mark_and_full(meaning)[0]):
            raise InputError(f"A cell cannot be read as {quoted(meaning)}. Give a number, or {', '.join(NO_MARK)}.")
    cells = as_chosen(entries.cell, findings)
    settled = is_chosen(entries.cell, findings)
    codes, distinct = pd.factorize(cells)
    texts = distinct.tolist()
    decimal = decimal_mark([*texts, *entries.full.unique()], findings)
    score, own_full = np.array([mark_and_full(text, decimal) for text in texts], float).reshape(-1, 2)[codes].T
    status = np.full(len(score), "", object)
    status[np.isnan(score)] = each(cells[np.isnan(score)], no_mark_status)
    ask_about(entries[np.isnan(score) & (status == "")], "neither a number nor a usual word for no mark", findings)

    flag = entries.flag
    flagged = (flag != "").to_numpy() & ~(score > 0)  # a zero or a code beside "absent" is only a placeholder
    if (kept := (flag != "") & (flag != "unmarked") & (score > 0)).any():
        findings.note(f"Marks above zero beside a remark of absent or excused, kept as marks: {kept.sum():,}")
    status[flagged] = np.where(np.isin(status[flagged], ["", "unmarked"]), flag[flagged], status[flagged])
    score = np.where(flagged, np.nan, score)
    coded = absence_codes(entries, np.where(settled, np.nan, score), findings)
    score[coded], status[coded] = np.nan, "absent"

    paper = entries.groupby(["exam", "subject"], sort=False).ngroup().to_numpy()
    given = _full_marks(entries, score, paper, decimal, findings)
    full = np.where(np.isnan(own_full), given, own_full)
    _ask_about_odd_marks(entries.assign(score=score, full=given, own_full=own_full, paper=paper)[~settled], findings)
    rank = each(entries["rank"], lambda cell: number(cell.strip("=")), float)
    rank = np.where((rank >= 1) & ~np.isnan(score), rank, np.nan)
    return entries.assign(score=score + 0.0, max_score=full, rank=rank, status=as_text(status))


def _full_marks(
    entries: pd.DataFrame, score: np.ndarray, paper: np.ndarray, decimal: str, findings: Findings
) -> np.ndarray:
    """As the teacher gives them, or else as the file does, or else from a mark and its percent together."""
    full = each(entries.full, lambda cell: number(cell.lstrip("/"), decimal), float)
    percent = each(entries.percent, lambda cell: mark_and_full(cell, decimal)[0], float)
    if (percent > 0).any():
        implied = pd.Series(100 * score / np.where(percent > 0, percent, np.nan)).groupby(paper)
        middle = implied.transform("median")
        agreed = implied.transform("max") - implied.transform("min") < 0.02 * middle  # not if the minimum is above 0
        whole = (middle - middle.round()).abs() < 0.002 * middle
        full = np.where(np.isnan(full) & agreed, middle.round().where(whole, middle.round(1)), full)
    for name, text in sorted(findings.choices.full_marks.items()):
        if not number(text) > 0:
            raise InputError(f"Full marks must be a number above zero, not {quoted(text)}.")
        named = each(entries.subject, fold) == fold(name)
        named |= each(entries.exam, fold) == fold(name)
        full = np.where(named if name else np.isnan(full), number(text), full)
    return np.where(full > 0, full, np.nan)


def _ask_about_odd_marks(entries: pd.DataFrame, findings: Findings) -> None:
    marks = entries[entries.score.notna()]
    if (large := (marks.score >= SUSPECT_CODE) & ~(marks.score <= 2 * marks.full)).any():
        usual = marks.score.groupby(marks.paper).transform("quantile", 0.5, "lower")
        ask_about(marks[large & (marks.score > 5 * usual)], "far above the other marks, so it may be a code", findings)
    if (shares := marks.own_full.notna()).any():
        # 12/10 among plain numbers may be a date, and 85% cannot be compared with marks out of an unknown total.
        mixed = ~shares.groupby(marks.paper).transform("all")
        comparable = (marks.own_full == marks.full) | (marks.cell.str.contains("%") & marks.full.notna())
        ask_about(marks[shares & mixed & ~comparable], "written unlike the other marks of its paper", findings)
