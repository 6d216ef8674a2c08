"""The TRACE paper's comparison on a file of transcripts: `python -m benchmarks.next_term_paper FILE`.

It keeps the paper's filters and its 90/10 split by student, and adds a split by time, in which the last full term is
tested. Errors are shares of the grade scale. The paper gives no rule for choosing a set, so every model names as many
courses as were usual in that season. Unlike the paper's test, no model sees any part of the term that it predicts.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
import torch
from xgboost import XGBRegressor

from benchmarks.next_term_rivals import PAPER_SIZE, AttentionLstm, BipartiteGraph, Examples, PaperModel, PlainLstm
from gradecore.courses.next_term.course_sets import likeliest
from gradecore.courses.next_term.forecast import forecast_term
from gradecore.courses.next_term.history import History
from gradecore.courses.next_term.planner import PLAN, grade_plan
from gradecore.courses.next_term.sequences import NEVER, OTHER, Reader, Vocabulary
from gradecore.courses.next_term.transformer import Size, Transformer
from gradecore.devices import choose_device
from gradecore.records import Transcript
from gradecore.records.reading import read_files
from gradecore.records.terms import next_term

COURSES, ENROLMENTS, MAJOR_STUDENTS, EPOCHS = (10, 60), 100, 500, 20
Row = dict[str, object]


def read_transcript(path: str) -> Transcript:
    records = read_files([path])
    if not isinstance(records, Transcript):
        raise SystemExit(f"{path} holds exam marks, and this needs transcripts.")
    return records


def scores(misses: np.ndarray, hits: np.ndarray, chosen: np.ndarray, load: np.ndarray) -> Row:
    """From the grades' misses, and three counts for each split point."""
    sets = {"precision": hits / chosen.clip(1), "recall": hits / load, "F1": 2 * hits / (chosen + load)}
    errors = {"MAE": np.nanmean(np.abs(misses)), "MSE": np.nanmean(misses**2)}
    return errors | {name: values.mean() for name, values in sets.items()}


def boosted_trees(reader: Reader, train: Examples, test: Examples) -> tuple[np.ndarray, np.ndarray]:
    history, vocabulary = reader.history, reader.vocabulary

    def table(examples: Examples) -> np.ndarray:
        """The latest mark in each course, its age in terms, the mean mark, the major, the stage and the season."""
        splits = pd.DataFrame({"student": examples.student, "next": examples.term}).reset_index(names="split")
        past = history.rows.merge(splits).query("term < next")
        cells = past.split, vocabulary.course_tokens(past.course.to_numpy(), past.term.to_numpy() + 1)
        marks, ages = np.full((2, len(splits), vocabulary.course_count), np.nan, "f4")
        marks[cells], ages[cells] = past.mark, past.next - past.term
        own = past.groupby("split").agg(mean=("mark", "mean"), major=("major", "last"), terms=("term", "nunique"))
        return np.column_stack([marks, ages, own, history.seasons[examples.term]]).astype("f4")

    def by_result(examples: Examples, known: np.ndarray) -> np.ndarray:
        return np.column_stack([known[examples.results.split], examples.results.token]).astype("f4")

    known, unseen, marked = table(train), table(test), train.results.mark.notna()
    options = {"max_depth": 6, "max_bin": 32, "colsample_bynode": 0.5, "n_jobs": torch.get_num_threads()}
    courses = XGBRegressor(n_estimators=25, learning_rate=0.2, **options)
    courses.fit(known, train.targets(vocabulary.course_count)[0])
    kinds = ["q"] * known.shape[1] + ["c"]
    grades = XGBRegressor(n_estimators=200, learning_rate=0.05, feature_types=kinds, enable_categorical=True, **options)
    grades.fit(by_result(train, known)[marked], train.results.mark[marked])
    return courses.predict(unseen), grades.predict(by_result(test, unseen))


