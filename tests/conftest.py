import os
from importlib.util import find_spec

import pytest
from hypothesis import settings

from gradecore.demo.school import simulate_school
from gradecore.workspace.database import FOLDER_VARIABLE, Workspace

# The GPU tests must run on a machine that has only the library's needs.
collect_ignore = [] if find_spec("streamlit") else ["dashboard", "browser"]

# Tests run side by side, so each keeps to one core.
os.environ.setdefault("OMP_NUM_THREADS", "1")
settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test touches the user's own workspace."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def workspace(data_folder):
    return Workspace(data_folder)


@pytest.fixture(scope="session")
def school():
    return simulate_school(students=40, exams=6, class_size=20)


@pytest.fixture
def gradecore(monkeypatch, capsysbinary):
    """Run the command in this process: gradecore("tidy", path) gives (exit status, stdout, stderr)."""
    from gradecore.cli import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["gradecore", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        out, err = capsysbinary.readouterr()
        return stopped.value.code or 0, out.decode(), err.decode()

    return run


@pytest.fixture(params=[pytest.param(None, marks=pytest.mark.gpu, id="gpu")])
def gpu():
    """The name of the GPU device. A test that asks for it is marked `gpu`, and skips without one."""
    from gradecore.devices import choose_device

    name = choose_device().type
    if name == "cpu":
        pytest.skip("no GPU on this machine")
    return name
