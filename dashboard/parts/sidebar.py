"""The data set picker and the switch that hides names."""

import streamlit as st

from dashboard.parts.session import choose, current_dataset, names_hidden, workspace
from gradecore.workspace.datasets import list_datasets


def show_sidebar() -> str | None:
    """Return the kind of the open data set, if there is one."""
    dataset = current_dataset()
    if dataset is None:
        return None
    names = {saved.id: saved.name for saved in list_datasets(workspace())}
    state = st.session_state
    state["dataset picker"], state["names switch"] = dataset.id, names_hidden()
    with st.sidebar:
        st.selectbox(
            "Data set",
            list(names),
            format_func=names.__getitem__,
            key="dataset picker",
            on_change=lambda: choose("dataset", state["dataset picker"]),
        )
        if dataset.simulated:
            st.badge("Simulated: no one here exists", color="orange")
        st.toggle("Hide names", key="names switch", on_change=lambda: choose("hide names", state["names switch"]))
    return dataset.kind
