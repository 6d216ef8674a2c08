import numpy as np
import pandas as pd
import pytest

from gradecore.errors import InputError
from gradecore.records.scales import DESCRIPTIONS, SCALES, Scale, detect_scale, parse_scale


@pytest.mark.parametrize(
    ("grades", "name"),
    [("A B+ W", "letter"), ("A E F", "A-E-F"), ("AA CB VF", "AA-FF"), ("0 3.7", "gpa"), ("0 9.5 W", "0-10"),
     ("3 17", "0-20"), ("48 91 优秀", "percent"), ("60 104", "percent"), ("优秀 及格", "chinese-words"),
     ("Excellent good Fail", "words")],
)  # fmt: skip
def test_detected(grades, name):
    scale = detect_scale(grades.split())
    assert (scale.name, scale.unknown(grades.split())) == (name, [])


def test_attempts_are_not_points(read):
    attempts = read("ID,Term,Course,Grade|1,1,A,A+|1,1,B,W|1,1,C,P|1,1,D,NC|1,1,E,I|1,1,F,F").attempts
    assert attempts.points.fillna(-1).tolist() == [4.3, -1, -1, -1, -1, 0]
    assert attempts.passed.fillna(-1).tolist() == [1, -1, 1, 0, -1, 0]


def test_lower_is_better():
    scale = parse_scale("6-1").with_pass_mark("4,3")
    points = scale.points(pd.Series(["1", "4.3", "5", "9"]))
    assert (points >= scale.pass_points).tolist() == [True, True, False, False]
    assert scale.value(points[:3]) == pytest.approx([1, 4.3, 5])
    assert scale.label(points[0]) == "1.0"


def test_a_custom_table_survives_storage():
    scale = Scale(**parse_scale("Low=0, High=3; Middle=2").settings())
    assert np.array_equal(scale.points(pd.Series(["high", "W"])), [3, np.nan], equal_nan=True)
    assert scale.label(scale.pass_points) == "MIDDLE"


@pytest.mark.parametrize("text", ["", "5-5", "A=1", "A=1,B", "A=1,A=2"])
def test_bad_scales_are_refused(text):
    with pytest.raises(InputError, match="not a scale"):
        parse_scale(text)


def test_every_scale_can_be_chosen_on_screen():
    assert set(DESCRIPTIONS) == set(SCALES)
