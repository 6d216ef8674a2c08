"""Background jobs: a row for progress, heartbeat and cancel, and a process that outlives the page."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset

SILENT_SECONDS = 20  # a worker beats twice a second; this much silence means that it has died
INTERRUPTED = "It was interrupted, perhaps because the computer shut down or ran out of memory. Start it again."


@dataclass(frozen=True)
class Job:
    id: int
    state: str  # running, done, failed or cancelled
    done: float
    stage: str
    losses: list[float]
    device: str
    advice: str
    error: str


def start_job(workspace: Workspace, dataset: Dataset, kind: str, options: Mapping[str, Any]) -> None:
    """Start a worker for `kind` (see `worker.TASKS`), unless one is already running on this data set."""
    with workspace.write() as database:
        key = (dataset.id, kind)
        alive = "SELECT 1 FROM jobs WHERE dataset = ? AND kind = ? AND state = 'running' AND heartbeat > ?"
        if database.execute(alive, (*key, time.time() - SILENT_SECONDS)).fetchone():
            return
        database.execute("DELETE FROM jobs WHERE dataset = ? AND kind = ?", key)
        job = database.execute(
            "INSERT INTO jobs (dataset, kind, options, state, heartbeat, stage) VALUES (?, ?, ?, 'running', ?, ?)",
            (*key, json.dumps(options), time.time(), "Starting"),
        ).lastrowid
    command = [sys.executable, "-P", "-m", "gradecore.workspace.worker", str(workspace.folder), str(job)]
    priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # for Windows; elsewhere the worker lowers its own
    worker = subprocess.Popen(command, stdin=subprocess.DEVNULL, creationflags=priority)

    def watch() -> None:
        if worker.wait():
            end_job(workspace, job, "failed", INTERRUPTED)

    threading.Thread(target=watch, daemon=True).start()


def latest_job(workspace: Workspace, dataset: Dataset, kind: str) -> Job | None:
    with workspace.read() as database:
        row = database.execute("SELECT * FROM jobs WHERE dataset = ? AND kind = ?", (dataset.id, kind)).fetchone()
    if row is None:
        return None
    dead = row["state"] == "running" and time.time() - row["heartbeat"] > SILENT_SECONDS
    state, error = ("failed", INTERRUPTED) if dead else (row["state"], row["error"])
    losses = json.loads(row["losses"])
    return Job(row["id"], state, row["done"], row["stage"], losses, row["device"], row["advice"], error)


def end_job(workspace: Workspace, job: int | None, state: str, error: str = "") -> None:
    """Record how a job ended. A worker that finds its job ended, by a cancel for one, stops."""
    with workspace.write() as database:
        update = "UPDATE jobs SET state = ?, error = ? WHERE id = ? AND state = 'running'"
        database.execute(update, (state, error, job))
