"""The weighted mean that the network corrects, with its weights fitted to the cohort's earlier exams."""

import numpy as np

from gradecore.exams.forecast.past import Past, ratio, running_sums

RECENCY = 0.8
FIRMNESS, LINK_FIRMNESS = 40, 100  # ridge penalties that hold the weights near those of `Past.levels`
MOST_FITTED = 3000


def fitted_means(past: Past) -> tuple[list[np.ndarray], np.ndarray]:
    """Summaries of each history, and the mean that they give. All are (student, exam, subject), up to that exam."""
    standings, levels = past.standings, past.levels
    taken = standings.sat.cumsum(1) > 0
    summaries = []
    for decay in (0.1, 0.95):
        sums, weights = running_sums(past.z, standings.held, decay)
        summaries += [(ratio(sums, weights, 0) - levels) * taken, past.across_subjects(decay) - levels]
    class_means = past.class_sums(levels * taken) / (past.class_sums(taken) + 5)
    summaries += [past.overall - levels, class_means[past.room]]
    shared = np.stack([levels, levels / (1 + past.evidence[1]), *summaries], -1, dtype=np.float32)
    leanings = (levels - past.overall).astype(np.float32)  # each subject has its own weights on these

    sample = slice(None, None, -(-len(levels) // MOST_FITTED))
    misses = centred(np.where(taken[sample, :-1], standings.z[sample, 1:] - levels[sample, :-1], np.nan))
    subjects, width = levels.shape[2], shared.shape[-1]
    age = standings.held[:0:-1].cumsum(0)[::-1] - 1
    penalties = np.r_[[FIRMNESS] * width, [LINK_FIRMNESS] * subjects**2]
    gram, moment = np.diag(penalties.astype(float)), np.zeros(len(penalties))
    for subject in range(subjects):
        scored = ~np.isnan(misses[..., subject])
        inputs = np.concatenate([shared[sample, :-1, subject], leanings[sample, :-1]], -1)
        inputs = centred(np.where(scored[..., None], inputs, np.nan))[scored]
        weighted = inputs.T * RECENCY ** age[np.nonzero(scored)[1], subject]
        own = np.r_[:width, width + subject * subjects : width + (subject + 1) * subjects]
        gram[np.ix_(own, own)] += weighted @ inputs
        moment[own] += weighted @ misses[scored, subject]
    common, links = np.split(np.linalg.solve(gram, moment).astype(np.float32), [width])
    return summaries, levels + shared @ common + leanings @ links.reshape(subjects, subjects).T


def centred(values: np.ndarray) -> np.ndarray:
    """Percentiles are among those who sat, so a shift shared by a whole paper says nothing about anyone."""
    return values - ratio(np.nansum(values, 0), (~np.isnan(values)).sum(0), 0)
