from dataclasses import replace

import numpy as np
import pytest
import torch

from gradecore.courses.next_term import training
from gradecore.courses.next_term.forecast import forecast_term
from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.grade_head import grade_head
from gradecore.courses.next_term.grader import tree_marks
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.models import Models
from gradecore.courses.next_term.sequences import Reader, Vocabulary
from gradecore.courses.next_term.splits import Splits
from gradecore.courses.next_term.training import answer, held_out_loss, train
from gradecore.courses.next_term.trees import fit_grade_trees
from gradecore.progress import silent


@pytest.fixture(scope="module")
def history(university):
    return History.of(university, university.terms[-1])


@pytest.fixture(scope="module")
def splits(history):
    return Splits.of(history, 4, np.unique(history.returning(4).student), GradeFacts.before(history, 4))


def reader_on(history, device):
    return Reader(history, Vocabulary.of(history), torch.device(device))


def trained(reader, splits, seed=0, progress=silent):
    return train(reader, splits, np.ones(len(splits.student)), 1, seed, progress)


def test_the_same_seed_gives_the_same_network_in_a_bounded_number_of_steps(history, splits, monkeypatch):
    monkeypatch.setattr(training, "MOST_STEPS", 10)
    reader, reports = reader_on(history, "cpu"), []
    networks = [trained(reader, splits, seed, lambda done, stage, loss: reports.append(done)) for seed in (1, 1, 2)]
    first, again, other = (answer(network, reader, splits).vectors for network in networks)
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert reports == [1, 1, 1]  # stopped within the first epoch


def test_stored_arrays_give_the_networks_own_grades(history, splits, monkeypatch):
    monkeypatch.setattr(training, "MOST_STEPS", 20)
    reader = reader_on(history, "cpu")
    network = trained(reader, splits)
    stored = Models(reader, network).trial(splits, GradeFacts.before(history, 4)).raw.outputs
    students = torch.from_numpy(answer(network, reader, splits).vectors[splits.graded_split])
    courses = network.course_vectors(reader.tensor(reader.vocabulary.course_tokens(splits.graded, 4)))
    own = grade_head(network.grade_weights, reader.tensor(splits.graded_facts), students, courses)
    np.testing.assert_allclose(stored, own.detach(), atol=1e-4)


def test_stored_trees_learn_what_the_simple_estimate_misses(splits):
    facts = splits.graded_facts
    marks = facts[:, 0] + np.where(facts[:, 8] > np.median(facts[:, 8]), 1.0, -1.0)
    weights = fit_grade_trees(replace(splits, mark=marks), np.ones(len(splits.student)), 0)
    assert np.abs(tree_marks(weights, facts) - marks).mean() < 0.1


def test_a_gpu_gives_a_trained_networks_answers(history, splits, gpu):
    on_cpu, on_gpu = reader_on(history, "cpu"), reader_on(history, gpu)
    network = trained(on_cpu, splits)
    expected, loss = answer(network, on_cpu, splits), held_out_loss(network, on_cpu, splits)
    found = answer(network.to(gpu), on_gpu, splits)
    for name, values in vars(expected).items():
        np.testing.assert_allclose(getattr(found, name), values, atol=2e-3)
    assert held_out_loss(network, on_gpu, splits) == pytest.approx(loss, rel=1e-3)


def test_a_gpu_trains_as_well_as_the_cpu(university, forecast, gpu):
    """Dropout draws differently on each device, so the two are alike and not equal."""
    ours, theirs = forecast_term(university, forecast.term, device=gpu).track, forecast.track
    assert ours.students.forecast.mean() == pytest.approx(theirs.students.forecast.mean(), abs=0.04)
    misses = [(track.grades.forecast - track.grades.real).abs().mean() for track in (ours, theirs)]
    assert misses[0] == pytest.approx(misses[1], rel=0.05)
