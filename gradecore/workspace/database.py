"""The SQLite file: private to its user, written atomically, and brought up to date when opened."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import platformdirs

from gradecore.errors import WorkspaceError
from gradecore.workspace.schema import MIGRATIONS

FOLDER_VARIABLE = "GRADECORE_DATA_DIR"
FILE_NAME = "workspace.sqlite"
WAIT_SECONDS = 30
REMEDIES = {
    "SQLITE_FULL": "The disk is full. Free some space and try again.",
    "SQLITE_BUSY": "Another Gradecore window is still saving. Try again in a moment.",
    "SQLITE_CORRUPT": "The file is damaged. Move it aside and restore a backup.",
    "SQLITE_NOTADB": "The file is damaged. Move it aside and restore a backup.",
}
FOLDER_REMEDY = "Check that the disk has room and that you may write to the folder, or choose another with --data-dir."


class NewerWorkspace(WorkspaceError):
    """It was saved by a later release."""


class Workspace:
    """A data folder. Each read or write has its own connection, so threads and processes can share one."""

    def __init__(self, folder: Path | str | None = None, create: bool = True) -> None:
        default = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_data_dir("gradecore", appauthor=False)
        self.folder = Path(folder or default).resolve()
        self.path = self.folder / FILE_NAME
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # SQLite gives its journal the same mode
        except OSError as error:
            raise WorkspaceError(f"{self.folder} cannot be used ({error.strerror}). {FOLDER_REMEDY}") from error
        self._migrate(create)

    @contextmanager
    def connect(self) -> Iterator[sqlite3.Connection]:
        """A connection outside any transaction. Storage faults come out as `WorkspaceError`."""
        try:
            with closing(sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)) as database:
                database.row_factory = sqlite3.Row
                database.execute("PRAGMA foreign_keys = ON")
                database.execute("PRAGMA secure_delete = ON")  # what is deleted is overwritten in the file
                yield database
        except sqlite3.DatabaseError as error:
            remedy = REMEDIES.get(getattr(error, "sqlite_errorname", ""), FOLDER_REMEDY)
            raise WorkspaceError(
                f"{self.path} could not be used ({error}), and was left as it was. {remedy}"
            ) from error

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """Several queries that see one state of the workspace."""
        with self.connect() as database:
            database.execute("BEGIN")
            yield database

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """A transaction: all of it is saved, or none. Other writers wait their turn."""
        with self.connect() as database:
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")

    def _migrate(self, create: bool) -> None:
        with self.read() as database:
            version = self._version(database)
        if version == len(MIGRATIONS):
            return
        if version == 0 and not create:
            raise WorkspaceError(f"{self.path} is not a Gradecore workspace.")
        with self.write() as database:
            for step in MIGRATIONS[self._version(database) :]:  # read again: another process may have got here first
                for statement in step:
                    database.execute(statement)
            database.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _version(self, database: sqlite3.Connection) -> int:
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise NewerWorkspace(f"{self.path} was saved by a newer Gradecore. Update Gradecore to open it.")
        return version


def now() -> str:
    """The local time, as it is stored."""
    return datetime.now().isoformat(timespec="seconds")
