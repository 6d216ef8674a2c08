"""`gradecore backup` and `gradecore restore`."""

from pathlib import Path

from gradecore.cli.output import note


def backup(file: Path) -> None:
    """Write the whole workspace to one new file."""
    from gradecore.workspace.backup import write_backup
    from gradecore.workspace.database import Workspace

    write_backup(Workspace(), file)
    note(f"Saved {file}. It holds students' records and is not encrypted, so keep it somewhere safe.")


def restore(file: Path) -> None:
    """Add everything in a backup to the workspace. Nothing already there is changed."""
    from gradecore.workspace.backup import restore_backup
    from gradecore.workspace.database import Workspace

    with file.open("rb") as content:
        note(f"Restored: {', '.join(restore_backup(Workspace(), content)) or 'no data sets'}.")
