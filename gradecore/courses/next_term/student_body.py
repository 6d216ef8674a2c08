"""Who had taken what as a term began, and two ways to find a student's peers: cohorts and look-alikes."""

import numpy as np
import pandas as pd
from scipy import sparse

from gradecore.courses.next_term.history import History

LOOK_ALIKES = 30
POOL = 1200  # at most this many students of a major are searched, so that the cost grows in step with the records


def course_matrix(rows: pd.DataFrame, history: History, values: pd.Series | None = None) -> sparse.csr_array:
    """[students, courses], with `values` or else 1 where there is a row."""
    cells = np.ones(len(rows), "f4") if values is None else values.to_numpy("f4")
    places = rows.student.to_numpy("i4"), rows.course.to_numpy("i4")
    matrix = sparse.csr_array((cells, places), (len(history.students), len(history.catalogue)))
    return matrix.sign() if values is None else matrix


class StudentBody:
    """`had`, `done` (passed) and `last` (in the student's last full term) are the past; `took` is the term itself."""

    def __init__(self, history: History, term: int) -> None:
        past = history.before(term)
        counted = past.term.where(history.full[past.term], -1)
        self.had = course_matrix(past, history)
        self.done = course_matrix(past[past.settled], history)
        self.last = course_matrix(past[counted == counted.groupby(past.student).transform("max")], history)
        self.took = course_matrix(history.during(term), history)
        self.present = np.flatnonzero(self.took.sum(1))
        self.came = self.present[history.first_terms[self.present] < term]  # those with a past
        self.stage, self.major = history.stages(term).clip(0), history.majors_before(term)
        profile = sparse.hstack([self.had, self.last, self.had - self.done], format="csr")
        self.profile = sparse.diags_array(1 / np.sqrt(profile.sum(1).clip(1))) @ profile

    def retake_rates(self) -> np.ndarray:
        """For each course, the share who took it of those who had tried it and not passed."""
        owed = (self.had - self.done)[self.came]
        return (owed * self.took[self.came]).sum(0) / (owed.sum(0) + 5)


class Cohorts:
    """Classmates began in the same term, in the same major. The year above was at their stage a year earlier."""

    def __init__(self, now: StudentBody, recent: StudentBody, earlier: StudentBody | None) -> None:
        older, present = (earlier.came if earlier else recent.came[:0]), recent.present
        earlier = earlier or recent
        stages = now.stage.max() + 1
        cohort, above = now.major * stages + now.stage, earlier.major * stages + earlier.stage
        # Only groups that someone is in get a row.
        cohort, above = np.unique([cohort, above], return_inverse=True)[1].reshape(2, -1)
        size = max(cohort.max(), above.max(), now.major.max(), stages) + 1

        def total(groups: np.ndarray, who: np.ndarray, matrix: sparse.csr_array) -> np.ndarray:
            return (
                sparse.csr_array((np.ones(len(who), "f4"), (groups[who], who)), (size, len(groups))) @ matrix
            ).toarray()

        def share(
            groups: np.ndarray, who: np.ndarray, part: sparse.csr_array, done: sparse.csr_array | None = None
        ) -> np.ndarray:
            """[groups, courses]: the share of `who` in `part`, leaving aside those who were `done` with the course."""
            count = np.bincount(groups[who], minlength=size).astype("f4")[:, None] + 2
            return (total(groups, who, part) / (count if done is None else count - total(groups, who, done))).clip(0, 1)

        ahead = np.bincount(above[older], minlength=size).astype("f4")[:, None]
        self._tables = {
            "has_year_above": (cohort, ahead / (ahead + 10)),
            "above_took": (cohort, share(above, older, earlier.took, earlier.done)),
            "above_had_then": (cohort, share(above, older, earlier.had)),
            "above_had": (cohort, share(above, older, now.had)),
            "above_took_any_major": (now.stage, share(earlier.stage, older, earlier.took, earlier.done)),
            "mates_took": (cohort, share(cohort, present, recent.took, recent.done)),
            "mates_had": (cohort, share(cohort, present, now.had)),
            "ours": (cohort, total(cohort, present, now.had) / (now.had[present].sum(0) + 1)),
            "year_took": (now.stage, share(now.stage, present, recent.took, recent.done)),
            "year_had": (now.stage, share(now.stage, present, now.had)),
            "major_had": (now.major, np.sqrt(share(now.major, present, now.had))),
        }

    def shares(self, students: np.ndarray) -> dict[str, np.ndarray]:
        return {name: table[groups[students]] for name, (groups, table) in self._tables.items()}


def look_alikes(now: StudentBody, students: np.ndarray, then: StudentBody, pool: np.ndarray) -> sparse.csr_array:
    """[students, everyone]: equal weights on those of `pool` whose transcripts `then` were most like each one's now."""
    count = min(LOOK_ALIKES, len(pool))
    nearest = np.zeros((len(students), count), "i4")
    for major in np.unique(now.major[students]) if count else []:
        ours, theirs = now.major[students] == major, pool[then.major[pool] == major]
        theirs = theirs if len(theirs) >= count else pool
        theirs = theirs[:: -(-len(theirs) // POOL)]
        used = np.unique(then.profile[theirs].indices)
        profiles = then.profile[theirs][:, used].T.toarray(order="C")
        for rows in np.array_split(np.flatnonzero(ours), ours.sum() // POOL + 1):
            similar = now.profile[students[rows]][:, used] @ profiles
            nearest[rows] = theirs[np.argpartition(-similar, count - 1, axis=1)[:, :count]]
    weights, starts = np.full(nearest.size, 1 / max(count, 1), "f4"), np.arange(len(students) + 1) * count
    return sparse.csr_array((weights, nearest.ravel(), starts), (len(students), len(now.major)))
