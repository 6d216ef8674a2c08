"""`gradecore demo`."""

from pathlib import Path

from gradecore.cli.options import Seed
from gradecore.cli.output import note, write_table


def demo(folder: Path, seed: Seed = 0) -> None:
    """Write the simulated school and university as ordinary files."""
    from gradecore.demo.school import simulate_school
    from gradecore.demo.university import declared_prerequisites, simulate_university

    tables = {
        "simulated-school.csv": simulate_school(seed=seed).for_export(),
        "simulated-university.csv": simulate_university(seed=seed).for_export(),
        "simulated-declared-prerequisites.csv": declared_prerequisites(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        write_table(table, folder / name)
        note(f"Wrote {folder / name}")
