"""Who each row is about."""

from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import PERSON
from gradecore.records.reading.layouts import match
from gradecore.records.reading.spellings import one_spelling, student_key
from gradecore.records.reading.table import Column, Table, place
from gradecore.records.reading.text import as_text, each, quoted, words

SAME_OR_NOT = {"different": "They are different students", "same": "They are the same student"}


def key_columns(table: Table) -> list[Column]:
    """The columns that can identify a student, best first. A number for one sitting is the last resort."""
    keys = table.having("student", "email", "username")
    keys = sorted(keys, key=lambda column: not column.chosen)
    names = table.having("name") or table.having("last_name", "first_name")
    if any(column.chosen for column in table.having("name")) and not any(column.chosen for column in keys):
        keys = [column for column in keys if column.role == "student"]
    filled = [column for column in keys if (table.body[:, column.place] != "").any()]
    return filled or names or table.having("sitting_number")


def drop_test_student(table: Table, findings: Findings) -> None:
    if pattern := table.layout.test_student:
        tests = each(_names(table), lambda name: bool(match(pattern, name)), bool)
        table.leave_out(np.where(tests, "the system's test student", "").astype(object), findings)


def identify(table: Table, findings: Findings) -> pd.DataFrame:
    """Each row's `student`, `name`, `sheet` and `row`, and `by_name` where only a name says who it is."""
    names, keys = _names(table), np.full(len(table.body), "", object)
    columns = [column for column in key_columns(table) if "name" not in column.role.split("_")]
    for column in columns:
        cells = table.body[:, column.place]
        if column.role == "email":
            cells = each(cells, str.lower)
        elif table.layout.id_prefix:
            cells = each(cells, lambda cell: cell.removeprefix(table.layout.id_prefix))
        keys = np.where(keys == "", cells, keys)
    rows = pd.DataFrame({"student": as_text(keys), "name": as_text(names)})
    by_name = rows.student == ""
    if columns and (lacking := np.flatnonzero(table.body[:, columns[0].place] == "")).size:
        findings.note(
            f"{len(lacking):,} of the rows have no {quoted(columns[0].heading)}, so another ID or the name stands in. "
            f"The first is at: {table.where(lacking[0])}."
        )
        known = rows[~by_name & (rows["name"] != "")].drop_duplicates().drop_duplicates("name", keep=False)
        rows["student"] = rows.student.mask(
            by_name, rows["name"].map(known.set_index("name").student).astype("str").fillna("")
        )
    if (nameless := rows.student == "").any():
        restored = pd.Series(table.row_keys(np.arange(len(rows))), dtype="str").radd("Row ")
        rows["student"] = rows.student.mask(nameless, rows["name"].mask(rows["name"] == "", restored))
    if columns and columns[0].role == "student" and columns[0].preference >= PERSON and not (names != "").any():
        by_name = ~rows.student.str.contains(r"\d")  # a column headed "Student" that holds names
    return rows.assign(by_name=by_name, sheet=table.sheet, row=table.rows)


def settle_students(entries: pd.DataFrame, paper: list[str], findings: Findings) -> pd.DataFrame:
    """Give each student one key, and ask where a name or an ID may stand for two people.

    `paper` are the columns in which one student has a single entry.
    """
    entries = entries.assign(student=_one_spelling(entries, paper))
    _refuse_rounded_ids(entries, findings)
    return _same_name(_same_id(_changing_ids(entries, findings), findings), paper, findings)


def _names(table: Table) -> np.ndarray:
    if table.having("name") or not table.having("first_name", "last_name"):
        return table.cells("name")
    last, first = table.cells("last_name"), table.cells("first_name")
    return np.where((last != "") & (first != ""), last + ", " + first, last + first)


def _one_spelling(entries: pd.DataFrame, paper: list[str]) -> pd.Series:
    """`ab12` is `AB12`, unless they are IDs that both sat one paper."""
    written = entries.student
    spelt = one_spelling(written, student_key)
    if spelt is written:
        return spelt
    sat = entries[~entries.by_name].assign(spelt=spelt).drop_duplicates(["student", *paper])
    return spelt.mask(spelt.isin(sat.spelt[sat.duplicated(["spelt", *paper])]), entries.student)


