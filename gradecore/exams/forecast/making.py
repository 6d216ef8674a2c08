"""Making a forecast of the next exam."""

import datetime
from collections.abc import Mapping, Sequence

import numpy as np

from gradecore.cores import one_blas_thread
from gradecore.errors import TooLittleData
from gradecore.exams.forecast import methods
from gradecore.exams.forecast.outlook import totals
from gradecore.exams.forecast.papers import next_papers
from gradecore.exams.forecast.past import Past
from gradecore.exams.forecast.replay import MOST_STUDENTS, Replay
from gradecore.exams.forecast.result import Forecast
from gradecore.exams.forecast.scoring import track_record
from gradecore.exams.forecast.setting import checked_full_marks, next_day, usable_standings
from gradecore.exams.standings import Standings, as_date
from gradecore.progress import Progress, part, silent
from gradecore.records import ExamRecords

FEW_STUDENTS = 5


@one_blas_thread()
def forecast(
    records: ExamRecords,
    date: datetime.date | None = None,
    out_of: Mapping[str, float] | None = None,
    method: str = methods.DEFAULT,
    students: Sequence[str] | None = None,
    seed: int = 0,
    device: str = "auto",
    progress: Progress = silent,
    whole: Standings | None = None,
) -> Forecast:
    """Forecast the exam on `date` from the marks before it, for `students` or for everyone.

    `out_of` gives the next papers' full marks by subject. Raises `TooLittleData` when no subject has been sat twice,
    and `InputError` when the order of the exams has not been confirmed. `whole` is as for `usable_standings`.
    """
    standings = usable_standings(records, date, whole)
    out_of = checked_full_marks(standings, out_of or {})
    has_marks = standings.sat.any((1, 2))
    asked = np.flatnonzero(has_marks if students is None else has_marks & standings.students.isin(students))
    if not len(asked):
        raise TooLittleData("No one chosen has a mark yet. A student needs at least one earlier mark.")

    past = Past(standings, next_day(standings, date), asked)
    if out_of:  # full marks that cannot be used should be refused before training, not after
        next_papers(past, out_of)

    forecaster = methods.create(method, seed, device)
    replay = Replay(forecaster, records.pass_line)
    replayed = forecaster.replays * min(has_marks.sum(), forecaster.most_replayed or MOST_STUDENTS)
    split = replayed / (replayed + has_marks.sum())

    def checking(done: float, stage: str, loss: float | None = None) -> None:
        progress(done * split, "Trying the method on past exams")

    tried = replay.run(standings, forecaster.replays, checking)
    table, _ = replay.forecast(past, out_of, part(progress, split, 1))
    when = as_date(past.day).isoformat() if standings.dated else ""
    made_of = forecaster.made_of() or f"{methods.TITLES[method]}."
    if has_marks.sum() < FEW_STUDENTS:
        made_of += " With so few students a standing says little, so the marks mostly follow their recent average."
    facts = (method, when, standings.exams[-1], made_of, track_record(tried))
    return Forecast(table, totals(past, table), *facts, weights=forecaster.weights())
