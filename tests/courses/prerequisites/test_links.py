from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from benchmarks.curricula import SHAPES, simulate_curriculum
from gradecore.courses.prerequisites.attainment import normal_scores
from gradecore.courses.prerequisites.history import History
from gradecore.courses.prerequisites.links import discoveries, find_links
from gradecore.demo.university import planted_links, simulate_university


def drawn(transcript):
    """The pairs of courses that are linked, and how many were tested."""
    history = History.of(transcript)
    table = find_links(history, range(len(history.courses)))
    codes = history.sources.prerequisite.to_numpy()
    table = table.assign(pair=list(zip(codes[table.source], codes[table.target], strict=True)))
    return set(table.pair[table.link]), table.pair.nunique()


def test_the_university_graph_is_recovered(fitted):
    found, planted = (set(zip(t.prerequisite, t.course, strict=True)) for t in (fitted.links, planted_links()))
    assert len(found & planted) >= 0.9 * max(len(planted), len(found))


def test_a_link_that_runs_through_one_outcome_names_it(fitted):
    planted = planted_links().query("outcome != ''")
    assert len(planted.merge(fitted.links)) == len(planted) == 4


def test_general_ability_alone_draws_next_to_nothing_in_the_university():
    found, tested = drawn(simulate_university(links=False))
    assert len(found) < 0.005 * tested


@pytest.mark.parametrize("shape", SHAPES)
def test_curricula_of_other_shapes(shape):
    """Small curricula have so few links that several are pooled."""
    found, planted = set(), set()
    for seed in range(5, 11 if SHAPES[shape].terms * SHAPES[shape].width < 10 else 6):
        transcript, links = simulate_curriculum(SHAPES[shape], seed=seed)
        found |= {(seed, link) for link in drawn(transcript)[0]}
        planted |= {(seed, link) for link in links}
    assert len(found & planted) >= 0.9 * max(len(planted), len(found))


@pytest.mark.parametrize("shape", ["eight courses", "precise marks", "drift and leniency"])
def test_error_in_measuring_attainment_is_no_link_however_many_students(shape):
    found, tested = drawn(simulate_curriculum(replace(SHAPES[shape], weight=0, terms=4), students=10_000)[0])
    assert len(found) < 0.02 * tested


@given(st.lists(st.floats(0, 0.2), min_size=1, max_size=30))
def test_discoveries_match_scipy(p_values):
    adjusted = false_discovery_control(p_values)
    clear = np.abs(adjusted - 0.05) > 1e-9
    assert discoveries(np.array(p_values))[clear].tolist() == (adjusted < 0.05)[clear].tolist()


@given(st.lists(st.integers(0, 6), min_size=1, max_size=40))
def test_normal_scores_keep_the_order_and_centre_on_zero(marks):
    scores = normal_scores(np.array(marks))
    assert scores.mean() == pytest.approx(0, abs=1e-9)
    assert (np.sign(np.diff(scores)) == np.sign(np.diff(marks))).all()
