from datetime import date

import numpy as np
import pytest

from gradecore.errors import InputError
from gradecore.exams.forecast.wording import forecast_lines
from gradecore.exams.notes import Note
from gradecore.exams.watch_list import watch_list
from gradecore.reports.class_pack import class_pack, student_reviews
from gradecore.reports.exam_results import StaffRecord
from gradecore.reports.family import Extras, family_copies

NOTES = [
    Note(2, "SIM00001", "action", "Ring Aunt Petunia", "Ms Okafor", "2020-02-01", "open", "", "2020-01-05T10:00", 1),
    Note(1, "SIM00001", "note", "Sits beside Dudley", "", "", "", "", "2020-01-05T10:00", 1),
]


@pytest.fixture(scope="module")
def made(school, analysed):
    return analysed(school, notes=NOTES)


@pytest.fixture(scope="module")
def pack(made, printed):
    return printed(class_pack(*made, "Class 1"), school="Riverside", day=date(2026, 3, 4), simulated=True)


def page_of(pack, title):
    return next(page for page in pack.pages if f"2026 {title} " in page)


def test_it_has_its_parts_in_order_and_a_page_for_each_student(pack, made):
    results, _ = made
    labels = sorted(results.roster.label(f"SIM{n:05}") for n in range(1, 21))
    assert pack.bookmarks == ["Summary", "Mark sheet", "Groups", "Watch list", "Students", *labels]
    assert all(label in page for label, page in zip(labels, pack.pages[-20:], strict=True))
    assert "SIM00021" not in pack.everything


def test_every_page_says_what_it_covers(pack, school):
    covers = f"Class 1 · 20 students · 6 exams, from {school.exams[0]} to {school.exams[-1]}"
    for number, page in enumerate(pack.pages, 1):
        for text in ("Riverside", covers, "4 March 2026", "Simulated records", f"Page {number} of {len(pack.pages)}"):
            assert text in page


def test_charts_are_vectors(pack):
    assert not any(page.images for page in pack.reader.pages)


def test_the_summary_and_mark_sheet_give_the_marks_in_the_records(pack, school, made):
    last = school.table[(school.table.exam == school.exams[-1]) & (school.table["class"] == "Class 1")]
    maths = last.score[last.subject == "Maths"].dropna()
    assert f"150 {maths.mean():.1f} {maths.median():.1f}" in pack.pages[0]
    for student, own in last.sort_values("subject").groupby("student"):
        row = " ".join("absent" if np.isnan(score) else f"{score:g}" for score in own.score)
        assert f"{made[0].roster.label(student)} {row} " in page_of(pack, "Mark sheet")


def test_a_students_page_has_the_forecast_its_track_record_and_what_was_agreed(pack, made):
    results, _ = made
    page = page_of(pack, results.roster.label("SIM00001"))
    lines = forecast_lines(results.forecast.rows("SIM00001"))
    assert len(lines) and all(f"{mark} {rank}" in page for mark, rank in zip(lines.mark, lines["rank"], strict=True))
    for text in (results.forecast.track_record, "Ring Aunt Petunia Ms Okafor 1 Feb 2020 Open", "Sits beside Dudley"):
        assert text in page
    assert "Actions due Student Action Owner Review Status" in pack.pages[0]


def test_the_watch_list_has_the_reasons_and_the_teachers_choices(made, printed):
    results, staff = made
    flagged = watch_list(staff.signals, "Class 1")
    added = next(student for student in results.standings.students if student not in set(flagged.student))
    report = class_pack(results, StaffRecord(staff.signals, (), [added], [flagged.student[0]]), "Class 1")
    page = " ".join(printed(report.only(report.parts[3])).pages)
    assert added in page and flagged.student[0] not in page
    assert flagged.reason[1] in page


def test_hiding_names_covers_pages_bookmarks_metadata_and_notes(school, analysed, printed):
    results, staff = analysed(school, hidden=True, notes=NOTES)
    for report in (class_pack(results, staff, "Class 1"), student_reviews(results, staff, ["SIM00001"])):
        everything = printed(report).everything
        assert results.roster.label("SIM00001") in everything
        for secret in ("SIM0", "Sim ", "Petunia", "Okafor", "Dudley"):
            assert secret not in everything


def test_hidden_students_are_not_in_register_order(school, analysed):
    titles = [part.title for part in class_pack(*analysed(school, hidden=True), "Class 1").parts if part.personal]
    assert titles == sorted(titles, key=lambda title: int(title.split()[1]))


def test_with_no_class_chosen_each_gets_its_own_pack(made):
    summaries = [part for part in class_pack(*made).parts if part.title == "Summary"]
    assert [(part.under, part.covers.who) for part in summaries] == [("Class 1", "Class 1"), ("Class 2", "Class 2")]


def test_an_earlier_exam_can_be_summarised_but_not_an_unknown_one(made, school, printed):
    report = class_pack(*made, "Class 1", school.exams[1])
    assert f"Change is since {school.exams[0]}" in printed(report.only(report.parts[0])).pages[0]
    with pytest.raises(InputError, match="no exam called 'Finals'"):
        class_pack(*made, "Class 1", "Finals")


def test_table_headings_repeat_on_a_second_page(marks, analysed, printed):
    report = class_pack(*analysed(marks(students=90)))
    pages = printed(report.only(report.parts[1])).pages
    assert len(pages) == 2 and all("Student Subject A / 100" in page for page in pages)


@pytest.mark.parametrize(("exams", "subjects"), [(1, 1), (2, 1), (40, 1), (2, 20), (40, 20)])
def test_each_student_has_one_page_however_many_subjects_and_exams(marks, analysed, printed, exams, subjects):
    long_name = "Maria del Carmen Fernández-Wolfeschlegelsteinhausenbergerdorff de la Santísima Trinidad y Borbón"
    records = marks(10, exams, subjects, [long_name])
    records = records.with_table(
        records.table.assign(score=records.table.score.mask(records.table.student == "ID-002"))
    )
    results, staff = analysed(records)
    some = ["ID-001", "ID-002", "ID-003"]
    for report in (student_reviews(results, staff, some), family_copies(results, some, Extras(True, True, True))):
        pages = printed(report, paper="letter").pages
        assert len(pages) == 3
        assert "No marks have been recorded" in pages[0] and f"Subject {chr(64 + subjects)}" in pages[2]
    report = class_pack(results, staff)
    assert all(part.content().blocks for part in report.parts[:4])
    assert f"Test {exams}" in printed(report.only(report.parts[1])).pages[0]
