"""How much is read. Each limit is well above what a large school needs."""

from gradecore.errors import InputError

MEGABYTE = 2**20
FILE_MEGABYTES = 200
UNPACKED_MEGABYTES = 500
ROWS = 3_000_000
COLUMNS = 2_000
ENTRIES = 5_000_000
CELLS = 40_000_000
SHEETS = 200
SUBJECTS = 500
EXAMS = 2_000
TERMS = 500
YEARS = 40


def check_limit(count: float, limit: int, what: str, remedy: str = "Split it into smaller files.") -> None:
    if count > limit:
        raise InputError(f"It has {count:,.0f} {what}, and the limit is {limit:,}. {remedy}")
