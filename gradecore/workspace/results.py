"""Saved results: what an analysis made from one state of a data set's records."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from gradecore.errors import WorkspaceError
from gradecore.workspace.database import Workspace, now
from gradecore.workspace.datasets import Dataset, newest
from gradecore.workspace.packing import Weights, pack_table, pack_weights, unpack_table, unpack_weights

SHARED = ""  # the `student` of weights that belong to everyone


@dataclass(frozen=True)
class SavedResult:
    id: int
    made: str
    facts: dict[str, Any]
    out_of_date: bool  # the records have changed since


def save_result(
    workspace: Workspace,
    dataset: Dataset,
    kind: str,
    facts: Mapping[str, Any],
    tables: Mapping[str, pd.DataFrame],
    weights: Mapping[str, Weights] | None = None,
    keep_earlier: bool = False,
    extends: SavedResult | None = None,
) -> None:
    """Save a result in place of earlier ones of its kind, or beside those made from other records.

    Only the newest keeps its weights, along with those of the result that it `extends` which it does not replace.
    Erasing a student finds them in columns named `student` and in the keys of `weights`, so put IDs nowhere else.
    """
    packed = [(name, pack_table(table)) for name, table in tables.items()]
    with workspace.write() as database:
        newest(database, dataset.id)
        version = (dataset.version, dataset.fingerprint)
        if not database.execute("SELECT 1 FROM versions WHERE id = ? AND fingerprint = ?", version).fetchone():
            # The result might hold a student who has since been erased.
            raise WorkspaceError("The records that this was made from have been undone or erased. Run it again.")
        result = database.execute(
            "INSERT INTO results (dataset, kind, made, fingerprint, facts) VALUES (?, ?, ?, ?, ?)",
            (dataset.id, kind, now(), dataset.fingerprint, json.dumps(facts)),
        ).lastrowid
        database.executemany("INSERT INTO result_tables VALUES (?, ?, ?)", [(result, *row) for row in packed])
        rows = ((result, student, pack_weights(own)) for student, own in (weights or {}).items())
        database.executemany("INSERT INTO weights VALUES (?, ?, ?)", rows)
        if extends:
            database.execute("UPDATE OR IGNORE weights SET result = ? WHERE result = ?", (result, extends.id))
        earlier, key = "FROM results WHERE dataset = ? AND kind = ? AND id < ?", (dataset.id, kind, result)
        database.execute(f"DELETE FROM weights WHERE result IN (SELECT id {earlier})", key)
        database.execute(f"DELETE {earlier} AND (fingerprint = ? OR NOT ?)", (*key, dataset.fingerprint, keep_earlier))


def list_results(workspace: Workspace, dataset: Dataset, kind: str) -> list[SavedResult]:
    """Newest first. This is cheap: tables and weights are loaded apart."""
    with workspace.read() as database:
        rows = database.execute(
            "SELECT * FROM results WHERE dataset = ? AND kind = ? ORDER BY id DESC", (dataset.id, kind)
        ).fetchall()
    return [
        SavedResult(row["id"], row["made"], json.loads(row["facts"]), row["fingerprint"] != dataset.fingerprint)
        for row in rows
    ]


def latest_result(workspace: Workspace, dataset: Dataset, kind: str) -> SavedResult | None:
    return next(iter(list_results(workspace, dataset, kind)), None)


def load_tables(workspace: Workspace, result: SavedResult) -> dict[str, pd.DataFrame]:
    with workspace.read() as database:
        rows = database.execute("SELECT name, content FROM result_tables WHERE result = ?", (result.id,)).fetchall()
    if not rows:
        raise WorkspaceError("This result has just been replaced. Refresh the page.")
    return {row["name"]: unpack_table(row["content"]) for row in rows}


def load_weights(workspace: Workspace, result: SavedResult, student: str = SHARED) -> Weights | None:
    with workspace.read() as database:
        query = "SELECT content FROM weights WHERE result = ? AND student = ?"
        row = database.execute(query, (result.id, student)).fetchone()
    return unpack_weights(row["content"]) if row else None
