"""Training a batch of independent networks at once, on any device, in bounded memory."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.optim.adam import adam  # the optimiser classes import torch's compiler, which takes seconds

from gradecore.exams.network.model import Weights
from gradecore.progress import Progress, silent

T = TypeVar("T")
REPORT_EVERY = 10  # reading the loss makes the host wait for a GPU, so it is not done at every step
WARM_UP_STEPS = 3
FEWEST_FOR_LANES = 150  # with fewer students, the two threads mostly wait for the interpreter
# Edges and nodes in one chunk. A CPU is quickest when a chunk stays near its cache; a GPU when it is kept full.
CHUNK_PLACES = {"cpu": 40_000, "mps": 200_000, "cuda": 1_200_000}


class Trainer:
    """Adam on `weights`, in place. `loss(step)` gives each network's loss, for a step number held on the device.

    Adam treats every number apart, so the networks train exactly as they would alone. A step reads nothing back to
    the host, so on CUDA it is recorded once and replayed.
    """

    def __init__(self, weights: Weights, loss: Callable[[Tensor], Tensor], rate: float) -> None:
        self.weights = [tensor.requires_grad_() for tensor in weights.values()]
        self.loss, self.rate, self.device = loss, rate, self.weights[0].device
        self.means, self.squares = ([torch.zeros_like(tensor) for tensor in self.weights] for _ in range(2))
        self.counts = [torch.zeros((), device=self.device) for _ in self.weights]
        self.number = torch.zeros(1, dtype=torch.long, device=self.device)
        self.total = torch.zeros((), device=self.device)

    def step(self) -> None:
        losses = self.loss(self.number)
        gradients = [gradient.contiguous() for gradient in torch.autograd.grad(losses.sum(), self.weights)]
        with torch.no_grad():
            adam(
                self.weights, gradients, self.means, self.squares, [], self.counts,
                fused=True, capturable=self.device.type == "cuda", amsgrad=False, maximize=False,
                lr=self.rate, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0,
            )  # fmt: skip
            self.total += losses.mean()
            self.number += 1

    def steps(self, count: int, progress: Progress = silent, stage: str = "", replay: bool = True) -> Iterator[int]:
        """Train, yielding the number of steps taken after each."""
        step = self.step
        recording = replay and self.device.type == "cuda" and count > 2 * WARM_UP_STEPS
        for done in range(1, count + 1):
            if recording and done <= WARM_UP_STEPS:
                self._step_on_side_stream()
            else:
                if recording and done == WARM_UP_STEPS + 1:
                    step = self._record()
                step()
            if done % REPORT_EVERY == 0:
                progress(done / count, stage, self.total.item() / REPORT_EVERY)
                self.total.zero_()
            yield done

    def _step_on_side_stream(self) -> None:
        """CUDA must set up its libraries away from the main stream before a step can be recorded."""
        side = torch.cuda.Stream()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            self.step()
        torch.cuda.current_stream().wait_stream(side)

    def _record(self) -> Callable[[], None]:
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            self.step()
        return graph.replay


def chunk_size(places_each: int, device: torch.device) -> int:
    return max(CHUNK_PLACES[device.type] // max(places_each, 1), 1)


def in_two_lanes(
    students: np.ndarray, device: torch.device, work: Callable[[np.ndarray, Progress], None], progress: Progress
) -> None:
    """On a CPU, give each half of the students half of the cores: products this small divide badly between cores."""
    cores = torch.get_num_threads()
    if device.type != "cpu" or cores < 2 or len(students) < FEWEST_FOR_LANES:
        work(students, progress)
        return
    abandoned = Event()

    def unless_abandoned(done: float, stage: str, loss: float | None = None) -> None:
        if abandoned.is_set():
            raise CancelledError

    first, second = np.array_split(students, 2)
    torch.set_num_threads(cores // 2)
    with ThreadPoolExecutor(1) as lane:
        try:
            other = lane.submit(work, second, unless_abandoned)
            work(first, progress)
            other.result()
        finally:
            abandoned.set()
            torch.set_num_threads(cores)


def in_chunks(count: int, size: int, work: Callable[[slice], T]) -> list[T]:
    """Call `work` on slices of `count` students. If the device runs out of memory, halve the chunk and carry on."""
    results, start = [], 0
    while start < count:
        chunk = slice(start, min(start + size, count))
        try:
            results.append(work(chunk))
            start = chunk.stop
        except RuntimeError as error:  # Apple's backend has no error type of its own for this
            if "out of memory" not in str(error) or chunk.stop - start == 1:
                raise
            size = (chunk.stop - start) // 2
    return results
