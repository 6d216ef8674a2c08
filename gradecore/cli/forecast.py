"""`gradecore forecast`."""

from datetime import datetime
from typing import Annotated

import typer

from gradecore.cli.options import Device, DeviceName, Out, Seed
from gradecore.cli.output import note, progress_bar, write_table
from gradecore.cli.source import Source, reads_records
from gradecore.errors import InputError
from gradecore.exams.forecast.methods import DEFAULT, TITLES


@reads_records
def forecast(
    source: Source,
    out: Out = None,
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], help="The next exam's date. Only earlier marks are used.")
    ] = None,
    out_of: Annotated[list[str] | None, typer.Option(metavar="SUBJECT=N", help="A next paper's full marks.")] = None,
    method: Annotated[str, typer.Option(help=f"One of: {', '.join(TITLES)}.")] = DEFAULT,
    seed: Seed = 0,
    device: Device = DeviceName.auto,
) -> None:
    """Forecast each student's mark, rank and percentile at the next exam, with ranges."""
    from gradecore.exams.forecast import making
    from gradecore.workspace.forecasts import latest_forecast

    records, full_marks = source.exams(), dict(map(_full_marks, out_of or []))
    made = latest_forecast(*source.saved) if source.saved and not (date or full_marks or seed) else None
    if made and made.method == method and made.covers(records):
        note("This is the data set's saved forecast.")
    else:
        with progress_bar() as progress:
            day = date.date() if date else None
            made = making.forecast(records, day, full_marks, method, seed=seed, device=device, progress=progress)
    write_table(made.table, out)
    note(f"{made.made_of}\n{made.track_record}")
    if made.weights:
        from gradecore.devices import idle_card_advice

        note(idle_card_advice())


def _full_marks(option: str) -> tuple[str, float]:
    try:
        subject, number = option.rsplit("=", 1)
        return subject.strip(), float(number)
    except ValueError:
        raise InputError(f"--out-of {option}: give a subject and its full marks, like --out-of Maths=150.") from None
