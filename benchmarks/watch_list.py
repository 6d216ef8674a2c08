"""How many students flagged as at risk land in the bottom fifth at the next exam, beside "lowest last time".

python -m benchmarks.watch_list FILE

Each list is made from earlier exams alone. The comparison names as many students, those with the lowest mean
percentile at the exam before: once class by class, and once across the school.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from gradecore.exams.averages import mean_known
from gradecore.exams.standings import Standings
from gradecore.exams.watch_list import AT_RISK, BOTTOM, Signals, watch_list
from gradecore.records import ExamRecords
from gradecore.records.reading import read_files


def hits_by_exam(records: ExamRecords) -> pd.DataFrame:
    everything = Standings.of(records)
    overall = pd.DataFrame(mean_known(everything.percentile, 2), everything.students)
    rows = {}
    for exam in range(1, len(records.exams)):
        past = records.with_table(records.table[records.table.exam.isin(records.exams[:exam])])
        signals = Signals.of(past, Standings.of(past))
        at_risk = [student for student in watch_list(signals, None).student if AT_RISK in signals.reasons(student)]
        # Only those who then sat the exam can be judged, on either list.
        bottom = overall[exam].dropna().rank(pct=True) <= BOTTOM
        flagged = bottom.index.intersection(at_risk)
        classes, last = past.students["class"], overall[exam - 1][bottom.index].dropna()
        places = classes[last.index].map(classes[flagged].value_counts()).fillna(0)
        by_class = last.index[last.groupby(classes).rank(method="first") <= places]
        rows[records.exams[exam]] = {
            "flagged": len(flagged),
            "watch list": bottom[flagged].sum(),
            "lowest in class": bottom[by_class].sum(),
            "lowest in school": bottom[last.nsmallest(len(flagged)).index].sum(),
        }
    return pd.DataFrame(rows).T


def main(path: Path) -> None:
    records = read_files([path])
    if not isinstance(records, ExamRecords):
        raise SystemExit("This needs exam marks.")
    hits = hits_by_exam(records)
    print(hits.to_string())
    flagged, *found = np.asarray(hits.sum())
    shares = [f"{name} {count} ({count / flagged:.1%})" for name, count in zip(hits.columns[1:], found, strict=True)]
    print(f"of {flagged} flagged, in the bottom fifth next time: {'; '.join(shares)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
