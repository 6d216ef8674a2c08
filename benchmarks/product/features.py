"""Each feature as a command and as a library call. Run alone, it times one call: FEATURE FILE DEVICE."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from benchmarks.product.measuring import Timing, measured
from gradecore.courses.next_term.forecast import forecast_term
from gradecore.courses.next_term.planner import grade_plan
from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.exams.forecast.backtest import backtest
from gradecore.exams.forecast.making import forecast
from gradecore.exams.groups.grouping import find_groups
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import Signals
from gradecore.records.reading import read_files
from gradecore.reports.advising import Advice, advising_sheets
from gradecore.reports.class_pack import class_pack
from gradecore.reports.department import department_report
from gradecore.reports.exam_results import ExamResults, StaffRecord
from gradecore.reports.family import Extras, family_copies
from gradecore.reports.files import pdf_file
from gradecore.reports.minutes import minutes_report
from gradecore.reports.stationery import Stationery
from gradecore.roster import Roster
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import find_dataset, load_records
from gradecore.workspace.forecasts import latest_forecast
from gradecore.workspace.meetings import list_minutes
from gradecore.workspace.next_term import load_next_term
from gradecore.workspace.notes import add_action
from gradecore.workspace.prerequisites import load_prerequisites

CLASS = "Class 1"


class Saved:
    """A data set with its saved results, which reports and plans are made from."""

    def __init__(self, folder: Path, name: str, device: str) -> None:
        self.file, self.device = folder / f"{name}.csv", device
        self.where = (workspace := Workspace(folder), find_dataset(workspace, name))
        self.records: Any = load_records(*self.where)


def _exam_report(saved: Saved, family: bool) -> bytes:
    records, standings, ahead = saved.records, Standings.of(saved.records), latest_forecast(*saved.where)
    groups = None if family else find_groups(standings)
    results = ExamResults(standings, records.pass_line, Roster.of(records.students), ahead, groups)
    if family:
        return pdf_file(
            family_copies(results, list(standings.students[standings.members(CLASS)]), Extras()), Stationery()
        )
    return pdf_file(class_pack(results, StaffRecord(Signals.of(records, standings, ahead)), CLASS), Stationery())


def _minutes(saved: Saved) -> bytes:
    latest, *earlier = list_minutes(*saved.where, saved.records.students.index)
    report = minutes_report(Standings.of(saved.records), Roster.of(saved.records.students), CLASS, latest, earlier)
    return pdf_file(report, Stationery())


def record_meeting(folder: Path) -> None:
    """An action for each of ten students, so that there are minutes to print."""
    saved = Saved(folder, "school", "cpu")
    for student in saved.records.students.index[:10]:
        add_action(*saved.where, student, "Extra practice", "Tutor", date.today(), saved.records.exams[-1])


def _department(saved: Saved) -> bytes:
    result = load_prerequisites(*saved.where) or fit_prerequisites(saved.records)
    return pdf_file(department_report(saved.records, result, None), Stationery())


def _advising(saved: Saved) -> bytes:
    advice = Advice(saved.records, Roster.of(saved.records.students), load_next_term(*saved.where))
    return pdf_file(advising_sheets(advice, [saved.records.students.index[-1]], {}), Stationery())


def _plan(saved: Saved) -> object:
    result = load_next_term(*saved.where)
    return result and grade_plan(result, pd.read_csv(saved.file.with_name("plan.csv"), dtype=str))


class Feature(NamedTuple):
    records: str
    command: str
    call: Callable[[Saved], object]


FILE, TRAIN, PDF = "{file} --out out.csv", "{file} --out out.csv --device {device}", "--dataset {name} --out out.pdf"
FEATURES = {
    "Read marks": Feature("school", f"tidy {FILE}", lambda s: read_files([s.file])),
    "Forecast": Feature("school", f"forecast {TRAIN}", lambda s: forecast(s.records, device=s.device)),
    "Forecast, paper's recipe": Feature(
        "school", f"forecast {TRAIN} --method paper", lambda s: forecast(s.records, method="paper", device=s.device)
    ),
    "Backtest": Feature("school", f"backtest {TRAIN}", lambda s: backtest(s.records, device=s.device)),
    "Groups": Feature("school", f"groups {FILE}", lambda s: find_groups(Standings.of(s.records))),
    "Class pack": Feature("school", f"report {PDF} --class {{room}}", lambda s: _exam_report(s, False)),
    "Family copies": Feature("school", f"report {PDF} --class {{room}} --family", lambda s: _exam_report(s, True)),
    "Minutes": Feature("school", f"report {PDF} --class {{room}} --kind minutes", _minutes),
    "Read transcripts": Feature("university", f"tidy {FILE}", lambda s: read_files([s.file])),
    "Prerequisites": Feature("university", f"prerequisites {FILE}", lambda s: fit_prerequisites(s.records)),
    "Next term": Feature("university", f"next-term {TRAIN}", lambda s: forecast_term(s.records, device=s.device)),
    "Planner": Feature("university", "next-term --dataset {name} --plan plan.csv --out out.csv", _plan),
    "Department report": Feature("university", f"report {PDF} --kind department", _department),
    "Advising sheet": Feature("university", f"report {PDF} --kind advising --student {{student}}", _advising),
}


def time_features(folder: Path, interface: str, device: str) -> Iterator[Timing]:
    """A command is timed whole. A library call is timed in a new process, after its imports and loading."""
    student = pd.read_csv(folder / "plan.csv", dtype=str).student.iloc[-1]
    for name, feature in FEATURES.items():
        values = {"file": f"{feature.records}.csv", "name": feature.records, "device": device}
        words = [word.format(**values, room=CLASS, student=student) for word in feature.command.split()]
        library = interface == "library"
        line = [__name__, name, str(folder), device] if library else ["gradecore", "--data-dir", str(folder), *words]
        with measured(name) as timing:
            done = subprocess.run(
                [sys.executable, "-m", *line], cwd=None if library else folder, capture_output=True, check=False
            )
            timing.seconds = float(done.stdout) if library and not done.returncode else 0
        if done.returncode:
            print(f"{name}: {done.stderr.decode().strip().splitlines()[-1]}", file=sys.stderr)
        else:
            yield timing


if __name__ == "__main__":
    chosen = FEATURES[sys.argv[1]]
    data = Saved(Path(sys.argv[2]), chosen.records, sys.argv[3])
    began = time.perf_counter()
    chosen.call(data)
    print(time.perf_counter() - began)
