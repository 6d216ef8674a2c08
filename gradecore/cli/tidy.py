"""`gradecore tidy`."""

from gradecore.cli.options import Out
from gradecore.cli.output import write_table
from gradecore.cli.source import Source, reads_records


@reads_records
def tidy(source: Source, out: Out = None) -> None:
    """Write the records as they were read, one mark a row."""
    write_table(source.records.table, out)
