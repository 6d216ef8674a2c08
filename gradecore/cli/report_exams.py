"""Gathering what a report on exam marks needs: saved results where there are any, and fresh ones otherwise."""

from datetime import date

from gradecore.cli.output import note, progress_bar
from gradecore.cli.report_request import Kind, Request
from gradecore.cli.source import Source
from gradecore.errors import InputError, TooLittleData
from gradecore.exams.forecast.making import forecast
from gradecore.exams.forecast.result import Forecast
from gradecore.exams.groups.grouping import Groups, find_groups
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import Signals
from gradecore.phrases import listed
from gradecore.reports.class_pack import class_pack, student_reviews
from gradecore.reports.document import Report
from gradecore.reports.exam_results import ExamResults, StaffRecord
from gradecore.reports.family import Extras, family_copies
from gradecore.reports.files import check_length
from gradecore.reports.minutes import NO_MEETING, minutes_report
from gradecore.workspace.forecasts import latest_forecast
from gradecore.workspace.meetings import list_minutes, staff_record


def exam_report(
    source: Source, request: Request, rank: bool, group: bool, exam: str | None, meeting: date | None
) -> Report:
    records = source.exams()
    standings = Standings.of(records)
    students = request.students(records.included().students, "class")
    if request.kind == Kind.minutes:
        return _minutes(source, request, standings, students, meeting)
    if request.in_one_file:
        check_length(len(students))
    if exam is not None and exam not in standings.exams:
        raise InputError(f"No exam is called '{exam}'. Choose from: {listed(standings.exams.tolist(), 20)}.")
    ahead = _forecast(source, request) if request.forecast else None
    groups = _groups(standings, request.seed) if group or request.kind != Kind.family else None
    results = ExamResults(standings, records.pass_line, request.roster, ahead, groups)
    if request.kind == Kind.family:
        return family_copies(results, students, Extras(rank, group, request.forecast))
    signals = Signals.of(records, standings, ahead)
    staff = staff_record(*source.saved, signals) if source.saved else StaffRecord(signals)
    if request.kind == Kind.student:
        return student_reviews(results, staff, students)
    return class_pack(results, staff, request.class_name, exam)


def _forecast(source: Source, request: Request) -> Forecast | None:
    records = source.exams()
    if source.saved:
        if saved := latest_forecast(*source.saved):
            return saved
        note("This data set has no forecast of its present records, so one is being made for this report.")
    try:
        with progress_bar() as progress:
            return forecast(records, seed=request.seed, device=request.device, progress=progress)
    except (TooLittleData, InputError) as error:
        # Records that cannot be forecast still make a report. Any other refusal, such as of the device, stands.
        if isinstance(error, InputError) and records.order_confirmed:
            raise
        note(f"The report has no forecast. {error}")
        return None


def _groups(standings: Standings, seed: int) -> Groups | None:
    try:
        return find_groups(standings, seed=seed)
    except TooLittleData as error:
        note(f"The report has no groups. {error}")
        return None


def _minutes(source: Source, request: Request, standings: Standings, students: list[str], day: date | None) -> Report:
    if source.saved is None:
        raise InputError("Minutes come from meetings recorded in the dashboard. Name that data set with --dataset.")
    meetings = list_minutes(*source.saved, students)
    if not meetings:
        raise TooLittleData(NO_MEETING)
    days = [meeting.day for meeting in meetings]
    if day is not None and day not in days:
        raise InputError(f"No meeting was recorded on {day}. Choose from: {listed(list(map(str, days)), 10)}.")
    place = days.index(day) if day else 0
    return minutes_report(standings, request.roster, request.class_name, meetings[place], meetings[place + 1 :])
