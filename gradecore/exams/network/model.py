"""The encode-process-decode graph network, with separate weights for each network in a batch.

    graph ─▶ encoder ─┬─▶ core ─┬─▶ decoder ─▶ graph
                      └──▶ ▲ ◀──┘
    The core runs twice. It reads the encoder's output joined to its own last output.

The core is the paper's Algorithm 1, with means over the subjects present as the aggregations ρ:

    e'ₖ = φᵉ(eₖ, v_receiver, v_sender, u)      v'ᵢ = φᵛ(ē'ᵢ, vᵢ, u)      u' = φᵘ(ē', v̄', u)

Each φ is an MLP of two hidden layers of 16. Its first layer is linear in what it joins, so each input has a block of
that layer to itself, and a node's term is computed once and then sent along its edges.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor

from gradecore.exams.network.graphs import Graphs, Wiring, shares

WIDTH = 16
CORE_STEPS = 2

Weights = Mapping[str, Tensor]  # each (network, outputs, inputs); a bias is (network, outputs, 1)

# What the core's first layers read from the nodes and from the global, in the order that their rows are stacked.
FROM_NODES = ("edges as receiver", "edges as sender", "nodes")
FROM_GLOBALS = ("edges", "nodes", "globals")


def initial_weights(seeds: Sequence[Sequence[int]], inputs: int, outputs: int) -> dict[str, Tensor]:
    """A fresh network for each seed. The last layers start at zero, so each begins by predicting no change."""
    layers: dict[str, tuple[int, int, float]] = {}  # rows, columns and the variance of the first values

    def add(name: str, rows: int, columns: int, variance: float, bias: bool = True) -> None:
        layers[name] = (rows, columns, variance)
        if bias:
            layers[f"{name}.bias"] = (rows, 1, 0)

    joined = 1 / (3 * WIDTH)
    for part, readers in zip(Graphs._fields, (len(FROM_NODES), 1, len(FROM_GLOBALS)), strict=True):
        add(f"encoder.{part}.1", WIDTH, inputs, 1 / inputs)
        for layer in (f"encoder.{part}.2", f"core.{part}.2", f"decoder.{part}.1", f"decoder.{part}.2"):
            add(layer, WIDTH, WIDTH, 2 / WIDTH)
        add(f"decoder.{part}.out", outputs, WIDTH, 0)
        # The global's terms reach all three updates, so they carry the biases of all three first layers.
        add(f"core.encoded.{part}", readers * WIDTH, WIDTH, joined, bias=part == "globals")
        add(f"core.state.{part}", readers * WIDTH, WIDTH, joined, bias=False)
    add("core.incoming", WIDTH, WIDTH, joined, bias=False)
    add("core.means", WIDTH, 2 * WIDTH, joined, bias=False)

    sizes = [rows * columns for rows, columns, _ in layers.values()]
    noise = np.stack([np.random.default_rng(seed).standard_normal(sum(sizes), np.float32) for seed in seeds])
    return {
        name: block.reshape(-1, rows, columns) * variance**0.5
        for (name, (rows, columns, variance)), block in zip(
            layers.items(), torch.from_numpy(noise).split(sizes, 1), strict=True
        )
    }


def apply_network(weights: Weights, wiring: Wiring, graphs: Graphs, present: Graphs) -> Graphs:
    """Parts that are not `present` (see `Wiring.presence`) have no effect on the others."""
    return _each(process(weights, wiring, graphs, present), partial(decode, weights))


def process(weights: Weights, wiring: Wiring, graphs: Graphs, present: Graphs) -> Graphs:
    """The encoder and the core."""
    state = _each(graphs, lambda part, x: _mlp(weights, f"encoder.{part}", x))
    encoded = _each(state, lambda part, x: _layer(weights, f"core.encoded.{part}", x))  # the same at every step
    neighbours = 1 / (present.nodes.sum(-1, keepdim=True) - 1).clamp(min=1)
    for _ in range(CORE_STEPS):
        terms = _each(state, lambda part, x: _layer(weights, f"core.state.{part}", x, plus=getattr(encoded, part)))
        state = _block(weights, wiring, terms, present.edges * neighbours, shares(present.nodes))
    return state


def decode(weights: Weights, part: str, state: Tensor) -> Tensor:
    return _layer(weights, f"decoder.{part}.out", _mlp(weights, f"decoder.{part}", state))


def squared_error(predicted: Sequence[Tensor], target: Sequence[Tensor], present: Sequence[Tensor]) -> Tensor:
    """(network,): the mean squared error on nodes, plus that on edges, plus that on the global."""
    errors = [
        ((guess - real).square().mean(1) * mask[:, 0]).sum((1, 2)) / mask.sum((1, 2, 3)).clamp(min=1)
        for guess, real, mask in zip(predicted, target, present, strict=True)
    ]
    return torch.stack(errors).sum(0)


def _block(weights: Weights, wiring: Wiring, terms: Graphs, incoming: Tensor, node_shares: Tensor) -> Graphs:
    """Algorithm 1, given each part's `terms` in the first layers of the three updates."""
    receiver, sender, node_self = terms.nodes.split(WIDTH, 1)
    to_edges, to_nodes, global_self = terms.globals.split(WIDTH, 1)

    ends = torch.cat([receiver + to_edges, sender], -1)
    first = torch.addmm(terms.edges.flatten(0, 2), ends.flatten(0, 2), wiring.ends).relu_()
    edges = _layer(weights, "core.edges.2", first.view_as(terms.edges), relu=True)

    gathered = (edges * incoming) @ wiring.receivers.T
    first = _layer(weights, "core.incoming", gathered, plus=node_self + to_nodes, relu=True)
    nodes = _layer(weights, "core.nodes.2", first, relu=True)

    # Every node has as many incoming edges as any other, so the mean of their means is the mean of all edges.
    means = (torch.cat([gathered, nodes], 1) * node_shares).sum(-1, keepdim=True)
    first = _layer(weights, "core.means", means, plus=global_self, relu=True)
    return Graphs(nodes, edges, _layer(weights, "core.globals.2", first, relu=True))


def _each(graphs: Graphs, change: Callable[[str, Tensor], Tensor]) -> Graphs:
    return Graphs(*(change(part, x) for part, x in zip(Graphs._fields, graphs, strict=True)))


def _mlp(weights: Weights, name: str, x: Tensor) -> Tensor:
    return _layer(weights, f"{name}.2", _layer(weights, f"{name}.1", x, relu=True), relu=True)


def _layer(weights: Weights, name: str, x: Tensor, plus: Tensor | None = None, relu: bool = False) -> Tensor:
    """A dense layer on every place of every graph, plus its bias or the term given."""
    base = weights.get(f"{name}.bias") if plus is None else plus.flatten(2)
    y = torch.bmm(weights[name], x.flatten(2)) if base is None else torch.baddbmm(base, weights[name], x.flatten(2))
    return (y.relu_() if relu else y).view(*y.shape[:2], *x.shape[2:])
