"""Where a command's records come from: files, or a saved data set."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gradecore.cli import reading_options as reading
from gradecore.cli.output import note
from gradecore.errors import InputError

if TYPE_CHECKING:
    from gradecore.records import ExamRecords, Records, Transcript
    from gradecore.workspace.database import Workspace
    from gradecore.workspace.datasets import Dataset


@dataclass(frozen=True)
class Source:
    records: Records
    saved: tuple[Workspace, Dataset] | None = None  # with --dataset
    doubts: tuple[str, ...] = ()  # open questions that would change an analysis, but not the records as written

    def exams(self) -> ExamRecords:
        from gradecore.records import ExamRecords

        if not isinstance(self.records, ExamRecords):
            raise InputError("These records are transcripts. This needs exam marks: student, exam, subject, score.")
        return self.records

    def transcript(self, pass_mark: str | None = None) -> Transcript:
        from gradecore.records import Transcript

        if not isinstance(self.records, Transcript):
            raise InputError("These records are exam marks. This needs transcripts: student, term, course, grade.")
        return self.records.with_pass_mark(pass_mark) if pass_mark else self.records


def open_source(
    files: Annotated[list[Path] | None, typer.Argument(help="Files of records.", show_default=False)] = None,
    dataset: Annotated[str | None, typer.Option(help="A saved data set, in place of files.")] = None,
    subject: reading.Subject = None,
    exam: reading.Exam = None,
    across: reading.Across = None,
    exam_date: reading.ExamDate = None,
    exam_order: reading.ExamOrder = None,
    full_marks: reading.FullMarks = None,
    term_order: reading.TermOrder = None,
    scale: reading.Scale = None,
    encoding: reading.Encoding = None,
    date_order: reading.DateOrder = None,
    year: reading.Year = None,
    decimal: reading.Decimal = None,
    negatives: reading.Negatives = None,
    blanks: reading.Blanks = None,
    read_as: reading.ReadAs = None,
    repeats: reading.Repeats = None,
    same_name: reading.SameName = None,
    same_id: reading.SameId = None,
    similar_ids: reading.SimilarIds = None,
    column: reading.Column = None,
    row: reading.Row = None,
    sheet: reading.Sheet = None,
) -> Source:
    from gradecore.records.reading import Choices, read_files

    if bool(files) == bool(dataset):
        raise InputError("Name the files to read, or a saved data set with --dataset, but not both.")
    choices = Choices(
        encoding=encoding or "",
        across=across or "",
        date_order=date_order or "",
        year=year or "",
        decimal=decimal or "",
        negatives=negatives or "",
        blanks=blanks or "",
        same_name=same_name or "",
        same_id=same_id or "",
        repeats=repeats or "",
        dates=reading.pairs("--exam-date", exam_date, name_optional=True),
        full_marks=reading.pairs("--full-marks", full_marks, name_optional=True),
        read_as=reading.pairs("--read-as", read_as),
        columns=reading.pairs("--column", column),
        rows={key: value for rows, value in reading.kept_or_skipped("--row", row).items() for key in rows.split(",")},
        sheets=reading.kept_or_skipped("--sheet", sheet),
    )
    if dataset:
        if choices != Choices() or subject or exam or similar_ids:
            raise InputError("A saved data set has been read already. Leave out the options for reading files.")
        source = _saved(dataset)
    else:
        paths = files or []
        names = zip(reading.per_file("--subject", subject, paths), reading.per_file("--exam", exam, paths), strict=True)
        records = read_files(paths, [replace(choices, subject=name, exam=title) for name, title in names], note)
        source = _with_doubts(records, similar_ids, bool(scale), bool(term_order))
    return _arranged(source, exam_order, term_order, scale)


def _saved(name: str) -> Source:
    from gradecore.workspace.database import Workspace
    from gradecore.workspace.datasets import find_dataset, load_records

    workspace = Workspace()
    saved = find_dataset(workspace, name)
    return Source(load_records(workspace, saved), (workspace, saved))


def _with_doubts(records: Records, similar: str | None, scale_given: bool, term_order_given: bool) -> Source:
    from gradecore.records import Transcript
    from gradecore.records.editing import scale_doubt
    from gradecore.records.matching import similar_ids, with_ids
    from gradecore.records.terms import has_known_place

    doubts, ids = [], similar_ids(records)
    if ids and not similar:
        doubts.append(
            f"The IDs {' and '.join(next(iter(ids.items())))} differ only by leading zeros. "
            "Settle it with --similar-ids same or --similar-ids different."
        )
    if isinstance(records, Transcript):
        if not scale_given and (doubt := scale_doubt(records)):
            doubts.append(f"{doubt} Settle it with --scale, such as --scale 5-1 or --scale High=3,Middle=2,Low=0.")
        if not term_order_given and len(records.terms) > 1 and not all(map(has_known_place, records.terms)):
            doubts.append(
                f"The names of the terms do not show their order: {', '.join(records.terms[:12])}. "
                "Settle it with --term-order, oldest first."
            )
    return Source(with_ids(records, ids) if similar == "same" else records, doubts=tuple(doubts))


def _arranged(source: Source, exams: list[str] | None, terms: list[str] | None, scale: str | None) -> Source:
    from gradecore.records import Transcript
    from gradecore.records.editing import with_exam_order, with_term_order
    from gradecore.records.scales import parse_scale

    if exams:
        source = replace(source, records=with_exam_order(source.exams(), exams))
    if terms:
        source = replace(source, records=with_term_order(source.transcript(), terms))
    if scale:
        source = replace(source, records=replace(source.transcript(), scale=parse_scale(scale)))
    records = source.records
    if isinstance(records, Transcript):
        if not source.saved and not source.doubts:
            note(f"Grades are read on the {records.scale.name} scale (--scale).")
        if unknown := records.scale.unknown(records.table.grade[records.table.outcome == ""].unique()):
            note(f"These grades are not on the scale, so they are attempts with no points: {', '.join(unknown[:20])}")
        return source
    if not records.order_confirmed:
        note(
            f"The order of the exams is a guess: {', '.join(records.exams)}. "
            "Confirm it with --exam-order as-listed, or give --exam-order the right one."
        )
    if over := (records.table.score > records.table.max_score).sum():
        note(f"Marks above their full marks, kept as they are: {over:,}")
    return source


def reads_records(command: Callable[..., None], as_written: bool = False) -> Callable[..., None]:
    """Give a command whose first parameter is a `Source` the arguments of `open_source` in its place.

    Only a command that takes the records `as_written` runs while the source has doubts.
    """
    shared = inspect.signature(open_source, eval_str=True).parameters
    _, *own = inspect.signature(command, eval_str=True).parameters.values()

    @functools.wraps(command)
    def run(**given: Any) -> None:
        source = open_source(**{name: given.pop(name) for name in shared})
        if source.doubts and not as_written:
            raise InputError("\n".join(source.doubts))
        command(source, **given)

    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *shared.values())]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
