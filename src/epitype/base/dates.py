"""Dates as people write them. A moment is seconds since the epoch."""

from __future__ import annotations

import time

DAY = 86_400.0
WEEK = 7 * DAY

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_CLOCK = (
    r"(?:^|[T\s])(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))?\s*([AP]M)?"
    r"\s*(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$"
)


def utc_stamp(moment: float | None = None, zone: str = "Z") -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime(moment)) + zone


def of_utc_stamp(stamp: str) -> float | None:
    """The moment of a transcript's `2026-01-05T09:30:00.123Z`. A hook cannot afford `parse`."""
    clock = stamp[11:].removesuffix("Z").removesuffix("+00:00")
    try:
        year, month, day = map(int, stamp[:10].split("-"))
        hours, minutes, seconds = map(float, clock.split(":"))
    except ValueError:
        return parse_or_none(stamp) if stamp else None
    year, month = (year - 1, month + 9) if month < 3 else (year, month - 3)  # leap days come last
    days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day
    return (days - 719_469) * DAY + hours * 3600 + minutes * 60 + seconds


def local_stamp() -> str:
    """Now, to the millisecond, with the local offset."""
    from datetime import datetime

    return datetime.now().astimezone().isoformat(timespec="milliseconds")


def minute_of(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def day_of(moment: float | None = None) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def has_time(text: str) -> bool:
    return ":" in text


def parse(text: str) -> float:
    """The moment that `text` names; a bare day starts at local midnight.

    Raises `ValueError` with the reason, also where day and month could be swapped.
    """
    import re
    import unicodedata
    from datetime import datetime, timedelta, timezone

    text = unicodedata.normalize("NFKC", text).strip().upper()
    clock = re.search(_CLOCK, text)
    year, month, day = _calendar_day(text[: clock.start()] if clock else text)
    hour, minute, second, half, zone = clock.groups("") if clock else ("0", "0", "", "", "")
    hours = int(hour) % 12 + (12 if half == "PM" else 0) if half else int(hour)
    offset = None
    if zone:
        digits = "" if zone.isalpha() else zone[1:].replace(":", "")
        shift = timedelta(hours=int(digits[:2] or 0), minutes=int(digits[2:] or 0))
        offset = timezone(-shift if zone[0] == "-" else shift)
    try:
        start = datetime(year, month, day, hours, int(minute), tzinfo=offset)
        return start.timestamp() + float(second or 0)
    except (OverflowError, OSError):
        raise ValueError("it is out of range") from None


def parse_or_none(text: str) -> float | None:
    try:
        return parse(text) if text else None
    except ValueError:
        return None


def parse_end(text: str) -> float | None:
    """When something that holds until `text` ends. A bare day counts whole."""
    moment = parse_or_none(text)
    return moment if moment is None or has_time(text) else moment + DAY


def _calendar_day(text: str) -> tuple[int, int, int]:
    import re

    if re.fullmatch(r"\d{8}", text):
        return int(text[:4]), int(text[4:6]), int(text[6:])
    numbers = re.findall(r"\d+", text)
    months = [word[:3] for word in re.findall("[a-z]{3,}", text.lower()) if word[:3] in _MONTHS]
    years = [number for number in numbers if len(number) == 4]
    others = [int(number) for number in numbers if len(number) != 4]
    if len(years) != 1 or len(others) + len(months) != 2 or not others:
        raise ValueError("it is not a day with a four-digit year")
    year = int(years[0])
    if months:
        return year, _MONTHS.index(months[0]) + 1, others[0]
    first, second = others
    if numbers[0] == years[0] or second > 12 or first == second:
        return year, first, second
    if first > 12:
        return year, second, first
    raise ValueError("day and month could be either way round")
