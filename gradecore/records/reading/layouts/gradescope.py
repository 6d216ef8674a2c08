"""Gradescope: each assignment has columns for its maximum, and for when each student handed it in."""

from gradecore.records.reading.layouts import NOT_A_MARK, Layout

LAYOUT = Layout(
    "Gradescope grades",
    signature=[r".+ - Max Points"],
    ignored={r".+ - Submission Time": "when each student handed it in", r".*Lateness \(H:M:S\)": NOT_A_MARK},
    marks={r"(?P<title>.+) - Max Points": "max_score"},
    gradebook=True,
)
