"""Reading teachers' files into records.

    bytes -> sheets -> header -> roles -> rows -> mark_columns, papers -> exam_entries       -> combining
                                               \\-------------------------> transcript_entries -/

`read_files` does it all and refuses what is ambiguous. The import page uses `read_file` and `combine`, and asks.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from gradecore.errors import InputError
from gradecore.records import Records
from gradecore.records.reading import limits
from gradecore.records.reading.choices import Choices
from gradecore.records.reading.combining import combine
from gradecore.records.reading.files import Reading, read_file
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.side_tables import read_table

__all__ = ["Choices", "Findings", "Reading", "combine", "read_file", "read_files", "read_table"]


def read_files(
    paths: Sequence[Path | str],
    choices: Choices | Sequence[Choices] | None = None,
    note: Callable[[str], None] = lambda text: None,
) -> Records:
    """Read the files as one set of records, with one `Choices` for all or one for each.

    `note` is told what was left out or assumed. Raises InputError for a file that is unusable or ambiguous.
    """
    if not paths:
        raise InputError("Name at least one file to read.")
    per_file = choices if isinstance(choices, Sequence) else [choices or Choices()] * len(paths)
    readings = []
    for path, chosen in zip(map(Path, paths), per_file, strict=True):
        with path.open("rb") as file:
            reading = read_file(path.name, file.read((limits.FILE_MEGABYTES + 1) * limits.MEGABYTE), chosen)
        if reading.problem:
            raise InputError(f"{path}: {reading.problem}")
        _report(str(path), reading.findings, note)
        readings.append(reading)
    together, names = Findings(per_file[0]), ", ".join(map(str, paths))
    try:
        records = combine(readings, together)
    except InputError as error:
        raise InputError(f"{names}: {error}") from error
    _report(names, together, note)
    return records


def _report(name: str, findings: Findings, note: Callable[[str], None]) -> None:
    if findings.questions:
        raise InputError("\n".join(f"{name}: {question.for_command_line()}" for question in findings.questions))
    for text in findings.notes:
        note(f"{name}: {text}")
    for reason in dict.fromkeys(ignored.reason for ignored in findings.ignored):
        left_out = ", ".join(ignored.what for ignored in findings.ignored if ignored.reason == reason)
        note(f"{name}: Left out ({reason}): {left_out}")
