"""The watch list as the teachers have left it."""

import pandas as pd

from dashboard.parts.forecasts import current_forecast
from dashboard.parts.opened import Opened
from gradecore.exams.watch_list import Signals, watch_list
from gradecore.records import ExamRecords
from gradecore.workspace.meetings import watch_choices


def current_signals(opened: Opened[ExamRecords]) -> Signals:
    forecast = current_forecast(opened)
    return opened.cached(("signals", forecast), lambda: Signals.of(opened.records, opened.standings, forecast))


def current_watch_list(opened: Opened[ExamRecords], class_name: str | None) -> pd.DataFrame:
    signals = current_signals(opened)
    added, dismissed = map(frozenset, watch_choices(opened.workspace, opened.dataset, opened.standings.exams[-1]))
    key = ("watch list", signals, class_name, added, dismissed)
    return opened.cached(key, lambda: watch_list(signals, class_name, added, dismissed))
