"""Adding new records to saved ones. Nothing saved is removed, and a blank never replaces a mark."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from gradecore.errors import InputError
from gradecore.records import ExamRecords, Records, Transcript
from gradecore.records.exams import KEY
from gradecore.records.matching import spelt_as_saved, with_saved_exams
from gradecore.records.reading.combining import check_size
from gradecore.records.scales import detect_scale
from gradecore.records.sittings import looks_shuffled
from gradecore.records.terms import sort_terms

ATTEMPT = ["student", "term", "course", "outcome"]


@dataclass(frozen=True, eq=False)
class Addition:
    records: Records  # the saved records with the new ones in them
    added: int  # entries that are new, or were blank before
    changed: pd.DataFrame  # the key of each entry that differs, with `before` and `after` as text


def add_records(saved: Records, incoming: Records, replace_changed: bool = True) -> Addition:
    """Adding the same records again changes nothing."""
    if isinstance(saved, ExamRecords) and isinstance(incoming, ExamRecords):
        addition = _add_exams(saved, with_saved_exams(saved, incoming), replace_changed)
    elif isinstance(saved, Transcript) and isinstance(incoming, Transcript):
        addition = _add_attempts(saved, spelt_as_saved(saved, incoming), replace_changed)
    else:
        raise InputError("Exam marks and transcripts go in separate data sets.")
    check_size(addition.records)
    return addition


def _add_exams(saved: ExamRecords, incoming: ExamRecords, replace_changed: bool) -> Addition:
    place = _places(saved.table, incoming.table, KEY)
    old, new = _pairs(saved.table, incoming.table, place)
    differs = (old.status != new.status) | ((old.score - new.score).abs() > 1e-9)
    differs |= (old.max_score - new.max_score).abs() > 1e-9
    table, added, changed = _merge(saved.table, incoming.table, place, differs, replace_changed)
    changes = old.loc[changed, KEY].assign(before=_as_text(old[changed]), after=_as_text(new[changed]))

    order = [*saved.exams, *(exam for exam in incoming.exams if exam not in saved.exams)]
    pass_line = replace(saved.pass_line, marks={**incoming.pass_line.marks, **saved.pass_line.marks})
    records = replace(saved, exams=tuple(order), pass_line=pass_line).with_table(table)
    dated = records.table.groupby("exam").date.count() > 0
    # With no dates, new exams go last. That is a guess unless the new file lists its exams in the same order.
    agreed = [exam for exam in order if exam in incoming.exams] == list(incoming.exams) and not looks_shuffled(order)
    follows = len(order) == len(saved.exams) or (incoming.order_confirmed and agreed and not dated.any())
    confirmed = bool(dated.all() or (saved.order_confirmed and follows))
    return Addition(replace(records, order_confirmed=confirmed), added, changes.reset_index(drop=True))


def _add_attempts(saved: Transcript, incoming: pd.DataFrame, replace_changed: bool) -> Addition:
    # An attempt is first looked for with its grade, so that a resit is not taken for a change to the first try.
    place = _places(saved.table, incoming, [*ATTEMPT, "grade"])
    spare = np.setdiff1d(np.arange(len(saved.table)), place)
    place[place < 0] = np.append(spare, -1)[_places(saved.table.iloc[spare], incoming[place < 0], ATTEMPT)]
    old, new = _pairs(saved.table, incoming, place)
    differs = (old.grade != new.grade) | (old.status != new.status)
    table, added, changed = _merge(saved.table, incoming, place, differs, replace_changed)
    before, after = (rows.grade.mask(rows.grade == "", rows.status)[changed] for rows in (old, new))

    terms = list(saved.terms)
    by_name = sort_terms({*terms, *incoming.term.unique()})
    for turn, term in enumerate(by_name):  # the teacher's own order of the saved terms stands
        if term not in terms:
            terms.insert(max((terms.index(earlier) + 1 for earlier in by_name[:turn]), default=0), term)
    grades = table.grade[table.outcome == ""].unique()
    scale, was_detected = (
        saved.scale,
        saved.scale == detect_scale(saved.table.grade[saved.table.outcome == ""].unique()),
    )
    records = replace(saved, terms=tuple(terms), scale=detect_scale(grades) if was_detected else scale)
    changes = old.loc[changed, ATTEMPT].assign(before=before, after=after).reset_index(drop=True)
    return Addition(records.with_table(table), added, changes)


def _places(saved: pd.DataFrame, incoming: pd.DataFrame, key: list[str]) -> np.ndarray:
    """Each new row's place among the saved ones, or -1. The second row with one key goes with the second."""
    codes = pd.concat([saved[key], incoming[key]]).groupby(key, sort=False).ngroup().to_numpy()
    old, new = (
        part + len(codes) * pd.Series(part).groupby(part).cumcount().to_numpy()
        for part in np.split(codes, [len(saved)])
    )
    return pd.Index(old).get_indexer(pd.Index(new))


def _pairs(saved: pd.DataFrame, incoming: pd.DataFrame, place: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The entries that both have, row against row."""
    old = saved.iloc[place[place >= 0]]
    return old, incoming[place >= 0].set_axis(old.index)


def _merge(
    saved: pd.DataFrame, incoming: pd.DataFrame, place: np.ndarray, differs: pd.Series, replace_changed: bool
) -> tuple[pd.DataFrame, int, pd.Series]:
    """The joined table, the number of entries added, and which of the shared entries are changed."""
    old, new = _pairs(saved, incoming, place)
    was_blank, is_blank = old.status == "unmarked", new.status == "unmarked"
    changed = differs & ~was_blank & ~is_blank
    taken = (was_blank & ~is_blank) | (changed & replace_changed)
    merged = {}
    for column in saved.columns:
        lacking, not_given = (rows[column].isna() | (rows[column] == "") for rows in (old, new))
        is_result = column in ("score", "grade", "status", "rank")
        merged[column] = old[column].mask(taken if is_result else ~not_given & (taken | lacking), new[column])
    table = pd.concat([saved.drop(old.index), pd.DataFrame(merged)]).sort_index()
    added = (incoming.status[place < 0] != "unmarked").sum() + (was_blank & ~is_blank).sum()
    return pd.concat([table, incoming[place < 0]], ignore_index=True), int(added), changed


def _as_text(rows: pd.DataFrame) -> list[str]:
    return [
        status or (f"{score:g} of {full:g}" if full > 0 else f"{score:g}")
        for score, full, status in zip(rows.score, rows.max_score, rows.status, strict=True)
    ]
