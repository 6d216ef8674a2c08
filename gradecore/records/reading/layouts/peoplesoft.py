"""PeopleSoft Campus Solutions: a query on enrolments, with the course in two columns."""

from gradecore.records.reading.layouts import Layout

LAYOUT = Layout(
    "PeopleSoft transcript",
    signature=[r"EMPLID", r"STRM"],
    roles={
        "EMPLID": "student",
        "STRM": "term",
        "CATALOG_NBR": "course_number",
        "CLASS_NBR": "section",
        "DESCR": "title",
        "COURSE_TITLE_LONG": "title",
        "UNT_TAKEN": "credits",
        "CRSE_GRADE_OFF": "grade",
        "ACAD_PLAN": "major",
    },
)
