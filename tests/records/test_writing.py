import io
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradecore.records import ExamRecords
from gradecore.records.writing import csv_bytes, xlsx_bytes

TABLE = pd.DataFrame({"=name": ["=1+1", "-x", "@a;b", "http://x.org"], "change": [-2.5, 3.0, None, 0.1]})


def test_csv_guards_text_and_not_numbers():
    lines = csv_bytes(TABLE).decode("utf-8-sig").splitlines()
    assert lines == ["'=name,change", "'=1+1,-2.5", "'-x,3", '"\'@a;b",', "http://x.org,0.1"]


def test_xlsx_has_no_formula_or_link():
    sheet = zipfile.ZipFile(io.BytesIO(xlsx_bytes(TABLE))).read("xl/worksheets/sheet1.xml").decode()
    assert "<f>" not in sheet and "hyperlink" not in sheet
    assert '<c r="B2"><v>-2.5</v>' in sheet


@pytest.mark.parametrize("write", [csv_bytes, xlsx_bytes])
def test_exports_read_back_unchanged(read, school, samples, write):
    names = ("transcript_banner.csv", "transcript_cn_gbk.csv", "cn_school_workbook.xlsx", "canvas_gradebook.csv")
    for records in (school, *(read((samples / name).read_bytes()) for name in names)):
        again = read(write(records.for_export()))
        pd.testing.assert_frame_equal(again.table, records.for_export())
        order = "exams" if isinstance(records, ExamRecords) else "terms"
        assert getattr(again, order) == getattr(records, order)


@given(st.text("=+-@'\",;aé1 ", min_size=1, max_size=6).map(str.strip).filter(bool), st.floats(0.001, 900))
def test_awkward_text_reads_back(read, text, score):
    row = {"student": text, "name": text, "exam": text, "subject": text, "score": score}
    records = ExamRecords.from_table(pd.DataFrame([row]))
    for write in (csv_bytes, xlsx_bytes):
        pd.testing.assert_frame_equal(read(write(records.table)).table, records.table)
