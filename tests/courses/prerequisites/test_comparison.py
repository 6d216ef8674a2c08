import pytest

from gradecore.courses.prerequisites import comparison as module
from gradecore.courses.prerequisites.comparison import OWN_METHOD, compare_classifiers
from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.courses.prerequisites.result import CODINGS


@pytest.mark.parametrize("coding", CODINGS)
def test_five_methods_share_the_folds_of_the_course_model(chains, coding):
    model = fit_prerequisites(chains, coding).models.set_index("course").loc["C006"]
    comparison = compare_classifiers(chains, "C006", coding)
    methods = comparison.methods.set_index("method")
    assert len(methods) == 5
    assert methods.loc[OWN_METHOD, ["auc", "accuracy"]].tolist() == pytest.approx([model.auc, model.accuracy])
    assert comparison.everyone_passes == model.everyone_passes
    assert methods.auc.min() > 0.5


def test_a_large_course_is_sampled(chains, monkeypatch):
    monkeypatch.setattr(module, "MOST_STUDENTS", 100)
    assert 100 <= compare_classifiers(chains, "C006", "marks").students <= 110
