"""How a class did at one exam: by subject, by student, and beside the other classes."""

import numpy as np
import pandas as pd

from gradecore.exams.averages import mean_known
from gradecore.exams.standings import Standings
from gradecore.phrases import listed
from gradecore.records.exams import PassLine

EXCELLENT = 85  # percent of full marks
SUMMARY_HEADINGS = {
    "subject": "Subject",
    "sat": "Sat",
    "absent": "Absent",
    "max_score": "Out of",
    "mean": "Mean",
    "median": "Median",
    "spread": "Spread",
    "pass_rate": "Passed",
    "excellence_rate": "Excellent",
    "change": "Change",
    "standing_change": "Change in standing",
    "compared": "Compared",
    "since": "Since",
    "mean_before": "Their mean then",
    "mean_now": "Their mean now",
}
SUMMARY_STYLES = {"max_score": "{:g}", "pass_rate": "{:.0f}%", "excellence_rate": "{:.0f}%"}
SUMMARY_STYLES |= dict.fromkeys(("mean", "median", "spread", "mean_before", "mean_now"), "{:.1f}")
SUMMARY_STYLES |= dict.fromkeys(("change", "standing_change"), "{:+z.1f}")
OWN_COLUMNS = ("student", "name", "class", "students", "sat", "standing", "trend")


def exams_sat(standings: Standings, class_name: str | None) -> list[str]:
    """The exams at which the class (everyone, for None) has a mark, oldest first."""
    return standings.exams[standings.sat[standings.members(class_name)].any((0, 2))].tolist()


def subject_summary(
    standings: Standings, pass_line: PassLine, class_name: str | None, exam: str, excellent: float = EXCELLENT
) -> pd.DataFrame:
    """A row for each subject sat, in the columns of `SUMMARY_HEADINGS`. What cannot be known is NaN.

    Rates are percents of those who sat, and `spread` is the standard deviation. Change is measured on the `compared`
    students who also sat the subject at the class's exam before (`since`): `change` in points of percent of full
    marks, and `standing_change` in percentile among everyone who sat both, which an easier paper does not move.
    """
    members, now = standings.members(class_name), standings.exams.get_loc(exam)
    marks, full = _on_one_total(standings, members, now)
    rows = []
    for column in np.flatnonzero((~np.isnan(marks)).any(0)).tolist():
        subject, sat = standings.subjects[column], ~np.isnan(marks[:, column])
        own, cell = marks[sat, column], (members[sat], now, column)
        score, total = standings.score[cell], standings.max_score[cell]
        rows.append({
            "subject": subject,
            "sat": len(own),
            "absent": int(standings.absent[members, now, column].sum()),
            "max_score": full[column],
            "mean": own.mean(),
            "median": np.median(own),
            "spread": own.std(ddof=1) if len(own) > 1 else np.nan,
            "pass_rate": _reached(score, pass_line.mark(subject, total)),
            "excellence_rate": _reached(score, excellent * total / 100),
            **_change(standings, members, now, column),
        })  # fmt: skip
    return pd.DataFrame(rows, columns=list(SUMMARY_HEADINGS))


def summary_columns(summary: pd.DataFrame) -> list[str]:
    """The columns worth showing: none that is empty, and raw means only where no fair change can be given."""
    fair = (summary.change.notna() | summary.standing_change.notna() | (summary.compared == 0)).all()
    unwanted = ["mean_before", "mean_now"] if fair else []
    unwanted += [name for name in ("absent", "compared", "since") if not summary[name].astype(bool).any()]
    return [name for name in summary if name not in unwanted and summary[name].notna().any()]


def summary_cells(summary: pd.DataFrame) -> pd.DataFrame:
    """The `summary_columns` as text."""
    styles = dict.fromkeys(summary, "{}") | SUMMARY_STYLES
    return pd.DataFrame({
        name: ["" if pd.isna(value) else styles[name].format(value) for value in summary[name]]
        for name in summary_columns(summary)
    })  # fmt: skip


