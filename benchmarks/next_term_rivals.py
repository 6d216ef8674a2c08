"""The networks of the TRACE paper's comparison: the same tokens and the same plain heads on different bodies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from torch import Tensor, nn

from gradecore.courses.next_term.network import set_divergence
from gradecore.courses.next_term.sequences import NEVER, Reader, Sequences, Vocabulary
from gradecore.courses.next_term.transformer import Attention, Embeddings, Size

PAPER_SIZE = Size(256, 4, 4)
BATCH, LEARNING_RATE = 32, 2e-3


@dataclass(frozen=True, eq=False)
class Examples:
    """Split points, and their results: a row for each course taken, with `split`, its `token` and its `mark`."""

    student: np.ndarray
    term: np.ndarray
    results: pd.DataFrame

    @classmethod
    def of(cls, rows: pd.DataFrame, vocabulary: Vocabulary) -> Examples:
        """From rows of a history that are not in a student's first term."""
        keys, split = np.unique(rows.student * NEVER + rows.term, return_inverse=True)
        tokens = vocabulary.course_tokens(rows.course.to_numpy(), rows.term.to_numpy())
        results = pd.DataFrame({"split": split, "token": tokens, "mark": rows.mark.to_numpy()})
        return cls(keys // NEVER, keys % NEVER, results)

    def targets(self, tokens: int) -> tuple[np.ndarray, np.ndarray]:
        """[splits, tokens]: whether each was taken, and its mark or NaN."""
        taken, marks = np.zeros((len(self.student), tokens)), np.full((len(self.student), tokens), np.nan)
        cells = self.results.split, self.results.token
        taken[cells], marks[cells] = 1, self.results.mark
        return taken, marks


def _earlier(given: Sequences) -> Tensor:
    """[students, queries, tokens]"""
    return given.query_term[..., None] > given.term[:, None]


class PlainLstm(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: Size) -> None:
        super().__init__()
        self.embeddings = Embeddings(vocabulary, size, facts=False)
        self.lstm = nn.LSTM(size.width, size.width, size.layers, batch_first=True)
        self.join = nn.Sequential(nn.Linear(2 * size.width, size.width), nn.ReLU(), nn.LayerNorm(size.width))
        self.norm = nn.LayerNorm(size.width)

    def forward(self, given: Sequences) -> Tensor:
        tokens, queries = map(self.norm, self.embeddings(given))
        last = self.lstm(tokens)[0].take_along_dim(_earlier(given).sum(-1, keepdim=True) - 1, 1)
        return self.join(torch.cat([last, queries], -1)).flatten(0, 1)[given.asked]


class AttentionLstm(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: Size) -> None:
        super().__init__()
        self.embeddings, self.attention = Embeddings(vocabulary, size, facts=False), Attention(size)
        self.encoder, self.decoder = (nn.LSTM(size.width, size.width, size.layers, batch_first=True) for _ in range(2))
        self.norm, self.out = nn.LayerNorm(size.width), nn.LayerNorm(size.width)

    def forward(self, given: Sequences) -> Tensor:
        tokens, queries = map(self.norm, self.embeddings(given))
        memory, earlier = self.encoder(tokens)[0], _earlier(given)
        states = self.decoder(queries + memory.take_along_dim(earlier.sum(-1, keepdim=True) - 1, 1))[0]
        return self.out(states + self.attention(states, earlier[:, None], memory)).flatten(0, 1)[given.asked]


class BipartiteGraph(nn.Module):
    """Messages go from courses to their students, on to those students' courses, and back to the student in hand.

    A course's node keeps a running mean of its training students, so no test student's later terms reach it.
    """

    def __init__(self, vocabulary: Vocabulary, size: Size) -> None:
        super().__init__()
        width = size.width
        self.embeddings, self.norm = Embeddings(vocabulary, size, facts=False), nn.LayerNorm(width)
        self.first, self.second = (nn.Sequential(nn.Linear(n * width, width), nn.ReLU()) for n in (1, 2))
        self.out = nn.Sequential(nn.Linear(3 * width, width), nn.ReLU(), nn.LayerNorm(width))
        self.courses = nn.Buffer(torch.zeros(vocabulary.course_count, width))

    def forward(self, given: Sequences) -> Tensor:
        edges, queries = map(self.norm, self.embeddings(given))
        mean = nn.functional.normalize(_earlier(given).float(), p=1, dim=-1)
        students = mean @ self.first(edges)
        again = mean @ self.second(torch.cat([edges, self.courses[given.course]], -1))
        if self.training:
            enrolled = nn.functional.one_hot(given.course, len(self.courses)) * (given.term < NEVER)[..., None]
            counts = enrolled.sum(1).T.float()  # [courses, students]
            totals = 10 * self.courses + counts @ students[:, -1].detach()
            self.courses = totals / (10 + counts.sum(1, keepdim=True))
        return self.out(torch.cat([students, again, queries], -1)).flatten(0, 1)[given.asked]


class PaperModel(nn.Module):
    """A distribution over the catalogue and a mark for each course, each straight from the state."""

    def __init__(self, body: nn.Module, vocabulary: Vocabulary, size: Size, course_weight: float = 1) -> None:
        super().__init__()
        self.body, self.course_weight = body, course_weight
        self.courses, self.marks = (nn.Linear(size.width, vocabulary.course_count) for _ in range(2))

    def forward(self, given: Sequences) -> tuple[Tensor, Tensor]:
        states = self.body(given)
        return self.courses(states).log_softmax(1), self.marks(states)

    def epoch(
        self, batches: Iterable[Sequences], taken: Tensor, marks: Tensor, optimiser: torch.optim.Optimizer
    ) -> None:
        for given in batches:
            shares, predicted = self(given)
            real = marks[given.splits]
            misses = (predicted - real.nan_to_num()) * ~real.isnan()
            loss = self.course_weight * set_divergence(shares, taken[given.splits]).mean()
            optimiser.zero_grad()
            (loss + misses.square().sum() / (~real.isnan()).sum().clamp(min=1)).backward()
            optimiser.step()

    def fit(self, reader: Reader, examples: Examples, epochs: int) -> None:
        batches: Sequence[Sequences] = list(reader.sequences(examples.student, examples.term, BATCH))
        taken, marks = map(reader.tensor, examples.targets(reader.vocabulary.course_count))
        optimiser = torch.optim.AdamW(self.parameters(), LEARNING_RATE, fused=True)
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, epochs)
        for _ in range(epochs):
            self.epoch((batches[place] for place in torch.randperm(len(batches)).tolist()), taken, marks, optimiser)
            schedule.step()

    @torch.no_grad()
    def predict(self, reader: Reader, examples: Examples) -> tuple[np.ndarray, np.ndarray]:
        """A score for each course [splits, tokens], and a mark for each result."""
        self.eval()
        scores, marks = np.zeros((2, len(examples.student), reader.vocabulary.course_count))
        for given in reader.sequences(examples.student, examples.term, 256):
            scores[given.splits], marks[given.splits] = (output.cpu().numpy() for output in self(given))
        return scores, marks[examples.results.split, examples.results.token]
