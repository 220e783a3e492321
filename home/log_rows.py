"""The GM's log, in which one tap is one row."""

from itertools import groupby

from campaign.models import LogEntry


def rows_of(entries: list[LogEntry]) -> list[list[LogEntry]]:
    return [list(row) for _first, row in groupby(entries, _first_of_its_tap)]


def _first_of_its_tap(entry: LogEntry) -> int:
    return entry.joint.first_id if hasattr(entry, "joint") else entry.pk
