"""Blackboard: a heading holds the title, the points, how the mark is shown and the column's number."""

from gradecore.records.reading.layouts import TOTAL, Layout

POINTS = r"(?P<title>.+) \[[^\[\]:]+: ?(?P<full>\d[\d.,]*)"
NUMBER = r" ?\| ?\d+"

LAYOUT = Layout(
    "Blackboard grade centre",
    signature=[rf".+\]{NUMBER}"],
    ignored={
        rf".+ \[[^\[\]:]+: ?[^\d\s][^\[\]]*\]{NUMBER}": TOTAL,  # "up to 1,175", in any language
        rf"(Weighted Total|Total|Overall Grade) \[[^\[\]]*\]{NUMBER}": TOTAL,
    },
    marks={rf"{POINTS} Percentage\]{NUMBER}": "percent", rf"{POINTS}[^\[\]]*\]{NUMBER}": "score"},
    other_marks=False,
    gradebook=True,
)
