"""The log, a page at a time, however long it has grown."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.fields import MAX_ID, Form, WholeNumber
from campaign.models import LogEntry

PAGE_SIZE = 50


class _Position(Form):
    before = WholeNumber(min_value=1, max_value=MAX_ID)


@dataclass(frozen=True)
class LogPage:
    entries: list[LogEntry]
    has_newer: bool
    has_older: bool


def log_page(request: HttpRequest, log: QuerySet[LogEntry]) -> LogPage:
    position = _Position(request.GET)
    if position.is_valid():
        log = log.filter(pk__lt=position.cleaned_data["before"])
    entries = list(log.select_related("actor__user", "subject__user", "reversal")[: PAGE_SIZE + 1])
    return LogPage(entries[:PAGE_SIZE], position.is_valid(), len(entries) > PAGE_SIZE)
