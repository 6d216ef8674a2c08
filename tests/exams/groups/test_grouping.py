from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from benchmarks.profiled_schools import RECIPES, Recipe, profiled_school
from gradecore.demo.school import simulate_school
from gradecore.errors import InputError, TooLittleData
from gradecore.exams.forecast.quick import quick_forecast
from gradecore.exams.groups.grouping import NO_GROUPS, UNPLACED, find_groups
from gradecore.exams.groups.moves import groups_over_time, moves
from gradecore.exams.groups.neighbours import similar_students, similar_who_improved
from gradecore.exams.groups.ratios import Ratios
from gradecore.exams.standings import Standings

KINDS = ["multiplied", "skewed", "three subjects", "uneven spread", "one small class", "messy and added", "lopsided"]


def groups_of(records, **options):
    return find_groups(Standings.of(records), **options)


@pytest.mark.parametrize("kind", KINDS)
def test_planted_profiles_are_found(kind):
    records, profile = profiled_school(RECIPES[kind], seed=1)
    groups = groups_of(records)
    assert groups.count == 3
    assert adjusted_rand_score(profile, groups.group) >= 0.9


@pytest.mark.parametrize("kind", ["messy", "smooth axis", "uneven spread", "one small class"])
def test_levels_totals_zeros_absences_and_electives_make_no_groups(kind):
    counts = [groups_of(profiled_school(RECIPES[kind], seed, planted=False)[0]).count for seed in range(10)]
    assert counts.count(1) >= 9


@pytest.mark.parametrize("profiles", [2, 4])
def test_the_number_of_groups_comes_from_the_marks(profiles):
    assert groups_of(profiled_school(Recipe(profiles=profiles, subjects=8), seed=0)[0]).count == profiles


@pytest.mark.parametrize("basis", ["grades", "ranks", "both"])
def test_every_basis_finds_the_demo_profiles_on_marks_and_on_the_forecast(basis):
    records = simulate_school()
    for forecast in (None, quick_forecast(records)):
        groups = groups_of(records, basis=basis, forecast=forecast).with_count(3)
        assert adjusted_rand_score(np.arange(120) % 3, groups.group) >= 0.8


def test_groups_are_named_for_their_subjects():
    records, profile = profiled_school(Recipe(), seed=0)
    label = groups_of(records).table.label[np.flatnonzero(profile == 0)[0]]
    stronger, _ = label.split(" than in ")
    assert stronger in ("Stronger in Subject 1 and Subject 4", "Stronger in Subject 4 and Subject 1")


def test_subjects_with_exams_of_their_own_are_still_compared():
    records, profile = profiled_school(Recipe(), seed=0)
    gradebook = records.with_table(records.table.assign(exam=records.table.exam + records.table.subject))
    assert adjusted_rand_score(profile, groups_of(gradebook).group) >= 0.9


def test_the_teacher_can_override_and_is_told_when_the_borders_are_arbitrary():
    groups = groups_of(profiled_school(Recipe(), seed=0, planted=False)[0])
    assert set(groups.table.label) == {NO_GROUPS}
    assert not np.isnan(groups.map[0]).any()
    assert len(similar_students(groups, "S00000")) == 5
    forced = groups.with_count(4)
    assert set(forced.group) == {1, 2, 3, 4}
    assert len(set(forced.labels)) == 5
    assert "arbitrary" in forced.verdict
    with pytest.raises(InputError, match="1 to 6"):
        groups.with_count(7)


def test_a_student_with_one_subject_is_in_no_group():
    records, _ = profiled_school(Recipe(), seed=0)
    table = records.table
    groups = groups_of(records.with_table(table[(table.student != "S00000") | (table.subject == "Subject 1")]))
    assert (groups.group[0], groups.table.label[0]) == (0, UNPLACED)
    assert similar_students(groups, "S00000").empty


def test_one_subject_or_an_unknown_exam_is_explained(school):
    with pytest.raises(TooLittleData, match="one more subject"):
        groups_of(school.with_table(school.table[school.table.subject == "Maths"]))
    with pytest.raises(InputError, match="No exam is called"):
        groups_of(school, first="Mocks")


def test_a_span_sees_only_its_exams(school):
    earlier = school.with_table(school.table[school.table.exam.isin(school.exams[:4])])
    np.testing.assert_allclose(groups_of(school, last=school.exams[3]).ratios.shape, groups_of(earlier).ratios.shape)


def test_a_student_who_changes_shape_is_the_only_one_to_move():
    records, profile = profiled_school(Recipe(exams=6), seed=0)
    table = records.table.copy()
    late, other = table.exam > "Exam 3", f"S{np.flatnonzero(profile != profile[0])[0]:05}"
    table.loc[late & (table.student == "S00000"), "score"] = table.score[late & (table.student == other)].to_numpy()
    groups = groups_of(records.with_table(table))
    history = Ratios.of_every_exam(groups.standings, "grades")
    assert moves(groups, history).student.tolist() == ["S00000"]
    path = groups_over_time(groups, history).iloc[0]
    assert path.iloc[0] != path.iloc[-1]


def test_similar_students_share_a_profile_and_one_who_rose_is_named():
    records, profile = profiled_school(replace(Recipe(exams=6), students=90), seed=0)
    similar = similar_students(groups_of(records), "S00000")
    assert set(profile[similar.index]) == {profile[0]}
    assert similar.difference.is_monotonic_increasing and "S00000" not in set(similar.student)
    riser, table = similar.nlargest(1, "level").student.item(), records.table.copy()
    table.loc[(table.student == riser) & (table.exam <= "Exam 3"), "score"] *= 0.75
    assert similar_who_improved(groups_of(records.with_table(table)), "S00000").student.tolist() == [riser]
