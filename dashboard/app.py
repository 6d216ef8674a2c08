"""The server. `gradecore` and `streamlit run dashboard/app.py` both start here."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from dashboard.local_only import LocalOnly
from dashboard.parts.text import show_error

app = st.App(Path(__file__).with_name("main.py"), middleware=[Middleware(LocalOnly)], on_script_error=show_error)
