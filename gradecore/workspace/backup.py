"""A backup is a copy of the SQLite file. Restoring one adds to a workspace, so that it can lose nothing."""

import shutil
import sqlite3
import tempfile
from pathlib import Path
from typing import BinaryIO

from gradecore.errors import InputError, WorkspaceError
from gradecore.workspace.database import FILE_NAME, NewerWorkspace, Workspace

# Parents first, each with the columns that hold a row's number and the table that they number. Jobs are not restored.
NUMBERED = {
    "datasets": {"id": "datasets"},
    "versions": {"id": "versions", "dataset": "datasets"},
    "results": {"id": "results", "dataset": "datasets"},
    "result_tables": {"result": "results"},
    "weights": {"result": "results"},
    "notes": {"id": "notes", "dataset": "datasets"},
    "choices": {"dataset": "datasets"},
}


def write_backup(workspace: Workspace, file: Path) -> None:
    if file.exists():
        raise InputError(f"{file} already exists. Choose a new name, so that no earlier backup is lost.")
    file.touch(mode=0o600)
    try:
        with workspace.connect() as database:
            database.execute("VACUUM INTO ?", (str(file),))
    except WorkspaceError:
        file.unlink()
        raise


def backup_bytes(workspace: Workspace) -> bytes:
    with workspace.read() as database:
        return database.serialize()


def restore_backup(workspace: Workspace, backup: BinaryIO) -> list[str]:
    """Add a backup's data sets, with their results and notes. Return their names; one in use gets a suffix."""
    with tempfile.TemporaryDirectory() as folder:
        with (Path(folder) / FILE_NAME).open("wb") as copy:
            shutil.copyfileobj(backup, copy)
        incoming = _open_backup(Path(folder))
        with workspace.connect() as database:
            database.execute("ATTACH ? AS backup", (str(incoming.path),))
            database.execute("BEGIN IMMEDIATE")
            names = _rename_clashes(database)
            last = dict(map(tuple, database.execute("SELECT name, seq FROM main.sqlite_sequence")))
            for table, numbered in NUMBERED.items():
                columns = [row["name"] for row in database.execute(f"PRAGMA main.table_info({table})")]
                values = (f"{name} + {last.get(numbered[name], 0)}" if name in numbered else name for name in columns)
                clash = "OR IGNORE" if table == "choices" else ""  # this workspace's own preferences stand
                database.execute(f"INSERT {clash} INTO main.{table} SELECT {', '.join(values)} FROM backup.{table}")
            database.execute("COMMIT")
    return names


def _open_backup(folder: Path) -> Workspace:
    """Opening it as a workspace also brings an older one up to date."""
    try:
        incoming = Workspace(folder, create=False)
        with incoming.read() as database:
            if database.execute("PRAGMA integrity_check").fetchone()[0] == "ok":
                return incoming
    except NewerWorkspace:
        raise InputError("That backup was made by a newer Gradecore. Update Gradecore, then restore it.") from None
    except WorkspaceError:
        pass  # reported below, without the temporary path
    raise InputError("That file is not a Gradecore backup, or it is damaged. Nothing was changed. Try another copy.")


def _rename_clashes(database: sqlite3.Connection) -> list[str]:
    ours = {row["name"] for row in database.execute("SELECT name FROM main.datasets")}
    theirs = dict(map(tuple, database.execute("SELECT id, name FROM backup.datasets")))
    for number, name in theirs.items():
        if name in ours:
            while name in ours or name in theirs.values():
                name += " (restored)"
            theirs[number] = name
            database.execute("UPDATE backup.datasets SET name = ? WHERE id = ?", (name, number))
    return list(theirs.values())
