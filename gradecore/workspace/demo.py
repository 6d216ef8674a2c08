"""The demo's data sets in a workspace."""

from gradecore.demo.school import simulate_school
from gradecore.demo.university import declared_prerequisites, simulate_university
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset, create_dataset, list_datasets

NAMES = {"exams": "Simulated school", "transcript": "Simulated university"}


def open_demo(workspace: Workspace, kind: str) -> Dataset:
    """The simulated data set of that kind, saved now if it is not there yet."""
    saved = list_datasets(workspace)
    for dataset in saved:
        if dataset.simulated and dataset.kind == kind:
            return dataset
    name = NAMES[kind]
    while name in {dataset.name for dataset in saved}:
        name += " (demo)"
    if kind == "exams":
        return create_dataset(workspace, name, simulate_school(), simulated=True)
    from gradecore.workspace.prerequisites import save_declared

    dataset = create_dataset(workspace, name, simulate_university(), simulated=True)
    save_declared(workspace, dataset, declared_prerequisites())
    return dataset
