"""Writing tables as files that a spreadsheet opens safely."""

import io

import pandas as pd


def csv_bytes(table: pd.DataFrame) -> bytes:
    return table.to_csv(index=False).encode("utf-8-sig")


def xlsx_bytes(table: pd.DataFrame) -> bytes:
    file = io.BytesIO()
    table.to_excel(file, index=False, engine="xlsxwriter", engine_kwargs={"options": {"strings_to_formulas": False}})
    return file.getvalue()
