"""Giving a table exactly the columns and types that a record type promises."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from gradecore.errors import InputError

NO_MARK = ("absent", "excused", "unmarked")


def typed(table: pd.DataFrame, types: Mapping[str, str], needed: Sequence[str]) -> pd.DataFrame:
    """Return the columns of `types`, in order. Missing text is "", a missing number NaN and a missing date NaT."""
    if missing := [column for column in needed if column not in table]:
        raise InputError(f"The records have no {' or '.join(missing)} column. They need {', '.join(needed)}.")
    table = table.reset_index(drop=True)
    columns = {}
    for name, kind in types.items():
        given = table[name] if name in table else pd.Series("" if kind == "str" else None, table.index, kind)
        columns[name] = given.astype("str").fillna("") if kind == "str" else given.astype(kind)
    return pd.DataFrame(columns)


def places(labels: pd.Series, order: Sequence[str]) -> np.ndarray:
    """Each label's place in `order`."""
    codes, distinct = pd.factorize(labels)
    return pd.Index(order).get_indexer(distinct)[codes]


def latest_by_student(table: pd.DataFrame, columns: Sequence[str], when: np.ndarray) -> pd.DataFrame:
    """Each student's last text in each column that is not blank, indexed by ID in sorted order."""
    student, ids = pd.factorize(table.student, sort=True)
    turn = when.astype(np.int64) * len(table) + np.arange(len(table))
    latest = {}
    for column in columns:
        last = np.full(len(ids), -1)
        np.maximum.at(last, student, np.where(table[column] != "", turn, -1))
        latest[column] = table[column].array.take(last % max(len(table), 1))  # -1 stands for none
        latest[column][last < 0] = ""
    return pd.DataFrame(latest, ids.rename("student"))


def fingerprint(table: pd.DataFrame, settings: Mapping[str, Any]) -> str:
    """A digest that changes when the records do, whatever the order of their rows."""
    rows = int(pd.util.hash_pandas_object(table, index=False).to_numpy().sum())
    return hashlib.sha256(json.dumps([rows, settings], sort_keys=True).encode()).hexdigest()[:20]
