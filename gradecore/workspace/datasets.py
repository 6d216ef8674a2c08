"""Named data sets, each with a short history of changes that can be undone."""

import json
import sqlite3
from dataclasses import dataclass

from gradecore.errors import InputError, WorkspaceError
from gradecore.records import ExamRecords, Records, Transcript
from gradecore.records.columns import fingerprint
from gradecore.workspace.database import Workspace, now
from gradecore.workspace.packing import pack_table, unpack_table

VERSIONS_KEPT = 10
NEWEST = """SELECT datasets.id, name, kind, simulated, versions.id AS version, fingerprint, change, made,
                   (SELECT count(*) > 1 FROM versions WHERE dataset = datasets.id) AS can_undo
            FROM datasets JOIN versions ON versions.id = (SELECT max(id) FROM versions WHERE dataset = datasets.id)"""


@dataclass(frozen=True)
class Dataset:
    """A data set as it stood when it was looked up."""

    id: int
    name: str
    kind: str
    simulated: bool
    version: int
    fingerprint: str  # results made from other records are out of date
    change: str  # the latest change, in words that name no student
    made: str
    can_undo: bool


def list_datasets(workspace: Workspace) -> list[Dataset]:
    with workspace.read() as database:
        return [Dataset(**row) for row in database.execute(f"{NEWEST} ORDER BY name")]


def find_dataset(workspace: Workspace, name: str) -> Dataset:
    saved = {dataset.name: dataset for dataset in list_datasets(workspace)}
    if name not in saved:
        raise InputError(f"No data set is called '{name}'. Saved data sets: {', '.join(saved) or 'none'}.")
    return saved[name]


def newest(database: sqlite3.Connection, dataset: int) -> Dataset:
    row = database.execute(f"{NEWEST} WHERE datasets.id = ?", (dataset,)).fetchone()
    if row is None:
        raise WorkspaceError("This data set was deleted in another window. Choose another.")
    return Dataset(**row)


def load_records(workspace: Workspace, dataset: Dataset) -> Records:
    with workspace.read() as database:
        return read_version(database, dataset.kind, dataset.version)


def read_version(database: sqlite3.Connection, kind: str, version: int) -> Records:
    row = database.execute("SELECT records, settings FROM versions WHERE id = ?", (version,)).fetchone()
    if row is None:
        raise _changed_elsewhere()
    record_type = ExamRecords if kind == ExamRecords.kind else Transcript
    return record_type.restored(unpack_table(row["records"]), json.loads(row["settings"]))


def pack_records(records: Records) -> tuple[str, str, bytes]:
    """A version's fingerprint, settings and records."""
    return fingerprint(records.table, records.settings()), json.dumps(records.settings()), pack_table(records.table)


def create_dataset(workspace: Workspace, name: str, records: Records, simulated: bool = False) -> Dataset:
    packed = pack_records(records)
    with workspace.write() as database:
        values = (_free_name(database, name), records.kind, simulated)
        row = database.execute("INSERT INTO datasets (name, kind, simulated) VALUES (?, ?, ?) RETURNING id", values)
        return _add_version(database, row.fetchone()["id"], "First import", packed)


def save_records(workspace: Workspace, dataset: Dataset, records: Records, change: str) -> Dataset:
    """Replace the records. Refuse if another window has changed them since `dataset` was looked up."""
    if records.kind != dataset.kind:
        raise InputError("Exam marks and transcripts go in separate data sets.")
    packed = pack_records(records)
    with workspace.write() as database:
        _check_unchanged(database, dataset)
        return dataset if packed[0] == dataset.fingerprint else _add_version(database, dataset.id, change, packed)


def undo_change(workspace: Workspace, dataset: Dataset) -> Dataset:
    with workspace.write() as database:
        _check_unchanged(database, dataset)
        if not dataset.can_undo:
            raise InputError("There is no earlier version to go back to. Delete the data set instead.")
        database.execute("DELETE FROM versions WHERE id = ?", (dataset.version,))
        return newest(database, dataset.id)


def rename_dataset(workspace: Workspace, dataset: Dataset, name: str) -> None:
    if name.strip() != dataset.name:
        with workspace.write() as database:
            database.execute("UPDATE datasets SET name = ? WHERE id = ?", (_free_name(database, name), dataset.id))


def delete_dataset(workspace: Workspace, dataset: Dataset) -> None:
    """Remove its records, forecasts, models and notes. A job that is training on it stops."""
    with workspace.write() as database:
        database.execute("DELETE FROM datasets WHERE id = ?", (dataset.id,))


def _add_version(database: sqlite3.Connection, dataset: int, change: str, packed: tuple[str, str, bytes]) -> Dataset:
    database.execute(
        "INSERT INTO versions (dataset, made, change, fingerprint, settings, records) VALUES (?, ?, ?, ?, ?, ?)",
        (dataset, now(), change, *packed),
    )
    database.execute(
        """DELETE FROM versions
           WHERE id IN (SELECT id FROM versions WHERE dataset = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
        (dataset, VERSIONS_KEPT),
    )
    return newest(database, dataset)


def _free_name(database: sqlite3.Connection, name: str) -> str:
    name = name.strip()
    if not name:
        raise InputError("Give the data set a name.")
    if database.execute("SELECT 1 FROM datasets WHERE name = ?", (name,)).fetchone():
        raise InputError(f"A data set is already called '{name}'. Choose another name.")
    return name


def _check_unchanged(database: sqlite3.Connection, dataset: Dataset) -> None:
    current = newest(database, dataset.id)
    if (current.version, current.fingerprint) != (dataset.version, dataset.fingerprint):
        raise _changed_elsewhere()


def _changed_elsewhere() -> WorkspaceError:
    return WorkspaceError("These records were just changed in another window. Look them over and try again.")
