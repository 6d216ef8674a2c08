"""Brightspace: IDs start with #, and a heading ends with the item's settings in angle brackets."""

from gradecore.records.reading.layouts import NOT_A_MARK, TOTAL, Layout

SETTINGS = r"(?: <(?:[^<>]*?MaxPoints: ?(?P<full>\d[\d.,]*))?.*>)?"

LAYOUT = Layout(
    "Brightspace grades",
    signature=[r"End-of-Line Indicator|.+ Points Grade <.*>"],
    roles={"OrgDefinedId": "student"},
    ignored={
        r".+ (Numerator|Denominator)( <.*>)?|.+<(Calculated|Formula).*>": TOTAL,
        r"(.+ Subtotal|(Calculated|Adjusted) Final Grade) Scheme Symbol.*": TOTAL,
        r"End-of-Line Indicator|.+ Text Grade( <.*>)?": NOT_A_MARK,
    },
    marks={rf"(?P<title>.+) Points Grade{SETTINGS}": "score", rf"(?P<title>.+) Scheme Symbol{SETTINGS}": "percent"},
    other_marks=False,
    gradebook=True,
    id_prefix="#",
    test_student=r"ZZStudent, ZZDemo|Student, Demo",
)
