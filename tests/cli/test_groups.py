import io

import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from benchmarks.profiled_schools import Recipe, profiled_school


def written(folder, **options):
    records, profile = profiled_school(Recipe(students=60), seed=0, **options)
    records.table[["student", "class", "exam", "subject", "score"]].to_csv(folder / "marks.csv", index=False)
    return folder / "marks.csv", profile


@pytest.mark.parametrize("options", [[], ["--ratios", "both"], ["--from", "Exam 2", "--to", "Exam 4"], ["--forecast"]])
def test_it_writes_a_group_and_a_label_for_each_student(gradecore, tmp_path, options):
    path, profile = written(tmp_path)
    status, out, err = gradecore("groups", path, *options)
    assert status == 0 and "3 clear groups" in err
    table = pd.read_csv(io.StringIO(out))
    assert list(table)[:3] == ["student", "group", "label"]
    assert adjusted_rand_score(profile, table.group) >= 0.9


def test_with_no_clear_groups_everyone_has_the_same_one_unless_overridden(gradecore, tmp_path):
    path, _ = written(tmp_path, planted=False)
    for options, count in (([], 1), (["--groups", 2], 2)):
        table = pd.read_csv(io.StringIO(gradecore("groups", path, *options)[1]))
        assert table.group.nunique() == table.label.nunique() == count


@pytest.mark.parametrize(
    ("options", "words"),
    [(["--groups", 0], "1 to 6"), (["--to", "Mocks"], "Exam 1"), (["--forecast", "--to", "Exam 1"], "Leave out")],
)
def test_unusable_options_are_refused(gradecore, tmp_path, options, words):
    status, _, err = gradecore("groups", written(tmp_path)[0], *options)
    assert status == 2 and words in err
