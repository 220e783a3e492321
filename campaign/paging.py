"""The log, a page at a time, however long it has grown."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.models import LogEntry
from common.fields import MAX_ID, Form, WholeNumber

PAGE_SIZE = 50


class _Position(Form):
    before = WholeNumber(min_value=1, max_value=MAX_ID)


@dataclass(frozen=True)
class LogPage:
    entries: list[LogEntry]
    has_newer: bool
    has_older: bool


def log_page(request: HttpRequest, log: QuerySet[LogEntry]) -> LogPage:
    """A reversal is shown in the row that it undoes, or in its own if that row is on another page."""
    position = _Position(request.GET)
    if position.is_valid():
        log = log.filter(pk__lt=position.cleaned_data["before"])
    ids = list(log.filter(reverses=None).values_list("pk", flat=True)[: PAGE_SIZE + 1])
    has_older = len(ids) > PAGE_SIZE
    oldest = ids[PAGE_SIZE - 1] if has_older else 0
    shown = log.filter(pk__gte=oldest).exclude(reverses__gte=oldest)
    entries = shown.select_related("actor__user", "subject__user", "reversal__actor__user")
    return LogPage(list(entries), position.is_valid(), has_older)
