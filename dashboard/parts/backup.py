"""Making a backup and restoring one."""

from datetime import date

import streamlit as st

from dashboard.parts.session import names_hidden, workspace
from dashboard.parts.text import plain
from gradecore.workspace.backup import backup_bytes, restore_backup


def backup_panel() -> None:
    opened = workspace()
    st.subheader("Backup")
    st.write("One file holds every data set, with its forecasts and notes. It is not encrypted, so keep it safe.")
    st.download_button(
        "Download a backup",
        lambda: backup_bytes(opened),
        f"gradecore-{date.today()}.gradecore",
        on_click="ignore",
        icon=":material/download:",
        disabled=names_hidden(),
        help="A backup holds names, so turn off “Hide names” first." if names_hidden() else None,
    )
    with st.form("restore", clear_on_submit=True, border=False):
        backup = st.file_uploader("Restore a backup. Its data sets are added beside yours.", max_upload_size=2000)
        if st.form_submit_button("Restore") and backup:
            st.session_state["restored"] = restore_backup(opened, backup)
            st.rerun()
    if "restored" in st.session_state:
        st.success(plain(f"Restored: {', '.join(st.session_state.pop('restored')) or 'no data sets'}."))
