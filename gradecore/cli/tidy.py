"""`gradecore tidy`."""

from functools import partial

from gradecore.cli.options import Out
from gradecore.cli.output import note, write_table
from gradecore.cli.source import Source, reads_records


@partial(reads_records, as_written=True)
def tidy(source: Source, out: Out = None) -> None:
    """Write the records as they were read, one mark a row."""
    for doubt in source.doubts:
        note(doubt)
    write_table(source.records.for_export(), out)
