"""The advising sheet: a student's likely or planned courses with their risks, and their transcript."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import pandas as pd

from gradecore.courses.next_term import planner, sentences
from gradecore.courses.next_term.result import NextTerm
from gradecore.courses.next_term.transcript_view import by_term
from gradecore.courses.prerequisites.result import PAIR, source_name
from gradecore.records import Transcript
from gradecore.reports.covering import in_reading_order, major_covered
from gradecore.reports.document import (
    Block,
    Cell,
    Column,
    Content,
    Facts,
    Heading,
    Part,
    Report,
    SideBySide,
    Table,
    Text,
    WritingLines,
)
from gradecore.roster import Roster

TITLE = "Advising sheet"
AUDIENCE = "Private: for the student and their adviser."
GONE = ("left", "graduated")


def _no_pairs() -> pd.DataFrame:
    return pd.DataFrame(columns=PAIR, dtype="str")


@dataclass(frozen=True, eq=False)
class Advice:
    """What advising sheets are made from. With no forecast, a sheet has only the transcript."""

    transcript: Transcript  # without excluded students
    roster: Roster
    forecast: NextTerm | None = None
    declared: pd.DataFrame = field(default_factory=_no_pairs)
    links: pd.DataFrame = field(default_factory=_no_pairs)

    def current_students(self, major: str | None = None) -> list[str]:
        """The major's students, or everyone, without those who seem to have graduated or left."""
        students = self.transcript.students
        students = students if major is None else students[students.major == major]
        statuses = self.forecast.students if self.forecast else None
        gone = [] if statuses is None else statuses.student[statuses.status.isin(GONE)]
        return students.index[~students.index.isin(gone)].tolist()

    def attempts_of(self, student: str) -> pd.DataFrame:
        students, rows = self._students
        return self.transcript.attempts[rows == students.get_indexer([student])[0]]

    @cached_property
    def names(self) -> list[str]:
        """All the terms, courses and grades, as written."""
        return [text for name in ("term", "course", "title", "grade") for text in self.transcript.table[name].unique()]

    @cached_property
    def weak_under(self) -> pd.Series:
        return planner.weak_passes(
            planner.earlier_attempts(self.transcript, self.forecast.term if self.forecast else "")
        )

    @cached_property
    def _students(self) -> tuple[pd.Index, np.ndarray]:
        """Everyone's ID, and each attempt's place among them."""
        rows, students = pd.factorize(self.transcript.attempts.student)
        return students, rows


def advising_sheets(
    advice: Advice, students: Sequence[str], plans: Mapping[str, Sequence[str]] | None = None
) -> Report:
    """A student with an entry in `plans` gets those courses in place of the likely ones."""
    transcript, roster = advice.transcript, advice.roster
    majors = dict(zip(transcript.students.index.tolist(), transcript.students.major.tolist(), strict=True))
    covers = {
        major: major_covered(transcript, str(major) or "Students with no major given", size)
        for major, size in transcript.students.major.value_counts().items()
    }
    parts = [
        Part(roster.label(key), covers[majors[key]], partial(_sheet, advice, key, (plans or {}).get(key)), True)
        for key in in_reading_order(roster, students)
    ]
    return Report(TITLE, parts, AUDIENCE, advice.names, handed_out=True)


def _sheet(advice: Advice, student: str, plan: Sequence[str] | None) -> Content:
    own, result = advice.attempts_of(student), advice.forecast
    transcript: list[Block] = [Heading("Transcript"), *_transcript(advice, own), WritingLines("Agreed")]
    if result is None:
        return Content(transcript)
    outlook = result.outlook(student)
    if outlook is None:
        return Content([Text(f"This student has no term before {result.term}, so there is no forecast."), *transcript])
    blocks: list[Block] = [Heading(f"{'Likely' if plan is None else 'Planned'} courses in {result.term}")]
    if caution := sentences.status_sentence(outlook, result.term):
        blocks.append(Text(caution))
    if plan is not None and not plan:
        return Content([*blocks, Text("The plan has no courses in it."), *transcript])
    if plan is None:
        courses, totals = result.courses_of(student).query("predicted"), outlook
    else:
        courses = planner.grade_plan(result, pd.DataFrame({"student": student, "course": list(plan)}))
        totals = planner.plan_totals(result, courses).iloc[0]
    if len(courses):
        blocks.append(_courses(sentences.in_words(result, courses), plan is None))
    load = [sentences.load_sentence(outlook)] if plan is None else []
    blocks.append(Text(" ".join([*load, sentences.totals_sentence(result.scale, totals)])))
    terms = advice.transcript.terms
    earlier = own[own.order < terms.index(result.term)] if result.term in terms else own
    concerns = planner.plan_concerns(earlier, courses.course.tolist(), advice.declared, advice.links, advice.weak_under)
    if said := sentences.concern_sentences(concerns):
        blocks.append(Facts([("To check", "\n".join(said))]))
    thin = sentences.method_sentence(result) if result.too_thin else ""
    small_print = " ".join(filter(None, [sentences.NOT_ADVICE * (plan is None), sentences.RANGES, thin]))
    return Content([*blocks, Text(small_print, True), *transcript], sentences.track_sentence(result))


def _courses(words: pd.DataFrame, likely: bool) -> Table:
    rows = words.to_dict("records")
    return Table.of({
        "Course": [Cell(_course_name(row["course"], row["title"]), row["remark"]) for row in rows],
        "Chance of taking it": [sentences.chance(row["probability"]) * likely for row in rows],
        "Likely grade": [Cell(row["grade"], bold=True) for row in rows],
        "Range": [row["range"] for row in rows],
        "Chance of failing": [row["risk"] for row in rows],
    })  # fmt: skip


def _transcript(advice: Advice, attempts: pd.DataFrame) -> list[Block]:
    """A small table for each term, in two columns of about equal length."""
    if attempts.empty:
        return [Text("No courses have been recorded for this student.")]
    with_credits = bool(attempts.credits.notna().any())
    terms: dict[str, list[list[str | Cell]]] = {}
    for row in attempts.sort_values(["order", "course"]).to_dict("records"):
        failed, credits = row["passed"] == 0, "" if np.isnan(row["credits"]) else f"{row['credits']:g}"
        grade = Cell(
            row["grade"] or ("–" if row["status"] == "unmarked" else row["status"]), bold=failed, shaded=failed
        )
        terms.setdefault(row["term"], []).append(
            [_course_name(row["course"], row["title"]), *[credits] * with_credits, grade]
        )
    numbers = [*[Column("Credits")] * with_credits, Column("Grade")]
    lines, scale = by_term(attempts), advice.transcript.scale
    headings = {
        term: term + ("" if np.isnan(gpa) else f"  ·  GPA {sentences.gpa_text(scale, gpa)}")
        for term, gpa in zip(lines.term, lines.gpa, strict=True)
    }
    tables = [Table([Column(headings[term], "left", 1), *numbers], rows, "tight") for term, rows in terms.items()]
    lengths = np.cumsum([len(rows) + 2.4 for rows in terms.values()])
    half = int(np.maximum(lengths, lengths[-1] - lengths).argmin()) + 1
    key = "A grade in bold on shading is a fail. " * bool((attempts.passed == 0).any())
    key += "A dash is a course with no grade yet." * bool((attempts.status == "unmarked").any())
    return [SideBySide(tables[:half], tables[half:]), *[Text(key, True)] * bool(key)]


def _course_name(course: str, title: str) -> str:
    return source_name({course: title}, course)
