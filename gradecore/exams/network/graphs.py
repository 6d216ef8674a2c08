"""Graphs of subjects: a node for each subject, an edge each way between every two, and one global."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor


class Graphs(NamedTuple):
    """A batch of graphs for each of several networks. Every part is (network, feature, graph, place).

    The places are the subjects for `nodes`, the ordered pairs for `edges`, and just one for `globals`. With features
    before places, a layer is one matrix product for each network, however many graphs and edges it is applied to.
    """

    nodes: Tensor
    edges: Tensor
    globals: Tensor

    def map(self, change: Callable[[Tensor], Tensor]) -> Graphs:
        return Graphs(*map(change, self))


@dataclass(frozen=True)
class Wiring:
    """Who is joined to whom, as 0/1 matrices, so that sending and gathering are matrix products too."""

    receivers: Tensor  # (subject, edge)
    senders: Tensor  # (subject, edge)
    ends: Tensor  # the two above, stacked

    @classmethod
    def complete(cls, subjects: int, device: torch.device) -> Wiring:
        one_hot = torch.eye(subjects)
        receivers, senders = (one_hot[:, end].to(device) for end in (one_hot == 0).nonzero().T)
        return cls(receivers, senders, torch.cat([receivers, senders]))

    def presence(self, taken: Tensor) -> Graphs:
        """1 for each part that exists, given the subjects `taken` (network, 1, graph, subject)."""
        edges = (taken @ self.receivers) * (taken @ self.senders)
        return Graphs(taken, edges, taken.amax(-1, keepdim=True))

    def ratios(self, nodes: Tensor, taken: Tensor) -> Graphs:
        """The paper's graph, from nodes of (grade, rank) that are above zero wherever `taken`.

        An edge is receiver ÷ sender. The global is the total grade, as a share of the subject count, and the mean rank.
        """
        present = self.presence(taken)
        safe = torch.where(taken > 0, nodes, 1)
        nodes = safe * taken
        grades, ranks = nodes.sum(-1, keepdim=True).chunk(2, 1)
        whole = torch.cat([grades / taken.shape[-1], ranks / taken.sum(-1, keepdim=True).clamp(min=1)], 1)
        return Graphs(nodes, (safe @ self.receivers) / (safe @ self.senders) * present.edges, whole)

    def differences(self, nodes: Tensor, taken: Tensor) -> Graphs:
        """The same graph for standings, where a ratio becomes a difference and the total a mean."""
        nodes = nodes * taken
        edges = nodes @ (self.receivers - self.senders) * self.presence(taken).edges
        return Graphs(nodes, edges, (nodes * shares(taken)).sum(-1, keepdim=True))


def shares(present: Tensor) -> Tensor:
    """Weights that average over the places present."""
    return present / present.sum(-1, keepdim=True).clamp(min=1)
