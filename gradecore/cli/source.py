"""Where a command's records come from: files, or a saved data set."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gradecore.errors import InputError

if TYPE_CHECKING:
    from gradecore.records import ExamRecords, Records, Transcript
    from gradecore.workspace.database import Workspace
    from gradecore.workspace.datasets import Dataset


@dataclass(frozen=True)
class Source:
    records: Records
    saved: tuple[Workspace, Dataset] | None = None  # with --dataset

    def exams(self) -> ExamRecords:
        from gradecore.records import ExamRecords

        if not isinstance(self.records, ExamRecords):
            raise InputError("These records are transcripts. This needs exam marks: student, exam, subject, score.")
        return self.records

    def transcript(self, pass_mark: str | None = None) -> Transcript:
        from gradecore.records import Transcript

        if not isinstance(self.records, Transcript):
            raise InputError("These records are exam marks. This needs transcripts: student, term, course, grade.")
        return self.records.with_pass_mark(pass_mark) if pass_mark else self.records


def open_source(
    files: Annotated[list[Path] | None, typer.Argument(help="Files of records.", show_default=False)] = None,
    dataset: Annotated[str | None, typer.Option(help="A saved data set, in place of files.")] = None,
) -> Source:
    if bool(files) == bool(dataset):
        raise InputError("Name the files to read, or a saved data set with --dataset, but not both.")
    if dataset:
        from gradecore.workspace.database import Workspace
        from gradecore.workspace.datasets import find_dataset, load_records

        workspace = Workspace()
        saved = find_dataset(workspace, dataset)
        return Source(load_records(workspace, saved), (workspace, saved))
    from gradecore.records.reading import read_files

    return Source(read_files(files or []))


def reads_records(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command whose first parameter is a `Source` the arguments of `open_source` in its place."""
    shared = inspect.signature(open_source, eval_str=True).parameters
    _, *own = inspect.signature(command, eval_str=True).parameters.values()

    @functools.wraps(command)
    def run(**given: Any) -> None:
        command(open_source(**{name: given.pop(name) for name in shared}), **given)

    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *shared.values())]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
