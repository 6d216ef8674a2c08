"""The simulated university's courses, and what each truly builds on."""

from dataclasses import dataclass

import pandas as pd

MAJORS = {"CS": "Computing", "EE": "Electrical Engineering", "ME": "Mechanical Engineering"}
ELECTIVE = "EL"


@dataclass(frozen=True)
class Course:
    """A code that starts with a major's letters is that major's own. All others but the electives are for everyone."""

    code: str
    title: str
    term: int  # of study, from 1; the earliest for an elective
    builds_on: str = ""  # codes; CS201/c is outcome c of CS201
    outcomes: str = ""  # a letter for each outcome that is marked


COURSES = (
    Course("MA101", "Calculus I", 1),
    Course("PH101", "Physics I", 1),
    Course("GE101", "Programming", 1, outcomes="ac"),
    Course("HU101", "Academic Writing", 1, outcomes="h"),
    Course("MA102", "Calculus II", 2, "MA101"),
    Course("PH102", "Physics II", 2, "PH101"),
    Course("MA103", "Linear Algebra", 2),
    Course("GE102", "Engineering Design", 2, outcomes="ch"),
    Course("MA201", "Differential Equations", 3, "MA102 MA103"),
    Course("HU201", "Economics", 3),
    Course("CS201", "Data Structures", 3, "GE101", "ac"),
    Course("CS202", "Discrete Mathematics", 3),
    Course("EE201", "Circuits", 3, "PH102", "ac"),
    Course("EE202", "Digital Logic", 3),
    Course("ME201", "Statics", 3, "PH101", "a"),
    Course("ME202", "Materials", 3),
    Course("MA202", "Probability", 4, "MA102"),
    Course("GE201", "Numerical Methods", 4, "MA103 GE101/a"),
    Course("CS203", "Algorithms", 4, "CS201 CS202", "a"),
    Course("CS204", "Computer Organisation", 4),
    Course("EE203", "Electronics", 4, "EE201"),
    Course("EE204", "Signals", 4, "MA201"),
    Course("ME203", "Dynamics", 4, "ME201"),
    Course("ME204", "Thermodynamics", 4),
    Course("HU301", "Technical Communication", 5, "HU101/h"),
    Course("CS301", "Operating Systems", 5, "CS204"),
    Course("CS302", "Databases", 5, "CS201"),
    Course("EE301", "Microprocessors", 5, "EE202"),
    Course("EE302", "Electromagnetics", 5, "PH102"),
    Course("ME301", "Fluid Mechanics", 5, "ME204 MA201"),
    Course("ME302", "Solid Mechanics", 5, "ME201 ME202"),
    Course("GE301", "Statistics", 6, "MA202"),
    Course("CS303", "Software Engineering", 6, "CS201/c", "ch"),
    Course("CS304", "Networks", 6, "CS301"),
    Course("EE303", "Control Systems", 6, "EE204"),
    Course("EE304", "Power Systems", 6, "EE201"),
    Course("ME303", "Heat Transfer", 6, "ME301"),
    Course("ME304", "Machine Design", 6, "ME302", "c"),
    Course("HU401", "Ethics", 7),
    Course("CS401", "Machine Learning", 7, "CS203 GE301"),
    Course("EE401", "Communications", 7, "EE204"),
    Course("ME401", "Vibrations", 7, "ME203"),
    Course("GE401", "Project Management", 8),
    Course("GE402", "Graduation Project", 8, "GE102/c", "ach"),
    Course("EL301", "Entrepreneurship", 5, "HU201"),
    Course("EL302", "Psychology", 5),
    Course("EL303", "History of Science", 5),
    Course("EL304", "Optimisation", 5, "GE201"),
    Course("EL305", "Sustainability", 5),
    Course("EL401", "Robotics", 7),
    Course("EL402", "Patent Law", 7),
)
# The catalogue is not the truth: it misses some real links, lists some idle ones, and names a course that nobody took.
UNDECLARED = {("MA103", "MA201"), ("MA201", "ME301"), ("HU101", "HU301"), ("GE102", "GE402")}
IDLE = [("MA101", "HU201"), ("GE101", "CS204"), ("PH101", "ME202"), ("HU301", "HU401"), ("MA100", "MA101")]


def planted_links() -> pd.DataFrame:
    """The true graph: `prerequisite, outcome, course`, with an empty outcome where the whole course matters."""
    rows = [(*source.partition("/")[::2], course.code) for course in COURSES for source in course.builds_on.split()]
    return pd.DataFrame(rows, columns=["prerequisite", "outcome", "course"])


def declared_prerequisites() -> pd.DataFrame:
    """What the catalogue says: `prerequisite, course`."""
    planted = planted_links()
    pairs = [pair for pair in zip(planted.prerequisite, planted.course, strict=True) if pair not in UNDECLARED]
    return pd.DataFrame(pairs + IDLE, columns=["prerequisite", "course"])
