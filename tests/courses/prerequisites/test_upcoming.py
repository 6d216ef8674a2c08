import pandas as pd

from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.courses.prerequisites.validation import auc


def test_the_list_and_its_chances_hold_up_in_the_term_that_follows(campus):
    past = campus.with_table(campus.table[campus.table.term.isin(campus.terms[:-1])])
    upcoming = fit_prerequisites(past).upcoming
    first = campus.attempts.dropna(subset="passed").drop_duplicates(["student", "course"])
    real = first[(first.term == campus.terms[-1]) & first.course.isin(upcoming.course)]
    both = upcoming.merge(real, on=["student", "course"])
    assert len(both) > 0.85 * len(real)
    assert len(both) > 0.6 * len(upcoming)
    assert auc(both.passed.to_numpy(bool), both.chance.to_numpy()) > 0.8
    assert abs(both.chance.mean() - both.passed.mean()) < 0.02
    assert upcoming.merge(past.attempts.dropna(subset="passed"), on=["student", "course"]).empty


def test_an_enrolled_student_is_listed_with_what_drives_their_chance(chains):
    before, now = chains.terms[-2:]
    rows = [
        (student, term, course, grade)
        for student, mark in (("weak", "30"), ("strong", "95"))
        for term, course, grade in [(before, "C000", mark), (before, "C001", "65"), (now, "C003", "")]
    ]
    added = pd.DataFrame(rows, columns=["student", "term", "course", "grade"])
    listed = fit_prerequisites(chains.with_table(pd.concat([chains.table, added]))).about_to_take("C003")
    weak, strong = (listed.set_index("student").loc[student] for student in ("weak", "strong"))
    assert set(listed.student[listed.enrolled]) == {"weak", "strong"}
    assert weak.chance_low < weak.chance < weak.chance_high < strong.chance_low
    assert weak.hurts == strong.helps == "Overall record; C000"
