"""How long a meeting takes to move to the next student: from the key press until the new curves are painted.

python -m benchmarks.meeting [FILE | STUDENTS]
"""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.browser import chromium, serving, settle
from gradecore.demo.school import simulate_school
from gradecore.records.reading import read_files
from gradecore.workspace.database import Workspace
from gradecore.workspace.datasets import create_dataset

MOVES = 8
WATCH = """() => {
    const heading = () => document.querySelector('.st-key-projector h2').innerText;
    const curves = () => [...document.querySelectorAll('img.still')].find(picture => picture.complete)?.src;
    const [name, drawn] = [heading(), curves()];
    window.moved = new Promise(done => addEventListener('keydown', ({timeStamp}) => {
        const look = () => heading() !== name && curves() && curves() !== drawn
            ? setTimeout(() => done(performance.now() - timeStamp)) : requestAnimationFrame(look);
        look();
    }, {once: true, capture: true}));
}"""


def main(source: str) -> None:
    records = simulate_school(int(source)) if source.isdigit() else read_files([Path(source)])
    with tempfile.TemporaryDirectory() as folder:
        create_dataset(Workspace(folder), "Benchmark", records)
        with serving(Path(folder)) as address, chromium() as browser:
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.set_default_timeout(120_000)
            page.goto(f"{address}/meeting")
            page.get_by_role("heading", name="Actions due").wait_for()
            seconds = []
            for _ in range(MOVES):
                settle(page)
                page.evaluate(WATCH)
                page.keyboard.press("ArrowRight")
                seconds.append(page.evaluate("window.moved") / 1000)
    first, *rest = seconds
    print(f"first student {first:.2f} s; next student: median {statistics.median(rest):.2f} s, worst {max(rest):.2f} s")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "120")
