"""Parts of a page that are drawn again only when their values change, and sent only when their markup does.

In a template, a region is one element with an id, or nothing:

    {{ region("card-7", card, seat, values) }}      skipped while the macro's arguments stay equal
    {% call region("feed") %}…{% endcall %}         always drawn

Its name need only differ from those of its siblings. Give a skipped region a macro from a template that is
imported without context, so that its arguments are all that it can know.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any

from django.db.models import Model
from markupsafe import Markup

_ID = re.compile(r'<[^<>]*?\sid="([^"]+)"')
# Users' text cannot forge one, since its "<" is escaped.
_STUB = '<template data-region="{}"></template>'
_NO_CHILDREN: dict[Hashable, "Region"] = {}


@dataclass(slots=True, frozen=True)
class Region:
    """What is remembered of one that has been drawn: enough to tell what changes, but not its markup."""

    id: str
    arguments: tuple[Any, ...] | None
    own_digest: bytes
    digest: bytes
    """With those of its children. It is the same in every process."""
    children: dict[Hashable, "Region"]


@dataclass
class _Parent:
    drawing: "Drawing"
    before: dict[Hashable, Region]
    children: dict[Hashable, Region] = field(default_factory=dict)


_parent: ContextVar[_Parent] = ContextVar("parent")


class Drawing:
    """One drawing of a page's outermost region, from scratch or as the next after `before`."""

    def __init__(self, draw: Callable[[], str], before: Region | None = None) -> None:
        self._before = before
        self._markup: dict[str, str] = {}
        self.root = self.draw(draw, None, before)

    def draw(
        self, draw: Callable[[], str], arguments: tuple[Any, ...] | None, before: Region | None
    ) -> Region:
        parent = _Parent(self, before.children if before else _NO_CHILDREN)
        outer = _parent.set(parent)
        try:
            html = str(draw()).strip()
        finally:
            _parent.reset(outer)
        found = _ID.match(html)
        if html and not found:
            raise ValueError(f"A region must be an element with an id: {html[:80]}")
        element_id = found[1] if found else ""
        if before and before.id != element_id and parent.children:
            return self.draw(draw, arguments, None)  # A new element has no children to keep.
        self._markup[element_id] = html
        own = blake2b(html.encode(), digest_size=12).digest()
        whole = b"".join([own, *(child.digest for child in parent.children.values())])
        digest = blake2b(whole, digest_size=12).digest() if parent.children else own
        return Region(element_id, arguments, own, digest, parent.children or _NO_CHILDREN)

    @property
    def html(self) -> Markup:
        """For a drawing from scratch."""
        return Markup(self._with_new_children(self.root, None))

    @property
    def changes(self) -> list[str]:
        """The elements to morph, outermost first. A stub in one stands for a child that the page has."""
        return list(self._changes(self.root, self._before))

    def _changes(self, region: Region, before: Region | None) -> Iterator[str]:
        if before and before.digest == region.digest:
            return
        if not before or before.own_digest != region.own_digest:
            yield self._with_new_children(region, before)
        for name, child in region.children.items():
            if child.id and (earlier := _same_element(name, child, before)):
                yield from self._changes(child, earlier)

    def _with_new_children(self, region: Region, before: Region | None) -> str:
        html = self._markup[region.id]
        for name, child in region.children.items():
            if child.id and not _same_element(name, child, before):
                html = html.replace(_STUB.format(child.id), self._with_new_children(child, None))
        return html


def _same_element(name: Hashable, child: Region, parent_before: Region | None) -> Region | None:
    earlier = parent_before.children.get(name) if parent_before else None
    return earlier if earlier and earlier.id == child.id else None


def region(name: Hashable, *call: Any, caller: Callable[[], str] | None = None) -> Markup:
    parent = _parent.get()
    if name in parent.children:
        raise ValueError(f"Two regions are named {name}.")
    drawn = parent.before.get(name)
    if caller:
        drawn = parent.drawing.draw(caller, None, drawn)
    elif not drawn or drawn.arguments != call:
        macro, *values = call
        if any(isinstance(each, Model) for each in values):
            raise TypeError("A region takes values: a row is equal to itself after a change.")
        drawn = parent.drawing.draw(lambda: macro(*values), call, drawn)
    parent.children[name] = drawn
    return Markup(_STUB.format(drawn.id) if drawn.id else "")
