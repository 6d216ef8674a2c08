"""Carrying a teacher's choices over to the next file of the same shape."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gradecore.records.reading.choices import Choices
from gradecore.records.reading.files import Reading
from gradecore.records.reading.text import fold, words

ANSWERS = ("date_order", "decimal", "negatives")  # used again only where the next file raises the same question


def worth_remembering(first: Reading, final: Reading) -> dict[str, Any]:
    """The choices that hold for other files too, as JSON values with no student's name or ID in them.

    `first` is the file as read with no choices, and `final` as it was saved.
    """
    choices, entries = final.findings.choices, final.entries
    has_text = choices.columns or choices.full_marks or choices.read_as
    texts = (*entries["name"].unique(), *entries.student.unique()) if has_text else ()
    people = {word for text in texts for word in words(text).split() if len(word) > 3 or not word.isdecimal()}
    chinese = [word for word in people if not word.isascii()]

    def impersonal(chosen: Mapping[str, str]) -> dict[str, str]:
        return {
            key: value
            for key, value in chosen.items()
            if people.isdisjoint(words(key).split()) and not any(word in words(key) for word in chinese)
        }

    return {option: getattr(choices, option) for option in (*ANSWERS, "across")} | {
        "encoding": {first.encoding: choices.encoding},
        "columns": impersonal(choices.columns),
        "full_marks": impersonal(choices.full_marks),
        # A slip that was corrected to a number, or a remark, says nothing about the next file.
        "read_as": {
            text: meaning
            for text, meaning in impersonal(choices.read_as).items()
            if meaning.isalpha() and len(text.split()) == 1
        },
    }


def recalled(first: Reading, remembered: Mapping[str, Any]) -> Choices:
    """The remembered choices that apply to this file, as read with none."""
    choices = Choices(
        encoding=remembered["encoding"].get(first.encoding, ""),
        across=remembered["across"],
        columns={heading: role for heading, role in remembered["columns"].items() if heading in first.roles},
    )
    meanings = {fold(text): meaning for text, meaning in remembered["read_as"].items()}
    for question in first.findings.questions:
        answer = remembered[question.option] if question.option in ANSWERS else ""
        answer = meanings.get(fold(question.keys[0]), "") if question.option == "read_as" else answer
        if answer:
            choices = choices.with_answer(question.option, answer, question.keys)
    if first.kind != "exams" or first.problem:
        return choices
    fitting = {}
    for name, full in remembered["full_marks"].items():
        paper = first.entries[(first.entries.subject == name) | (first.entries.exam == name) | (name == "")]
        if len(paper) and paper.max_score.isna().all() and not paper.score.max() > float(full):
            fitting[name] = full
    return replace(choices, full_marks=fitting)
