import re
from dataclasses import replace

from gradecore.courses.prerequisites import sentences
from gradecore.records.scales import SCALES


def test_accuracy_always_comes_with_everyone_passes(fitted):
    share = fitted.models.set_index("course").everyone_passes["MA102"]
    assert f"everyone passes is right {share:.0%}" in sentences.accuracy_sentence(fitted, "MA102")


def test_a_course_with_no_model_gets_a_reason_and_no_percentage(fitted):
    sentence = sentences.accuracy_sentence(fitted, "MA101")
    assert "MA101 Calculus I has no model" in sentence
    assert "%" not in sentence


def test_counts_put_links_first(fitted):
    pattern = r"[\d,]+ of [\d,]+ who passed MA101 Calculus I passed this, against \d+ of \d+ who did not\."
    assert re.fullmatch(pattern, sentences.count_sentences(fitted, "MA102")[0])


def test_outcomes_are_said_to_help_only_when_the_test_shows_it(fitted):
    def verdict(**scores):
        return sentences.outcomes_sentence(replace(fitted, models=fitted.models.assign(**scores)), "GE201")

    assert verdict(auc=0.8, grades_auc=0.7, auc_p=0.01).startswith("Outcomes help")
    assert verdict(auc=0.7, grades_auc=0.8, auc_p=0.01).startswith("Grades alone do better")
    assert verdict(auc=0.8, grades_auc=0.7, auc_p=0.2).startswith("Outcomes make no clear difference")


def test_the_pass_mark_is_the_lowest_grade_that_passes():
    assert sentences.pass_mark_text(SCALES["percent"].with_pass_mark("59.5")) == "59.5"
    assert sentences.pass_mark_text(SCALES["letter"].with_pass_mark("1.8")) == "C"
    assert sentences.pass_mark_text(SCALES["6-1"]) == "4"
