"""Handing memory back after heavy work, so that a training process has room."""

import gc

import pyarrow as pa


def release_memory() -> None:
    """Collecting after every click would slow them all, so the dashboard's settings turn that off. It is done here."""
    gc.collect()
    for pool in (pa.default_memory_pool(), pa.system_memory_pool()):  # the second holds numpy's freed arrays too
        pool.release_unused()
