from importlib.resources import files

import pytest


@pytest.fixture
def open_page(workspace):
    """open_page("student") runs that page on the test's workspace, without a browser."""
    testing = pytest.importorskip("streamlit.testing.v1")

    def run(name):
        app = testing.AppTest.from_file(str(files("dashboard") / "main.py"), default_timeout=60)
        app.switch_page(f"views/{name}.py").run()
        assert not app.exception, app.exception[0].stack_trace
        return app

    return run
