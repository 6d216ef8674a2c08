import pytest
import torch

from gradecore.exams.network.graphs import Wiring
from gradecore.exams.network.model import CORE_STEPS, WIDTH, apply_network, initial_weights


def plain_network(w, nodes):
    """Encode, process and decode one graph with loops, as the paper's Algorithm 1 is written."""

    def layer(name, x):
        return w[name] @ x + w[f"{name}.bias"][:, 0]

    def mlp(name, x):
        return layer(f"{name}.2", layer(f"{name}.1", x).relu()).relu()

    def reads(part, block):
        """The columns of a core update's first layer that read [encoded, state] of a part."""
        return torch.cat([w[f"core.{source}.{part}"].split(WIDTH)[block] for source in ("encoded", "state")], 1)

    def update(part, block, columns, inputs):
        first = torch.cat(columns, 1) @ torch.cat(inputs) + w["core.encoded.globals.bias"][:, 0].split(WIDTH)[block]
        return layer(f"core.{part}.2", first.relu()).relu()

    def mean(vectors):
        return torch.stack(vectors).mean(0) if vectors else torch.zeros(WIDTH)

    pairs = [(r, s) for r in nodes for s in nodes if r != s]
    grades, ranks = torch.stack(list(nodes.values())).T
    v0 = {i: mlp("encoder.nodes", x) for i, x in nodes.items()}
    e0 = {(r, s): mlp("encoder.edges", nodes[r] / nodes[s]) for r, s in pairs}
    u0 = mlp("encoder.globals", torch.stack([grades.sum() / 4, ranks.mean()]))
    v, e, u = v0, e0, u0
    for _ in range(CORE_STEPS):
        v, u = {i: torch.cat([v0[i], v[i]]) for i in v}, torch.cat([u0, u])
        columns = [reads("edges", 0), reads("nodes", 0), reads("nodes", 1), reads("globals", 0)]
        e = {(r, s): update("edges", 0, columns, [e0[r, s], e[r, s], v[r], v[s], u]) for r, s in pairs}
        columns = [w["core.incoming"], reads("nodes", 2), reads("globals", 1)]
        v = {i: update("nodes", 1, columns, [mean([e[r, s] for r, s in pairs if r == i]), v[i], u]) for i in v}
        columns = [w["core.means"], reads("globals", 2)]
        u = update("globals", 2, columns, [mean(list(e.values())), mean(list(v.values())), u])

    def decode(part, x):
        return layer(f"decoder.{part}.out", mlp(f"decoder.{part}", x))

    return [decode("nodes", x) for x in v.values()], [decode("edges", x) for x in e.values()], [decode("globals", u)]


@pytest.mark.parametrize("subjects", [[0, 1, 2, 3], [0, 1, 3], [2]], ids=["all", "one dropped", "just one"])
def test_the_batched_network_is_algorithm_1(subjects):
    torch.manual_seed(0)
    weights = {name: t + 0.1 * torch.randn_like(t) for name, t in initial_weights([[0], [1]], 2, 2).items()}
    nodes, taken = torch.rand(2, 2, 3, 4) + 0.5, torch.zeros(2, 1, 3, 4)
    taken[..., subjects] = 1
    wiring = Wiring.complete(4, torch.device("cpu"))
    present = wiring.presence(taken)
    batched = apply_network(weights, wiring, wiring.ratios(nodes, taken), present)
    for network, graph in [(0, 0), (1, 2)]:
        own = {name: tensor[network] for name, tensor in weights.items()}
        plain = plain_network(own, {i: nodes[network, :, graph, i] for i in subjects})
        for part, mask, expected in zip(batched, present, plain, strict=True):
            found = part[network, :, graph, mask[network, 0, graph] > 0].T
            torch.testing.assert_close(found, torch.stack(expected) if expected else found[:0], atol=1e-4, rtol=1e-4)
