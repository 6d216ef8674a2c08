import numpy as np
import pandas as pd
import pytest

from gradecore.charts.overview import classes_heat_map, marks_heat_map
from gradecore.exams import overview
from gradecore.exams.follow_up import change_since
from gradecore.exams.standings import Standings
from gradecore.records import ExamRecords
from gradecore.roster import Roster

MARKS = {"a": (50, 90), "b": (70, 135), "c": (10, None), "d": (None, 60), "e": (80, 75), "f": (60, 60)}


def maths(full=(100, 150)):
    rows = [
        (student, "1" if student < "e" else "2", exam, "Maths", mark, total, "absent")
        for student, marks in MARKS.items()
        for exam, mark, total in zip(("Autumn", "Spring"), marks, full, strict=True)
    ]
    columns = ["student", "class", "exam", "subject", "score", "max_score", "status"]
    return ExamRecords.from_table(pd.DataFrame(rows, columns=columns))


def summary(records, class_name="1", exam="Spring"):
    return overview.subject_summary(Standings.of(records), records.pass_line, class_name, exam)


def test_the_summary_counts_only_those_who_sat_and_compares_the_same_students():
    row = summary(maths()).iloc[0]
    assert (row.sat, row.absent, row["mean"], row["median"]) == (3, 1, 95, 90)
    assert row.spread == pytest.approx(np.std([90, 135, 60], ddof=1))
    assert (row.pass_rate, row.excellence_rate) == pytest.approx((200 / 3, 100 / 3))
    assert (row.compared, row.since, row.change, row.standing_change) == (2, "Autumn", 15, 37.5)


def test_unknown_full_marks_give_no_rates_and_no_change_in_marks():
    one_class = summary(maths((None, None)))
    assert not {"pass_rate", "excellence_rate", "change", "mean_now"} & set(overview.summary_cells(one_class))
    assert "not known for Maths" in overview.summary_notes(one_class)[-1]
    everyone = summary(maths((None, None)), None)
    assert overview.summary_cells(everyone)[["mean_before", "mean_now"]].iloc[0].tolist() == ["65.0", "90.0"]
    assert any("same full marks" in note for note in overview.summary_notes(everyone))


def test_a_first_exam_has_no_change():
    assert not {"change", "compared", "since"} & set(overview.summary_cells(summary(maths(), exam="Autumn")))


def test_the_mark_sheet_and_heat_map_put_the_best_first_and_never_show_an_absence_as_zero():
    records = maths()
    standings = Standings.of(records)
    sheet = overview.mark_sheet(standings, "1", "Spring")
    assert sheet.student.tolist() == ["b", "a", "d", "c"]
    assert sheet.trend.map(len).tolist() == [2, 2, 1, 1]
    heat_map = marks_heat_map(standings, sheet.student.tolist(), "Spring", Roster.of(records.students))
    assert heat_map.text == [["135"], ["90"], ["60"], ["absent"]]


def test_classes_come_with_their_sizes():
    standings = Standings.of(maths())
    classes = overview.classes_side_by_side(standings, "Spring")
    assert classes[["students", "sat", "Maths"]].to_numpy().tolist() == [[4, 3, 95], [2, 2, 67.5]]
    assert classes_heat_map(standings, "Spring").rows == ["1 (3 of 4 sat)", "2 (2 of 2 sat)"]


def test_an_action_is_followed_up_beside_the_class():
    standings = Standings.of(maths())
    assert change_since(standings, "a", "Autumn") == (
        "Since Autumn, their average mark over 1 subject went from 50% to 60% (+10). "
        "The rest of the class went from 70% to 90% (+20)."
    )
    assert "average percentile" in change_since(Standings.of(maths((None, None))), "a", "Autumn")
    assert change_since(standings, "c", "Autumn") == "No new marks since Autumn."
    assert "No subject" in change_since(standings, "d", "Autumn")
    assert "no longer" in change_since(standings, "a", "Mocks")
