"""Canvas: an assignment's heading ends with its number, and a row beneath gives the points possible."""

from gradecore.records.reading.layouts import NOT_A_MARK, TOTAL, Layout

LAYOUT = Layout(
    "Canvas gradebook",
    signature=[r"ID", r"SIS (Login|User) ID|Section", r".+ \(\d{3,}\)|SIS Login ID", r"Student|Last ?Name"],
    roles={"SIS User ID": "student", "ID": "student", "SIS Login ID": "username", "Student": "name"},
    ignored={
        r"(.* )?(Current|Final) (Points|Score|Grade)( \((?!\d{5,}\)).*\))?": TOTAL,
        r"Override (Score|Grade|Status).*": TOTAL,
        r"Integration ID|Root Account": NOT_A_MARK,
    },
    marks={r"(?P<title>.+?) ?\(\d+\)": "score"},
    other_marks=False,
    gradebook=True,
    test_student=r"Student, Test|Test,? Student|Estudiante de prueba|prueba, Estudiante de|测试学生",
)
