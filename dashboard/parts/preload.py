"""Loading what later pages need while the teacher reads the first screen. Otherwise their first clicks would wait."""

import importlib
import pkgutil
import time
from contextlib import suppress

import streamlit as st

from dashboard import parts
from dashboard.parts.session import current_dataset
from gradecore.errors import GradecoreError

HEAD_START_SECONDS = 1  # for the browser to draw the first screen, which this work would slow


def preload() -> None:
    """Call it last: its imports are left until the page has been sent."""
    if st.session_state.get("preloaded"):
        return
    time.sleep(HEAD_START_SECONDS)  # a click does not wait for this
    st.session_state["preloaded"] = True
    with st.container(key="unseen"):  # theme.css hides it
        _load_in_browser()
        _load_in_server()


def _load_in_browser() -> None:
    """The browser fetches the code for charts and tables when it first meets one."""
    from dashboard.parts.charts import draw_chart
    from gradecore.charts.spec import Chart, Panels, Series

    ends = [0, 1]
    series = [Series(kind, ends, ends, ends, ends, name=kind) for kind in ("band", "line", "dots", "bars")]
    draw_chart(Panels("", [Chart("", series)] * 6), "unseen", 400)
    st.dataframe({"unseen": [0]})
    st.table({"unseen": [0]})


def _load_in_server() -> None:
    from dashboard.parts.opened import open_dataset
    from gradecore.reports.typesetting import system_fonts

    for module in pkgutil.iter_modules(parts.__path__):
        importlib.import_module(f"{parts.__name__}.{module.name}")
    system_fonts()
    if dataset := current_dataset():
        with suppress(GradecoreError):  # the page that needs the records will say what is wrong
            opened = open_dataset()
            _ = opened.roster, opened.standings if dataset.kind == "exams" else opened.records.attempts
