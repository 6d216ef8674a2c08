"""How far each student's latest exam was from their usual, measured against their own usual ups and downs."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr

from gradecore.exams.averages import mean_known, on_same_subjects
from gradecore.exams.forecast.past import DECAY, ratio, running_sums
from gradecore.exams.standings import Standings

# Until a student's own record says otherwise, their ups and downs are everyone's, as if for this many exams.
OWN_PRIOR = 4
# With few students to go on, everyone's are those of a usual school, as if for this many students.
USUAL_PRIOR, USUAL_OVERALL, USUAL_SUBJECT = 5, 0.35, 0.6


@dataclass(frozen=True, eq=False)
class Changes:
    """At the latest exam of each student's class. NaN for a student who missed it, or has no earlier mark."""

    exam: np.ndarray  # (student,) its place
    usual: np.ndarray  # (student, subject) percentiles
    now: np.ndarray
    by_subject: np.ndarray  # (student, subject) the change, in the student's own standard deviations
    overall: np.ndarray  # (student,) the same, over all of its papers

    @classmethod
    def of(cls, standings: Standings) -> Changes:
        z, exam = standings.z, _latest_exams(standings)
        usual = np.full_like(z, np.nan)
        usual[:, 1:] = ratio(*running_sums(z, standings.held, DECAY))[:, :-1]
        # When weaker students drop a subject, all the rest lose standing in it. That is no one's fall.
        surprise = z - usual
        shift = np.nan_to_num(mean_known(surprise, 0))
        surprise -= shift
        papers = (~np.isnan(surprise)).sum(2)
        # A mean over few papers swings more, though by less than if the papers had nothing in common.
        overall = mean_known(surprise, 2) / np.sqrt(1 + 2 / papers.clip(1))
        latest = (np.arange(len(z)), exam)
        return cls(
            exam,
            100 * ndtr(usual[latest] + shift[exam]),
            standings.percentile[latest],
            _in_own_deviations(surprise, exam, USUAL_SUBJECT),
            _in_own_deviations(overall[..., None], exam, USUAL_OVERALL)[:, 0],
        )

    @property
    def standing(self) -> tuple[np.ndarray, np.ndarray]:
        """(student,) mean percentiles, usual and now, over the same subjects."""
        return on_same_subjects(self.usual, self.now)


def share_entered(standings: Standings) -> np.ndarray:
    """(student, exam): the share of the student's class who have a mark at that exam."""
    return pd.DataFrame(standings.sat.any(2)).groupby(standings.classes).transform("mean").to_numpy()


def _latest_exams(standings: Standings) -> np.ndarray:
    """The last exam that a good part of each student's class sat, and so not a resit."""
    share = share_entered(standings)
    return share.shape[1] - 1 - (share >= share.max(1, keepdims=True) / 3)[:, ::-1].argmax(1)


def _in_own_deviations(surprise: np.ndarray, exam: np.ndarray, usual: float) -> np.ndarray:
    """The (student, exam, subject) surprises at each student's `exam`, over the size of their earlier ones."""
    known, squares = ~np.isnan(surprise), np.nan_to_num(surprise) ** 2
    everyone = (squares.sum(0) + USUAL_PRIOR * usual**2) / (known.sum(0) + USUAL_PRIOR)
    earlier = np.arange(surprise.shape[1]) < exam[:, None]
    total, count = ((values.sum(2) * earlier).sum(1) for values in (squares / everyone, known))
    prior = OWN_PRIOR * surprise.shape[2]
    own = (total + prior) / (count + prior)
    return surprise[np.arange(len(exam)), exam] / np.sqrt(everyone[exam] * own[:, None])
