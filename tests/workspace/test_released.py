"""Workspaces saved by earlier releases must open whole. They hold simulated records, and are never made again."""

import lzma
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from gradecore.courses.next_term.planner import grade_plan
from gradecore.workspace import backtests, forecasts, meetings, next_term, notes, prerequisites, results
from gradecore.workspace.database import FILE_NAME, Workspace
from gradecore.workspace.datasets import find_dataset, load_records, undo_change
from gradecore.workspace.stationery import load_stationery

# In a process of its own, to see what the pages import.
OPEN_EVERY_PAGE = """
import sys
from importlib.resources import files
from streamlit.testing.v1 import AppTest

for dataset in (1, 2):
    for page in (files("dashboard") / "views").glob("[a-z]*.py"):
        app = AppTest.from_file(str(files("dashboard") / "main.py"), default_timeout=120)
        app.session_state["choice/None/dataset"] = dataset
        app.switch_page(f"views/{page.name}").run()
        assert not app.exception and not app.error, (page, app.exception, app.error)
assert "torch" not in sys.modules
"""


@pytest.fixture
def released(data_folder):
    data_folder.mkdir()
    packed = Path(__file__).with_name("released") / "simulated-1.sqlite.xz"
    (data_folder / FILE_NAME).write_bytes(lzma.decompress(packed.read_bytes()))
    return Workspace(data_folder)


def test_format_1_exam_marks(released):
    where = released, find_dataset(released, "Simulated class")
    records = load_records(*where)
    assert (len(records.table), records.table.score.sum(), records.pass_line.percent) == (375, 24716, 50)
    assert forecasts.latest_forecast(*where).table.score.sum() == pytest.approx(7068.28)
    current, earlier = results.list_results(*where, forecasts.KIND)
    assert forecasts.load_forecast(released, earlier).after == records.exams[-2]
    assert results.load_weights(released, current, "SIM00001")["decoder.nodes.out"].shape == (2, 1, 16)
    assert set(results.load_tables(released, results.latest_result(*where, backtests.KIND))) == {"rows", "scores"}
    assert [note.text for note in notes.list_notes(*where)] == ["Simulated action", "Simulated note: 数学"]
    assert meetings.watch_choices(*where, records.exams[-1]) == (["SIM00003"], ["SIM00004"])
    assert load_stationery(*where).paper == "letter"
    assert load_records(released, undo_change(*where)).exams == records.exams[:-1]


def test_format_1_transcripts(released):
    where = released, find_dataset(released, "Simulated university")
    assert len(load_records(*where).table) == 7861
    assert len(prerequisites.load_prerequisites(*where).coefficients) == 19
    assert len(prerequisites.load_declared(*where)) == 39
    assert next_term.load_plans(*where, "Fall 2025") == {"SIMU00250": ["CS301"]}
    assert len(next_term.read_registrations(released, next_term.saved_registrations(*where, "Fall 2025"))) == 3
    forecast = next_term.load_next_term(*where)
    stored = forecast.courses.tail(20)
    regraded = grade_plan(forecast, stored[["student", "course"]])
    pd.testing.assert_series_equal(regraded.points, stored.points, check_index=False, atol=0.01)


def test_every_page_opens_on_it_without_torch(released):
    done = subprocess.run([sys.executable, "-c", OPEN_EVERY_PAGE], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-2000:]
