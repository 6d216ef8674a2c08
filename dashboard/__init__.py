"""The Streamlit dashboard: widgets and layout over the gradecore library."""
