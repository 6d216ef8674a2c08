import numpy as np
import pytest
import torch

from gradecore.exams.network.daily import DailyNetworks, scaled_marks
from gradecore.exams.network.graphs import Wiring
from gradecore.exams.network.model import apply_network, initial_weights, squared_error
from gradecore.exams.network.training import Trainer, in_chunks, in_two_lanes
from gradecore.exams.standings import Standings
from gradecore.progress import silent


def trained(school, students, device="cpu", steps=12, **options):
    standings = Standings.of(school)
    marks = scaled_marks(standings)[0][students]
    seeds = [(0, student) for student in students]
    networks = DailyNetworks.train(standings.days, marks, seeds, torch.device(device), steps=steps, **options)
    return networks.advance(marks[:, 2:3], 30) - marks[:, 2:3]


def test_training_together_equals_training_each_student_alone(school):
    together = trained(school, [0, 1, 2])
    assert np.nanmax(np.abs(together)) > 0.005
    np.testing.assert_allclose(together, np.concatenate([trained(school, [n]) for n in range(3)]), atol=1e-4)


def test_a_network_learns_a_steady_rise_even_from_a_zero_mark():
    marks = np.array([[[0, 0.9], [0.9, 0.1]], [[0.4, 0.5], [0.9, 0.1]]])[None]  # 100 days apart
    networks = DailyNetworks.train(np.array([0.0, 100]), marks, [(0,)], torch.device("cpu"), steps=80)
    np.testing.assert_allclose(networks.advance(marks[:, 1:], 25)[0, 0], [[0.5, 0.4], [0.9, 0.1]], atol=0.03)


def test_a_step_reads_nothing_back_to_the_host():
    # Meta tensors hold no values, so any step that needed one would raise.
    meta = torch.device("meta")
    weights = {name: tensor.to(meta) for name, tensor in initial_weights([[0], [1]], 2, 2).items()}
    wiring, days = Wiring.complete(3, meta), torch.ones(2, 2, 5, 3, device=meta)
    present = wiring.presence(days[:, :1, :1])

    def loss(step):
        graphs = wiring.ratios(days.index_select(2, step), present.nodes)
        return squared_error(apply_network(weights, wiring, graphs, present), graphs, present)

    assert list(Trainer(weights, loss, 0.02).steps(2)) == [1, 2]


def test_running_out_of_memory_shrinks_the_chunk_and_carries_on():
    def work(chunk):
        if chunk.stop - chunk.start > 3:
            raise torch.OutOfMemoryError("CUDA out of memory.")
        return list(range(11)[chunk])

    assert in_chunks(11, 100, work) == [[0, 1], [2, 3], [4, 5], [6, 7], [8, 9], [10]]


def test_two_lanes_share_out_the_students_and_give_the_cores_back():
    before, seen = torch.get_num_threads(), []
    torch.set_num_threads(2)
    in_two_lanes(np.arange(301), torch.device("cpu"), lambda own, _: seen.append(own), silent)
    after = torch.get_num_threads()
    torch.set_num_threads(before)
    assert (len(seen), sorted(np.concatenate(seen)), after) == (2, list(range(301)), 2)


def test_other_failures_are_not_retried():
    with pytest.raises(RuntimeError, match="must match"):
        in_chunks(4, 4, lambda chunk: torch.ones(2) + torch.ones(3))


@pytest.mark.parametrize("replay", [True, False])
def test_the_gpu_agrees_with_the_cpu(school, gpu, replay):
    np.testing.assert_allclose(trained(school, [0, 1, 2], gpu, replay=replay), trained(school, [0, 1, 2]), atol=5e-3)
