"""The forecasting methods by name. Each is imported only when it is used, since torch is slow to load."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gradecore.errors import InputError

if TYPE_CHECKING:
    from gradecore.exams.forecast.past import Forecaster

DEFAULT, LAST = "default", "last"
TITLES = {
    DEFAULT: "Gradecore's forecast",
    "network": "Graph network alone",
    "levels": "Underlying level alone",
    LAST: "Same as last time",
    "mean": "Average of recent exams",
    "steadied": "Average of recent exams, steadied by the other subjects",
    "linear": "Linear regression",
    "svr": "Support vector regression",
    "mlp": "Small neural network",
    "paper": "The research paper's daily network",
}
SLOW = ("svr", "mlp", "paper")


def create(method: str, seed: int = 0, device: str = "auto") -> Forecaster:
    from gradecore.exams.forecast import simple

    by_hand = {LAST: simple.LastExam, "mean": simple.WeightedMean, "steadied": simple.SteadiedMean}
    if method not in TITLES:
        raise InputError(f"There is no method called '{method}'. Choose one of: {', '.join(TITLES)}.")
    if method in by_hand:
        return by_hand[method]()
    if method in ("linear", "svr", "mlp"):
        from gradecore.exams.forecast.comparators import Comparator

        return Comparator(method, seed)
    from gradecore.devices import choose_device
    from gradecore.exams.forecast import blend, cohort, levels, paper

    networks = {DEFAULT: blend.Blend, "network": cohort.CohortNetwork, "paper": paper.PaperRecipe}
    return networks[method](choose_device(device), seed) if method in networks else levels.LevelModel()
