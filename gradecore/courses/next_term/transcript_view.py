"""One student's transcript, a line for each term."""

import pandas as pd


def by_term(own: pd.DataFrame) -> pd.DataFrame:
    """`term, courses, gpa, failed` from a student's attempts. `courses` is text, and `gpa` is in points.

    The GPA is weighted by credits where the term has any.
    """
    usual = own.credits[own.credits > 0].median()
    credits = own.credits.clip(lower=0).fillna(usual) if usual > 0 else pd.Series(1.0, own.index)
    credits = credits * own.points.notna()
    parts = own.assign(
        text=own.course + " (" + own.grade.where(own.grade != "", "no result") + ")",
        counted=credits,
        earned=credits * own.points,
        failed=own.passed == 0,
    )
    terms = parts.groupby("term", sort=False)
    sums = terms[["earned", "counted", "failed"]].sum()
    lines = {"courses": terms.text.agg(",  ".join), "gpa": sums.earned / sums.counted, "failed": sums.failed}
    return pd.DataFrame(lines).reset_index()
