import subprocess
import time

import pytest

from gradecore.workspace import jobs
from gradecore.workspace.forecasts import latest_forecast

SLOW = {"method": "paper", "device": "cpu"}


@pytest.fixture
def workers(monkeypatch):
    """The worker processes that the test starts."""
    started, popen = [], subprocess.Popen

    def start(*arguments, **options):
        started.append(popen(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    yield started
    for worker in started:
        worker.kill()


def wait_for(workspace, dataset, ready=lambda job: job.state != "running"):
    for _ in range(3000):
        if ready(job := jobs.latest_job(workspace, dataset, "forecast")):
            return job
        time.sleep(0.05)
    pytest.fail(f"the job is still {job}")


def test_a_job_runs_once_and_saves_its_result(workspace, trained, workers):
    for _ in range(2):
        jobs.start_job(workspace, trained, "forecast", {"method": "default", "device": "cpu"})
    job = wait_for(workspace, trained)
    assert (job.state, job.device, len(workers)) == ("done", "the processor (CPU)", 1)
    assert job.losses
    assert latest_forecast(workspace, trained).method == "default"


def test_a_failure_says_why_and_keeps_the_previous_forecast(workspace, trained, workers):
    jobs.start_job(workspace, trained, "forecast", SLOW | {"out_of": {"Latin": 10}})
    assert "no earlier Latin marks" in wait_for(workspace, trained).error
    assert latest_forecast(workspace, trained).method == "network"


def test_cancelling_stops_the_worker(workspace, trained, workers):
    jobs.start_job(workspace, trained, "forecast", SLOW)
    jobs.end_job(workspace, wait_for(workspace, trained, lambda job: job.device).id, "cancelled")
    assert workers[0].wait(120) == 0
    assert jobs.latest_job(workspace, trained, "forecast").state == "cancelled"
    assert latest_forecast(workspace, trained).method == "network"


def test_a_killed_worker_is_not_left_showing_as_running(workspace, trained, workers):
    jobs.start_job(workspace, trained, "forecast", SLOW)
    wait_for(workspace, trained, lambda job: job.device)
    workers[0].kill()
    assert "Start it again" in wait_for(workspace, trained).error
    assert latest_forecast(workspace, trained).method == "network"


def test_nor_is_one_that_died_with_the_whole_machine(workspace, trained):
    with workspace.write() as database:
        row = "INSERT INTO jobs (dataset, kind, options, state, heartbeat) VALUES (?, 'forecast', '{}', 'running', ?)"
        database.execute(row, (trained.id, time.time() - jobs.SILENT_SECONDS - 1))
    assert jobs.latest_job(workspace, trained, "forecast").state == "failed"
