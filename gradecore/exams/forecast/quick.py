"""An estimate that needs no training, for when no forecast has been made."""

from gradecore.exams.forecast.making import forecast
from gradecore.exams.forecast.result import Forecast
from gradecore.exams.standings import Standings
from gradecore.records import ExamRecords


def quick_forecast(records: ExamRecords, whole: Standings | None = None) -> Forecast:
    """It refuses what `forecast` refuses, and does not load torch."""
    return forecast(records, method="steadied", whole=whole)
