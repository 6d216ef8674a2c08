import numpy as np

from gradecore.courses.next_term.grade_facts import GradeFacts
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.splits import Splits


def chances(records, term, student):
    history = History.of(records, term)
    splits = Splits.of(
        history, history.target, np.arange(len(history.students)), GradeFacts.before(history, history.target)
    )
    row = history.students.get_loc(student)
    listed = splits.allowed[row]
    return dict(
        zip(history.catalogue.course[splits.listed[row, listed]], splits.simple_chances()[row, listed], strict=True)
    )


def cohort(name, *terms):
    return [f"{name}{n} {term} {course} 7" for n in range(40) for term, courses in terms for course in courses.split()]


def test_students_follow_the_year_above(transcript):
    older = cohort("old", ("2020-1", "A"), ("2020-2", "B"), ("2021-1", "C"))
    found = chances(transcript(*older, *cohort("new", ("2021-1", "A"))), "2021-2", "new0")
    assert found["B"] > 0.8 > 0.2 > found["C"]


def test_a_passed_course_is_listed_only_if_it_repeats_and_a_failed_one_always(transcript):
    records = transcript(*cohort("s", ("2020-1", "A CHOIR"), ("2020-2", "B CHOIR")), "x 2020-1 A 2", "x 2020-2 B 7")
    assert set(chances(records, "2021-1", "s0")) == {"CHOIR"}
    assert set(chances(records, "2021-1", "x")) == {"A", "CHOIR"}


def test_the_facts_of_a_term_do_not_depend_on_it(university):
    term = university.terms[4]
    table = university.table
    changed = table.assign(grade=table.grade.mask(table.term == term, "F"))
    changed = changed[(changed.term != term) | (changed.course.str[-1] < "3")]
    made = []
    for records in (university, university.with_table(changed)):
        history = History.of(records, university.terms[5])
        students = np.flatnonzero(history.first_terms < 4)
        facts = GradeFacts.before(history, 4)
        splits = Splits.of(history, 4, students, facts)
        own = facts.students.iloc[students]
        made.append((splits.routes.sum(1), splits.simple_load, own, facts.of(students, students * 0)))
    for first, second in zip(*made, strict=True):
        np.testing.assert_allclose(first, second, atol=1e-6)
