"""What this tab has open. Each choice is also saved, so that it carries over a refresh or a restart."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

import streamlit as st

from gradecore.errors import WorkspaceError
from gradecore.workspace import choices
from gradecore.workspace.database import Workspace

if TYPE_CHECKING:
    from gradecore.workspace.datasets import Dataset


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    opened: Workspace = st.session_state["workspace"]
    return opened


def chosen(name: str, dataset: Dataset | None = None, default: Any = None) -> Any:
    """This tab's choice, or else the last one that any tab made."""
    owner = dataset.id if dataset else None
    key = f"choice/{owner}/{name}"
    if key not in st.session_state:
        saved = choices.recall_by_student(workspace(), name, owner)
        st.session_state[key] = next(iter(saved), None) if name == "student" else saved.get("")
    return default if st.session_state[key] is None else st.session_state[key]


def choose(name: str, value: Any, dataset: Dataset | None = None) -> None:
    owner = dataset.id if dataset else None
    st.session_state[f"choice/{owner}/{name}"] = value
    with suppress(WorkspaceError):  # a full or read-only disk should not stop anyone from looking
        if name == "student":
            choices.remember(workspace(), name, True if value else None, owner, value or "", only=True)
        else:
            choices.remember(workspace(), name, value, owner)


def current_dataset() -> Dataset | None:
    from gradecore.workspace.datasets import list_datasets

    saved = list_datasets(workspace())
    return next((dataset for dataset in saved if dataset.id == chosen("dataset")), saved[0] if saved else None)


def names_hidden() -> bool:
    return bool(chosen("hide names"))
