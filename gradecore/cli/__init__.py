"""The `gradecore` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import gc
import io
import sys

import typer

from gradecore.cli import backtest, backup, demo, forecast, groups, next_term, prerequisites, report, serve, tidy
from gradecore.errors import GradecoreError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(serve.serve)
for command in (
    demo.demo,
    tidy.tidy,
    forecast.forecast,
    backtest.backtest,
    groups.groups,
    prerequisites.prerequisites,
    next_term.next_term,
    report.report,
    backup.backup,
    backup.restore,
):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8")  # messages quote names, whatever the locale
    gc.set_threshold(50_000)  # loading pandas and torch otherwise spends a fifth of its time collecting nothing
    try:
        app(prog_name="gradecore")
    except GradecoreError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"{error.filename or 'The output'}: {error.strerror}. Check the path and the disk.", file=sys.stderr)
        sys.exit(2)
