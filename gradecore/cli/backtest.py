"""`gradecore backtest`."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from gradecore.cli.options import Device, DeviceName, Out, PassMark, Seed
from gradecore.cli.output import note, progress_bar, write_table
from gradecore.cli.source import Source, reads_records
from gradecore.errors import InputError
from gradecore.exams.forecast.methods import DEFAULT, TITLES

if TYPE_CHECKING:
    import pandas as pd

Split = StrEnum("Split", ["exam", "subject", "class"])


@reads_records
def backtest(
    source: Source,
    out: Out = None,
    exams: Annotated[int, typer.Option(min=1, help="How many of the last exams to replay.")] = 5,
    by: Annotated[list[Split] | None, typer.Option(help="Split the errors by this too.")] = None,
    slow: Annotated[bool, typer.Option("--slow", help="Add SVR, the MLP and the paper's recipe.")] = False,
    pass_mark: PassMark = None,
    seed: Seed = 0,
    device: Device = DeviceName.auto,
) -> None:
    """Replay past exams or terms, and give each method's error."""
    if source.records.kind == "exams":
        table = _exam_errors(source, exams, by or [], slow, seed, device)
    elif by or slow:
        raise InputError("--by and --slow are for exam marks. For transcripts, see next-term --table track-record.")
    else:
        from gradecore.courses.next_term.forecast import backtest_terms

        with progress_bar() as progress:
            table = backtest_terms(source.transcript(pass_mark), seed, device, progress)
    write_table(table, out)


def _exam_errors(source: Source, exams: int, by: list[Split], slow: bool, seed: int, device: str) -> pd.DataFrame:
    from gradecore.exams.forecast import backtest as replaying
    from gradecore.exams.forecast.scoring import scores, track_record

    with progress_bar() as progress:
        chosen = list(TITLES) if slow else replaying.QUICK
        rows = replaying.backtest(source.exams(), chosen, exams, seed, device, progress)
    note(track_record(rows[rows.method == DEFAULT]))
    return scores(rows, ["method", *dict.fromkeys(map(str, by))])
