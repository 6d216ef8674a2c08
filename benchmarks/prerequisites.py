"""The prerequisite analysis: its speed beside a scikit-learn loop, and how well it finds planted links.

python -m benchmarks.prerequisites FILE [--pass-mark X]    speed on a transcript
python -m benchmarks.prerequisites --links                 links found in simulated records
python -m benchmarks.prerequisites --students 5000 50000   time at each size of the simulated university
"""

import argparse
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd
from sklearn.linear_model import LogisticRegression

from benchmarks.curricula import SHAPES, simulate_curriculum
from gradecore.cores import one_blas_thread
from gradecore.courses.prerequisites.fitting import fit_prerequisites
from gradecore.courses.prerequisites.history import History
from gradecore.courses.prerequisites.inputs import Coder, Inputs, candidates
from gradecore.courses.prerequisites.logistic import prior_variance
from gradecore.courses.prerequisites.result import CODINGS, Prerequisites
from gradecore.courses.prerequisites.validation import FOLDS, cross_validate, stratified_folds, training_sets
from gradecore.demo.university import planted_links, simulate_university
from gradecore.records import Transcript
from gradecore.records.reading import read_files

Pairs = set[tuple[str, str]]


def timed_fit(transcript: Transcript) -> tuple[Prerequisites, float]:
    start = time.perf_counter()
    return fit_prerequisites(transcript), time.perf_counter() - start


@one_blas_thread()  # as ours runs
def scikit_learn_loop(transcript: Transcript, result: Prerequisites) -> tuple[int, float]:
    """The number of fits and their seconds. It is handed the selected features for nothing, and finds no links."""
    history, fits, seconds = History.of(transcript), 0, 0.0
    for course in map(history.place, result.models.course):
        inputs = Inputs.of_course(history, course, candidates(history, course))
        passed = history.passed[history.takers(course), course]
        folds = stratified_folds(passed, result.seed)
        for coding in CODINGS:
            run, train = cross_validate(inputs, passed, folds, coding), training_sets(folds)
            coder = Coder(inputs, train, coding)
            features = coder.features(inputs, run.ranked).astype(float)
            for count in run.counts:
                used = features[:, : coder.leading + 2 * count]
                variances = prior_variance(used, train)
                start = time.perf_counter()
                for fold in range(FOLDS):
                    x, test = used[fold, 1:].T, folds == fold
                    model = LogisticRegression(C=variances[fold], solver="newton-cholesky")  # its quickest here
                    model.fit(x[~test], passed[~test]).predict_proba(x[test])
                fits, seconds = fits + FOLDS, seconds + time.perf_counter() - start
    return fits, seconds


def speed(transcript: Transcript) -> None:
    result, ours = timed_fit(transcript)
    fits, theirs = scikit_learn_loop(transcript, result)
    print(f"{len(result.models)} courses, {len(result.links)} links; mean AUC by inputs: {result.auc_by_coding}")
    print(f"everything {ours:.1f} s; scikit-learn's {fits:,} fits {theirs:.1f} s; {theirs / ours:.1f}x faster")


def pairs(table: pd.DataFrame) -> Pairs:
    return set(zip(table.prerequisite, table.course, strict=True))


def university(links: bool, seed: int) -> tuple[Transcript, Pairs]:
    return simulate_university(seed=seed, links=links), pairs(planted_links())


def recovery(name: str, linked: Callable[..., tuple[Transcript, Pairs]], unlinked: Callable, seeds: int) -> None:
    right = planted = drawn = idle = tested = 0
    for seed in range(seeds):
        transcript, truth = linked(seed=seed)
        found, alone = pairs(fit_prerequisites(transcript).links), fit_prerequisites(unlinked(seed=seed)[0])
        right, planted, drawn = right + len(found & truth), planted + len(truth), drawn + len(found)
        idle, tested = idle + len(alone.links), tested + len(pairs(alone.pairs))
    print(
        f"{name}: {right / planted:.1%} of {planted} planted links drawn; {right / drawn:.1%} of drawn links planted; "
        f"with ability alone, {idle} of {tested} pairs ({idle / tested:.2%})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--pass-mark")
    parser.add_argument("--links", action="store_true")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--students", type=int, nargs="+", default=[])
    args = parser.parse_args()
    if args.file:
        records = read_files([args.file])
        if not isinstance(records, Transcript):
            parser.error("the file must hold transcripts")
        speed(records.with_pass_mark(args.pass_mark) if args.pass_mark else records)
    if args.links:
        recovery("university", partial(university, True), partial(university, False), args.seeds)
        for name, shape in SHAPES.items():
            alone = replace(shape, weight=0)
            recovery(name, partial(simulate_curriculum, shape), partial(simulate_curriculum, alone), args.seeds)
    for students in args.students:
        print(f"{students:,} students: {timed_fit(simulate_university(students))[1]:.1f} s")


if __name__ == "__main__":
    main()
