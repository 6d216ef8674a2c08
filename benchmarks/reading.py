"""Time `gradecore tidy` on a large CSV against pandas reading and writing the same file.

python -m benchmarks.reading [FILE]     with no file, a million simulated marks
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gradecore.demo.school import simulate_school

PANDAS = """import sys, time, pandas
start = time.perf_counter()
pandas.read_csv(sys.argv[1], dtype=str).to_csv(sys.argv[2], index=False)
print(time.perf_counter() - start)"""
ROWS = 1_000_000


def timed(*arguments: str | Path) -> tuple[float, float, str]:
    """Seconds on the clock, seconds of CPU (0 on Windows), and the output."""
    start, before = time.perf_counter(), sum(os.times()[2:4])
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, check=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - before, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file, out = options.file or Path(folder, "marks.csv"), Path(folder, "out.csv")
        if not options.file:
            table = simulate_school(students=18_000).table.head(ROWS)
            table[["student", "class", "exam", "date", "subject", "score"]].to_csv(file, index=False)
        pandas = min(timed("-c", PANDAS, file, out) for _ in range(options.repeats))
        tidy = min(timed("-m", "gradecore", "tidy", file, "--out", out) for _ in range(options.repeats))
    print(f"pandas: {pandas[0]:.2f} s ({pandas[1]:.2f} s of CPU), of which {float(pandas[2]):.2f} s after starting")
    print(f"tidy: {tidy[0]:.2f} s ({tidy[1]:.2f} s of CPU)")
    print(
        f"tidy takes {tidy[0] / pandas[0]:.1f} times as long, or {tidy[0] / float(pandas[2]):.1f} without pandas' start"
    )


if __name__ == "__main__":
    main()
