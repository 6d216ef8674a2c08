"""The track record: past exams replayed, and saved forecasts held against the real exam."""

import pandas as pd
import streamlit as st

from dashboard.parts.charts import show_chart
from dashboard.parts.controls import open_tab
from dashboard.parts.forecasts import cached_forecast
from dashboard.parts.opened import open_exams
from dashboard.parts.tables import show_table
from dashboard.parts.text import plain
from dashboard.parts.training import job_panel
from gradecore.charts.accuracy import forecast_against_real, method_errors
from gradecore.exams.forecast.methods import TITLES
from gradecore.exams.forecast.review import review
from gradecore.exams.forecast.scoring import far_outside, pass_calibration, scores, track_record
from gradecore.workspace import backtests, forecasts
from gradecore.workspace.results import latest_result, list_results, load_tables


def number(title: str, style: str = "%.1f") -> object:
    return st.column_config.NumberColumn(title, format=style)


def share(title: str) -> object:
    return st.column_config.NumberColumn(title, format="percent", step=0.01)


ERRORS = {
    "marks": "Marks checked",
    "score_error": number("Average miss, marks"),
    "last_score_error": number("“Same as last time”"),
    "rank_error": number("Average miss, places"),
    "score_in_range": share("Marks in range"),
    "percentile_in_range": share("Percentiles in range"),
}
METHODS = {
    "title": "Method",
    "marks": "Marks checked",
    "percentile_error": number("Miss, percentile"),
    "score_error": number("Miss, marks"),
    "rank_error": number("Miss, places"),
    "score_mape": number("Miss, % of mark", "%.1f%%"),
    "rank_mape": number("Miss, % of rank", "%.0f%%"),
    "percentile_in_range": share("In range"),
}
SURPRISES = {
    "student": "Student",
    "subject": "Subject",
    "direction": "Than forecast",
    "percentile_low": number("Percentile forecast, from", "%.0f"),
    "percentile_high": number("to", "%.0f"),
    "real_percentile": number("Real percentile", "%.0f"),
    "real_score": "Real mark",
}
CHANCES = {"said": share("Chance that was given"), "missed": share("Really fell below"), "marks": "Marks"}

st.title("Accuracy")
opened = open_exams()


def show_rows(rows: pd.DataFrame, name: str) -> None:
    st.info(plain(track_record(rows)), icon=":material/fact_check:")
    by = st.segmented_control(
        "Split by", ["subject", "class", "exam"], default="subject", format_func=str.title, required=True
    )
    show_table(opened, scores(rows, [by or "subject"]), f"{name} by {by}", {str(by): str(by).title()} | ERRORS)
    show_chart(forecast_against_real(rows, opened.standings), f"{name} against real", 440)
    chances = pass_calibration(rows)
    if len(chances):
        st.subheader("Did the chances of missing the pass line hold?")
        st.caption("The two percentages should be close. One unusually hard paper can push a whole class below.")
        show_table(opened, chances, f"{name} pass chances", CHANCES)


def show_methods(table: pd.DataFrame, name: str) -> None:
    show_chart(method_errors(table), name, 90 + 34 * len(table))
    show_table(opened, table.assign(title=table.method.map(TITLES)), name, METHODS, table)


def replayed(slow: bool = False) -> dict[str, pd.DataFrame]:
    """Offer the replay, and return the tables of the last one."""
    job_panel(opened, backtests.KIND, "Replay past exams", {"slow": slow, "device": "auto"})
    saved = latest_result(opened.workspace, opened.dataset, backtests.KIND)
    if saved is None:
        return {}
    if saved.out_of_date:
        st.warning("The records have changed since this was run. Replay them to bring it up to date.")
    return opened.cached((backtests.KIND, saved.id), lambda: load_tables(opened.workspace, saved))


def show_replay() -> None:
    st.write("Each of the last five exams is forecast from the ones before it, then compared with what happened.")
    if tables := replayed():
        show_rows(tables["rows"], "replay")


def show_comparison() -> None:
    st.write("The same past exams, forecast by Gradecore and by simpler methods.")
    if tables := replayed(st.checkbox("Also try the slow methods, including the research paper's own recipe")):
        show_methods(tables["scores"], "methods")
    if "slow scores" in tables:
        st.subheader("Beside the slow methods, on up to 100 students")
        show_methods(tables["slow scores"], "slow methods")


def show_saved() -> None:
    last_exam = opened.standings.exams[-1]
    saved = {old.id: old for old in list_results(opened.workspace, opened.dataset, forecasts.KIND)}
    labels = {
        key: f"Made on {old.made.replace('T', ' at ')[:-3]}, after {old.facts['after']}"
        for key, old in saved.items()
        if old.facts["after"] != last_exam
    }
    if not labels:
        st.info("Forecasts are saved when you train. Upload the next exam's marks, and this shows how they did.")
        return
    picked = st.selectbox("Forecast", list(labels), format_func=labels.__getitem__)
    forecast = cached_forecast(opened, saved[picked])
    rows = opened.cached(("review", picked), lambda: review(forecast, opened.standings, opened.records.pass_line))
    if rows.empty:
        st.info("The records have no later marks for the students in this forecast. Upload them when you have them.")
        return
    show_rows(rows, "saved forecast")
    st.subheader("Far outside their range")
    st.caption("About 1 mark in 30 lands here by chance. It is a reason to ask what happened, and no more.")
    show_table(opened, far_outside(rows), "far outside their range", SURPRISES)


tabs = {"Past exams, replayed": show_replay, "Beside other methods": show_comparison, "Saved forecasts": show_saved}
with open_tab(list(tabs), "accuracy tab") as tab:
    tabs[tab]()
