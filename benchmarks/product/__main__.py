"""Time every feature on fresh simulated records, and print a table of seconds and peak memory.

python -m benchmarks.product [--sizes class school district] [--interfaces dashboard command library] [--device D]

With a GPU it also times training beside one-by-one training. Without `dashboard` it needs no Streamlit or Plotly.
"""

import argparse
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks import training
from benchmarks.product.features import record_meeting, time_features
from benchmarks.product.measuring import Timing, measured
from benchmarks.product.pages import time_dashboard
from gradecore.demo.school import simulate_school
from gradecore.demo.university import simulate_university
from gradecore.devices import choose_device
from gradecore.errors import TooLittleData
from gradecore.progress import silent
from gradecore.records.reading import read_files
from gradecore.records.writing import csv_bytes
from gradecore.workspace import forecasts, next_term, prerequisites
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import create_dataset

SIZES = {"class": (45, 45), "school": (1500, 1500), "district": (15_000, 50_000)}  # with marks, with transcripts
INTERFACES = ("dashboard", "command", "library")


def write_records(folder: Path, size: str, seed: int) -> None:
    school, university = (
        simulate_school(SIZES[size][0], class_size=45, seed=seed),
        simulate_university(SIZES[size][1], seed),
    )
    latest = university.attempts.query("order == order.max()")
    tables = {
        "school": school.for_export(),
        "university": university.for_export(),
        "plan": latest[["student", "course"]][-5:],
    }
    for name, table in tables.items():
        (folder / f"{name}.csv").write_bytes(csv_bytes(table))


def train_without_dashboard(folder: Path, device: str) -> None:
    """Reports and plans are timed on saved results, which the dashboard's run otherwise leaves behind."""
    workspace = Workspace(folder)
    school, university = (
        create_dataset(workspace, n, read_files([folder / f"{n}.csv"])) for n in ("school", "university")
    )
    record_meeting(folder)
    forecasts.train_and_save(workspace, school, silent, "default", device)
    next_term.train_and_save(workspace, university, device=device)
    with suppress(TooLittleData):
        prerequisites.fit_and_save(workspace, university)


def time_size(size: str, interfaces: list[str], device: str, seed: int) -> Iterator[tuple[str, Timing]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_records(folder, size, seed)
        if "dashboard" not in interfaces:
            train_without_dashboard(folder, device)
        for interface in filter(interfaces.__contains__, INTERFACES):
            timings = time_dashboard(folder) if interface == "dashboard" else time_features(folder, interface, device)
            yield from ((interface, timing) for timing in timings)
    if "command" in interfaces:
        with measured("--help") as timing:
            subprocess.run([sys.executable, "-m", "gradecore", "--help"], stdout=subprocess.DEVNULL, check=True)
        yield "command", timing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=list(SIZES), default=list(SIZES))
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
    parser.add_argument("--device", default="auto", help="the dashboard always uses the fastest")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    args = parser.parse_args()

    rows: dict[tuple[str, str], dict[str, Timing]] = {}
    for size in args.sizes:
        for interface, timing in time_size(size, args.interfaces, args.device, args.seed):
            print(
                size, interface, f"{timing.feature}: {timing.seconds:.2f} s, {timing.megabytes:.0f} MB", file=sys.stderr
            )
            rows.setdefault((timing.feature, interface), {})[size] = timing
    print(f"Seed {args.seed}\n\n| Feature | Through | {' | '.join(f'{size}, s' for size in args.sizes)} | Peak MB |")
    print("|---" * (len(args.sizes) + 3) + "|")
    for (feature, interface), timings in sorted(
        rows.items(), key=lambda row: (row[0][0].startswith("Click"), row[0][0])
    ):
        seconds = " | ".join(f"{timings[size].seconds:.2f}" if size in timings else "–" for size in args.sizes)
        print(f"| {feature} | {interface} | {seconds} | {max(t.megabytes for t in timings.values()):.0f} |")
    if choose_device(args.device).type != "cpu":
        training.report(args.device, args.seed)


if __name__ == "__main__":
    main()
