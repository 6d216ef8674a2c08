"""Tables and weights as bytes, in formats that hold data and cannot hold code."""

import io
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from safetensors import SafetensorError
from safetensors.numpy import load, save

from gradecore.errors import WorkspaceError

Weights = Mapping[str, np.ndarray]


class Damaged(WorkspaceError):
    def __init__(self) -> None:
        super().__init__("Something saved in the workspace is damaged. Train again, or restore a backup.")


def pack_table(table: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    pq.write_table(pa.Table.from_pandas(table, preserve_index=False), file, write_page_checksum=True)
    return file.getvalue()


def unpack_table(content: bytes) -> pd.DataFrame:
    try:
        table: pd.DataFrame = (
            pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True).read().to_pandas()
        )
    except (pa.ArrowException, OSError) as error:
        raise Damaged from error
    return table


def pack_weights(weights: Weights) -> bytes:
    return save({name: np.ascontiguousarray(array) for name, array in weights.items()})


def unpack_weights(content: bytes) -> Weights:
    try:
        return load(content)
    except SafetensorError as error:
        raise Damaged from error
