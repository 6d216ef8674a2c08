"""`gradecore prerequisites`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from gradecore.cli.options import DeviceName, Out, PassMark, Seed
from gradecore.cli.output import note, progress_bar, write_table
from gradecore.cli.source import Source, reads_records
from gradecore.errors import InputError


class Inputs(StrEnum):
    auto = "auto"
    binned = "binned"
    marks = "marks"


class Table(StrEnum):
    coefficients = "coefficients"
    links = "links"
    courses = "courses"
    bottlenecks = "bottlenecks"
    declared = "declared"
    students = "students"


@reads_records
def prerequisites(
    source: Source,
    pass_mark: PassMark = None,
    inputs: Annotated[Inputs, typer.Option(help="Pass or fail only, full marks, or the better.")] = Inputs.auto,
    table: Annotated[Table, typer.Option(help="Which table to write.")] = Table.coefficients,
    declared: Annotated[Path | None, typer.Option(help="Declared prerequisites: prerequisite, course.")] = None,
    out: Out = None,
    seed: Seed = 0,
    device: Annotated[DeviceName, typer.Option(help="These models always fit on the CPU.")] = DeviceName.auto,
) -> None:
    """Find which earlier courses and outcomes go with passing each course."""
    from gradecore.courses.prerequisites.declared import read_declared
    from gradecore.courses.prerequisites.fitting import fit_prerequisites
    from gradecore.courses.prerequisites.result import CODINGS
    from gradecore.courses.prerequisites.review import bottlenecks, review_declared
    from gradecore.courses.prerequisites.sentences import ASSOCIATIONS, coding_sentence, overview_sentence
    from gradecore.workspace.prerequisites import load_declared

    transcript = source.transcript(pass_mark)
    listed = load_declared(*source.saved) if source.saved else None
    listed = read_declared(declared.name, declared.read_bytes()) if declared else listed
    if table is Table.declared and (listed is None or listed.empty):
        raise InputError("--table declared needs the declared prerequisites. Name their file with --declared.")
    with progress_bar() as progress:
        result = fit_prerequisites(transcript, next((own for own in CODINGS if own == inputs), None), seed, progress)
    tables = {
        Table.coefficients: lambda: result.coefficients,
        Table.links: lambda: result.links,
        Table.courses: lambda: result.courses.merge(result.models, "left", "course"),
        Table.bottlenecks: lambda: bottlenecks(result, listed),
        Table.declared: lambda: review_declared(result, listed),
        Table.students: lambda: result.upcoming,
    }
    write_table(tables[table](), out)
    note(f"{overview_sentence(result)} {ASSOCIATIONS}\n{coding_sentence(result)}")
