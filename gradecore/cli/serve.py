"""`gradecore`: start the dashboard."""

import os
import socket
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from gradecore.errors import InputError


def serve(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, the first free from 8501.")] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    data_dir: Annotated[Path | None, typer.Option(help="The folder that holds saved data sets.")] = None,
) -> None:
    """Grade curves, forecasts and course analysis. With no command, starts the dashboard."""
    from gradecore.workspace.database import FOLDER_VARIABLE, Workspace

    if data_dir:
        os.environ[FOLDER_VARIABLE] = str(data_dir.resolve())
    if context.invoked_subcommand:
        return
    Workspace()  # an unusable folder is reported here, before a browser opens on it
    # Flags outrank Streamlit's environment variables, which may have been set for some other app.
    flags = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", f"--server.headless={no_browser}"]
    if port:
        _check_free(port)
        flags.append(f"--server.port={port}")
    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(files("dashboard") / "app.py"), *flags], prog_name="streamlit")


def _check_free(port: int) -> None:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise InputError(
            f"Port {port} is taken or not allowed. If Gradecore is already running, open http://127.0.0.1:{port}. "
            "Otherwise choose another with --port, or leave --port out."
        ) from error
