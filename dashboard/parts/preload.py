"""Loading what later pages need while the teacher reads the first screen. Otherwise their first clicks would wait."""

import importlib
import pkgutil
from contextlib import suppress

import streamlit as st

from dashboard import parts
from dashboard.parts.session import current_dataset
from gradecore.errors import GradecoreError


def preload() -> None:
    """Call it last: its imports are left until the page has been sent."""
    if st.session_state.get("preloaded"):
        return
    st.session_state["preloaded"] = True
    with st.container(key="unseen"):  # theme.css hides it
        _load_in_browser()
        _load_in_server()


def _load_in_browser() -> None:
    """The browser fetches the code for charts and tables when it first meets one."""
    from dashboard.parts.charts import draw_chart
    from gradecore.charts.spec import Chart, Series

    draw_chart(Chart("", [Series(kind, [0], [0], name=kind) for kind in ("dots", "bars")]), "unseen", 200)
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
