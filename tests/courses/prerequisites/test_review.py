import pandas as pd
import pytest

from gradecore.courses.prerequisites.catalogue import course_facts, staged_attempts
from gradecore.courses.prerequisites.declared import read_declared
from gradecore.courses.prerequisites.review import bottlenecks, review_declared
from gradecore.demo.curriculum import UNDECLARED, declared_prerequisites
from gradecore.errors import InputError


def listed(*pairs):
    return pd.DataFrame(pairs, columns=["prerequisite", "course"], dtype="str")


def test_declared_prerequisites_get_the_right_verdicts(fitted):
    review = review_declared(fitted, declared_prerequisites()).set_index(["prerequisite", "course"])
    assert review.verdict["MA101", "MA102"] == "Supported"
    assert review.verdict["MA101", "HU201"] == "Not supported"
    assert review.loc[("MA100", "MA101")].tolist()[:2] == ["Cannot be tested", "MA100 is not in the records."]
    assert set(review.verdict[sorted(UNDECLARED)]) == {"Undeclared"}


def test_codes_match_whatever_their_case_and_spacing_and_titles_match_too(fitted):
    review = review_declared(fitted, listed(("ma 101", "Calculus II"), ("MA101", "MA102"), ("GE402", "MA102")))
    declared = review[review.verdict != "Undeclared"]
    assert declared.verdict.tolist() == ["Supported", "Cannot be tested"]
    assert "in an earlier term" in declared.reason.iloc[1]


def test_a_space_between_letters_does_not_matter_either(fitted):
    assert review_declared(fitted, listed(("M A101", "CalculusII"))).verdict.iloc[0] == "Supported"


def test_with_nothing_declared_every_strong_link_is_undeclared(fitted):
    assert set(review_declared(fitted, listed()).verdict) == {"Undeclared"}


def test_bottlenecks_count_courses_further_on_and_survive_a_loop(fitted):
    table = bottlenecks(fitted).set_index("course")
    assert table.loc["CS204", ["direct", "dependants"]].tolist() == [1, 2]
    assert table.weight.is_monotonic_decreasing
    looped = bottlenecks(fitted, listed(("CS304", "CS204"), ("CS304", "HU401"))).set_index("course")
    assert looped.dependants["CS204"] == 3


def test_rates_are_shares_of_students_and_blank_for_a_small_course(alike):
    transcript = alike(("1", "A", "W"), ("2", "A", "F"), ("3", "A", "B"), ("2", "B", "B"), ("3", "C", "F"))
    table = transcript.table
    facts = course_facts(staged_attempts(transcript.with_table(table.iloc[:-1]))).set_index("course")
    rates = facts[["fail_rate", "withdraw_rate", "repeat_rate"]]
    assert rates.loc[["A", "B"]].to_numpy().tolist() == [[1, 1, 1], [0, 0, 0]]
    assert rates.loc["C"].isna().all()
    assert facts.stage.tolist() == [1, 2, 3]


def test_a_declared_file_may_list_several_in_a_cell():
    table = read_declared("list.csv", b"Course,Prerequisites\nB,A\nC,A; B\nA,\nB,A\n")
    assert table.to_numpy().tolist() == [["A", "B"], ["A", "C"], ["B", "C"]]


@pytest.mark.parametrize("content", [b"prerequisite,course\n,A\n", b"prerequisite,course\n", b"a,b\n1,2\n"])
def test_a_declared_file_with_no_pair_is_refused_by_name(content):
    with pytest.raises(InputError, match=r"list\.csv"):
        read_declared("list.csv", content)
