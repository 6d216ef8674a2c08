"""How fast TRACE trains and the planner answers: `python -m benchmarks.next_term_speed FILE`.

With `--students N` in place of a file, it times a whole forecast of a simulated university of that size.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
import psutil
import torch

from benchmarks.next_term_paper import read_transcript
from benchmarks.next_term_rivals import BATCH, PAPER_SIZE, Examples, PaperModel
from gradecore.courses.next_term.forecast import forecast_term
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.planner import grade_plan, plan_totals
from gradecore.courses.next_term.sequences import Reader, Vocabulary
from gradecore.courses.next_term.transformer import Size, Transformer
from gradecore.demo.university import simulate_university
from gradecore.records import Transcript
from gradecore.records.terms import next_term
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import create_dataset
from gradecore.workspace.next_term import load_next_term, save_next_term


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return float(np.median(times))


def time_epochs(history: History, size: Size, every: int) -> None:
    """One masked pass for each student, against a pass for each split point. Both are batched by length."""
    reader = Reader(history, Vocabulary.of(history), torch.device("cpu"))
    rows = history.rows[
        (history.first_terms[history.rows.student] < history.rows.term) & (history.rows.student % every == 0)
    ]
    examples = Examples.of(rows, reader.vocabulary)
    student, term = examples.student, examples.term
    masked, looped = list(reader.sequences(student, term, BATCH)), []
    turns = pd.Series(student).groupby(student).cumcount().to_numpy()
    for turn in np.unique(turns):
        own = np.flatnonzero(turns == turn)
        looped += [
            replace(given, splits=own[given.splits]) for given in reader.sequences(student[own], term[own], BATCH)
        ]
    model = PaperModel(Transformer(reader.vocabulary, size), reader.vocabulary, size)
    taken, marks = map(reader.tensor, examples.targets(reader.vocabulary.course_count))
    optimiser = torch.optim.AdamW(model.parameters(), fused=True)
    model.epoch(masked[:2], taken, marks, optimiser)
    fast = seconds(lambda: model.epoch(masked, taken, marks, optimiser), 3)
    slow = seconds(lambda: model.epoch(looped, taken, marks, optimiser), 3)
    print(f"Epoch, width {size.width}, {len(student):,} splits: {fast:.2f} s against {slow:.2f} s, {slow / fast:.1f}x")


def time_forecast(records: Transcript) -> None:
    started, used = time.perf_counter(), time.process_time()
    result = forecast_term(records, device="cpu")
    print(
        f"A forecast for {len(result.students):,} students: {time.perf_counter() - started:.0f} s, "
        f"{time.process_time() - used:.0f} s of CPU, {psutil.Process().memory_info().rss / 2**20:.0f} MB in use"
    )
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace(folder)
        dataset = create_dataset(workspace, "Timed", records)
        save_next_term(workspace, dataset, result)
        print(f"Loading it: {seconds(lambda: load_next_term(workspace, dataset), 3):.2f} s")
    plan = pd.DataFrame({"student": result.students.student.iloc[-1], "course": result.catalogue.course.head(7)})
    print(f"Grading a plan: {seconds(lambda: plan_totals(result, grade_plan(result, plan)), 9):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", nargs="?")
    source.add_argument("--students", type=int)
    parser.add_argument("--epochs-only", action="store_true")
    options = parser.parse_args()
    records = read_transcript(options.file) if options.file else simulate_university(options.students)
    if options.file:
        history = History.of(records, next_term(records.terms))
        time_epochs(history, Size(), 1)
        time_epochs(history, PAPER_SIZE, max(len(history.students) // 300, 1))
    if not options.epochs_only:
        time_forecast(records)


if __name__ == "__main__":
    main()
