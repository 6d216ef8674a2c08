"""The paper size, school name and logo that this computer's reports use."""

import base64

from gradecore.reports.stationery import Stationery
from gradecore.workspace.choices import recall, remember
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset

CHOICE = "stationery"


def load_stationery(workspace: Workspace, dataset: Dataset) -> Stationery:
    """All data sets share it. The data set only says whether its pages are marked as simulated."""
    saved = recall(workspace, CHOICE, default={})
    return Stationery(**saved | {"logo": base64.b64decode(saved.get("logo", ""))}, simulated=bool(dataset.simulated))


def save_stationery(workspace: Workspace, stationery: Stationery) -> None:
    logo = base64.b64encode(stationery.logo).decode()
    remember(workspace, CHOICE, {"paper": stationery.paper, "school": stationery.school, "logo": logo})
