import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from gradecore.errors import InputError, WorkspaceError
from gradecore.workspace import datasets
from gradecore.workspace.database import Workspace


def with_mark(records, mark):
    return records.with_table(records.table.assign(score=records.table.score.mask(records.table.index == 0, mark)))


def test_records_survive_a_restart_whole(workspace, school):
    datasets.create_dataset(workspace, "Year 9'; DROP TABLE datasets; --", school)
    reopened = Workspace(workspace.folder)
    loaded = datasets.load_records(reopened, datasets.find_dataset(reopened, "Year 9'; DROP TABLE datasets; --"))
    pd.testing.assert_frame_equal(loaded.table, school.table)
    assert loaded.settings() == school.settings()


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the user's data folder private by itself")
def test_only_the_user_can_read_it(workspace):
    assert [stat.S_IMODE(path.stat().st_mode) for path in (workspace.folder, workspace.path)] == [0o700, 0o600]


def test_a_change_can_be_undone_and_the_same_records_are_no_change(workspace, school):
    first = datasets.create_dataset(workspace, "A", school)
    assert datasets.save_records(workspace, first, school.with_table(school.table[::-1]), "Again") == first
    second = datasets.save_records(workspace, first, with_mark(school, 1), "Corrected")
    assert second.fingerprint != first.fingerprint
    assert datasets.undo_change(workspace, second) == first


def test_names_are_unique_and_can_change(workspace, school):
    first, _ = (datasets.create_dataset(workspace, name, school) for name in "AB")
    with pytest.raises(InputError, match="already called"):
        datasets.rename_dataset(workspace, first, " B ")
    datasets.rename_dataset(workspace, first, "C")
    assert [dataset.name for dataset in datasets.list_datasets(workspace)] == ["B", "C"]


def test_of_two_tabs_saving_at_once_one_is_told_and_neither_is_overwritten(workspace, school):
    dataset = datasets.create_dataset(workspace, "A", school)
    with ThreadPoolExecutor() as tabs:
        saves = [tabs.submit(datasets.save_records, workspace, dataset, with_mark(school, n), "") for n in (0, 1)]
    failures = [save.exception() for save in saves]
    (refusal,) = filter(None, failures)
    assert isinstance(refusal, WorkspaceError)
    assert "another window" in str(refusal)
    assert datasets.load_records(workspace, datasets.find_dataset(workspace, "A")).table.score[0] == failures.index(
        None
    )
