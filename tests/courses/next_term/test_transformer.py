from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from gradecore.courses.next_term import sequences
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.network import set_divergence
from gradecore.courses.next_term.sequences import OTHER, Reader, Vocabulary
from gradecore.courses.next_term.transformer import Size, Transformer

TOKEN_FIELDS = ("course", "grade", "major", "position", "term", "facts")


@pytest.fixture(scope="module")
def reader(university):
    history = History.of(university, university.terms[-1])
    return Reader(history, Vocabulary.of(history), torch.device("cpu"))


@pytest.fixture(scope="module")
def points(reader):
    rows = reader.history.rows.drop_duplicates(["student", "term"])
    rows = rows[rows.student.duplicated()]
    rows = rows[rows.student.isin(rows.student.unique()[::8])]
    return rows.student.to_numpy(), rows.term.to_numpy()


@pytest.fixture(scope="module")
def model(reader):
    torch.manual_seed(0)
    return Transformer(reader.vocabulary, Size(16, 2, 2)).eval().requires_grad_(False)


def states(model, reader, student, term, size):
    found = torch.zeros(len(student), 16)
    for group in reader.sequences(student, term, size):
        found[group.splits] = model(group)
    return found


@settings(max_examples=5)
@given(st.integers(0, 1000))
def test_order_within_a_term_changes_nothing(model, reader, points, seed):
    (group,) = reader.sequences(*points, 1000)
    noise = torch.rand(group.term.shape, generator=torch.Generator().manual_seed(seed), dtype=torch.float64)
    order, rows = (group.term + noise / 2).argsort(1), torch.arange(len(group.term))[:, None]
    shuffled = replace(group, **{name: getattr(group, name)[rows, order] for name in TOKEN_FIELDS})
    assert not torch.equal(shuffled.course, group.course)
    torch.testing.assert_close(model(shuffled), model(group), atol=1e-4, rtol=0)


@pytest.mark.parametrize("term", [1, 2, 3])
def test_later_terms_never_reach_an_earlier_prediction(model, reader, points, term):
    (group,) = reader.sequences(*points, 1000)
    later = group.term >= term
    changed = replace(
        group,
        course=group.course.masked_fill(later, 1),
        grade=group.grade.masked_fill(later, 0),
        facts=group.facts.masked_fill(later[..., None], 3),
        query_major=group.query_major.masked_fill(group.query_term > term, OTHER),
    )
    moved = (model(changed) - model(group)).abs().amax(1) > 1e-6
    assert moved.tolist() == (points[1][group.splits] > term).tolist()


def test_one_masked_pass_equals_a_pass_for_each_split_point(model, reader, points):
    student, term = points
    apart = torch.cat([states(model, reader, student[[n]], term[[n]], 1) for n in range(0, len(student), 3)])
    torch.testing.assert_close(states(model, reader, student, term, 8)[::3], apart, atol=1e-4, rtol=0)


def test_a_long_transcript_keeps_its_latest_terms_whole(reader, monkeypatch):
    monkeypatch.setattr(sequences, "LONGEST", 7)
    history = reader.history
    student = history.terms_taken(history.target).argmax()
    (group,) = reader.sequences(np.array([student]), np.array([history.target]), 1)
    own = history.rows.term[history.rows.student == student]
    assert group.term[0].tolist() == own[own >= own.iloc[-7]].tolist()


def test_rare_courses_and_majors_are_other(reader):
    history = reader.history
    vocabulary, sizes = Vocabulary.of(history, enrolments=60, students=10_000), np.bincount(history.rows.course)
    tokens = vocabulary.course_tokens(np.arange(len(sizes)), history.target)
    assert 0 < (tokens == OTHER).sum() < len(sizes)
    assert (tokens == OTHER).tolist() == (sizes < 60).tolist()
    assert (vocabulary.majors == OTHER).all()


def test_the_course_loss_is_zero_only_for_equal_shares_of_the_set():
    shares = torch.tensor([[0.5, 0.5, 1e-9], [0.25, 0.25, 0.5]])
    losses = set_divergence(shares.log(), torch.tensor([[1.0, 1, 0]] * 2))
    assert losses.tolist() == pytest.approx([0, np.log(2)], abs=1e-6)
