"""Removing every trace of one student from a data set. This cannot be undone."""

from dataclasses import replace

from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import Dataset, newest, pack_records, read_version
from gradecore.workspace.packing import Damaged, pack_table, unpack_table


def erase_student(workspace: Workspace, dataset: Dataset, student: str) -> Dataset:
    """Take the student out of the records, their earlier versions, saved results, weights, notes and choices."""
    results = "(SELECT id FROM results WHERE dataset = ?)"
    with workspace.write() as database:
        for (version,) in database.execute("SELECT id FROM versions WHERE dataset = ?", (dataset.id,)).fetchall():
            records = read_version(database, dataset.kind, version)
            records = replace(records, excluded=records.excluded - {student})
            packed = pack_records(records.with_table(records.table[records.table.student != student]))
            update = "UPDATE versions SET fingerprint = ?, settings = ?, records = ? WHERE id = ?"
            database.execute(update, (*packed, version))
        query = f"SELECT result, name, content FROM result_tables WHERE result IN {results}"
        for result, name, content in database.execute(query, (dataset.id,)).fetchall():
            try:
                table = unpack_table(content)
            except Damaged:  # it cannot be searched, so it cannot be kept
                database.execute("DELETE FROM results WHERE id = ?", (result,))
                continue
            if "student" in table:
                update = "UPDATE result_tables SET content = ? WHERE result = ? AND name = ?"
                database.execute(update, (pack_table(table[table.student != student]), result, name))
        database.execute(f"DELETE FROM weights WHERE result IN {results} AND student = ?", (dataset.id, student))
        for name in ("notes", "choices"):
            database.execute(f"DELETE FROM {name} WHERE dataset = ? AND student = ?", (dataset.id, student))
        # A job's options may name the student. Removing its row also stops it.
        database.execute("DELETE FROM jobs WHERE dataset = ?", (dataset.id,))
        return newest(database, dataset.id)
