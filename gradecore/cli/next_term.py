"""`gradecore next-term`."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gradecore.cli.options import Device, DeviceName, Out, PassMark, Seed
from gradecore.cli.output import note, progress_bar, write_table
from gradecore.cli.source import Source, reads_records
from gradecore.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from gradecore.courses.next_term.result import NextTerm


class MethodName(StrEnum):
    blend = "blend"
    trace = "trace"
    simple = "simple"


class TableName(StrEnum):
    courses = "courses"
    students = "students"
    enrolment = "enrolment"
    track_record = "track-record"


@reads_records
def next_term(
    source: Source,
    term: Annotated[
        str | None, typer.Option(help="The term to forecast. By default, the one after the records.")
    ] = None,
    pass_mark: PassMark = None,
    plan: Annotated[Path | None, typer.Option(help="A file with student and course: grade these courses.")] = None,
    method: Annotated[MethodName, typer.Option(help="trace is the Transformer with no blend.")] = MethodName.blend,
    table: Annotated[
        TableName, typer.Option(help="What to write. With --plan, students is the early-alert list.")
    ] = TableName.courses,
    groups: Annotated[
        Path | None, typer.Option(help="A file with student and group columns, to split the track record by.")
    ] = None,
    seed: Seed = 0,
    device: Device = DeviceName.auto,
    out: Out = None,
) -> None:
    """Forecast each student's courses and grades in the next term."""
    from gradecore.courses.next_term.planner import PLAN
    from gradecore.courses.next_term.sentences import method_sentence, track_sentence
    from gradecore.records.reading import read_table

    if plan and table not in (TableName.courses, TableName.students):
        raise InputError(f"--plan has no bearing on --table {table}. Leave one of them out.")
    if groups and table != TableName.track_record:
        raise InputError("Groups are only used to split the track record. Add --table track-record.")
    records = source.transcript(pass_mark)
    planned = read_table(plan.name, plan.read_bytes(), PLAN) if plan else None
    grouped = read_table(groups.name, groups.read_bytes(), ["student"]) if groups else None
    result = None if pass_mark or seed else _saved_forecast(source, term, method)
    if result is None:
        from gradecore.courses.next_term.forecast import forecast_term

        with progress_bar() as progress:
            result = forecast_term(records, term, method.value, seed, device.value, progress)
    note(f"Forecast for {result.term}, with {records.scale.label(records.scale.pass_points)} as the pass mark.")
    note(method_sentence(result))
    note(track_sentence(result))
    write_table(result.as_numbers(_choose_table(result, table, planned, grouped)), out)


def _saved_forecast(source: Source, term: str | None, method: MethodName) -> NextTerm | None:
    """The data set's own forecast, if it is up to date and is the one asked for."""
    from gradecore.workspace.next_term import KIND, read_next_term
    from gradecore.workspace.results import latest_result

    saved = latest_result(*source.saved, KIND) if source.saved else None
    if not source.saved or not saved or saved.out_of_date:
        return None
    asked_for = term in (None, saved.facts["term"]) and (saved.facts["method"] == method or saved.facts["too_thin"])
    return read_next_term(source.saved[0], saved) if asked_for else None


def _choose_table(
    result: NextTerm, name: TableName, plan: pd.DataFrame | None, groups: pd.DataFrame | None
) -> pd.DataFrame:
    from gradecore.courses.next_term.planner import early_alerts, grade_plan
    from gradecore.courses.next_term.track_record import every_split

    if name == TableName.track_record:
        return every_split(result, groups)
    if name == TableName.enrolment:
        return result.enrolment()
    if plan is not None:
        graded = grade_plan(result, plan)
        return early_alerts(result, graded) if name == TableName.students else graded.assign(method=result.method)
    if name == TableName.students:
        return result.students
    return result.courses.merge(result.students[["student", "status"]]).assign(method=result.method)
