"""The paper's recipe as a forecaster: each student's daily network, rolled forward to the next exam."""

import numpy as np
import torch

from gradecore.exams.forecast.past import Forecaster, Guess, Past, latest
from gradecore.exams.network.daily import DailyNetworks, scaled_marks
from gradecore.exams.network.training import chunk_size, in_chunks, in_two_lanes
from gradecore.progress import Progress, part

MOST_DAYS = 366


class PaperRecipe(Forecaster):
    most_replayed, replays = 30, 1  # a replay costs as much as a forecast, student for student

    def __init__(self, device: torch.device, seed: int) -> None:
        self.device, self.seed = device, seed
        self.trained: dict[str, dict[str, np.ndarray]] = {}

    def predict(self, past: Past, progress: Progress) -> Guess:
        standings, asked = past.standings, past.asked
        marks, _ = scaled_marks(standings)
        ahead = np.stack([latest(marks[..., 0]), latest(marks[..., 1])], -1)
        days = int(np.clip(past.day - standings.days[-1], 1, MOST_DAYS))
        self.trained = {}

        def train(students: np.ndarray, report: Progress) -> None:
            seeds = [(self.seed, student) for student in students]
            networks = DailyNetworks.train(standings.days, marks[students], seeds, self.device, report)
            ahead[students] = networks.advance(ahead[students, None], days)[:, 0]
            arrays = {name: tensor.detach().cpu().numpy() for name, tensor in networks.weights.items()}
            for place, student in enumerate(standings.students[students]):
                self.trained[student] = {name: array[place] for name, array in arrays.items()}

        def lane(own: np.ndarray, report: Progress) -> None:
            size, count = chunk_size(len(standings.subjects) ** 2, self.device), len(own)
            in_chunks(count, size, lambda at: train(own[at], part(report, at.start / count, at.stop / count)))

        in_two_lanes(asked, self.device, lane, progress)
        # A predicted grade and rank each imply a standing: the one that went with them at the student's last paper.
        mean = np.zeros(past.known.shape)
        exam = len(standings.exams) - 1 - standings.sat[:, ::-1].argmax(1)
        for last, subject in {(exam[cell], cell[1]) for cell in zip(*np.nonzero(past.known), strict=True)}:
            sat, who = standings.sat[:, last, subject], exam[:, subject] == last
            z = np.sort(standings.z[sat, last, subject])
            grades, ranks = np.sort(marks[sat, last, subject], 0).T
            by_grade = np.interp(ahead[who, subject, 0], grades, z)
            mean[who, subject] = (by_grade + np.interp(ahead[who, subject, 1], ranks, z[::-1])) / 2
        return Guess(np.nan_to_num(mean), 1.4 * past.usual_spread)

    def weights(self) -> dict[str, dict[str, np.ndarray]]:
        return self.trained
