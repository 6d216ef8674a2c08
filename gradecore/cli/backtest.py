"""`gradecore backtest`."""

from enum import StrEnum
from typing import Annotated

import typer

from gradecore.cli.options import Device, DeviceName, Out, Seed
from gradecore.cli.output import note, progress_bar, write_table
from gradecore.cli.source import Source, reads_records
from gradecore.exams.forecast.methods import DEFAULT, TITLES

Split = StrEnum("Split", ["exam", "subject", "class"])


@reads_records
def backtest(
    source: Source,
    out: Out = None,
    exams: Annotated[int, typer.Option(min=1, help="How many of the last exams to replay.")] = 5,
    by: Annotated[list[Split] | None, typer.Option(help="Split the errors by this too.")] = None,
    slow: Annotated[bool, typer.Option("--slow", help="Add SVR, the MLP and the paper's recipe.")] = False,
    seed: Seed = 0,
    device: Device = DeviceName.auto,
) -> None:
    """Replay past exams or terms, and give each method's error."""
    from gradecore.exams.forecast import backtest as replaying
    from gradecore.exams.forecast.scoring import scores, track_record

    with progress_bar() as progress:
        chosen = list(TITLES) if slow else replaying.QUICK
        rows = replaying.backtest(source.exams(), chosen, exams, seed, device, progress)
    write_table(scores(rows, ["method", *map(str, by or [])]), out)
    note(track_record(rows[rows.method == DEFAULT]))
