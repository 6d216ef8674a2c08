import numpy as np
import pytest

from gradecore.demo.school import simulate_school
from gradecore.exams.forecast.backtest import backtest
from gradecore.exams.forecast.choosing import Contest
from gradecore.exams.forecast.making import forecast
from gradecore.exams.forecast.review import review
from gradecore.exams.forecast.scoring import far_outside, pass_calibration, scores
from gradecore.exams.standings import Standings


@pytest.fixture(scope="module")
def rows():
    return backtest(simulate_school(150, seed=5), ["default", "last", "mean", "linear"], exams=3, device="cpu")


def test_the_default_beats_the_simple_guesses_on_unseen_exams(rows):
    errors = scores(rows, ["method"]).set_index("method")
    assert errors.marks.nunique() == 1
    assert errors.percentile_error.idxmin() == "default"
    ours = errors.loc["default"]
    assert ours.score_error < ours.last_score_error
    assert ours.rank_error < ours.last_rank_error


def test_ranges_and_chances_hold(rows):
    own = rows[rows.method == "default"]
    held = scores(own, ["method"]).iloc[0]
    assert 0.76 <= held.percentile_in_range <= 0.84
    assert 0.70 <= held.score_in_range <= 0.92
    bands = pass_calibration(own)
    assert np.average((bands.said - bands.missed).abs(), weights=bands.marks) < 0.05


def test_a_replayed_exam_is_not_seen_by_its_own_forecast(school):
    last = school.table.exam == school.exams[-1]
    flipped = school.with_table(school.table.assign(score=school.table.score.mask(last, 100 - school.table.score / 2)))
    first, second = (backtest(records, ["network"], 2, device="cpu") for records in (school, flipped))
    assert not first.real_percentile.equals(second.real_percentile)
    assert first[["score", "percentile_low", "rank"]].equals(second[["score", "percentile_low", "rank"]])


def test_a_variant_wins_only_on_enough_evidence():
    contest, entries = Contest(2, usual=0), [np.zeros(2), np.ones(2)]
    contest.pick(entries)
    contest.observe(np.array([1, np.nan]))
    assert contest.pick(entries) is entries[0]
    contest.observe(np.ones(2))
    assert contest.pick(entries) is entries[1]


def test_a_saved_forecast_is_held_against_the_real_exam(school):
    table = school.table
    made = forecast(school, table.date.max().date(), method="steadied")
    assert review(made, Standings.of(school.with_table(table[table.date < table.date.max()])), school.pass_line).empty
    best = made.table[made.table.expected].nlargest(1, "percentile").iloc[0]
    collapse = (table.student == best.student) & (table.subject == best.subject) & (table.exam == school.exams[-1])
    real = school.with_table(table.assign(score=table.score.mask(collapse, 1)))
    rows = review(made, Standings.of(real), school.pass_line)
    assert set(rows.exam) == {school.exams[-1]}
    worst = far_outside(rows).iloc[0]
    assert (worst.student, worst.subject, worst.direction) == (best.student, best.subject, "Worse")
