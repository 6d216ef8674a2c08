import pandas as pd

from gradecore.demo.university import declared_prerequisites, planted_links, simulate_university


def test_the_seed_decides_the_records():
    pd.testing.assert_frame_equal(simulate_university(60).table, simulate_university(60).table)
    assert not simulate_university(60).table.equals(simulate_university(60, seed=1).table)


def test_it_has_the_mess_of_a_real_university():
    university = simulate_university(600)
    attempts = university.attempts
    assert university.students.major.nunique() == 3
    assert attempts.withdrawn.any()
    assert attempts.duplicated(["student", "course"]).any()
    assert not attempts[attempts.passed == 1].duplicated(["student", "course"]).any()
    assert 0.85 < attempts.passed.mean() < 0.95
    assert set(university.outcomes.outcome) == {"a", "c", "h"}
    assert university.outcomes.points.between(0, 100).all()
    terms = attempts.groupby("student").order.agg(["min", "max", "nunique"])
    assert terms["min"].nunique() == 6
    assert (terms["nunique"][terms["max"] < len(university.terms) - 1] < 4).any()  # some leave early


def test_the_catalogue_is_near_the_truth_but_not_the_same():
    sides = planted_links().merge(declared_prerequisites(), "outer", indicator="side").side.value_counts()
    assert sides["both"] > 5 * max(sides["left_only"], sides["right_only"]) > 0
