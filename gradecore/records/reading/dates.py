"""Dates as people write them. Day or month first is settled by the whole file, or else asked."""

import re
from collections.abc import Callable, Iterable
from datetime import date, timedelta

from gradecore.errors import InputError
from gradecore.records.reading.findings import Findings
from gradecore.records.reading.numbers import no_mark_status
from gradecore.records.reading.text import fold, quoted, words

FIRST_YEAR, LAST_YEAR = 1950, 2100
MONTH_NAMES = """january enero janvier januar janeiro gennaio ocak січня января janv
    february febrero février februar fevereiro febbraio şubat лютого февраля févr
    march marzo mars märz março mart березня марта mrz
    april abril avril aprile nisan квітня апреля
    may mayo mai maio maggio mayıs травня мая
    june junio juin juni junho giugno haziran червня июня
    july julio juillet juli julho luglio temmuz липня июля
    august agosto août ağustos серпня августа
    september septiembre septembre setembro settembre eylül вересня сентября
    october octubre octobre oktober outubro ottobre ekim жовтня октября
    november noviembre novembre novembro kasım листопада ноября
    december diciembre décembre dezember dezembro dicembre aralık грудня декабря"""
MONTHS = {
    name[:length]: month
    for month, line in enumerate(MONTH_NAMES.splitlines(), 1)
    for name in words(line).split()
    for length in range(3, len(name) + 1)
}
TIME = re.compile(r"[t ,]+\d{1,2}:\d\d.*")
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+")
FILLERS = re.compile(r"(?<=\d)(st|nd|rd|th|er)\b|\b(de|of|р|г)\b")
NUMERIC = re.compile(r"(\d{1,4}) ?[-/.年] ?(\d{1,2})(?: ?[-/.月] ?(\d{1,4}))?[.日]?", re.ASCII)
NO_YEAR = "Dates with no year were left out. Give the year to use them (--year)."
SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


def possible_dates(text: str, year: int = 2000) -> dict[str, date]:
    """What the text means with the "day" first and with the "month" first. `year` is for a date that has none."""
    text = FILLERS.sub("", WEEKDAY.sub("", TIME.sub("", fold(text[:60]))))
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text, re.ASCII):
        return dict.fromkeys(("day", "month"), SPREADSHEET_DAY_ZERO + timedelta(int(text[:5])))
    readings = {}
    for order, (years, month, day) in _fields(text, year).items():
        years += 0 if years > 99 else 2000 if years < 70 else 1900
        if FIRST_YEAR <= years <= LAST_YEAR and 1 <= month <= 12 and 1 <= day <= 31:
            found = date(years, month, 1) + timedelta(day - 1)
            if found.month == month:
                readings[order] = found
    return readings


def is_date(text: str) -> bool:
    """For telling dates from marks and titles, so a bare number is not one."""
    return not re.fullmatch(r"[\d.,]{1,7}|\d+/\d+", text) and bool(possible_dates(text))


def read_dates(cells: Iterable[str], locate: Callable[[str], str], findings: Findings) -> dict[str, date | None]:
    """Each distinct cell's date, or None for a blank or a date with no year. Refuses any other text."""
    year, order = findings.choices.year, findings.choices.date_order
    if year and not (year.isdecimal() and FIRST_YEAR <= int(year) <= LAST_YEAR):
        raise InputError(f"{quoted(year)} is not a year. Give one such as 2024.")
    found: dict[str, date | None] = dict.fromkeys(cells)
    readings = {}
    for cell in found:
        if no_mark_status(cell):
            continue
        if not (possible := possible_dates(cell, int(year or 2000))):
            raise InputError(
                f"{locate(cell)}: {quoted(cell)} is not a date from {FIRST_YEAR} to {LAST_YEAR}. Write it like "
                '2024-10-31, or read the file without its dates (--column "Date=ignore").'
            )
        if year or possible == possible_dates(cell, 2004):
            readings[cell] = possible
        else:
            findings.note(NO_YEAR)
    forced = {next(iter(possible)): cell for cell, possible in readings.items() if len(possible) == 1}
    if len(forced) == 2 or (order and forced and order not in forced):
        wrong = "month" if order != "month" else "day"
        raise InputError(
            f"{locate(forced[wrong])}: {quoted(forced[wrong])} has the {wrong} first, unlike "
            f"{quoted(forced['day' if wrong == 'month' else 'month']) if len(forced) == 2 else 'the order chosen'}. "
            "Write all the dates one way, and give that as the order (--date-order)."
        )
    order = order or next(iter(forced), "")
    doubtful = next((cell for cell, possible in readings.items() if len(set(possible.values())) == 2), None)
    if doubtful and not order:
        answers = {first: f"{day.day} {day:%B %Y} ({first} first)" for first, day in readings[doubtful].items()}
        text = f"{locate(doubtful)}: {quoted(doubtful)} could have the day or the month first. Which is it?"
        findings.ask(text, "date_order", answers)
    return found | {cell: possible[order or "day"] for cell, possible in readings.items()}


def _fields(text: str, year: int) -> dict[str, tuple[int, int, int]]:
    """(year, month, day) for each order, not yet checked."""
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text, re.ASCII):
        text = "-".join(compact.groups())
    if chinese := re.fullmatch(r"(\d{1,2})月(\d{1,2})日?", text, re.ASCII):
        text = f"{year}-{chinese[1]}-{chinese[2]}"
    if numeric := NUMERIC.fullmatch(text):
        first, second, third = int(numeric[1]), int(numeric[2]), int(numeric[3] or 0)
        if len(numeric[1]) == 4:
            return dict.fromkeys(("day", "month"), (first, second, third or 1))
        years = third if numeric[3] else year
        return {"day": (years, second, first), "month": (years, first, second)}
    parts = re.findall(r"[0-9]+|[^\W\d]+", words(text))
    names, numbers = [part for part in parts if not part.isdecimal()], [int(part) for part in parts if part.isdecimal()]
    if len(names) != 1 or names[0] not in MONTHS or len(numbers) not in (1, 2):
        return {}
    day, years = (numbers[0], year) if len(numbers) == 1 else numbers
    if day > 31:  # the year came first, or alone
        day, years = (years if len(numbers) == 2 else 1), day
    return dict.fromkeys(("day", "month"), (years, MONTHS[names[0]], day))
