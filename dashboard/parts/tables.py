"""Tables on screen, each with its downloads."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from dashboard.parts.opened import Opened
from dashboard.parts.pickers import open_student
from gradecore.records.writing import csv_bytes, xlsx_bytes


def show_table(
    opened: Opened[Any],
    table: pd.DataFrame,
    name: str,
    columns: Mapping[str, Any],
    download: pd.DataFrame | None = None,
    height: Any = "auto",
) -> None:
    """Show the `columns` given, each as a heading or an `st.column_config`. `name` is the file name, and unique.

    A `student` column of IDs is shown by the roster's labels, and a click on one opens that student.
    """
    shown = opened.roster.for_reading(table[list(columns)])
    style: dict[str, Any] = {"column_config": columns, "hide_index": True, "height": height, "placeholder": ""}
    if "student" in shown:
        event = st.dataframe(shown, key=f"table/{name}", on_select="rerun", selection_mode="single-cell", **style)
        for row, column in event["selection"].get("cells", []):
            if column == "student" and row < len(table):
                open_student(opened, table["student"].iloc[row])
    else:
        st.dataframe(shown, **style)
    offer_table(opened, table if download is None else download, name)


def offer_table(opened: Opened[Any], table: pd.DataFrame, name: str) -> None:
    """CSV and Excel buttons. A file is only made when its button is pressed."""
    roster = opened.roster
    with st.container(horizontal=True, horizontal_alignment="right"):
        for label, suffix, write in (("CSV", "csv", csv_bytes), ("Excel", "xlsx", xlsx_bytes)):
            st.download_button(
                label,
                lambda write=write: write(roster.for_download(table)),  # type: ignore[misc]
                f"{name}.{suffix}",
                key=f"download/{name}.{suffix}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )
