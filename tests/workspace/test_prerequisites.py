import pandas as pd
import pytest

from gradecore.demo.university import declared_prerequisites, simulate_university
from gradecore.errors import InputError
from gradecore.workspace.datasets import create_dataset
from gradecore.workspace.erasing import erase_student
from gradecore.workspace.prerequisites import fit_and_save, load_declared, load_prerequisites, save_declared


def test_a_saved_result_comes_back_and_forgets_an_erased_student(workspace):
    dataset = create_dataset(workspace, "University", simulate_university(150))
    assert load_prerequisites(workspace, dataset) is None
    fit_and_save(workspace, dataset, coding="binned", seed=3)
    result = load_prerequisites(workspace, dataset)
    assert (result.coding, result.seed, result.name("MA101")) == ("binned", 3, "MA101 Calculus I")
    student = result.upcoming.student.iloc[0]
    assert student not in set(
        load_prerequisites(workspace, erase_student(workspace, dataset, student)).upcoming.student
    )


def test_declared_prerequisites_are_kept_until_removed(workspace):
    dataset = create_dataset(workspace, "University", simulate_university(6))
    save_declared(workspace, dataset, declared_prerequisites())
    pd.testing.assert_frame_equal(load_declared(workspace, dataset), declared_prerequisites())
    save_declared(workspace, dataset, None)
    assert load_declared(workspace, dataset).to_dict("list") == {"prerequisite": [], "course": []}


def test_exam_marks_are_refused(workspace, school):
    with pytest.raises(InputError, match="need transcripts"):
        fit_and_save(workspace, create_dataset(workspace, "School", school))
