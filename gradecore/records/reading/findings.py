"""What a reading has to tell the teacher: its questions, what it left out, and what it assumed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from gradecore.records.reading.choices import Choices

MOST_QUESTIONS = 20
FLAGS = {"columns": "column", "rows": "row", "sheets": "sheet"}


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open. Answer it with `Choices.with_answer(option, answer, keys)`."""

    text: str
    option: str
    answers: Mapping[str, str]  # each answer, and how the page words it
    keys: tuple[str, ...] = ()

    def for_command_line(self) -> str:
        flag = f"--{FLAGS.get(self.option, self.option.replace('_', '-'))}"
        if not self.keys:
            return f"{self.text} Settle it with {' or '.join(f'{flag} {answer}' for answer in self.answers)}."
        first, *others = self.answers
        others += ["the mark itself"] if self.option == "read_as" else []
        rest = f" (or {', '.join(others)})" if others else ""
        return f'{self.text} Correct the file, or settle it with {flag} "{",".join(self.keys[:20])}={first}"{rest}.'


@dataclass(frozen=True)
class Ignored:
    """Something left out. `Choices.with_answer(option, answer, keys)` brings it back."""

    what: str
    reason: str
    option: str
    keys: tuple[str, ...]

    @property
    def answer(self) -> str:
        return "mark" if self.option == "columns" else "keep"


@dataclass
class Findings:
    """Filled in as a file is read. Reading goes on past a question, so that all of them can be asked at once."""

    choices: Choices
    questions: list[Question] = field(default_factory=list)
    ignored: list[Ignored] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def ask(self, text: str, option: str, answers: Mapping[str, str], *keys: str) -> None:
        asked = any((question.option, question.keys) == (option, keys) for question in self.questions)
        if not asked and len(self.questions) < MOST_QUESTIONS:
            self.questions.append(Question(text, option, answers, keys))

    def ignore(self, what: str, reason: str, option: str, *keys: str) -> None:
        if Ignored(what, reason, option, keys) not in self.ignored[-500:]:
            self.ignored.append(Ignored(what, reason, option, keys))

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def take(self, other: Findings) -> None:
        for question in other.questions:
            self.ask(question.text, question.option, question.answers, *question.keys)
        self.ignored += other.ignored
        for text in other.notes:
            self.note(text)
