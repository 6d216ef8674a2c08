"""Starting, watching and cancelling a background job."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.opened import Opened, make_room
from dashboard.parts.text import plain
from gradecore.charts.training import loss_chart
from gradecore.workspace.jobs import Job, end_job, latest_job, start_job


def job_panel(opened: Opened[Any], kind: str, button: str, options: Mapping[str, Any], primary: bool = True) -> None:
    """The button that starts a job, or its progress while it runs. The page runs again when it ends."""
    job = latest_job(opened.workspace, opened.dataset, kind)
    if job and job.state == "running":
        _watch(opened, kind)
        return
    if st.button(button, type="primary" if primary else "secondary", key=f"start/{kind}"):
        make_room(opened)
        start_job(opened.workspace, opened.dataset, kind, options)
        st.rerun()
    if job is None:
        return
    if job.state == "failed":
        st.error(plain(f"That did not finish. {job.error} Anything made earlier is still here."))
    elif job.state == "cancelled":
        st.caption("Cancelled. Anything made earlier is still here.")
    elif job.device:
        details = st.expander(plain(f"Last trained on {job.device}"), key=f"details/{kind}", on_change="rerun")
        if details.open:
            with details:
                _show_losses(job, kind)
    _show_advice(job)


@st.fragment(run_every=0.7)
def _watch(opened: Opened[Any], kind: str) -> None:
    job = latest_job(opened.workspace, opened.dataset, kind)
    if job is None or job.state != "running":
        st.rerun()
    st.progress(min(job.done, 1.0), plain(f"{job.stage}, on {job.device}" if job.device else job.stage))
    if st.button("Cancel", key=f"cancel/{kind}"):
        end_job(opened.workspace, job.id, "cancelled")
        st.rerun()
    st.caption("You can leave this page or refresh it. The work carries on.")
    _show_advice(job)
    _show_losses(job, kind)


def _show_losses(job: Job, kind: str) -> None:
    if job.losses:
        show_chart(loss_chart(job.losses), f"{kind} training loss", height=220)


def _show_advice(job: Job) -> None:
    if job.advice:
        st.warning(plain(job.advice))
