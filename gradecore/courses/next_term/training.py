"""Training TRACE in a bounded number of steps, and reading its answers out as arrays."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from gradecore.courses.next_term.network import Batch, Trace, chances
from gradecore.courses.next_term.sequences import NEVER, Reader, spans
from gradecore.courses.next_term.splits import Splits
from gradecore.courses.next_term.transformer import Size
from gradecore.progress import Progress

EPOCHS, MOST_STEPS = 8, 500
LEARNING_RATE, DECAY = 6e-3, 0.05
SHIFT_PACE, SHIFT_COST = 8, 50  # about half of a sitting's shift is believed once 50 students show it
CAUTION = 0.2  # what straying from the simple estimate costs with up to 4 terms to learn from; less with more


@dataclass(frozen=True, eq=False)
class Answers:
    chances: np.ndarray  # [splits, listed]
    load: np.ndarray  # [splits]
    vectors: np.ndarray  # [splits, HIDDEN], for the grade head


def make_batches(reader: Reader, splits: Splits, size: int, weights: np.ndarray | None = None) -> Iterator[Batch]:
    weights = np.ones(len(splits.student)) if weights is None else weights
    results = splits.graded_split.searchsorted(np.arange(len(splits.student) + 1))
    graded_term = splits.term[splits.graded_split]
    _, sitting, sizes = np.unique(splits.graded * NEVER + graded_term, return_inverse=True, return_counts=True)
    for sequences in reader.sequences(splits.student, splits.term, size):
        own = sequences.splits
        graded, real = spans(results[own], results[own + 1] - results[own])
        graded = graded[real]
        fields = (
            weights[own],
            splits.facts[own],
            reader.vocabulary.course_tokens(splits.listed[own], splits.term[own, None]),
            splits.routes[own],
            splits.listed_facts[own],
            splits.simple_load[own],
            splits.taken[own],
            splits.load[own],
            np.nonzero(real)[0],
            reader.vocabulary.course_tokens(splits.graded[graded], graded_term[graded]),
            splits.graded_facts[graded],
            splits.mark[graded],
            splits.failed[graded],
            sitting[graded],
            sizes[sitting[graded]],
        )
        yield Batch(sequences, *map(reader.tensor, fields))


def train(
    reader: Reader, splits: Splits, weights: np.ndarray, grade_weight: float, seed: int, progress: Progress
) -> Trace:
    torch.manual_seed(seed)
    network = Trace(reader.vocabulary, Size(), reader.history.fail_rate).to(reader.device)
    size = int(np.clip(len(np.unique(splits.student)) / 15, 8, 64))
    batches = list(make_batches(reader, splits, size, weights))
    sittings = max(int(batch.sitting.max()) if len(batch.sitting) else 0 for batch in batches) + 1
    shifts = nn.Parameter(torch.zeros(sittings, device=reader.device))
    caution = CAUTION * min(4 / len(np.unique(splits.term)), 1)

    rng = np.random.default_rng(seed)
    order = np.concatenate([rng.permutation(len(batches)) for _ in range(EPOCHS)])[:MOST_STEPS]
    optimiser = torch.optim.AdamW([*network.parameters(), shifts], LEARNING_RATE, weight_decay=DECAY, fused=True)
    recent = []
    for step, place in enumerate(order):
        done = (step + 1) / len(order)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(10 * done, (1 + np.cos(np.pi * step / len(order))) / 2)
        batch = batches[place]
        shift = SHIFT_PACE * shifts.index_select(0, batch.sitting)
        courses, grades, strayed = network.losses(batch, shift)
        shifted = (shift.square() / batch.sitting_size * batch.weight[batch.graded_split]).sum() / max(len(shift), 1)
        optimiser.zero_grad()
        (courses + caution * strayed + grade_weight * (grades + SHIFT_COST * shifted)).backward()
        optimiser.step()
        recent.append((courses + grades).detach())
        if len(recent) == len(batches) or done == 1:
            progress(done, "Training the Transformer", float(torch.stack(recent).mean()))
            recent.clear()
    return network.eval()


@torch.no_grad()
def answer(network: Trace, reader: Reader, splits: Splits) -> Answers:
    parts = []
    for batch in make_batches(reader, splits, 256):
        states = network.transformer(batch.sequences)
        rates, load, _ = network.courses(states, batch)
        arrays = (tensor.cpu().numpy() for tensor in (chances(rates), load, network.student_vectors(states)))
        parts.append((batch.sequences.splits, *arrays))
    places, *joined = map(np.concatenate, zip(*parts, strict=True))
    return Answers(*(values[places.argsort()] for values in joined))


@torch.no_grad()
def held_out_loss(network: Trace, reader: Reader, splits: Splits) -> float:
    """Course loss plus grade loss, whatever their balance was in training."""
    total = 0.0
    for batch in make_batches(reader, splits, 256):
        courses, grades, _ = network.losses(batch, torch.zeros_like(batch.mark))
        total += float(courses + grades) * len(batch.load)
    return total / len(splits.load)


@torch.no_grad()
def grade_layers(network: Trace, reader: Reader, courses: int, term: int) -> dict[str, np.ndarray]:
    """The grade head's weights, and under "courses" a vector for each of that many numbered courses."""
    tokens = reader.tensor(reader.vocabulary.course_tokens(np.arange(courses), term))
    tensors = {**network.grade_weights, "courses": network.course_vectors(tokens)}
    return {name: tensor.detach().cpu().numpy() for name, tensor in tensors.items()}
