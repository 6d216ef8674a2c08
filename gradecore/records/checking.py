"""What new records hold, for the teacher to check against the gradebook before anything is saved."""

from dataclasses import dataclass

import pandas as pd

from gradecore.records import ExamRecords, Records


@dataclass(frozen=True, eq=False)
class Check:
    students: int
    marks: int
    absences: pd.DataFrame  # the entries that are absent or excused
    blanks: int
    over_maximum: pd.DataFrame  # marks above full marks, or grades that are not on the scale
    joiners: pd.DataFrame  # student, name, and the first exam or term as `when`
    leavers: pd.DataFrame  # student, name, and the last


def check_records(records: Records, saved: Records | None = None) -> Check:
    """Joiners and leavers are against the `saved` records, or else against the first and last exam or term."""
    table = records.table
    if isinstance(records, ExamRecords):
        odd = table.score > table.max_score
    else:
        odd = table.grade.isin(records.scale.unknown(table.grade.unique())) & (table.outcome == "")
    spans = _spans(records)
    if saved is None:
        joiners, leavers = spans[spans["min"] > spans["min"].min()], spans[spans["max"] < spans["max"].max()]
    else:
        before = _spans(saved)
        joiners = spans[~spans.index.isin(saved.students.index)]
        leavers = before[(before["max"] == before["max"].max()) & ~before.index.isin(records.students.index)]
    return Check(
        len(records.students),
        int((table.status == "").sum()),
        table[table.status.isin(["absent", "excused"])],
        int((table.status == "unmarked").sum()),
        table[odd],
        _listed(records, joiners["min"]),
        _listed(saved or records, leavers["max"]),
    )


def _times(records: Records) -> tuple[pd.Index, pd.Series]:
    if isinstance(records, ExamRecords):
        return pd.Index(records.exams), records.table.exam[records.table.status != "unmarked"]
    return pd.Index(records.terms), records.table.term


def _spans(records: Records) -> pd.DataFrame:
    """The places of each student's first and last exam or term."""
    order, when = _times(records)
    places = pd.Series(order.get_indexer(pd.Index(when)), when.index)
    return places.groupby(records.table.student[when.index]).agg(["min", "max"])


def _listed(records: Records, places: pd.Series) -> pd.DataFrame:
    names = records.students[["name"]].loc[places.index]
    return names.assign(when=_times(records)[0][places.to_numpy(int)]).reset_index()
