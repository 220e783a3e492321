"""Parts of a page that are drawn again only when their values change, and sent only when their markup does.

A region is one element with an id, drawn by a macro from values. Drawing it gives a stub, which the region
around it takes as one of its values. A stub stays within the same outer region for as long as its id lasts.
"""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any, NamedTuple

from django.db.models import Model
from django.template.loader import get_template
from markupsafe import Markup

Macro = Callable[..., str]

_ID = re.compile(r'<[^<>]*?\sid="([^"]+)"')
# Users' text cannot forge one, since its "<" is escaped.
_STUB = re.compile(r'<template data-region="([^"]+)"></template>')


class Region(NamedTuple):
    """What is remembered of one: enough to tell whether it has changed, but not its markup."""

    call: tuple[Any, ...]
    id: str
    stub: Markup
    digest: bytes


Regions = Mapping[Hashable, Region]
Shared = dict[Hashable, list[tuple[Region, str]]]
"""What has just been drawn for other viewers with the same language and time zone."""


@cache
def macro(template_name: str, name: str) -> Macro:
    """It has no context, so its arguments are all that it can know."""
    template: Any = get_template(template_name, using="jinja2")
    found: Macro = getattr(template.template.module, name)
    return found


class Drawing:
    """One drawing of a page, from scratch or as the next after `before`. Its last region is the outermost."""

    def __init__(self, before: Regions | None = None, shared: Shared | None = None) -> None:
        self.regions: dict[Hashable, Region] = {}
        self._before, self._shared = before or {}, {} if shared is None else shared
        self._markup: dict[str, str] = {}

    def region(self, name: Hashable, *call: Any) -> Markup:
        """`call` is a macro and its arguments. The macro may also give nothing."""
        region = self._before.get(name)
        if not region or region.call != call:
            others = self._shared.setdefault(name, [])
            if not (drawn := next((each for each in others if each[0].call == call), None)):
                others.append(drawn := _draw(call))
            region, self._markup[drawn[0].id] = drawn
        self.regions[name] = region
        return region.stub

    @property
    def digest(self) -> str:
        """Of all its markup. It is the same in every process."""
        return blake2b(b"".join([each.digest for each in self.regions.values()]), digest_size=12).hexdigest()

    @property
    def html(self) -> Markup:
        """Of a drawing from scratch."""
        return Markup(next(self.changes()))

    def changes(self) -> Iterator[str]:
        """The elements to morph. A stub in one stands for a region that the page has."""
        had = {each.id: each.digest for each in self._before.values()}
        unsent = {each.id: each for each in self.regions.values() if each.id}

        def filled(region: Region, keeps_old: bool) -> str:
            def child(stub: re.Match[str]) -> str:
                return stub[0] if keeps_old and stub[1] in had else filled(unsent.pop(stub[1]), False)

            return _STUB.sub(child, self._markup.get(region.id) or _draw(region.call)[1])

        while unsent:
            _id, region = unsent.popitem()
            if had.get(region.id) != region.digest:
                yield filled(region, keeps_old=True)


def _draw(call: tuple[Any, ...]) -> tuple[Region, str]:
    draw, *values = call
    if any(isinstance(each, Model) for each in values):
        raise TypeError("A region takes values: a row is equal to itself after a change.")
    html = str(draw(*values)).strip()
    found = _ID.match(html)
    if html and not found:
        raise ValueError(f"A region must be an element with an id: {html[:80]}")
    stub = Markup(f'<template data-region="{found[1]}"></template>' if found else "")
    return Region(
        call, found[1] if found else "", stub, blake2b(html.encode(), digest_size=12).digest()
    ), html