def compare(reader: Reader, train: Examples, test: Examples, span: float, size: Size) -> Iterator[Row]:
    history, vocabulary = reader.history, reader.vocabulary
    no_major = Reader(history, replace(vocabulary, majors=np.zeros_like(vocabulary.majors)), reader.device)
    loads = pd.Series(np.bincount(train.results.split))
    usual = loads.groupby(history.seasons[train.term]).mean().reindex(history.seasons[test.term]).fillna(loads.mean())
    taken, load = test.targets(vocabulary.course_count)[0], np.bincount(test.results.split)

    def judge(name: str, started: float, ranking: np.ndarray, marks: np.ndarray) -> Row:
        seconds = time.process_time() - started
        ranking = ranking - ranking.min() + 1
        ranking[:, OTHER] = 0
        chosen = likeliest(ranking, usual.round().to_numpy())
        misses = (marks - test.results.mark.to_numpy()) * history.units.spread / span
        found = scores(misses, (chosen * taken).sum(1), chosen.sum(1), load)
        unasked = dict.fromkeys(("precision", "recall", "F1"), np.nan) if name == "Grade only" else {}
        return {"model": name} | found | unasked | {"CPU seconds": round(seconds)}

    rivals = {"LSTM with attention": AttentionLstm, "Plain LSTM": PlainLstm, "Bipartite graph network": BipartiteGraph}
    for name in ("TRACE as in the paper", "Grade only", "No major", *rivals):
        torch.manual_seed(0)
        started, source = time.process_time(), no_major if name == "No major" else reader
        body = rivals[name](vocabulary, size) if name in rivals else Transformer(vocabulary, size, facts=False)
        model = PaperModel(body, vocabulary, size, course_weight=name != "Grade only").to(reader.device)
        model.fit(source, train, EPOCHS)
        yield judge(name, started, *model.predict(source, test))
    yield judge("XGBoost", time.process_time(), *boosted_trees(reader, train, test))


def product(records: Transcript, term: str, device: str) -> Row:
    """Gradecore's own forecast, which chooses each set's size itself. Its time includes tuning and the track record."""
    started = time.process_time()
    result = forecast_term(records, term, device=device)
    seconds = time.process_time() - started
    real = records.attempts[(records.attempts.term == term) & records.attempts.student.isin(result.student_index)]
    real = real.drop_duplicates(PLAN, keep="last")
    misses = (grade_plan(result, real).points.to_numpy() - real.points.to_numpy()) / (
        records.scale.high - records.scale.low
    )
    predicted, load = result.courses[result.courses.predicted], real.student.value_counts()
    hits, chosen = (
        rows.student.value_counts().reindex(load.index, fill_value=0)
        for rows in (predicted.merge(real, on=PLAN), predicted)
    )
    return (
        {"model": "Gradecore"}
        | scores(misses, hits.to_numpy(), chosen.to_numpy(), load.to_numpy())
        | {"CPU seconds": round(seconds)}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--paper-size", action="store_true", help="width 256 and 4 + 4 layers, which is slow on a CPU")
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    size = PAPER_SIZE if options.paper_size else Size(64, 4, 2)

    records = read_transcript(options.file)
    counts = records.attempts.student.value_counts()
    records = records.with_table(records.table[records.table.student.map(counts).between(*COURSES)])
    history = History.of(records, next_term(records.terms))
    vocabulary = Vocabulary.of(history, ENROLMENTS, MAJOR_STUDENTS)
    later = history.rows[history.first_terms[history.rows.student] < history.rows.term]
    last = int(later.term[history.full[later.term]].max())
    tested = (np.random.default_rng(0).random(len(history.students)) < 0.1)[later.student]
    # By student, a course has its token throughout. By time, only those that were common before the tested term do.
    since = {
        "student": np.where(vocabulary.since < NEVER, 0, NEVER),
        "time": np.where(vocabulary.since <= last, 0, NEVER),
    }
    parts = {"student": (later[~tested], later[tested]), "time": (later[later.term < last], later[later.term == last])}
    print(f"{len(history.students):,} students, {vocabulary.course_count - 1} common courses, {size}, {EPOCHS} epochs")
    for split, rows in parts.items():
        reader = Reader(history, replace(vocabulary, since=since[split]), choose_device(options.device))
        train, test = (Examples.of(part, reader.vocabulary) for part in rows)
        table = list(compare(reader, train, test, records.scale.high - records.scale.low, size))
        table += [product(records, history.terms[last], options.device)] if split == "time" else []
        print(f"\nSplit by {split}" + f", testing {history.terms[last]}" * (split == "time"))
        print(pd.DataFrame(table).round(4).to_string(index=False, na_rep=""), flush=True)


if __name__ == "__main__":
    main()
