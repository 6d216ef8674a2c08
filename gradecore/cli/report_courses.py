"""Gathering what a report on transcripts needs: saved results where there are any, and fresh ones otherwise."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import pandas as pd

from gradecore.cli.output import note, progress_bar
from gradecore.cli.report_request import Kind, Request
from gradecore.cli.source import Source
from gradecore.courses.next_term.planner import PLAN
from gradecore.courses.next_term.result import NextTerm
from gradecore.courses.prerequisites.declared import read_declared
from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.courses.prerequisites.result import Prerequisites
from gradecore.errors import InputError, TooLittleData
from gradecore.records import Transcript
from gradecore.records.reading import read_table
from gradecore.reports.advising import Advice, advising_sheets
from gradecore.reports.department import department_report
from gradecore.reports.document import Report
from gradecore.reports.files import check_length
from gradecore.workspace import next_term, prerequisites
from gradecore.workspace.database import Workspace
from gradecore.workspace.results import SavedResult, latest_result

T = TypeVar("T")


def course_report(
    source: Source, request: Request, pass_mark: str | None, plan_file: Path | None, declared_file: Path | None
) -> Report:
    transcript = source.transcript(pass_mark).included()
    declared = prerequisites.load_declared(*source.saved) if source.saved else None
    declared = read_declared(declared_file.name, declared_file.read_bytes()) if declared_file else declared
    reusable = source if pass_mark is None else replace(source, saved=None)  # saved results had their own pass mark
    if request.kind == Kind.department:
        return department_report(transcript, _prerequisites(reusable, transcript, request.seed), declared)

    students, plans = request.students(transcript.students, "major"), _read_plans(plan_file) if plan_file else {}
    if plan_file and not (students := [student for student in students if student in plans or request.student]):
        raise InputError(f"{plan_file}: none of its students is among those chosen. Use the IDs that the records use.")
    if request.in_one_file:
        # Who is still here is only known after training, so go by the latest term and refuse now.
        latest = set(transcript.table.student[transcript.table.term == transcript.terms[-1]].unique())
        check_length(len(students) if plan_file else len(latest.intersection(students)))
    advice = Advice(transcript, request.roster, _next_term(reusable, transcript, request) if request.forecast else None)
    if declared is not None:
        advice = replace(advice, declared=declared)
    if advice.forecast:
        if source.saved and not plan_file:
            plans = next_term.load_plans(*source.saved, advice.forecast.term)
        try:
            advice = replace(advice, links=_prerequisites(reusable, transcript, request.seed).links)
        except TooLittleData:
            note("The records are too few to show which courses go together, so no sheet points to a weak link.")
    if not (request.student or plan_file):
        students = advice.current_students(request.class_name)
    return advising_sheets(advice, students, plans)


def _read_plans(file: Path) -> dict[str, list[str]]:
    rows: pd.DataFrame = read_table(file.name, file.read_bytes(), PLAN).query("course != ''")
    return {str(student): own.tolist() for student, own in rows.groupby("student").course}


def _saved(source: Source, kind: str, read: Callable[[Workspace, SavedResult], T]) -> T | None:
    if source.saved and (saved := latest_result(*source.saved, kind)) and not saved.out_of_date:
        return read(source.saved[0], saved)
    return None


def _prerequisites(source: Source, transcript: Transcript, seed: int) -> Prerequisites:
    if saved := _saved(source, prerequisites.KIND, prerequisites.read_prerequisites):
        return saved
    with progress_bar() as progress:
        return fit_prerequisites(transcript, None, seed, progress)


def _next_term(source: Source, transcript: Transcript, request: Request) -> NextTerm | None:
    if saved := _saved(source, next_term.KIND, next_term.read_next_term):
        return saved
    from gradecore.courses.next_term.forecast import forecast_term

    try:
        with progress_bar() as progress:
            return forecast_term(transcript, seed=request.seed, device=request.device, progress=progress)
    except TooLittleData as error:
        note(f"The sheets have no forecast. {error}")
        return None
