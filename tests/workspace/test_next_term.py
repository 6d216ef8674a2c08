import subprocess
import sys

import pandas as pd
import pytest

from gradecore.courses.next_term import training
from gradecore.courses.next_term.forecast import forecast_term
from gradecore.courses.next_term.planner import grade_plan
from gradecore.demo.university import simulate_university
from gradecore.workspace.datasets import create_dataset
from gradecore.workspace.erasing import erase_student
from gradecore.workspace.next_term import load_next_term, load_plans, save_next_term, save_plan


@pytest.fixture(scope="module")
def made():
    records = simulate_university(250)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "MOST_STEPS", 5)
        return records, forecast_term(records, records.terms[5], device="cpu")


@pytest.fixture
def dataset(workspace, made):
    dataset = create_dataset(workspace, "University", made[0])
    save_next_term(workspace, dataset, made[1])
    return dataset


def test_a_saved_forecast_plans_as_before_even_after_a_student_is_erased(workspace, dataset, made):
    result = made[1]
    assert result.method == "blend"
    gone, *others = result.students.student
    plan = pd.DataFrame({"student": [*others, "new"], "course": result.catalogue.course[3]})
    save_plan(workspace, dataset, result.term, gone, ["MA101"])
    dataset = erase_student(workspace, dataset, gone)
    loaded = load_next_term(workspace, dataset)
    pd.testing.assert_frame_equal(grade_plan(loaded, plan), grade_plan(result, plan))
    assert loaded.track.terms == result.track.terms
    assert loaded.outlook(gone) is None
    assert load_plans(workspace, dataset, result.term) == {}


def test_plans_are_kept_by_term_and_an_empty_one_is_a_plan(workspace, dataset):
    save_plan(workspace, dataset, "Fall", "a", [])
    save_plan(workspace, dataset, "Fall", "b", ["X"])
    save_plan(workspace, dataset, "Fall", "b", None)
    assert (load_plans(workspace, dataset, "Fall"), load_plans(workspace, dataset, "Spring")) == ({"a": []}, {})


def test_planning_needs_neither_torch_nor_scikit_learn():
    modules = "gradecore.workspace.next_term, gradecore.charts.next_term, gradecore.courses.next_term.track_record"
    code = f"import sys, {modules}; sys.exit('torch' in sys.modules or 'sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