def summary_notes(summary: pd.DataFrame, excellent: float = EXCELLENT) -> list[str]:
    """What the columns shown mean, and why any is missing."""
    meanings = {
        "spread": "About two in three marks lie within one spread of the mean.",
        "excellence_rate": f"Excellent is {excellent:g}% of full marks or more.",
        "compared": "Change is measured on the same students: those who sat both papers.",
        "change": "It is in points of percent of full marks, and an easier paper raises it.",
        "standing_change": "Change in standing is in percentile points against the other classes on the same papers.",
        "mean_before": "The means then and now can be compared only if both papers had the same full marks.",
    }
    notes = [meanings[name] for name in meanings if name in summary_columns(summary)]
    if unknown := summary.subject[summary.max_score.isna()].tolist():
        notes.append(f"Rates need full marks, which are not known for {listed(unknown)}.")
    return notes


def mark_sheet(standings: Standings, class_name: str | None, exam: str) -> pd.DataFrame:
    """The best first: `student`, `class`, `subject_columns`, `standing` (mean percentile), and its `trend` so far."""
    members, now = standings.members(class_name), standings.exams.get_loc(exam)
    trends = mean_known(standings.percentile[members, : now + 1], 2).round(1)
    sheet = pd.DataFrame({
        "student": standings.students[members],
        "class": standings.classes[members],
        **{name: standings.score[members, now, at] for name, at in subject_columns(standings, members, now).items()},
        "standing": trends[:, -1],
        "trend": [row[known].tolist() for row, known in zip(trends, ~np.isnan(trends), strict=True)],
    })  # fmt: skip
    return sheet.sort_values("standing", ascending=False, kind="stable", ignore_index=True)


def classes_side_by_side(standings: Standings, exam: str) -> pd.DataFrame:
    """A row a class: `class`, `students`, `sat`, each subject's mean mark, and `standing` (mean percentile)."""
    everyone, now = standings.members(None), standings.exams.get_loc(exam)
    marks = _on_one_total(standings, everyone, now)[0]
    students = pd.DataFrame({name: marks[:, at] for name, at in subject_columns(standings, everyone, now).items()})
    students["standing"] = mean_known(standings.percentile[:, now], 1)
    classes = students.groupby(standings.classes)
    sizes = pd.DataFrame({"students": classes.size(), "sat": classes["standing"].count()})
    return sizes.join(classes.mean()).loc[standings.class_names].rename_axis("class").reset_index()


def subject_columns(standings: Standings, members: np.ndarray, exam: int) -> dict[str, int]:
    """The places of the subjects sat, by their headings in a wide table."""
    sat = np.flatnonzero(standings.sat[members, exam].any(0)).tolist()
    return {standings.subjects[at] + " (mark)" * (standings.subjects[at] in OWN_COLUMNS): at for at in sat}


def _on_one_total(standings: Standings, members: np.ndarray, exam: int) -> tuple[np.ndarray, np.ndarray]:
    """(member, subject) marks, scaled to each paper's highest total where its totals differ, and those totals."""
    totals = standings.max_score[members, exam]
    full = np.fmax.reduce(totals, axis=0, initial=np.nan)
    return standings.score[members, exam] * np.nan_to_num(full / totals, nan=1), full


def _reached(score: np.ndarray, line: np.ndarray | float) -> float:
    return np.nan if np.isnan(line).any() else float(100 * np.mean(score >= line - 1e-9))


def _change(standings: Standings, members: np.ndarray, now: int, column: int) -> dict[str, float | str]:
    sat = standings.sat[:, :, column]
    shared = (sat[members, :now] & sat[members, now, None]).sum(0)
    if not shared.any():
        return {"compared": 0, "since": ""}
    then = np.flatnonzero(shared >= shared.max() / 4)[-1]  # not a resit that a handful took
    both = sat[:, then] & sat[:, now]
    same = members[both[members]]
    percent, score = (values[same][:, [then, now], column].mean(0) for values in (standings.percent, standings.score))
    # Ranked afresh among those who sat both: when weaker students drop a subject, the rest would seem to fall.
    places = pd.DataFrame(standings.percentile[both][:, [then, now], column], np.flatnonzero(both)).rank(pct=True)
    standing = 100 * places.loc[same].mean().to_numpy()
    return {
        "compared": len(same),
        "since": standings.exams[then],
        "change": percent[1] - percent[0],
        "standing_change": standing[1] - standing[0] if both.sum() >= 1.25 * len(same) else np.nan,
        "mean_before": score[0],
        "mean_now": score[1],
    }
