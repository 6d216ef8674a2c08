"""The open data set as a page needs it, loaded once for each version of its records."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from dashboard.parts.session import current_dataset, names_hidden, workspace
from gradecore.errors import TooLittleData
from gradecore.exams.standings import Standings
from gradecore.memory import release_memory
from gradecore.records import ExamRecords, Records, Transcript
from gradecore.roster import Roster
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset, list_datasets, load_records

R = TypeVar("R", bound=Records)
T = TypeVar("T")
NEEDS = {"exams": "exam marks", "transcript": "transcripts", None: "records"}
RESULTS_KEPT = 64
_UNMADE = object()


@dataclass(frozen=True, eq=False)
class Opened(Generic[R]):
    workspace: Workspace
    dataset: Dataset
    records: R  # with excluded students still in; analyses call `included()`
    _made: dict[Hashable, Any]

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Call `make` once for this key and these records. All tabs share the result, so never change it."""
        result = self._made.pop(key, _UNMADE)  # in one step, since each tab has a thread of its own
        result = make() if result is _UNMADE else result
        self._made[key] = result  # the dict runs from least to most recently used
        for old in list(self._made)[:-RESULTS_KEPT]:
            self._made.pop(old, None)
        return cast(T, result)

    @property
    def roster(self) -> Roster:
        hidden = names_hidden()
        return self.cached(("roster", hidden), lambda: Roster.of(self.records.students, hidden))

    @property
    def standings(self) -> Standings:
        return self.cached("standings", lambda: Standings.of(cast(ExamRecords, self.records)))


def open_exams() -> Opened[ExamRecords]:
    return open_students(ExamRecords.kind)


def open_transcript() -> Opened[Transcript]:
    return open_students(Transcript.kind)


def open_students(kind: str | None = None) -> Opened[Any]:
    """The open data set, for a page that needs someone to show."""
    opened = open_dataset(kind)
    if len(opened.records.students) <= len(opened.records.excluded):
        raise TooLittleData(
            "Everyone here is excluded or erased. Bring a student back on Data sets, or upload records."
        )
    return opened


def open_dataset(kind: str | None = None) -> Opened[Any]:
    """Stop the page with what to do next, unless a data set of that kind is open."""
    dataset = current_dataset()
    if dataset is None or kind not in (None, dataset.kind):
        other = "Choose such a data set in the sidebar, upload some," if dataset else "Upload some,"
        st.info(f"This page needs {NEEDS[kind]}. {other} or try the demo from the Start page.")
        st.page_link("views/upload.py", label="Upload records", icon=":material/upload_file:")
        st.stop()
    return Opened(workspace(), dataset, *_load(*_key(dataset)))


def make_room(opened: Opened[Any]) -> None:
    """Let go of the other data sets before a job starts. They are loaded again when next opened."""
    for other in list_datasets(opened.workspace):
        if other.id != opened.dataset.id:
            _load.clear(*_key(other))
    release_memory()


def _key(dataset: Dataset) -> tuple[str, int, str, Dataset]:
    return str(workspace().path), dataset.version, dataset.fingerprint, dataset


@st.cache_resource(max_entries=2, show_spinner="Opening the records")
def _load(path: str, version: int, fingerprint: str, _dataset: Dataset) -> tuple[Any, dict[Hashable, Any]]:
    release_memory()  # new records usually follow an upload, whose working copies are now done with
    return load_records(workspace(), _dataset), {}
