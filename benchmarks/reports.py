"""A 45-student class pack, beside exporting the same figures with Plotly and a warm Kaleido.

python -m benchmarks.reports [FILE]

With no file it uses the simulated school. The forecast, groups and watch list are made before the clock starts.
"""

import argparse
import os
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.browser import find_chromium
from gradecore.charts.screen import plotly_figure
from gradecore.demo.school import simulate_school
from gradecore.exams.forecast.quick import quick_forecast
from gradecore.exams.groups.grouping import find_groups
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import Signals
from gradecore.records import ExamRecords
from gradecore.records.reading import read_files
from gradecore.reports.class_pack import class_pack
from gradecore.reports.document import Block, Picture, Together
from gradecore.reports.exam_results import ExamResults, StaffRecord
from gradecore.reports.files import pdf_file
from gradecore.reports.stationery import Stationery
from gradecore.roster import Roster

STUDENTS, TARGET = 45, 5
WIDTH_PIXELS, PIXELS_A_POINT = 680, 4 / 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="exam records; the class nearest to 45 students is used")
    file = parser.parse_args().file
    records = read_files([file]) if file else simulate_school(3 * STUDENTS, class_size=STUDENTS)
    if not isinstance(records, ExamRecords):
        sys.exit("This needs exam marks.")
    standings, forecast = Standings.of(records), quick_forecast(records)
    class_name = min(standings.class_names, key=lambda name: abs(len(standings.members(name)) - STUDENTS))
    results = ExamResults(standings, records.pass_line, Roster.of(records.students), forecast, find_groups(standings))
    staff = StaffRecord(Signals.of(records, standings, forecast))

    # Once only, and cold: Typst remembers its work, so a second run would flatter it.
    start, processor = time.perf_counter(), time.process_time()
    report = class_pack(results, staff, class_name)
    size = len(pdf_file(report, Stationery()))
    ours, processor = time.perf_counter() - start, time.process_time() - processor
    students = len(standings.members(class_name))
    print(f"Whole pack, {students} students, {size / 1e6:.1f} MB: {ours:.2f} s ({processor:.2f} s of CPU)")

    pictures = [picture for part in report.parts for picture in _pictures(part.content().blocks)]
    theirs = _kaleido_seconds(pictures)
    print(f"Its {len(pictures)} figures alone, with Plotly and a warm Kaleido: {theirs:.2f} s")
    print(f"{theirs / ours:.1f}x faster (target {TARGET}x)")
    sys.exit(theirs / ours < TARGET)


def _pictures(blocks: Sequence[Block]) -> Iterator[Picture]:
    for block in blocks:
        if isinstance(block, Picture):
            yield block
        elif isinstance(block, Together):
            yield from _pictures(block.blocks)


def _kaleido_seconds(pictures: list[Picture]) -> float:
    """Only the export is timed: the browser is running, and the figures are built."""
    if chromium := find_chromium():
        os.environ.setdefault("BROWSER_PATH", chromium)
    import kaleido

    heights = [round(picture.height * PIXELS_A_POINT) for picture in pictures]
    figures = [plotly_figure(picture.figure, height) for picture, height in zip(pictures, heights, strict=True)]
    options = [{"format": "pdf", "width": WIDTH_PIXELS, "height": height} for height in heights]
    kaleido.start_sync_server(mathjax=False)  # which it would fetch from the internet
    try:
        kaleido.calc_fig_sync(figures[-1], options[-1])
        start = time.perf_counter()
        for figure, own in zip(figures, options, strict=True):
            kaleido.calc_fig_sync(figure, own)
        return time.perf_counter() - start
    finally:
        kaleido.stop_sync_server()


if __name__ == "__main__":
    main()
