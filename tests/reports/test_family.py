import io
import re
import zipfile
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gradecore.exams.standings import Standings
from gradecore.reports.exam_results import ExamResults
from gradecore.reports.family import NO_EXTRAS, Extras, family_copies
from gradecore.reports.files import zip_file
from gradecore.reports.layout import page_data
from gradecore.reports.stationery import Stationery
from gradecore.roster import Roster

EVERYTHING = Extras(rank=True, group=True, forecast=True)


def bare(records):
    return ExamResults(Standings.of(records), records.pass_line, Roster.of(records.students))


def all_that_is_printed(records, extras=NO_EXTRAS):
    """Every word and shape that goes to Typst for the first student."""
    report = family_copies(bare(records), ["ID-001"], extras)
    return page_data(report, report.parts, Stationery(day=date(2026, 1, 1)))


def with_scores(records, scores):
    return records.with_table(records.table.assign(score=scores))


def test_each_file_of_a_zip_holds_one_student_and_no_trace_of_another(marks, analysed, read_pdf):
    records = marks()
    # No mark of anyone's is like any of another's.
    records = with_scores(records, 20.25 + 0.5 * np.random.default_rng(0).permutation(len(records.table)))
    results, _ = analysed(records)
    students = records.students.index.tolist()
    archive = zipfile.ZipFile(io.BytesIO(zip_file(family_copies(results, students, EVERYTHING), Stationery())))
    assert len(archive.namelist()) == len(students)
    for name in archive.namelist():
        pdf, (student,) = read_pdf(archive.read(name)), re.findall(r"ID-\d+", name)
        everything, own = pdf.everything, records.table[records.table.student == student]
        assert len(pdf.pages) == 1 and results.roster.label(student) in pdf.pages[0]
        assert set(re.findall(r"ID-\d+", everything)) == {student}
        assert set(re.findall(r"Child \w+x", everything)) == set(own.name)
        assert set(map(float, re.findall(r"\d+\.\d5", pdf.pages[0]))) == set(own.score)


def test_rank_group_and_forecast_are_off_until_asked_for(school, analysed, printed):
    results, _ = analysed(school)
    results = replace(results, groups=results.groups.with_count(3))
    words = {"rank": "Class rank", "group": "Students who are", "forecast": results.forecast.track_record}
    plain = printed(family_copies(results, ["SIM00001"])).everything.lower()
    assert "class average" in plain
    assert not any(word in plain for word in ("rank", "students who are", "forecast", "percentile"))
    for extra in words:
        (page,) = printed(family_copies(results, ["SIM00001"], Extras(**{extra: True}))).pages
        assert [name for name, text in words.items() if text in page] == [extra]
        assert "percentile" not in page.lower()


def test_the_class_average_is_the_mean_of_those_who_sat(marks, printed):
    records = marks(students=10)
    last = records.table.query("exam == 'Test 3' and subject == 'Subject A'").score
    (page,) = printed(family_copies(bare(records), ["ID-001"])).pages
    assert f"{last.iloc[0]:g} / 100 {last.mean():.0f} / 100" in page
    assert "Middle half of the class" in page


@settings(max_examples=8)
@given(st.integers(2, 9), st.integers(1, 99), st.booleans())
def test_where_fewer_than_ten_sat_nothing_depends_on_anyone_elses_marks(marks, sat, seed, full_marks_known):
    records, other = marks(students=12), marks(students=12, seed=seed).table.score
    if not full_marks_known:
        records = records.with_table(records.table.assign(max_score=np.nan))
    table = records.table
    stayed_away = table.student > f"ID-{sat:03}"
    one, two = table.score.mask(stayed_away), table.score.where(table.student == "ID-001", other).mask(stayed_away)
    assert all_that_is_printed(with_scores(records, one), EVERYTHING) == all_that_is_printed(
        with_scores(records, two), EVERYTHING
    )


def test_class_figures_are_left_out_paper_by_paper(marks, printed):
    records = marks(students=10, exams=1, subjects=2)
    table = records.table
    records = with_scores(records, table.score.mask((table.student == "ID-010") & (table.subject == "Subject B")))
    (page,) = printed(family_copies(bare(records), ["ID-001"], EVERYTHING)).pages
    assert re.search(r"Subject A \d+ / 100 \d+ / 100 \d+ Subject B \d+ / 100 Class figures are left out", page)


def test_one_pdf_has_a_page_for_each_student_that_does_not_give_away_their_place(marks, printed):
    records = marks(students=4)
    pdf = printed(family_copies(bare(records), records.students.index.tolist()))
    assert [set(re.findall(r"ID-\d+", page)) for page in pdf.pages] == [{key} for key in records.students.index]
    assert all(page.endswith("Page 1") for page in pdf.pages)
    assert pdf.reader.metadata.title == "Progress report"


@pytest.mark.parametrize(("missed", "shown"), [(["Test 3"], True), (["Test 2", "Test 3"], False)])
def test_a_dropped_subject_is_not_reported_as_an_absence(marks, printed, missed, shown):
    table = marks().table
    away = (table.student == "ID-001") & (table.subject == "Subject B") & table.exam.isin(missed)
    records = marks().with_table(table.assign(score=table.score.mask(away), status=np.where(away, "absent", "")))
    (page,) = printed(family_copies(bare(records), ["ID-001"])).pages
    assert ("absent" in page) == shown
    assert ("Subject B Test 1" in page) != shown
