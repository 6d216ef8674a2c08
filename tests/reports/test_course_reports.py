import re
from dataclasses import replace

import pandas as pd
import pytest

from gradecore.courses.next_term import sentences
from gradecore.courses.next_term.forecast import forecast_term
from gradecore.courses.next_term.planner import grade_plan
from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.courses.prerequisites.review import bottlenecks
from gradecore.demo.university import declared_prerequisites, simulate_university
from gradecore.reports.advising import Advice, advising_sheets
from gradecore.reports.department import department_report
from gradecore.roster import Roster


@pytest.fixture(scope="module")
def university():
    return simulate_university(400)


@pytest.fixture(scope="module")
def advice(university):
    forecast = forecast_term(university, method="simple", device="cpu")
    return Advice(university, Roster.of(university.students), forecast, declared_prerequisites())


@pytest.fixture(scope="module")
def student(advice):
    return advice.forecast.students.query("status == 'enrolled' and terms == 2").student.iloc[0]


def test_the_department_report_has_the_graph_coefficients_and_bottlenecks(university, printed):
    result, declared = fit_prerequisites(university), declared_prerequisites()
    pdf = printed(department_report(university, result, declared))
    parts = ["Summary", "Prerequisite graph", "Links", "Declared prerequisites", "Bottlenecks", "Coefficients"]
    assert pdf.bookmarks == [*parts, *map(result.name, sorted(result.models.course))]
    assert all("All majors · 400 students · 12 terms" in page for page in pdf.pages)
    assert "Term 2" in pdf.pages[1] and not pdf.reader.pages[1].images
    text, worst = " ".join(pdf.pages).replace("−", "-"), bottlenecks(result, declared).iloc[0]
    assert f"{result.name(worst.course)} {worst.stage} {worst.students} {worst.fail_rate:.0%}" in pdf.pages[0]
    for link in result.with_names(result.links).itertuples():
        assert f"{link.prerequisite} {link.course} {link.strength:.2f}" in text
    for row in result.coefficients.itertuples():
        assert f"{row.coefficient:z.2f} {row.coefficient_low:z.2f} to {row.coefficient_high:z.2f}" in text
    assert "SIMU" not in pdf.everything


def test_a_sheet_has_the_transcript_and_the_likely_courses(advice, student, printed):
    pdf = printed(advising_sheets(advice, [student]))
    (page,) = pdf.pages
    for row in advice.attempts_of(student).itertuples():
        assert f"{row.course} {row.title} {row.credits:g} {row.grade}" in page
    likely = sentences.in_words(advice.forecast, advice.forecast.courses_of(student).query("predicted"))
    assert len(likely)
    for row in likely.itertuples():
        assert f"{row.title} {sentences.chance(row.probability)} {row.grade} {row.range} {row.risk}" in page
    assert sentences.track_sentence(advice.forecast) in page and sentences.NOT_ADVICE in page
    assert set(re.findall(r"SIMU\d+", pdf.everything)) == {student}


def test_a_plan_takes_the_place_of_the_likely_courses(advice, student, printed):
    (page,) = printed(advising_sheets(advice, [student], {student: ["CS401", "NEW1"]})).pages
    graded = grade_plan(advice.forecast, pd.DataFrame({"student": [student], "course": "CS401"}))
    row = sentences.in_words(advice.forecast, graded).iloc[0]
    assert "Planned courses" in page and f"CS401 {row.title} {row.grade} {row['range']} {row.risk}" in page
    assert "NEW1 New course" in page and "CS401 needs CS203, which is not passed." in page
    assert "no courses in it" in printed(advising_sheets(advice, [student], {student: []})).pages[0]


def test_with_no_forecast_and_names_hidden_a_sheet_is_an_unnamed_transcript(advice, student, printed):
    hidden = replace(advice, forecast=None, roster=Roster.of(advice.transcript.students, hidden=True))
    everything = printed(advising_sheets(hidden, [student])).everything
    assert "Transcript" in everything and "Likely" not in everything
    assert "SIMU" not in everything and "Sim " not in everything


def test_graduates_are_not_current_students(advice):
    graduates = set(advice.forecast.students.query("status == 'graduated'").student)
    assert graduates and advice.current_students() and not graduates & set(advice.current_students())
