import numpy as np
import pandas as pd

from gradecore.exams.forecast.making import forecast
from gradecore.workspace.datasets import delete_dataset, save_records
from gradecore.workspace.forecasts import KIND, latest_forecast, save_forecast
from gradecore.workspace.results import latest_result, list_results, load_weights


def test_a_forecast_and_its_weights_come_back(workspace, trained, small_forecast):
    pd.testing.assert_frame_equal(latest_forecast(workspace, trained).table, small_forecast.table)
    weights = load_weights(workspace, latest_result(workspace, trained, KIND), "SIM00002")
    np.testing.assert_equal(weights, small_forecast.weights["SIM00002"])


def test_changed_records_make_it_out_of_date_and_it_is_kept(workspace, trained, small_class, small_forecast):
    changed = save_records(workspace, trained, small_class.with_table(small_class.table[1:]), "Changed")
    assert latest_forecast(workspace, changed) is None
    save_forecast(workspace, changed, small_forecast)
    assert [saved.out_of_date for saved in list_results(workspace, changed, KIND)] == [False, True]


def test_training_one_student_keeps_everyone_elses_forecast(workspace, trained, small_class, small_forecast):
    one = forecast(small_class, method="network", students=["SIM00002"], seed=1, device="cpu")
    save_forecast(workspace, trained, one)
    merged, (saved,) = latest_forecast(workspace, trained), list_results(workspace, trained, KIND)
    assert len(merged.table) == len(small_forecast.table)
    assert merged.rows("SIM00002").score.tolist() == one.table.score.tolist()
    np.testing.assert_equal(load_weights(workspace, saved, "SIM00001"), small_forecast.weights["SIM00001"])


def test_deleting_a_data_set_removes_its_models(workspace, trained, contents):
    delete_dataset(workspace, trained)
    assert [name for name, rows in contents(workspace).items() if rows] == ["sqlite_sequence"]
    assert b"SIM000" not in workspace.path.read_bytes()
