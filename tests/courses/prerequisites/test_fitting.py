from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.errors import TooLittleData
from gradecore.records import Transcript


def test_every_link_has_a_coefficient_and_every_model_a_row(fitted):
    keys = ["prerequisite", "outcome", "course"]
    rows = fitted.coefficients
    assert set(rows[rows.link][keys].itertuples(False)) == set(fitted.pairs[fitted.pairs.link][keys].itertuples(False))
    assert set(rows.course) == set(fitted.models.course) == set(fitted.courses.course[fitted.courses.why_not == ""])
    assert ((rows.coefficient_low < rows.coefficient) & (rows.coefficient < rows.coefficient_high)).all()


def test_the_plain_counts_can_be_redone_by_hand(campus, fitted):
    first = campus.attempts.dropna(subset="passed").drop_duplicates(["student", "course"])
    both = first[first.course == "MA101"].merge(first[first.course == "MA102"], on="student").query("order_x < order_y")
    counts = both.groupby("passed_x").passed_y.agg(["size", "sum"])
    row = fitted.coefficients.query("prerequisite == 'MA101' and course == 'MA102'").iloc[0]
    assert [[row.poor, row.poor_passed], [row.good, row.good_passed]] == counts.to_numpy().tolist()
    assert row.students == len(both)


def test_the_better_inputs_are_the_default_and_the_other_can_be_asked_for(chains):
    default, binned = fit_prerequisites(chains), fit_prerequisites(chains, "binned")
    assert (default.coding, binned.coding) == ("marks", "binned")
    assert default.models.auc.mean() == pytest.approx(max(default.auc_by_coding.values()))
    assert binned.models.auc.mean() == pytest.approx(default.auc_by_coding["binned"])


def test_outcomes_are_compared_with_grades_alone_only_where_there_are_some(fitted, chains):
    model = fitted.models.set_index("course").loc["GE201"]
    assert model.auc > model.grades_auc
    assert 0 < model.auc_p < model.accuracy_p <= 1
    assert set(fitted.by_count.with_outcomes[fitted.by_count.course == "GE201"]) == {False, True}
    assert fit_prerequisites(chains).models.auc_p.isna().all()


def test_held_out_chances_come_true_about_as_often_as_they_say(fitted):
    bands = fitted.track_record.groupby(["low", "high"], as_index=False)[["students", "passed"]].sum()
    assert (bands.passed / bands.students).between(bands.low, bands.high).all()


def test_the_order_of_rows_changes_nothing(chains):
    shuffled = chains.with_table(chains.table.sample(frac=1, random_state=0))
    pd.testing.assert_frame_equal(*(fit_prerequisites(own).coefficients for own in (chains, shuffled)), atol=1e-4)


def test_the_pass_mark_and_exclusions_are_followed(chains):
    usual = fit_prerequisites(chains)
    assert (fit_prerequisites(chains.with_pass_mark("62.5")).courses.failures > usual.courses.failures).all()
    excluded = frozenset(usual.upcoming.student) | {"1", "2"}
    fewer = fit_prerequisites(replace(chains, excluded=excluded))
    assert fewer.courses.students.sum() < usual.courses.students.sum()
    assert not excluded & set(fewer.upcoming.student)


def test_a_course_that_cannot_have_a_model_says_why(chains):
    table = chains.table.assign(grade=chains.table.grade.mask(chains.table.course == "C008", "90"))
    table = table[(table.course != "C007") | (table.student.astype(int) < 40)]
    result = fit_prerequisites(chains.with_table(table))
    why_not = result.courses.set_index("course").why_not
    assert "finished any course before" in why_not["C000"]
    assert "Too few students have a result" in why_not["C007"]
    assert "Too few students failed it at the first attempt: 0" in why_not["C008"]
    assert not {"C007", "C008"} & {*result.coefficients.course, *result.links.course, *result.upcoming.course}


@pytest.mark.parametrize("grade", ["7", "W", ""])
def test_records_with_no_model_at_all_are_refused(alike, grade):
    with pytest.raises(TooLittleData, match="needs 50 students"):
        fit_prerequisites(alike(("1", "A", grade), ("2", "B", grade)))


@settings(max_examples=20)
@given(st.integers(0, 10_000), st.sampled_from(["A B C F W P NC ", "P NC", "0 10", "3 4 5 6 7 W"]), st.integers(1, 4))
def test_untidy_records_give_sound_numbers_or_a_refusal(seed, grades, terms):
    random = np.random.default_rng(seed)
    rows = int(random.integers(100, 900))
    values = {
        "student": range(100),
        "term": range(terms),
        "course": list("ABCD"),
        "outcome": ["", "", "", "", "a"],
        "major": ["", "X"],
        "grade": grades.split(" "),
    }
    transcript = Transcript.from_table(pd.DataFrame({name: random.choice(own, rows) for name, own in values.items()}))
    try:
        result = fit_prerequisites(transcript)
    except TooLittleData:
        return
    assert np.isfinite(result.coefficients[["coefficient_low", "coefficient_high", "auc"]]).all(axis=None)
    assert result.upcoming.chance.between(0, 1).all()
    assert len(result.links) <= 1
