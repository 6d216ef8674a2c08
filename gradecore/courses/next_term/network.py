"""TRACE: the Transformer's state, turned into a course set, a course load and grades, and the loss of all three.

                              state
          +---------------------+---------------------+
    weighs the routes to      the load         joins the facts of the student
    each listed course                         and the course in `grade_head`
    (KL divergence)           (Poisson)        (squared error, quantiles, failing)

A few years of records hold few cohorts, and a free network learns their timetables by heart. So each head starts from
a simple estimate, and the course head pays for straying from it.
"""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from gradecore.courses.next_term import shortlist
from gradecore.courses.next_term.grade_facts import COURSE_FACTS, FACTS, STUDENT_FACTS
from gradecore.courses.next_term.grade_head import (
    FAIL,
    HIDDEN,
    HIGH,
    LEVELS,
    LOW,
    MEAN,
    STEEPNESS,
    grade_head,
    simple_weights,
)
from gradecore.courses.next_term.sequences import OTHER, Sequences, Vocabulary
from gradecore.courses.next_term.transformer import Size, Transformer

BLUR = 0.3  # the share of courses that the heads read as OTHER in training
COURSE_NOISE = 0.1  # added to the facts of courses in training, for the same reason
# AdamW moves every weight at much the same pace. These set the pace of the parts that need another.
FACT_PACE, STATE_PACE = 3.0, 0.25


@dataclass(frozen=True, eq=False)
class Batch:
    """Sequences, and the fields of `Splits` for their split points, with courses as tokens."""

    sequences: Sequences
    weight: Tensor
    facts: Tensor
    listed: Tensor
    routes: Tensor
    listed_facts: Tensor
    simple_load: Tensor
    taken: Tensor
    load: Tensor
    graded_split: Tensor
    graded: Tensor
    graded_facts: Tensor
    mark: Tensor
    failed: Tensor
    sitting: Tensor  # numbers each course in each term
    sitting_size: Tensor


class CourseHead(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        routes = len(shortlist.ROUTES)
        self.bias = nn.Parameter(torch.zeros(routes))
        # The first column of each moves all routes at once.
        self.by_course = nn.Parameter(torch.zeros(len(shortlist.FACTS), 1 + routes))
        self.by_student = nn.Parameter(torch.zeros(len(STUDENT_FACTS), 1 + routes))
        self.by_state = nn.Parameter(torch.zeros(size.width, routes))
        self.affinity = nn.Linear(size.width, size.width)
        self.load = nn.Linear(size.width + len(STUDENT_FACTS), 1)
        for weights in self.load.parameters():
            nn.init.zeros_(weights)

    def forward(self, states: Tensor, courses: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        """The rate of each listed course [splits, listed], the load [splits], and how far the rates have strayed."""
        by_facts = FACT_PACE * torch.cat([self.by_course, self.by_student])
        by_course, by_student = (by_facts[:, :1] + by_facts[:, 1:]).split([len(self.by_course), len(self.by_student)])
        bias, own = FACT_PACE * self.bias, STATE_PACE * states @ self.by_state
        gates = batch.listed_facts @ by_course + (bias + own + batch.facts @ by_student)[:, None]
        affinity = STATE_PACE * (courses @ self.affinity(states)[..., None])[..., 0]
        rates = (batch.routes * gates.clamp(max=6).exp()).sum(-1) * affinity.clamp(max=6).exp()
        load = batch.simple_load * self.load(torch.cat([STATE_PACE * states, batch.facts], 1))[:, 0].clamp(-3, 3).exp()
        strayed = by_facts[:, 1:].square().sum() + 0.1 * by_facts[:, 0].square().sum() + 0.05 * bias.square().sum()
        strayed = (
            strayed + (0.03 * own.square().sum(1) + 3 * (affinity.square() * chances(rates.detach())).sum(1)).mean()
        )
        return rates, load, strayed


class Trace(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: Size, fail_rate: float) -> None:
        super().__init__()
        self.transformer, self.course_head = Transformer(vocabulary, size), CourseHead(size)
        self.student_vector = nn.Linear(size.width, HIDDEN)
        self.course_vector = nn.Linear(size.width, HIDDEN, bias=False)
        weights = {name: torch.from_numpy(values) for name, values in simple_weights(fail_rate).items()}
        weights["first"].normal_(std=len(FACTS) ** -0.5)
        weights["second"].normal_(std=1 / HIDDEN)
        self.grade_weights = nn.ParameterDict(weights)
        self.noise = nn.Buffer(torch.tensor([COURSE_NOISE * (name in COURSE_FACTS) for name in FACTS]))

    def courses(self, states: Tensor, batch: Batch) -> tuple[Tensor, Tensor, Tensor]:
        return self.course_head(states, self._embed(batch.listed), batch)

    def student_vectors(self, states: Tensor) -> Tensor:
        return STATE_PACE * self.student_vector(states)

    def course_vectors(self, tokens: Tensor) -> Tensor:
        return self.course_vector(self._embed(tokens))

    def losses(self, batch: Batch, shifts: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The loss on courses, the loss on grades, and how far the course head has strayed.

        `shifts` [results] is how much more kindly than expected each result's sitting was marked. No one can know
        that beforehand, so the network is not asked to explain it.
        """
        states = self.transformer(batch.sequences)
        rates, load, strayed = self.courses(states, batch)
        chance = chances(rates) + 1e-9
        other = functional.softplus(load - chance.sum(1), beta=2) + 0.01
        divergence = set_divergence(
            functional.normalize(torch.cat([chance, other[:, None]], 1), p=1).log(),
            torch.cat([batch.taken, (batch.load - batch.taken.sum(1))[:, None]], 1),
        )
        each = ((1 - batch.taken) * rates - batch.taken * chance.log()).sum(1) / 5  # makes each a true chance
        count = load - batch.load - batch.load * (load / batch.load).log()
        course_loss = ((divergence / 2 + each + count) * batch.weight).mean()

        facts = batch.graded_facts + self.training * self.noise * torch.randn_like(batch.graded_facts)
        students = self.student_vectors(states).index_select(0, batch.graded_split)
        outputs = grade_head(dict(self.grade_weights.items()), facts, students, self.course_vectors(batch.graded))
        marked = ~batch.mark.isnan()  # a pass or fail with no grade teaches only the chance of failing
        misses = ((batch.mark.nan_to_num() - shifts)[:, None] - outputs[:, :FAIL]) * marked[:, None]
        levels, beyond = misses.new_tensor(LEVELS), misses[:, LOW : HIGH + 1]
        quantiles = torch.maximum(levels * beyond, (levels - 1) * beyond) @ misses.new_tensor([1, 2, 1])
        odds = outputs[:, FAIL] - STEEPNESS * shifts
        failing = functional.binary_cross_entropy_with_logits(odds, batch.failed, reduction="none")
        grades = (misses[:, MEAN].square() / 4 + quantiles + failing / 2) * batch.weight[batch.graded_split]
        return course_loss, grades.sum() / max(len(grades), 1), strayed

    def _embed(self, tokens: Tensor) -> Tensor:
        if self.training:
            tokens = tokens.masked_fill(torch.rand(tokens.shape, device=tokens.device) < BLUR, OTHER)
        return self.transformer.embeddings.course(tokens)


def chances(rates: Tensor) -> Tensor:
    return -torch.expm1(-rates)


def set_divergence(log_shares: Tensor, taken: Tensor) -> Tensor:
    """The paper's course loss for each split point: KL divergence from the set taken, scaled to sum to 1."""
    return functional.kl_div(log_shares, functional.normalize(taken, p=1), reduction="none").sum(1)
