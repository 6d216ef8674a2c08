"""What has happened to a student's marks since an action was agreed. It shows change, never its cause."""

import numpy as np

from gradecore.exams.averages import on_same_subjects
from gradecore.exams.forecast.past import latest
from gradecore.exams.standings import Standings
from gradecore.phrases import counted

NO_CLAIM = (
    "These figures show what changed, not why. A student who is picked after a bad exam often does better next time "
    "whatever is done."
)


def change_since(standings: Standings, student: str, exam: str) -> str:
    """The student's change beside their classmates', from the marks known at `exam` to the latest ones.

    Both are over the subjects that the student has sat before and since.
    """
    if student not in standings.students:
        return "This student is no longer in the records."
    if exam not in standings.exams:
        return "The exam that this was agreed after is no longer in the records."
    place, split = standings.students.get_loc(student), standings.exams.get_loc(exam) + 1
    if not standings.sat[place, split:].any():
        return f"No new marks since {exam}."
    members = standings.members(standings.classes[place])
    values = (standings.percent if standings.full_marks_known else standings.percentile)[members]
    before, after = latest(values[:, :split]), latest(values[:, split:])
    own = members == place
    shared = ~np.isnan(before + after)[own][0]
    if not shared.any():
        return f"No subject has been sat both before and since {exam}."
    before, after = on_same_subjects(before[:, shared], after[:, shared])

    def moved(who: np.ndarray) -> str:
        then, now = round(before[who].mean()), round(after[who].mean())
        sign = "%" if standings.full_marks_known else ""
        return f"from {then}{sign} to {now}{sign} ({now - then:+d})"

    measure = "mark" if standings.full_marks_known else "percentile"
    sentence = f"Since {exam}, their average {measure} over {counted(shared.sum(), 'subject')} went {moved(own)}."
    classmates = ~own & ~np.isnan(before)
    return sentence + (f" The rest of the class went {moved(classmates)}." if classmates.any() else "")
