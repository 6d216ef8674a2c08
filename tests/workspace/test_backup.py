import io

import pandas as pd
import pytest

from gradecore.errors import InputError
from gradecore.workspace import choices
from gradecore.workspace.backup import backup_bytes, restore_backup
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import find_dataset
from gradecore.workspace.forecasts import latest_forecast


def test_a_backup_restores_everything_on_another_machine(workspace, trained, contents, gradecore, tmp_path):
    choices.remember(workspace, "hide names", True)
    choices.remember(workspace, "watched", True, trained.id, "SIM00001")
    assert gradecore("backup", tmp_path / "copy")[0] == 0
    assert "already exists" in gradecore("backup", tmp_path / "copy")[2]
    assert gradecore("--data-dir", tmp_path / "other", "restore", tmp_path / "copy")[0] == 0
    ours, theirs = contents(workspace), contents(Workspace(tmp_path / "other"))
    assert {name: rows for name, rows in theirs.items() if name != "sqlite_sequence"}.items() <= ours.items()


def test_restoring_adds_beside_what_is_there(workspace, trained, small_forecast):
    assert restore_backup(workspace, io.BytesIO(backup_bytes(workspace))) == ["Class (restored)"]
    assert find_dataset(workspace, "Class") == trained
    restored = latest_forecast(workspace, find_dataset(workspace, "Class (restored)"))
    pd.testing.assert_frame_equal(restored.table, small_forecast.table)


@pytest.mark.parametrize("spoil", [lambda b: b"", lambda b: b"student,exam\n" * 99, lambda b: b[: len(b) // 2]])
def test_a_file_that_is_no_backup_changes_nothing(workspace, trained, contents, spoil):
    before = contents(workspace)
    with pytest.raises(InputError, match="not a Gradecore backup"):
        restore_backup(workspace, io.BytesIO(spoil(backup_bytes(workspace))))
    assert contents(workspace) == before
