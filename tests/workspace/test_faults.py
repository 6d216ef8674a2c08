"""Whatever goes wrong, nothing saved is lost and the message says what to do."""

import socket
import sqlite3
import subprocess
import sys

import pytest

from gradecore.errors import WorkspaceError
from gradecore.workspace import choices, database
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import create_dataset, load_records
from gradecore.workspace.forecasts import KIND, latest_forecast, save_forecast
from gradecore.workspace.results import latest_result, load_weights

# Dies with no clean-up at the last moment before a commit, once the changed pages are already in the file.
DIE_AT_COMMIT = """
import os, sqlite3
from gradecore.workspace import database
connect = sqlite3.connect
def dying(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda statement: statement == "COMMIT" and os._exit(9))
    return connection
sqlite3.connect = dying
"""
IMPORT = """
from gradecore.demo.school import simulate_school
from gradecore.workspace.datasets import find_dataset, save_records
workspace = database.Workspace()
save_records(workspace, find_dataset(workspace, "Class"), simulate_school(600), "Import")
"""
MIGRATION = """
database.MIGRATIONS.append(["DELETE FROM weights", "DROP TABLE versions"])
database.Workspace()
"""
WRITER = """
import sys
from gradecore.workspace import choices, database
for n in range(30):
    choices.remember(database.Workspace(), "seen", n, student=f"{sys.argv[1]}{n}")
"""


def connecting_with(monkeypatch, pragma):
    connect = sqlite3.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(pragma)
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)


@pytest.mark.parametrize("work", [IMPORT, MIGRATION], ids=["import", "migration"])
def test_being_killed_part_way_loses_nothing(workspace, trained, contents, work):
    before, file = contents(workspace), workspace.path.read_bytes()
    assert subprocess.run([sys.executable, "-c", DIE_AT_COMMIT + work], check=False).returncode == 9
    assert workspace.path.read_bytes() != file
    assert contents(Workspace(workspace.folder)) == before


def test_a_migration_runs_once_and_keeps_the_data(workspace, trained, contents, monkeypatch):
    before = contents(workspace)
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, ["CREATE TABLE added (x)"]])
    Workspace(workspace.folder)
    assert contents(Workspace(workspace.folder)) == before | {"added": []}


@pytest.mark.parametrize(
    ("pragma", "remedy"),
    [("PRAGMA max_page_count = 1", "Free some space"), ("PRAGMA query_only = ON", "may write to the folder")],
    ids=["disk full", "read-only"],
)
def test_when_nothing_can_be_written_the_records_still_open(workspace, trained, school, monkeypatch, pragma, remedy):
    connecting_with(monkeypatch, pragma)
    with pytest.raises(WorkspaceError, match=remedy):
        create_dataset(workspace, "More", school)
    assert len(load_records(Workspace(workspace.folder), trained).students) == 8


def test_a_folder_that_cannot_be_made_names_the_option(tmp_path, gradecore):
    (tmp_path / "file").touch()
    status, _, message = gradecore("--data-dir", tmp_path / "file" / "data", "--no-browser")
    assert status == 2
    assert "--data-dir" in message


def test_a_damaged_model_is_mended_by_training_again(workspace, trained, small_forecast):
    with workspace.write() as connection:
        for table in ("weights", "result_tables"):
            connection.execute(f"UPDATE {table} SET content = substr(content, 1, 200)")
    with pytest.raises(WorkspaceError, match="Train again"):
        load_weights(workspace, latest_result(workspace, trained, KIND))
    with pytest.raises(WorkspaceError, match="Train again"):
        latest_forecast(workspace, trained)
    save_forecast(workspace, trained, small_forecast)
    assert latest_forecast(workspace, trained).table.equals(small_forecast.table)


def test_two_processes_can_create_and_write_one_workspace_at_once():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(choices.recall_by_student(Workspace(), "seen", None)) == 60


def test_a_workspace_from_a_newer_version_is_left_alone(workspace, trained):
    with workspace.write() as connection:
        connection.execute("PRAGMA user_version = 999")
    before = workspace.path.read_bytes()
    with pytest.raises(WorkspaceError, match="Update Gradecore"):
        Workspace(workspace.folder)
    assert workspace.path.read_bytes() == before


def test_a_taken_port_names_the_option(gradecore):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, message = gradecore("--no-browser", "--port", taken.getsockname()[1])
    assert status == 2
    assert "--port" in message
