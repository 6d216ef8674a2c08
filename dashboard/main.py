"""What every page shares: the sidebar, the menu and the handling of errors."""

import streamlit as st

from dashboard.parts.sidebar import show_sidebar
from dashboard.parts.text import show_error
from gradecore.errors import GradecoreError
from gradecore.paths import ASSETS

# (script in views/, title, icon, the kind of data set that it needs)
PAGES = [
    ("home", "Start", "home", None),
    ("upload", "Upload records", "upload_file", None),
    ("overview", "Class overview", "table_chart", "exams"),
    ("student", "Student curves", "show_chart", "exams"),
    ("forecast", "Forecast", "online_prediction", "exams"),
    ("accuracy", "Accuracy", "fact_check", "exams"),
    ("groups", "Groups", "bubble_chart", "exams"),
    ("watch_list", "Watch list", "flag", "exams"),
    ("meeting", "Meeting", "groups", "exams"),
    ("prerequisites", "Prerequisites", "account_tree", "transcript"),
    ("next_term", "Next term", "event_upcoming", "transcript"),
    ("reports", "Reports", "description", "any"),
    ("data", "Data sets", "database", None),
]

st.set_page_config("Gradecore", str(ASSETS / "logo.svg"), layout="wide", initial_sidebar_state=250)
st.logo(str(ASSETS / "logo.svg"))
st.html(ASSETS / "theme.css")
pages = {name: st.Page(f"views/{name}.py", title=title, icon=f":material/{icon}:") for name, title, icon, _ in PAGES}
page = st.navigation(list(pages.values()), position="hidden")
try:
    kind = show_sidebar()
    with st.sidebar.container(gap="xsmall"):
        for name, *_, needs in PAGES:
            if needs in (None, kind) or (kind and needs == "any"):
                st.page_link(pages[name])
    page.run()
except GradecoreError as error:
    show_error(error)
