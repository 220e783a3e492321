"""What differs between two renderings of the same values, and remembering all that does not."""

import secrets
from collections import namedtuple
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import tzinfo
from functools import cache
from threading import Lock
from typing import Any, NamedTuple

from cachetools import FIFOCache
from django.db.models import Model
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils import timezone, translation
from jinja2 import Template, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from rules.text import reader_language

# Users' text cannot forge these, since its "<" is escaped.
FORM_FIELDS = Markup("<!--form fields-->")
RETURN_FIELD = Markup("<!--return field-->")
_REMEMBERED_BYTES = 22_000_000
_BYTES_OF_A_KEY = 1_200  # Roughly.


class Reader(NamedTuple):
    """All that a remembered macro or a region can learn besides its arguments."""

    language: str
    text_language: str
    zone: tzinfo
    year: int
    """Dates in this year are written without it."""
    is_read_only: bool

    @classmethod
    def now(cls, *, is_read_only: bool) -> "Reader":
        zone = timezone.get_current_timezone()
        year = timezone.now().astimezone(zone).year
        return cls(translation.get_language(), reader_language.get(), zone, year, is_read_only)

    @classmethod
    def of(cls, request: HttpRequest | None) -> "Reader":
        """A form that was posted and refused is shown even so, since it holds what was typed."""
        is_archived = getattr(request, "in_archived_campaign", False)
        return cls.now(is_read_only=bool(request and request.method == "GET" and is_archived))


reader: ContextVar[Reader] = ContextVar("reader")
_request: ContextVar[HttpRequest | None] = ContextVar("request")
# First in, first out, since reading it then takes no lock and compares the key only once.
_remembered: FIFOCache[Hashable, bytes] = FIFOCache(
    _REMEMBERED_BYTES, getsizeof=lambda html: len(html) + _BYTES_OF_A_KEY
)
_lock = Lock()


class Page(Template):
    """Forms get their hidden fields last, so that the rest of a form is the same in every request."""

    def render(self, *args: Any, **more: Any) -> str:
        context = dict(*args, **more)
        request = context.get("request")
        with drawing_for(Reader.of(request), request):
            html = super().render(context)
        if FORM_FIELDS not in html:
            return html
        assert request
        return with_form_fields(html, request.get_full_path(), get_token(request))


@contextmanager
def drawing_for(who: Reader, request: HttpRequest | None = None) -> Iterator[None]:
    before = reader.set(who), _request.set(request)
    try:
        yield
    finally:
        reader.reset(before[0])
        _request.reset(before[1])


@contextmanager
def speaking(language: str, zone: tzinfo) -> Iterator[None]:
    """What the middleware does for a request."""
    before = reader_language.set(language)
    try:
        with translation.override(language), timezone.override(zone):
            yield
    finally:
        reader_language.reset(before)


def with_form_fields(html: str, address: str, csrf_token: str = "") -> str:
    """`address` is the page that the forms lead back to. The page's script fills in an empty CSRF token."""
    fields = _hidden("csrfmiddlewaretoken", csrf_token) + _hidden("token", new_token())
    return html.replace(FORM_FIELDS, fields).replace(RETURN_FIELD, _hidden("next", address))


def new_token() -> str:
    return secrets.token_hex(16)


def _hidden(name: str, value: str) -> str:
    return f'<input type="hidden" name="{name}" value="{escape(value)}">'


def current_path() -> str:
    request = _request.get()
    assert request, "A remembered macro may not depend on the request."
    return request.path


def values(**named: Hashable) -> tuple[Hashable, ...]:
    """Several values by name, as one argument of a remembered macro."""
    return _record(*named)(**named)


@cache
def _record(*names: str) -> Callable[..., tuple[Hashable, ...]]:
    return namedtuple("Values", names)


@pass_context
def remembered(context: Context, macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """The macro, run once for each reader and arguments. These must be values: frozen, and no model rows.

    Its template is imported without context, so it has nothing else to go by: it can neither go stale,
    nor show one viewer what was rendered for another.
    """
    if "request" in context:
        raise TypeError(f"{context.name} remembers a macro, so import it without context.")

    def recall(*arguments: Hashable, **options: Hashable) -> Markup:
        key = (macro, reader.get(), *arguments, *options.items())
        try:
            return Markup(_remembered[key].decode())
        except KeyError:
            pass
        if any(isinstance(each, Model) for each in (*arguments, *options.values())):
            raise TypeError("A remembered macro takes values: a row is equal to itself after a change.")
        outer = _request.set(None)
        try:
            html = macro(*arguments, **options)
        finally:
            _request.reset(outer)
        with _lock:
            _remembered[key] = html.encode()  # One "−" would double the size of a str.
        return html

    return recall
