"""Saving and loading the next-term forecast, advisers' plans, and uploaded registrations."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.grader import Grader
from gradecore.courses.next_term.history import Units
from gradecore.courses.next_term.planner import PLAN
from gradecore.courses.next_term.result import Method, NextTerm, TrackRecord
from gradecore.courses.next_term.tuning import Tuning
from gradecore.errors import InputError
from gradecore.progress import Progress, silent
from gradecore.records import Transcript
from gradecore.records.scales import Scale
from gradecore.workspace.choices import recall_by_student, remember
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset, load_records
from gradecore.workspace.packing import Damaged
from gradecore.workspace.results import SHARED, SavedResult, latest_result, load_tables, load_weights, save_result

KIND = "next-term"
TRACK_TABLES = ("students", "grades", "enrolments")
VECTOR = "vector "


def train_and_save(
    workspace: Workspace,
    dataset: Dataset,
    progress: Progress = silent,
    term: str | None = None,
    method: Method = "blend",
    seed: int = 0,
    device: str = "auto",
) -> None:
    from gradecore.courses.next_term.forecast import forecast_term

    records = load_records(workspace, dataset)
    if not isinstance(records, Transcript):
        raise InputError("A forecast of next term needs transcripts, and this data set holds exam marks.")
    save_next_term(workspace, dataset, forecast_term(records, term, method, seed, device, progress))


def save_next_term(workspace: Workspace, dataset: Dataset, result: NextTerm) -> None:
    """All that is about one student goes in rows with their ID, so that erasing them leaves a forecast that works."""
    grader, ids = result.grader, result.student_index
    standings = grader.facts.students.join(pd.DataFrame(grader.vectors).add_prefix(VECTOR))
    attempts = grader.facts.attempts
    tables = {
        "students": result.students,
        "courses": result.courses,
        "catalogue": result.catalogue,
        "standings": standings.assign(student=[*ids, ""]),
        "course facts": grader.facts.courses,
        "attempts": attempts.drop(columns="row").assign(student=ids.take(attempts.row)),
    }
    if result.track:
        tables |= {f"track {name}": getattr(result.track, name) for name in TRACK_TABLES}
    facts = {name: asdict(getattr(result, name)) for name in ("scale", "units", "tuning")}
    names = {name: getattr(result, name) for name in ("term", "method", "too_thin")}
    tested = {"tested on": result.track and result.track.terms}
    save_result(workspace, dataset, KIND, facts | names | tested, tables, {SHARED: grader.weights})


def load_next_term(workspace: Workspace, dataset: Dataset) -> NextTerm | None:
    """The latest forecast, whether or not the records have changed since."""
    saved = latest_result(workspace, dataset, KIND)
    return read_next_term(workspace, saved) if saved else None


def read_next_term(workspace: Workspace, saved: SavedResult) -> NextTerm:
    tables, weights, facts = load_tables(workspace, saved), load_weights(workspace, saved), saved.facts
    if weights is None:
        raise Damaged
    standings, attempts = tables["standings"], tables["attempts"]
    codes, ids = pd.factorize(attempts.pop("student"))
    attempts["row"] = pd.Index(standings.pop("student")).get_indexer(ids)[codes]
    vectors = standings.filter(like=VECTOR)
    known = GradeFacts(standings.drop(columns=vectors.columns), tables["course facts"], attempts)
    tested = facts["tested on"]
    return NextTerm(
        facts["term"],
        facts["method"],
        facts["too_thin"],
        Scale(**facts["scale"]),
        Units(**facts["units"]),
        Tuning(**facts["tuning"]),
        tables["students"],
        tables["courses"],
        tables["catalogue"],
        TrackRecord(tuple(tested), *(tables[f"track {name}"] for name in TRACK_TABLES)) if tested else None,
        Grader(known, np.ascontiguousarray(vectors), weights),
    )


def save_plan(workspace: Workspace, dataset: Dataset, term: str, student: str, courses: list[str] | None) -> None:
    """None goes back to the predicted set."""
    remember(workspace, f"plan/{term}", courses, dataset.id, student)


def load_plans(workspace: Workspace, dataset: Dataset, term: str) -> dict[str, list[str]]:
    """The courses of each student whose plan an adviser has changed."""
    return recall_by_student(workspace, f"plan/{term}", dataset.id)


def save_registrations(workspace: Workspace, dataset: Dataset, term: str, registrations: pd.DataFrame) -> None:
    save_result(workspace, dataset, f"registrations/{term}", {}, {"rows": registrations[PLAN]})


def saved_registrations(workspace: Workspace, dataset: Dataset, term: str) -> SavedResult | None:
    return latest_result(workspace, dataset, f"registrations/{term}")


def read_registrations(workspace: Workspace, saved: SavedResult) -> pd.DataFrame:
    return load_tables(workspace, saved)["rows"]
