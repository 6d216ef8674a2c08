"""Saving and loading the prerequisite models, their classifier comparisons and the declared prerequisites."""

from dataclasses import fields

import pandas as pd

from gradecore.courses.prerequisites.result import PAIR, Coding, Comparison, Prerequisites
from gradecore.errors import InputError
from gradecore.progress import Progress, silent
from gradecore.records import Transcript
from gradecore.workspace.choices import recall, remember
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset, load_records
from gradecore.workspace.results import SavedResult, latest_result, load_tables, save_result

KIND = "prerequisites"
COMPARISON_KIND = "classifiers"
DECLARED = "declared prerequisites"


def fit_and_save(
    workspace: Workspace, dataset: Dataset, progress: Progress = silent, coding: Coding | None = None, seed: int = 0
) -> None:
    from gradecore.courses.prerequisites.fitting import fit_prerequisites

    _save(workspace, dataset, KIND, fit_prerequisites(_transcript(workspace, dataset), coding, seed, progress))


def load_prerequisites(workspace: Workspace, dataset: Dataset) -> Prerequisites | None:
    """The latest result, whether or not the records have changed since."""
    saved = latest_result(workspace, dataset, KIND)
    return read_prerequisites(workspace, saved) if saved else None


def read_prerequisites(workspace: Workspace, saved: SavedResult) -> Prerequisites:
    return Prerequisites(**saved.facts, **load_tables(workspace, saved))


def compare_and_save(
    workspace: Workspace, dataset: Dataset, progress: Progress, course: str, coding: Coding, seed: int = 0
) -> None:
    from gradecore.courses.prerequisites.comparison import compare_classifiers

    comparison = compare_classifiers(_transcript(workspace, dataset), course, coding, seed, progress)
    _save(workspace, dataset, f"{COMPARISON_KIND}/{coding}/{course}", comparison)


def load_comparison(workspace: Workspace, dataset: Dataset, course: str, coding: Coding) -> Comparison | None:
    """None unless it was made from the records as they are now."""
    saved = latest_result(workspace, dataset, f"{COMPARISON_KIND}/{coding}/{course}")
    return Comparison(**saved.facts, **load_tables(workspace, saved)) if saved and not saved.out_of_date else None


def save_declared(workspace: Workspace, dataset: Dataset, declared: pd.DataFrame | None) -> None:
    """None forgets them."""
    remember(workspace, DECLARED, None if declared is None else declared[PAIR].to_numpy().tolist(), dataset.id)


def load_declared(workspace: Workspace, dataset: Dataset) -> pd.DataFrame:
    """`prerequisite, course`, with no rows if none were uploaded."""
    return pd.DataFrame(recall(workspace, DECLARED, dataset.id, []), columns=PAIR, dtype="str")


def _transcript(workspace: Workspace, dataset: Dataset) -> Transcript:
    records = load_records(workspace, dataset)
    if not isinstance(records, Transcript):
        raise InputError("Prerequisites need transcripts, and this data set holds exam marks.")
    return records


def _save(workspace: Workspace, dataset: Dataset, kind: str, result: Prerequisites | Comparison) -> None:
    values = {field.name: getattr(result, field.name) for field in fields(result)}
    tables = {name: value for name, value in values.items() if isinstance(value, pd.DataFrame)}
    save_result(workspace, dataset, kind, {name: values[name] for name in values.keys() - tables.keys()}, tables)
