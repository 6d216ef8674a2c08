import pytest

from gradecore.errors import WorkspaceError
from gradecore.workspace import choices
from gradecore.workspace.datasets import load_records, save_records, undo_change
from gradecore.workspace.erasing import erase_student
from gradecore.workspace.forecasts import KIND, load_forecast, save_forecast
from gradecore.workspace.results import latest_result, load_weights

GONE, KEPT = "SIM00001", "SIM00002"


def test_an_erased_student_is_gone_from_everything(workspace, trained, small_class):
    changed = save_records(workspace, trained, small_class.with_table(small_class.table[:-1]), "Changed")
    choices.remember(workspace, "watched", "private words", trained.id, GONE)
    traces = [text.encode() for text in (GONE, small_class.students.name[GONE], "private words")]
    assert all(trace in workspace.path.read_bytes() for trace in traces)

    erased = erase_student(workspace, changed, GONE)
    assert not [trace for trace in traces for file in workspace.folder.iterdir() if trace in file.read_bytes()]
    saved = latest_result(workspace, erased, KIND)
    forecast = load_forecast(workspace, saved)
    earlier = load_records(workspace, undo_change(workspace, erased))
    for table in (forecast.table, forecast.totals, earlier.table):
        assert set(table.student) & {GONE, KEPT} == {KEPT}
    assert load_weights(workspace, saved, GONE) is None
    assert load_weights(workspace, saved, KEPT)


def test_training_that_began_before_cannot_bring_them_back(workspace, trained, small_forecast):
    erase_student(workspace, trained, GONE)
    with pytest.raises(WorkspaceError, match="erased"):
        save_forecast(workspace, trained, small_forecast)
