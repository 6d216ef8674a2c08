"""The guesses that a teacher could make by hand, which every other method has to beat."""

import numpy as np
from scipy.special import ndtri

from gradecore.exams.forecast.past import Forecaster, Guess, Past, latest, recent_mean
from gradecore.progress import Progress


class LastExam(Forecaster):
    def predict(self, past: Past, progress: Progress) -> Guess:
        return Guess(np.nan_to_num(latest(past.standings.z)), 1.25 * past.usual_spread)


class WeightedMean(Forecaster):
    def predict(self, past: Past, progress: Progress) -> Guess:
        percentile = recent_mean(past.standings.percentile, past.standings.held, 0.7)
        return Guess(np.nan_to_num(ndtri(percentile / 100)), past.usual_spread)


class SteadiedMean(Forecaster):
    replays = 1  # pages make this one while the teacher waits

    def predict(self, past: Past, progress: Progress) -> Guess:
        return Guess(past.levels[:, -1], past.usual_spread).among_sitters(past)