def _refuse_rounded_ids(entries: pd.DataFrame, findings: Findings) -> None:
    ids = pd.Series(entries.student.unique())
    rounded = ids[ids.str.fullmatch(r"\d[.,]\d+E\+\d\d")]
    if len(rounded) and not findings.choices.same_id:
        first = entries[entries.student == rounded.iloc[0]].iloc[0]
        text = (
            f"{place(first.sheet, first.row)}: a spreadsheet has rounded the ID {quoted(first.student)}, so it may "
            "stand for several students. It is best to export the file again with the IDs as text."
        )
        findings.ask(text, "same_id", {"different": "Tell students apart by their names too", "same": "Use the IDs"})


def _changing_ids(entries: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    """A new number at every exam, or another kind of ID in each file, would make one student into several."""
    if "exam" not in entries or (entries["name"] == "").any():
        return entries
    people = entries[["student", "name"]].drop_duplicates()
    ids = people["name"].value_counts(sort=False)
    if len(ids) < 2 or (ids > 1).mean() <= 0.5 or entries.duplicated(["name", "exam", "subject"]).mean() > 0.2:
        return entries
    if not findings.choices.same_name:
        name = ids.idxmax()
        first, second = people.student[people["name"] == name][:2]
        text = f"The IDs seem to change between exams or files: {quoted(name)} is {first}, and also {second}."
        findings.ask(text, "same_name", SAME_OR_NOT | {"same": "Go by name: the same name is the same student"})
    return entries if findings.choices.same_name == "different" else entries.assign(student=entries["name"])


def _same_id(entries: pd.DataFrame, findings: Findings) -> pd.DataFrame:
    named = entries.loc[entries["name"] != "", ["student", "name", "sheet", "row"]].drop_duplicates(["student", "name"])
    named = named.assign(usual=named.groupby("student")["name"].transform("first"))
    changed = named[named["name"] != named.usual]
    some = changed.head(2000)
    clashes = some.loc[[not names_alike(*pair) for pair in zip(some["name"], some.usual, strict=True)]]
    if findings.choices.same_id == "different":
        shared = entries.student.isin(changed.student) & (entries["name"] != "")
        return entries.assign(student=entries.student.mask(shared, entries.student + " " + entries["name"]))
    if len(clashes) and not findings.choices.same_id:
        first = clashes.iloc[0]
        text = (
            f"{place(first.sheet, first.row)}: the ID {quoted(first.student)} is {quoted(first['name'])} here, "
            f"but {quoted(first.usual)} earlier."
        )
        findings.ask(text, "same_id", SAME_OR_NOT)
    return entries


def names_alike(one: str, other: str) -> bool:
    """Whether two names could be one person's: in another order, with a slip, or after a change of surname."""
    first, second = (sorted(words(name[:100]).split()) for name in (one, other))
    shared = any(len(word) > 1 and word in second for word in first)
    return shared or SequenceMatcher(None, "".join(first), "".join(second)).ratio() > 0.7


def _same_name(entries: pd.DataFrame, paper: list[str], findings: Findings) -> pd.DataFrame:
    if not entries.by_name.any() or findings.choices.same_name == "same":
        return entries
    group = "class" if "class" in entries else "major"
    named = entries[entries.by_name]
    twice = named.drop_duplicates(["student", *paper, "sheet", "row"]).duplicated(["student", *paper])
    # Two grades for a course in a term are a resit. One name in two classes at one sitting is two people.
    rooms = named[named[group] != ""].drop_duplicates(["student", paper[0], group])
    doubts = rooms[rooms.duplicated(["student", paper[0]])]
    if group == "class":
        doubts = pd.concat([named.loc[twice.index[twice]], doubts])
    if doubts.empty:
        return entries
    if not findings.choices.same_name:
        first = doubts.iloc[0]
        text = f"{place(first.sheet, first.row)}: {quoted(first.student)} is on an earlier row too, and there is no ID."
        findings.ask(text, "same_name", SAME_OR_NOT)
    shared = entries[entries.by_name & entries.student.isin(doubts.student)]
    several_rooms = shared.groupby("student")[group].transform("nunique") > 1
    keys = shared.student.mask(several_rooms, shared.student + " (" + shared[group] + ")")
    turn = shared.assign(student=keys).groupby(["student", *paper]).cumcount() + 1
    if (turn > 1).any():
        findings.note("Students with one name and no ID are told apart by the order of their rows. IDs are safer.")
    keys = keys.mask(turn > 1, keys + " (" + turn.astype("str") + ")")
    return entries.assign(student=keys.reindex(entries.index).fillna(entries.student))
