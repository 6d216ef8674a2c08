"""What new records hold, for the teacher to check against the gradebook before anything is saved."""

from dataclasses import dataclass

import pandas as pd

from gradecore.records import ExamRecords, Records
from gradecore.records.columns import places

SEVERAL_ZEROS = 5


@dataclass(frozen=True, eq=False)
class Check:
    students: int
    marks: int
    absences: pd.DataFrame  # the entries that are absent or excused
    blanks: int
    over_maximum: pd.DataFrame  # marks above full marks, or grades that are not on the scale
    zero_papers: pd.DataFrame  # exam, subject, class, zeros: where most of a class has 0, and may not have sat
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
        _zero_papers(table) if isinstance(records, ExamRecords) else pd.DataFrame(),
        _listed(records, joiners["min"]),
        _listed(saved or records, leavers["max"]),
    )


def _zero_papers(table: pd.DataFrame) -> pd.DataFrame:
    paper = ["exam", "subject", "class"]
    marks = table.loc[table.exam.isin(table.exam[table.score == 0].unique()) & table.score.notna()]
    counts = marks.assign(zero=marks.score == 0).groupby(paper, sort=False).zero.agg(zeros="sum", share="mean")
    return counts.loc[(counts.zeros >= SEVERAL_ZEROS) & (counts.share > 0.5), ["zeros"]].reset_index()


def _times(records: Records) -> tuple[tuple[str, ...], pd.Series]:
    if isinstance(records, ExamRecords):
        return records.exams, records.table.exam[records.table.status != "unmarked"]
    return records.terms, records.table.term


def _spans(records: Records) -> pd.DataFrame:
    """The places of each student's first and last exam or term."""
    order, when = _times(records)
    return pd.Series(places(when, order), when.index).groupby(records.table.student[when.index]).agg(["min", "max"])


def _listed(records: Records, turns: pd.Series) -> pd.DataFrame:
    order = _times(records)[0]
    return records.students[["name"]].loc[turns.index].assign(when=[order[turn] for turn in turns]).reset_index()
