"""Training every student's network at once, beside one by one on the same device. No Streamlit or Plotly needed.

python -m benchmarks.training --device cuda
"""

import argparse
import time
from collections.abc import Iterator

import torch

from gradecore.demo.school import simulate_school
from gradecore.devices import choose_device, describe_device
from gradecore.exams.network.daily import DailyNetworks, scaled_marks
from gradecore.exams.network.training import chunk_size
from gradecore.exams.standings import Standings


def training_rates(device: torch.device, seed: int) -> Iterator[tuple[str, float]]:
    """Students trained a second by the paper's recipe: one by one first, then in chunks of several sizes."""
    usual = chunk_size(8**2, device)
    standings = Standings.of(simulate_school(2 * usual, seed=seed))
    marks, _ = scaled_marks(standings)

    def rate(students: int, replay: bool, steps: int = 300) -> float:
        start = time.perf_counter()
        seeds = [(seed, student) for student in range(students)]
        networks = DailyNetworks.train(standings.days, marks[:students], seeds, device, steps=steps, replay=replay)
        networks.advance(marks[:students, -1:], 1)  # reading a result waits for the device to finish
        return students / (time.perf_counter() - start)

    rate(1, False, steps=10)  # start the device's libraries
    yield "one by one", max(rate(1, False) for _ in range(2))
    for size in (usual // 16, usual // 4, usual, 2 * usual):
        for replay in (False, True) if device.type == "cuda" else (False,):
            yield f"chunk of {size}{' (the default)' * (size == usual)}{', graph replay' * replay}", rate(size, replay)


def report(device_name: str, seed: int) -> None:
    device = choose_device(device_name)
    rates = dict(training_rates(device, seed))
    print(f"\nOn {describe_device(device)}:\n\n| Training | Students a second | Against one by one |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:.1f} | {rate / rates['one by one']:.0f}× |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="auto")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    report(args.device, args.seed)
