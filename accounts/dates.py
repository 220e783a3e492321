"""Dates as the reader would write them, in the reader's time zone. The year is left out if it is this one."""

from datetime import datetime

from babel.dates import format_datetime
from django.utils import timezone, translation


def clock(when: datetime) -> str:
    """`18:30`"""
    return f"{timezone.localtime(when):%H:%M}"


def day(when: datetime) -> str:
    """`25 dec`"""
    return _written(when, "d MMM{year}")


def moment(when: datetime) -> str:
    """`25 dec 18:30`"""
    return _written(when, "d MMM{year} HH:mm")


def appointment(when: datetime) -> str:
    """`fredag 25 december 18:30`"""
    return _written(when, "EEEE d MMMM{year} HH:mm")


def _written(when: datetime, pattern: str) -> str:
    local = timezone.localtime(when)
    pattern = pattern.format(year="" if local.year == timezone.localdate().year else " y")
    locale = translation.to_locale(translation.get_language())
    # Swedish shortens a month with a full stop, which nobody writes in a date.
    return format_datetime(local, pattern, locale=locale).replace(".", "")
