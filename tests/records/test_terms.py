import pytest

from gradecore.records.terms import next_term, season, sort_terms

YEARS = [  # the last is the coming term, in the same part of the year as the first
    "202310,202320,202410",
    "2238,2242,2245,2248",
    "19951,19953,19961",
    "Fall 2023,Winter 2024,Spring 2024,Summer I 2024,Summer II 2024,Fall 2024",
    "2019-2020-1,2019-2020-2,2020-2021-1",
    "2019-20 Güz,2019-20 Bahar,2020-21 Güz",
    "2019-2020学年第一学期,2019-2020学年第二学期,2020-2021学年第一学期",
    "Semester 2 2023,Semester 1 2024,Semester 2 2024",
    "FA23,SP24,FA24",
    "WS 2023/24,SS 2024,WS 2024/25",
    "Year 1 Fall,Year 1 Spring,Year 2 Fall",
    "8,9,10",
]


@pytest.mark.parametrize("listed", YEARS)
def test_order_season_and_next(listed):
    terms = listed.split(",")
    assert sort_terms(sorted(terms, reverse=True)) == terms
    assert next_term(terms[:-1]) == terms[-1]
    assert season(terms[0], terms) == season(terms[-1], terms)
    assert season(terms[0], terms) != season(terms[1], terms) or listed == "8,9,10"


def test_next_with_little_to_go_on():
    assert [next_term(terms) for terms in (["Fall 2023"], ["2015-1"], ["Basics"], [])] == [
        "Spring 2024", "2015-2", "Next term", "Next term",
    ]  # fmt: skip
