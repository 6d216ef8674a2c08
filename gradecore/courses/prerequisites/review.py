"""Holding the declared prerequisites against the records, and finding the bottlenecks."""

import numpy as np
import pandas as pd

from gradecore.courses.prerequisites.result import PAIR, Prerequisites
from gradecore.records.reading.spellings import label_key

SUPPORTED, NOT_SUPPORTED, CANNOT_TEST, UNDECLARED = "Supported", "Not supported", "Cannot be tested", "Undeclared"
VERDICTS = (SUPPORTED, NOT_SUPPORTED, CANNOT_TEST, UNDECLARED)
STRONG = 0.2  # a link's strength


def review_declared(result: Prerequisites, declared: pd.DataFrame) -> pd.DataFrame:
    """`prerequisite, course, verdict, reason, strength, students` for each declared pair and strong undeclared link.

    "Not supported" needs the records to rule out a strong link. A pair that is merely unproven cannot be tested.
    """
    declared = _matched(result, declared)
    measures = [*PAIR, "strength", "strength_high", "students"]
    grades = result.pairs.loc[result.pairs.outcome == "", measures].assign(link=False)
    tested = pd.concat([result.links[measures].assign(link=True), grades]).drop_duplicates(PAIR)
    table = declared.merge(tested, "left", PAIR)
    why_not = dict(zip(result.courses.course, result.courses.why_not, strict=True))
    verdicts = [_verdict(why_not, *row) for row in table[[*PAIR, "link", "strength_high"]].to_numpy()]
    table[["verdict", "reason"]] = pd.DataFrame(verdicts, columns=["verdict", "reason"], dtype="str")
    links = result.links.merge(declared, "left", PAIR, indicator="side")
    extra = links[(links.side == "left_only") & (links.strength >= STRONG)]
    table = pd.concat([table, extra.assign(verdict=UNDECLARED, reason="A strong link that your list does not have.")])
    order = np.lexsort((-table.strength.to_numpy(float), table.verdict.map(VERDICTS.index).to_numpy(int)))
    return table.iloc[order][[*PAIR, "verdict", "reason", "strength", "students"]].reset_index(drop=True)


def bottlenecks(result: Prerequisites, declared: pd.DataFrame | None = None) -> pd.DataFrame:
    """The courses that are large enough to judge, worst first, with `direct` and `dependants` counts of courses.

    A course depends on another through drawn links and declared prerequisites, by any number of steps. The order is
    by `weight`: the mean of the fail, withdraw and repeat rates, times one more than the number of dependants.
    """
    edges = pd.concat([result.links[PAIR], *([] if declared is None else [_matched(result, declared)])])
    after = neighbours(edges.prerequisite, edges.course)
    table = result.courses.dropna(subset="fail_rate").drop(columns="why_not")
    table["direct"] = [len(after.get(course, ())) for course in table.course]
    table["dependants"] = [len(reachable(after, course)) for course in table.course]
    table["weight"] = table[["fail_rate", "withdraw_rate", "repeat_rate"]].mean(axis=1) * (1 + table.dependants)
    return table.sort_values("weight", ascending=False, kind="stable", ignore_index=True)


def neighbours(starts: pd.Series, ends: pd.Series) -> dict[str, set[str]]:
    next_to: dict[str, set[str]] = {}
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        next_to.setdefault(start, set()).add(end)
    return next_to


def reachable(next_to: dict[str, set[str]], course: str) -> set[str]:
    """Every other course that can be reached from this one."""
    found, front = {course}, {course}
    while front:
        front = {other for own in front for other in next_to.get(own, ())} - found
        found |= front
    return found - {course}


def _matched(result: Prerequisites, declared: pd.DataFrame) -> pd.DataFrame:
    """A catalogue may write CS101 as "cs 101", or give its title."""

    def key(text: str) -> str:
        return label_key(text).replace(" ", "")

    titled = result.courses.drop_duplicates("title", keep=False)
    codes = {key(title): course for course, title in zip(titled.course, titled.title, strict=True)}
    codes |= {key(course): course for course in result.titles}
    matched = declared[PAIR].map(lambda text: text if text in result.titles else codes.get(key(text), text))
    return matched.astype("str").drop_duplicates(ignore_index=True)


def _verdict(why_not: dict[str, str], prerequisite: str, course: str, link: object, most: float) -> tuple[str, str]:
    if unknown := [name for name in (prerequisite, course) if name not in why_not]:
        return CANNOT_TEST, f"{unknown[0]} is not in the records."
    if why_not[course]:
        return CANNOT_TEST, f"{course} has no model. {why_not[course]}"
    if np.isnan(most):
        return CANNOT_TEST, f"Too few students finished {prerequisite} in an earlier term than {course}."
    if link:
        return SUPPORTED, "The two go together beyond general attainment."
    if most < STRONG:
        return NOT_SUPPORTED, "Beyond general attainment and other earlier courses, any link is weak at most."
    return CANNOT_TEST, "Too few students to tell either way."
