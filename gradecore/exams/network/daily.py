"""The paper's recipe: a fresh network for each student, which learns to step their interpolated marks on by a day."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from gradecore.exams.curves import interpolate
from gradecore.exams.network.graphs import Graphs, Wiring
from gradecore.exams.network.model import Weights, apply_network, decode, initial_weights, process, squared_error
from gradecore.exams.network.training import Trainer
from gradecore.exams.standings import Standings
from gradecore.progress import Progress, silent

STEPS, RATE = 300, 0.02
FLOOR = 0.02  # a zero mark counts as this share of the top, so that every ratio is finite


@dataclass(frozen=True)
class DailyNetworks:
    """Grades and ranks come and go as (student, day, subject, 2), scaled so that the largest is about 1.

    A network predicts tomorrow's graph as today's plus a change, in units of that student's usual daily change.
    """

    weights: Weights
    wiring: Wiring
    usual_change: Graphs

    @classmethod
    def train(
        cls,
        days: np.ndarray,
        marks: np.ndarray,
        seeds: Sequence[Sequence[int]],
        device: torch.device,
        progress: Progress = silent,
        until: np.ndarray | None = None,
        steps: int = STEPS,
        replay: bool = True,
    ) -> DailyNetworks:
        """Train on one random day a step, between each student's first mark and their last (or their day `until`)."""
        sat = ~np.isnan(marks).all((2, 3))
        first = days[sat.argmax(1)]
        last = days[::-1][sat[:, ::-1].argmax(1)] if until is None else until
        draws = np.stack([np.random.default_rng([*seed, 1]).random(steps) for seed in seeds])
        picked = first[:, None] + np.floor(draws * (last - first)[:, None])
        today, tomorrow = (_as_nodes(daily_marks(days, marks, picked + n), device) for n in (0, 1))
        taken = (today + tomorrow).isfinite().all(1, keepdim=True).float()

        wiring = Wiring.complete(marks.shape[2], device)
        present, now, then = wiring.presence(taken), wiring.ratios(today, taken), wiring.ratios(tomorrow, taken)
        changes = Graphs(*(after - before for before, after in zip(now, then, strict=True)))
        usual = Graphs(*(
            (change.square().sum((2, 3), keepdim=True) / mask.sum((2, 3), keepdim=True).clamp(min=1)).sqrt() + 1e-6
            for change, mask in zip(changes, present, strict=True)
        ))  # fmt: skip
        targets = Graphs(*(change.div_(unit) for change, unit in zip(changes, usual, strict=True)))
        batches = (_inputs(now), targets, present)
        weights = {name: tensor.to(device) for name, tensor in initial_weights(seeds, 2, 2).items()}

        def loss(step: Tensor) -> Tensor:
            graphs, target, mask = (batch.map(lambda part: part.index_select(2, step)) for batch in batches)
            return squared_error(apply_network(weights, wiring, graphs, mask), target, mask)

        for _ in Trainer(weights, loss, RATE).steps(steps, progress, "Training each student's network", replay):
            pass
        return cls(weights, wiring, usual)

    @torch.no_grad()
    def advance(self, marks: np.ndarray, days: int) -> np.ndarray:
        """Roll each day's marks forward, feeding every prediction back in."""
        nodes = _as_nodes(marks, self.wiring.ends.device)
        taken = nodes.isfinite().all(1, keepdim=True).float()
        present = self.wiring.presence(taken)
        for _ in range(days):
            state = process(self.weights, self.wiring, _inputs(self.wiring.ratios(nodes, taken)), present)
            nodes = (nodes + self.usual_change.nodes * decode(self.weights, "nodes", state.nodes)).clamp(FLOOR, 1.5)
        return nodes.permute(0, 2, 3, 1).cpu().numpy()


def scaled_marks(standings: Standings) -> tuple[np.ndarray, np.ndarray]:
    """(student, exam, subject, 2) grades and ranks, and the two units that they were divided by."""
    marks = np.stack([standings.percent if standings.full_marks_known else standings.score, standings.rank], -1)
    units = np.nanmax(np.abs(marks), (0, 1, 2)).clip(1e-9)
    return marks / units, units


def daily_marks(days: np.ndarray, marks: np.ndarray, at: np.ndarray) -> np.ndarray:
    values = interpolate(days, marks.reshape(*marks.shape[:2], -1), at)
    return values.reshape(*values.shape[:2], *marks.shape[2:])


def _as_nodes(marks: np.ndarray, device: torch.device) -> Tensor:
    return torch.tensor(marks, dtype=torch.float32).permute(0, 3, 1, 2).contiguous().clamp(min=FLOOR).to(device)


def _inputs(graphs: Graphs) -> Graphs:
    """A ratio of ranks can reach the class size, which would swamp the rest, so the encoder reads its logarithm."""
    return graphs._replace(edges=graphs.edges.clamp(min=FLOOR / 2).log())
