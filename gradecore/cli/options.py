"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class DeviceName(StrEnum):
    auto = "auto"
    cpu = "cpu"
    cuda = "cuda"
    mps = "mps"


Out = Annotated[Path | None, typer.Option(help="A .csv or .xlsx file. By default, CSV on standard output.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31, help="The same seed gives the same result.")]
Device = Annotated[DeviceName, typer.Option(help="Where to train.")]
PassMark = Annotated[str | None, typer.Option(help="The lowest passing grade, as the records write it.")]
