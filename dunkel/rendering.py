"""What differs between two renderings of the same values, and remembering all that does not."""

import secrets
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from datetime import tzinfo
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from cachetools.keys import hashkey
from django.db.models import Model
from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.utils import timezone, translation
from jinja2 import Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from campaign.archived import is_read_only
from rules.text import reader_language

# Users' text cannot forge these, since its "<" is escaped.
FORM_FIELDS = Markup("<!--form fields-->")
RETURN_FIELD = Markup("<!--return field-->")
_REMEMBERED_CHARACTERS = 12_000_000


class Reader(NamedTuple):
    """All that a remembered macro can learn besides its arguments."""

    language: str
    text_language: str
    zone: tzinfo
    year: int
    """Dates in this year are written without it."""
    is_read_only: bool


reader: ContextVar[Reader] = ContextVar("reader")
_request: ContextVar[HttpRequest | None] = ContextVar("request")
_remembered: LRUCache[Hashable, Markup] = LRUCache(_REMEMBERED_CHARACTERS, getsizeof=len)
_lock = Lock()


class Page(Template):
    """Forms get their hidden fields last, so that the rest of a form is the same in every request."""

    def render(self, *args: Any, **values: Any) -> str:
        values = dict(*args, **values)
        request = values.get("request")
        zone = timezone.get_current_timezone()
        languages = translation.get_language(), reader_language.get()
        now = Reader(*languages, zone, timezone.now().astimezone(zone).year, is_read_only(request))
        before = reader.set(now), _request.set(request)
        try:
            html = super().render(values)
        finally:
            reader.reset(before[0])
            _request.reset(before[1])
        if FORM_FIELDS not in html:
            return html
        assert request
        token = _hidden("token", secrets.token_hex(16))
        html = html.replace(FORM_FIELDS, f"{csrf_input(request)}{token}")
        return html.replace(RETURN_FIELD, _hidden("next", request.get_full_path()))


def _hidden(name: str, value: str) -> str:
    return Markup('<input type="hidden" name="{}" value="{}">').format(name, value)


def current_path() -> str:
    request = _request.get()
    assert request, "A remembered macro may not depend on the request."
    return request.path


@pass_context
def remembered(context: Context, macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """The macro, run once for each reader and arguments. These must be values: frozen, and no model rows.

    Its template is imported without context, so it has nothing else to go by: it can neither go stale,
    nor show one viewer what was rendered for another.
    """
    if "request" in context:
        raise TypeError(f"{context.name} remembers a macro, so import it without context.")

    def recall(*arguments: Hashable, **options: Hashable) -> Markup:
        key = hashkey(macro, reader.get(), *arguments, **options)
        with _lock:
            html = _remembered.get(key)
        if html is None:
            if any(isinstance(each, Model) for each in key):
                raise TypeError("A remembered macro takes values: a row is equal to itself after a change.")
            outer = _request.set(None)
            try:
                html = macro(*arguments, **options)
            finally:
                _request.reset(outer)
            with _lock:
                _remembered[key] = html
        return html

    return recall
