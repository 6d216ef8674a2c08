"""The graph network paper's Tables 6 and 7 under its own protocol, beside the same methods on unseen exams.

python -m benchmarks.paper_tables FILE
"""

import argparse

import numpy as np
import pandas as pd
from sklearn.multioutput import MultiOutputRegressor

from gradecore.cli.source import Source
from gradecore.devices import choose_device
from gradecore.exams.forecast.backtest import backtest
from gradecore.exams.forecast.comparators import fit_quietly, regressor
from gradecore.exams.forecast.methods import TITLES
from gradecore.exams.forecast.scoring import scores
from gradecore.exams.network.daily import DailyNetworks, daily_marks, scaled_marks
from gradecore.exams.standings import Standings
from gradecore.records.reading import read_files

STUDENTS, TRAINED, TESTED_FROM = 100, 0.8, 0.9
COMPARATORS = ("linear", "svr", "mlp")


def comparator_guess(name: str, training: np.ndarray, today: np.ndarray, seed: int) -> np.ndarray:
    """One student's model from today's (day, subject, 2) marks to tomorrow's. A missing subject reads as zero."""
    inputs, now = (np.nan_to_num(days.reshape(len(days), -1)) for days in (training, today))
    model = MultiOutputRegressor(regressor(name, seed)) if name == "svr" else regressor(name, seed)
    return fit_quietly(model, inputs[:-1], inputs[1:]).predict(now).reshape(today.shape)


def own_protocol(standings: Standings, seed: int, device: str) -> pd.DataFrame:
    """Each student's MAPE at predicting the last tenth of their interpolated days, each from the day before."""
    marks, units = scaled_marks(standings)
    sat = standings.sat.sum(2) > 0
    first, last = standings.days[sat.argmax(1)], standings.days[::-1][sat[:, ::-1].argmax(1)]
    chosen = np.random.default_rng(seed).permutation(np.flatnonzero(last - first >= 30))[:STUDENTS]
    marks, first, last = marks[chosen], first[chosen], last[chosen]
    until, start = (np.floor(first + share * (last - first)) for share in (TRAINED, TESTED_FROM))
    tested = start[:, None] + np.arange((last - start).max())  # days past a student's last mark come out as NaN
    today, tomorrow = (daily_marks(standings.days, marks, tested + n) for n in (0, 1))

    seeds = [(seed, student) for student in chosen]
    networks = DailyNetworks.train(standings.days, marks, seeds, choose_device(device), until=until)
    guesses = {"Graph network": networks.advance(today, 1), "Copy yesterday": today}
    histories = [
        daily_marks(standings.days, marks[[n]], np.arange(first[n], until[n] + 1))[0] for n in range(len(chosen))
    ]
    for name in COMPARATORS:
        guesses[TITLES[name]] = np.stack(
            [comparator_guess(name, *pair, seed) for pair in zip(histories, today, strict=True)]
        )

    real = np.where((tomorrow > 0) & ~np.isnan(today), tomorrow * units, np.nan)
    errors = {}
    for name, guess in guesses.items():
        # The paper's daily table holds whole marks and places, so both versions are given.
        for kind, form in (("", np.asarray), (" (whole)", np.round)):
            mape = 100 * np.nanmean(np.abs(form(guess * units) - form(real)) / form(real).clip(1), (1, 2))
            errors[name, f"grade{kind}"], errors[name, f"rank{kind}"] = mape.T
    return pd.DataFrame(errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="auto")
    args = parser.parse_args()
    records = Source(read_files([args.file])).exams()

    errors = own_protocol(Standings.of(records), args.seed, args.device)
    for title, values in (
        ("Table 6: one student", errors.iloc[0]),
        (f"Table 7: mean of {len(errors)} students", errors.mean()),
        ("Table 7: standard deviation", errors.std()),
    ):
        print(f"\n{title}, MAPE % on interpolated days (not a forecast)\n{values.unstack(sort=False).round(2)}")
    rows = backtest(records, ["paper", "last", *COMPARATORS, "default"], 3, args.seed, args.device)
    unseen = scores(rows, ["method"]).replace({"method": TITLES}).set_index("method")
    columns = ["marks", "score_mape", "rank_mape", "percentile_error"]
    print(f"\nThe last 3 exams, each unseen\n{unseen[columns].round(2).to_string()}")


if __name__ == "__main__":
    main()
