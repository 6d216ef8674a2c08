"""The process that runs one background job: `python -m gradecore.workspace.worker FOLDER JOB`."""

import importlib
import json
import os
import sys
import threading
import time
import traceback
from contextlib import suppress

from gradecore.errors import GradecoreError, WorkspaceError
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import newest
from gradecore.workspace.jobs import end_job

# A task is called as task(workspace, dataset, progress, **options), and saves its own result.
# One whose options have a `device` is given the name of the device that was chosen.
TASKS = {
    "forecast": "gradecore.workspace.forecasts:train_and_save",
    "backtest": "gradecore.workspace.backtests:replay_and_save",
    "prerequisites": "gradecore.workspace.prerequisites:fit_and_save",
    "classifiers": "gradecore.workspace.prerequisites:compare_and_save",
    "next-term": "gradecore.workspace.next_term:train_and_save",
}
BEAT_SECONDS = 0.5


class Reporter:
    """Collects progress, and writes it from a thread so that a long step still shows a heartbeat."""

    def __init__(self, workspace: Workspace, job: int) -> None:
        self.workspace, self.job = workspace, job
        self.done, self.stage, self.device, self.advice = 0.0, "Starting", "", ""
        self.losses: list[float] = []

    def __call__(self, done: float, stage: str, loss: float | None = None) -> None:
        self.done, self.stage = done, stage
        if loss is not None:
            self.losses.append(round(loss, 5))

    def beat(self) -> bool:
        """Write the progress, and return whether the job is still wanted."""
        with self.workspace.write() as database:
            changed = database.execute(
                """UPDATE jobs SET heartbeat = ?, done = ?, stage = ?, losses = ?, device = ?, advice = ?
                   WHERE id = ? AND state = 'running'""",
                (time.time(), self.done, self.stage, json.dumps(self.losses), self.device, self.advice, self.job),
            )
            return changed.rowcount > 0

    def keep_beating(self) -> None:
        while True:
            with suppress(WorkspaceError):  # a missed beat is harmless, and saving the result will name the fault
                if not self.beat():
                    os._exit(0)  # cancelled; SQLite rolls back anything half saved
            time.sleep(BEAT_SECONDS)


def run_job(workspace: Workspace, job: int) -> None:
    reporter = Reporter(workspace, job)
    threading.Thread(target=reporter.keep_beating, daemon=True).start()
    try:
        with workspace.read() as database:
            row = database.execute("SELECT * FROM jobs WHERE id = ?", (job,)).fetchone()
            if row is None:
                return
            dataset = newest(database, row["dataset"])
        options = json.loads(row["options"])
        if "device" in options:
            from gradecore.devices import choose_device, describe_device, idle_card_advice

            device = choose_device(options["device"])
            options["device"] = device.type
            reporter.device, reporter.advice = describe_device(device), idle_card_advice()
        module, task = TASKS[row["kind"]].split(":")
        getattr(importlib.import_module(module), task)(workspace, dataset, reporter, **options)
        reporter.beat()
        end_job(workspace, job, "done")
    except GradecoreError as error:
        end_job(workspace, job, "failed", str(error))
    except Exception as error:  # the page must hear of any failure; the details go to the terminal
        traceback.print_exc()
        end_job(workspace, job, "failed", f"Something unexpected went wrong ({type(error).__name__}: {error}).")


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # the dashboard comes first
    run_job(Workspace(sys.argv[1]), int(sys.argv[2]))
