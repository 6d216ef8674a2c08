"""Which exam and subject each column of marks is, from headings, titles, sheet names and the file's name."""

import re
from collections import Counter
from dataclasses import dataclass

from gradecore.records.reading.findings import Findings
from gradecore.records.reading.headings import CLASS_NAME, IDENTITY, SUBJECTS, is_exam, is_subject
from gradecore.records.reading.table import Column, Table
from gradecore.records.reading.text import fold, quoted, words

UNNAMED_SHEET = re.compile(
    r"(sheet|worksheet|hoja|feuil|feuille|tabelle|planilha|foglio|sayfa|лист|工作表|table|data|marks|grades|scores|results|"
    r"export|gradebook|成绩|成绩表|成绩单|) ?\d*"
)


@dataclass(frozen=True)
class Setting:
    """What is true of a whole table, where its columns do not say."""

    across: str  # "subjects", "exams", or "" for a single column of marks
    exam: str
    subject: str
    class_name: str
    names_subject: bool  # False where the subject is only the file's name
    part: str = ""  # a sheet's name, where each sheet has the same exams for a different term


def settings(tables: list[Table], stem: str, findings: Findings) -> list[Setting]:
    students = [set(table.cells(*IDENTITY)) for table in tables] if len(tables) > 1 else []
    seen = Counter(student for sheet in students for student in sheet)
    sheet_per_class = bool(seen) and sum(count > 1 for count in seen.values()) < 0.2 * len(seen)
    return [_setting(table, tables, sheet_per_class, stem, findings) for table in tables]


def papers(marks: list[Column], setting: Setting) -> list[tuple[str, str]]:
    """Each column's (exam, subject), with "" for what its headings do not give."""
    labels = [column.labels for column in marks]
    split = [_split(label[0]) if len(label) == 1 else None for label in labels]
    if setting.across == "exams" and all(split) and len({pair[1] for pair in split if pair}) > 1:
        return [pair for pair in split if pair]
    pairs = [label for label in labels if len(label) == 2]
    leaning = sum(_subject_score(first) - _subject_score(second) for first, second in pairs)
    found, seen = [], Counter[tuple[str, str, str]]()
    for column, label in zip(marks, labels, strict=True):
        if len(label) == 2 and all(is_exam(text) for text in label):  # "Term 1" over "Test 1"
            exam, subject = " ".join(sorted(label, key=column.heading.find)), ""
        elif len(label) == 2:
            exam, subject = label[::-1] if leaning > 0 else label
        else:
            exam, subject = ("", "".join(label)) if setting.across == "subjects" else ("".join(label), "")
        seen[key := (fold(exam), subject, column.date)] += 1
        exam += f" ({seen[key]})" if exam and seen[key] > 1 else ""  # two quizzes may share a title
        found.append((f"{setting.part} {exam}".strip() if exam else "", subject))
    return found


def _setting(table: Table, tables: list[Table], sheet_per_class: bool, stem: str, findings: Findings) -> Setting:
    choices, several = findings.choices, len(tables) > 1
    sheet = "" if UNNAMED_SHEET.fullmatch(words(table.sheet)) else table.sheet
    is_class = not is_exam(sheet) and not is_subject(sheet) and (sheet_per_class or CLASS_NAME.fullmatch(fold(sheet)))
    class_name, sheet = (sheet, "") if is_class else ("", sheet)
    across = _across(table, sheet, several and not sheet_per_class, findings)
    names_exams = across == "exams" or bool(table.having("exam", "term"))
    sheet_is_subject = is_subject(sheet) or (several and names_exams and not is_exam(sheet))
    subject = table.facts.get("subject", "") or (sheet if sheet_is_subject else "")
    subject = subject if several and subject else choices.subject or subject
    sheet = "" if sheet_is_subject else sheet

    titles = [title for title in table.titles if is_exam(title) or not re.search("[:：]", title)]
    if (
        several and not sheet and not sheet_per_class and not subject
    ):  # Sheet1, Sheet2: only a title can tell them apart
        distinct = len({tuple(other.titles) for other in tables}) == len(tables)
        sheet = titles[0] if titles and distinct else table.sheet
    candidates = [name for name in (sheet, *titles, stem) if name]
    likeliest = next((name for name in candidates if is_exam(name)), candidates[0])
    exam = sheet if several and sheet else choices.exam or table.facts.get("exam") or likeliest
    headings = [{column.labels for column in other.having("score")} for other in tables]
    shared = across == "exams" and sum(bool(headings[tables.index(table)] & other) for other in headings) > 1
    return Setting(
        across, exam, subject or stem, class_name or table.facts.get("class", ""), bool(subject), sheet * shared
    )


def _across(table: Table, sheet: str, sheets_share_students: bool, findings: Findings) -> str:
    labels = [column.labels[0] for column in table.having("score") if column.labels]
    if not labels:
        return ""
    if findings.choices.across:
        return findings.choices.across
    if table.layout.gradebook or table.having("subject", "course"):
        return "exams"
    leaning = sum(map(_subject_score, labels))
    if table.having("exam") or leaning > 0 or (table.having("term") and not leaning):
        return "subjects"
    if leaning or any(column.date for column in table.having("score")):
        return "exams"
    if findings.choices.subject or is_subject(sheet) or "subject" in table.facts:
        return "exams"
    one_sitting = sheets_share_students or table.having("date") or any(map(is_exam, [sheet, *table.titles]))
    across = "subjects" if one_sitting or findings.choices.exam else "exams"
    findings.note(f"Columns such as {quoted(labels[0])} were taken for {across}. That can be changed (--across).")
    return across


def _subject_score(label: str) -> int:
    return 1 if is_subject(label) else -1 if is_exam(label) else 0


def _split(heading: str) -> tuple[str, str] | None:
    """A heading such as "Maths - Test 1" as (exam, subject)."""
    for gap in re.finditer(r"[ _:/-]+|(?<=[\u4e00-\u9fff])(?=.)", heading):
        before, after = heading[: gap.start()], heading[gap.end() :]
        for subject, exam in ((before, after), (after, before)):
            if words(subject) in SUBJECTS and is_exam(exam) and not is_subject(exam.split()[0]):
                return exam.strip("()（）"), subject
    return None
