"""`gradecore groups`."""

from typing import Annotated, Literal

import typer

from gradecore.cli.options import Out, Seed
from gradecore.cli.output import note, write_table
from gradecore.cli.source import Source, reads_records
from gradecore.errors import InputError


@reads_records
def groups(
    source: Source,
    ratios: Annotated[Literal["grades", "ranks", "both"], typer.Option(help="Which ratios to compare.")] = "grades",
    first: Annotated[str | None, typer.Option("--from", help="The first exam to use. By default, the oldest.")] = None,
    last: Annotated[str | None, typer.Option("--to", help="The last exam to use. By default, the latest.")] = None,
    forecast: Annotated[bool, typer.Option("--forecast", help="Use the next exam's forecast instead.")] = False,
    count: Annotated[int | None, typer.Option("--groups", help="How many. By default, as many as are clear.")] = None,
    seed: Seed = 0,
    out: Out = None,
) -> None:
    """Group students whose marks have the same shape across subjects, whatever their level."""
    from gradecore.exams.groups.grouping import find_groups
    from gradecore.exams.standings import Standings

    records, ahead = source.exams(), None
    if forecast:
        from gradecore.exams.forecast.quick import quick_forecast
        from gradecore.workspace.forecasts import latest_forecast

        if first or last:
            raise InputError("--forecast takes the place of the exams. Leave out --from and --to.")
        ahead = (source.saved and latest_forecast(*source.saved)) or quick_forecast(records)
    found = find_groups(Standings.of(records), ratios, first, last, ahead, seed).with_count(count)
    note(found.verdict)
    write_table(found.table, out)
