"""What the next paper in a subject will be like: its full marks, its likely difficulty, and how sure that is."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from gradecore.errors import InputError
from gradecore.exams.forecast.past import Past

GRID = np.linspace(-3, 3, 25)  # standings at which a paper's marks are described
MIDDLE, ONE_DEVIATION = 12, 4
DECAY = 0.7
LEAN = 1.0  # a subject's difficulty is pulled towards that of the others as if by this many more papers
TREND_KEPT = 0.6  # the share of the last rise that is expected again
SAME_SCALE = 1.2  # with full marks unknown, papers whose top marks differ by more than this are on different scales
USUAL_SWING = 0.45  # a paper's difficulty, in standard deviations of its marks, until the records say otherwise


@dataclass(frozen=True)
class NextPaper:
    marks: np.ndarray  # the mark at each standing in GRID
    swing: float  # the standard deviation of the difficulty, in marks
    max_score: float
    lowest: float

    def mark(self, z: np.ndarray) -> np.ndarray:
        return np.interp(z, GRID, self.marks)

    def clip(self, marks: np.ndarray) -> np.ndarray:
        return marks.clip(self.lowest, None if np.isnan(self.max_score) else self.max_score)


@dataclass(frozen=True)
class History:
    """A subject's papers, oldest first: as shares of full marks where those are known, otherwise as marks."""

    shapes: np.ndarray  # (paper, GRID)
    unit: float  # turns them into marks on the next paper
    max_score: float
    in_shares: bool

    @property
    def centres(self) -> np.ndarray:
        return self.shapes[:, MIDDLE - 2 : MIDDLE + 3].mean(1)

    @property
    def deviation(self) -> float:
        """The usual spread of marks. One student, or a paper with one result, has none, so there is a floor."""
        spread = (self.shapes[:, MIDDLE + ONE_DEVIATION] - self.shapes[:, MIDDLE - ONE_DEVIATION]).mean() / 2
        return float(spread or 0.15 * np.abs(self.shapes).max() or 0.1)

    def expected_centre(self, papers: int, rising: bool) -> float:
        """The centre that the first `papers` papers suggest for the one after."""
        centres = self.centres[:papers]
        if rising:
            return float(centres[-1] + TREND_KEPT * np.diff(centres[-2:]).sum())
        return float(_recent(centres))

    def misses(self, rising: bool) -> np.ndarray:
        """How far each paper was from what the earlier ones suggested, in standard deviations of the marks."""
        guesses = [self.expected_centre(papers, rising) for papers in range(1, len(self.shapes))]
        return np.abs(self.centres[1:] - guesses) / self.deviation


def next_papers(past: Past, out_of: Mapping[str, float]) -> dict[str, NextPaper]:
    """Full marks stay as at each subject's latest paper, unless given in `out_of`."""
    standings = past.standings
    columns = {subject: column for column, subject in enumerate(standings.subjects) if standings.held[:, column].any()}
    whole = {subject: _history(past, column, out_of.get(subject, np.nan)) for subject, column in columns.items()}
    rising = _rising(list(whole.values()))
    histories = {subject: h if rising or h.in_shares else _on_one_scale(subject, h) for subject, h in whole.items()}

    misses = {subject: history.misses(rising) for subject, history in histories.items()}
    ages = np.concatenate([np.arange(len(miss))[::-1] for miss in misses.values()])
    # The median, so that one change of test publisher does not widen every range for years.
    typical = np.quantile(
        np.r_[USUAL_SWING, np.concatenate(list(misses.values())) / 0.6745],
        0.5,
        weights=np.r_[2, 0.4**ages],
        method="inverted_cdf",
    )
    centres = {subject: h.expected_centre(len(h.shapes), rising) for subject, h in histories.items()}
    shares = [centres[subject] for subject, history in histories.items() if history.in_shares]
    papers = {}
    for subject, history in histories.items():
        own = DECAY ** np.arange(len(misses[subject]))[::-1]
        swing = np.sqrt((3 * typical**2 + own @ np.minimum(misses[subject], 2 * typical) ** 2) / (3 + own.sum()))
        shape = _recent(history.shapes - history.centres[:, None])
        centre = centres[subject]
        if history.in_shares and not rising:
            centre += (np.mean(shares) - centre) * LEAN / (LEAN + (DECAY ** np.arange(len(history.shapes))).sum())
        marks = history.unit * (centre + shape)
        swing = history.unit * history.deviation * max(swing, 0.1)
        lowest = 0 if history.shapes.min() >= 0 else -np.inf
        papers[subject] = NextPaper(marks, swing, history.max_score, lowest)
    return papers


def _history(past: Past, column: int, out_of: float) -> History:
    standings = past.standings
    exams = np.flatnonzero(standings.held[:, column])
    full = standings.full_marks[exams, column]
    in_shares = not np.isnan(full[-1])
    who = np.flatnonzero(past.known[:, column])
    cells = (who[:, None], exams, column)
    scores = standings.score[cells]
    if in_shares:
        scores = (scores / standings.max_score[cells])[:, ~np.isnan(full)]
    shapes = np.stack([_shape(paper, past.sitting[who, column]) for paper in scores.T])
    max_score = full[-1] if np.isnan(out_of) else out_of
    return History(shapes, max_score if in_shares else 1, max_score, in_shares)


def _shape(scores: np.ndarray, sitting: np.ndarray) -> np.ndarray:
    """A paper's marks at each standing, among those who will sit the next: the rest may have dropped the subject."""
    order = np.argsort(scores)[: (~np.isnan(scores)).sum()]
    weights = sitting[order] + 1e-3
    return np.interp(ndtr(GRID), (weights.cumsum() - weights / 2) / weights.sum(), scores[order])


def _rising(histories: list[History]) -> bool:
    """Whether this is a scale that climbs from one test to the next. Shares of full marks need longer to show it."""
    rises = [np.diff(history.centres) > 0 for history in histories]
    needed = 4 if histories[0].in_shares else 2
    return max(map(len, rises)) >= needed and bool(np.concatenate(rises).mean() >= 0.9)


def _on_one_scale(subject: str, history: History) -> History:
    """With full marks unknown, leave out papers that were plainly marked out of something else."""
    tops = history.shapes[:, -1]
    if np.isnan(history.max_score):
        alike = (tops <= SAME_SCALE * abs(tops[-1])) & (tops * SAME_SCALE >= tops[-1]) | (tops == tops[-1])
    else:
        alike = (tops <= history.max_score) & (tops > 0.7 * history.max_score)
    if not alike.any():
        raise InputError(
            f"The records do not say what the earlier {subject} papers were out of, and none looks like a paper out "
            f"of {history.max_score:g}. Enter their full marks first (in a file, a max_score column)."
        )
    return History(history.shapes[alike], 1, history.max_score, False)


def _recent(values: np.ndarray) -> np.ndarray:
    return np.average(values, 0, DECAY ** np.arange(len(values))[::-1])
