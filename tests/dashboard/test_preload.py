import subprocess
import sys

from gradecore.workspace.datasets import create_dataset

EVERY_PAGE = """
import sys
from importlib.resources import files
from streamlit.testing.v1 import AppTest

app = AppTest.from_file(str(files("dashboard") / "main.py"), default_timeout=60).run()
assert "dashboard.parts.course_model" in sys.modules
for view in (files("dashboard") / "views").glob("[a-z]*.py"):
    assert not app.switch_page(f"views/{view.name}").run().exception
assert "torch" not in sys.modules
"""


def test_the_first_screen_loads_every_part_and_no_page_loads_torch(workspace, school):
    create_dataset(workspace, "School", school)
    done = subprocess.run([sys.executable, "-c", EVERY_PAGE], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_the_first_screen_opens_though_the_records_are_damaged(open_page, workspace, school):
    create_dataset(workspace, "School", school)
    with workspace.write() as database:
        database.execute("UPDATE versions SET records = x'00', fingerprint = 'damaged'")
    page = open_page("home")
    assert page.title[0].value == "Gradecore"
    assert not page.error
    assert open_page("overview").error
