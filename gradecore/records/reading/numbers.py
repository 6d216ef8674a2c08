"""Numbers as people write them, and the words that stand for no mark."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from gradecore.records.reading.findings import Findings
from gradecore.records.reading.text import fold, quoted, word_set, words
from gradecore.records.scales import NUMBER

NO_MARK_WORDS = {
    "absent": word_set("""absent, abs, ab, absence, was absent, no show, did not sit, dns, sick, ill, 缺考, 缺,
        未考, 缺席, 旷考, 病假, 请假, ausente, absente, abwesend, fehlt, krank, assente, faltou, no presentado,
        girmedi, vắng"""),
    "excused": word_set("""excused, ex, exc, exempt, exempted, exemption, deferred, excused absence, 免考, 免试,
        缓考, exento, dispensé, disp, befreit, entschuldigt, muaf, miễn"""),
    "unmarked": word_set("""unmarked, n/a, na, n.a., nan, null, none, missing, pending, tbd, no mark, no grade,
        ungraded, not graded, not marked, not submitted, not assigned, not applicable, needs grading,
        needs marking, in progress, 未录入, 未扫, 作弊, 违纪, 不计排名, 无"""),
}
STATUSES = {word: status for status, listed in NO_MARK_WORDS.items() for word in listed}
PENDING = re.compile(r"(needs grading|needs marking|in progress) ?\(.*\)")  # the number is an earlier attempt's
UNRANKED = re.compile(r"(未扫|缺考|免考|0) ?, ?不计排名")
PLAIN_SIGNS = str.maketrans("０１２３４５６７８９．，％／－−–", "0123456789.,%/---")
GROUPED = {
    "point": re.compile(r"[+-]?(?:(?:[1-9]\d{0,2}(?:[, ']\d{3})+|\d+)(?:\.\d*)?|\.\d+)(?:[eE][+-]\d\d?)?", re.ASCII),
    "comma": re.compile(r"[+-]?(?:(?:[1-9]\d{0,2}(?:[. ']\d{3})+|\d+)(?:,\d+)?|,\d+)(?:[eE][+-]\d\d?)?", re.ASCII),
}
SHARE = re.compile(r"(?P<score>.+?) ?(?:%|(?:/|out of) ?(?P<full>[\d.,]+))", re.IGNORECASE)


@lru_cache(maxsize=4096)
def no_mark_status(text: str) -> str:
    """`absent`, `excused` or `unmarked` for a blank, a dash or a usual word for no mark; otherwise ""."""
    folded = fold(text)
    if not folded.strip("-/") or PENDING.fullmatch(folded):
        return "unmarked"
    if unranked := UNRANKED.fullmatch(folded):
        return STATUSES.get(unranked[1], "unmarked")
    return STATUSES.get(words(text), "")


def number(text: str, decimal: str = "point") -> float:
    """NaN for text that is no number. `decimal` matters only for the likes of 1,234, which can be read both ways."""
    text = text.translate(PLAIN_SIGNS)
    for mark in sorted(GROUPED, key=lambda mark: mark != decimal):
        if len(text) <= 40 and GROUPED[mark].fullmatch(text):
            return float(re.sub("[, ']", "", text) if mark == "point" else re.sub("[. ']", "", text).replace(",", "."))
    return math.nan


def mark_and_full(text: str, decimal: str = "point") -> tuple[float, float]:
    """`17` gives (17, NaN), `17/20` gives (17, 20) and `85%` gives (85, 100)."""
    if decimal == "point" and NUMBER.fullmatch(text):
        return float(text), math.nan
    share = SHARE.fullmatch(text[:60].translate(PLAIN_SIGNS))
    if not share:
        return number(text, decimal), math.nan
    full = number(share["full"], decimal) if share["full"] else 100.0
    return (number(share["score"], decimal), full) if full > 0 else (math.nan, math.nan)


def is_mark(text: str) -> bool:
    return not math.isnan(mark_and_full(text)[0])


def decimal_mark(cells: Sequence[str], findings: Findings) -> str:
    """Whether these distinct cells use a decimal "point" or "comma". Asks if it matters and none of them shows it."""
    if findings.choices.decimal:
        return findings.choices.decimal
    joined = "\n".join(cells)
    if not re.search("[,，]", joined) and re.search(r"\d\.(\d\d?|\d{4,})$", joined, re.MULTILINE):
        return "point"  # the usual case, without a look at each of perhaps a million cells
    shown, doubtful, whole = set(), [], []
    for cell in cells:
        text = cell.translate(PLAIN_SIGNS).rstrip(" %")
        fitting = [mark for mark, pattern in GROUPED.items() if pattern.fullmatch(text)]
        if len(fitting) == 1:
            shown.add(fitting[0])
        elif fitting and re.search("[.,]", text):
            doubtful.append(cell)
        elif fitting:
            whole.append(number(text))
    if len(shown) == 1 or not doubtful:
        return "comma" if shown == {"comma"} else "point"
    # 7.125 is an ordinary mark, unless the marks around it are large enough for it to be seven thousand.
    if shown or any("," in cell for cell in doubtful) or (whole and min(whole) > 100):
        example = doubtful[0]
        answers = {mark: f"{number(example.rstrip(' %'), mark):g} (a decimal {mark})" for mark in GROUPED}
        findings.ask(f"{quoted(example)} can be read as two different numbers. Which is it?", "decimal", answers)
    return "point"
