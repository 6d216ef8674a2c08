"""The default forecast: each student's graph network, blended with the model of underlying levels."""

import numpy as np
import torch

from gradecore.exams.forecast.choosing import Contest
from gradecore.exams.forecast.cohort import CohortNetwork
from gradecore.exams.forecast.levels import LevelModel
from gradecore.exams.forecast.past import Forecaster, Guess, Past
from gradecore.progress import Progress, part

NETWORK_SHARES = (0.35, 0.5, 0.65, 0.8)


class Blend(Forecaster):
    def __init__(self, device: torch.device, seed: int) -> None:
        self.network = CohortNetwork(device, seed)
        self.contest = Contest(len(NETWORK_SHARES), usual=NETWORK_SHARES.index(0.5))

    def predict(self, past: Past, progress: Progress) -> Guess:
        network = self.network.predict(past, part(progress, 0, 0.7))
        levels = LevelModel().predict(past, part(progress, 0.7, 1))
        mean = self.contest.pick([share * network.mean + (1 - share) * levels.mean for share in NETWORK_SHARES])
        return Guess(mean, np.sqrt(levels.spread * network.spread))

    def observe(self, z: np.ndarray) -> None:
        self.network.observe(z)
        self.contest.observe(z)

    def made_of(self) -> str:
        share = NETWORK_SHARES[self.contest.winner]
        return (
            f"{self.network.made_of()} That is {share:.0%} of the forecast. The other {1 - share:.0%} is a model of "
            "each student's underlying level in each subject. The fine-tuning and the shares were chosen on earlier "
            "exams only."
        )

    def weights(self) -> dict[str, dict[str, np.ndarray]]:
        return self.network.weights()
