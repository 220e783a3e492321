"""Sharing a few places between visitors, so that one who asks for much delays only themselves."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import inf


@dataclass(eq=False)
class _Ticket:
    group: Hashable
    called: asyncio.Event = field(default_factory=asyncio.Event)


class FairQueue:
    """Visitors are served in rotation, and each one's own jobs in order. It belongs to one event loop.

    Jobs of several visitors may name the same group, such as the campaign whose lock they all need.
    """

    def __init__(self, *, places: float = inf, per_visitor: int, per_group: int = 1) -> None:
        self._free, self._per_visitor, self._per_group = places, per_visitor, per_group
        self._waiting: dict[Hashable, list[_Ticket]] = {}
        self._visitors: Counter[Hashable] = Counter()
        self._groups: Counter[Hashable] = Counter()

    def waiting(self, visitor: Hashable) -> int:
        return len(self._waiting.get(visitor, ()))

    def rest(self, visitor: Hashable, seconds: float) -> None:
        """The visitor gets no new turn for so long."""

        def wake() -> None:
            _add(self._visitors, visitor, -self._per_visitor)
            self._call_next()

        _add(self._visitors, visitor, self._per_visitor)
        asyncio.get_running_loop().call_later(seconds, wake)

    @asynccontextmanager
    async def turn(self, visitor: Hashable, group: Hashable = None) -> AsyncIterator[None]:
        ticket = _Ticket(group)
        self._waiting.setdefault(visitor, []).append(ticket)
        try:
            self._call_next()
            await ticket.called.wait()
            yield
        finally:
            if ticket.called.is_set():
                self._count(visitor, group, -1)
            else:
                self._waiting[visitor].remove(ticket)
            self._put_last(visitor)
            self._call_next()

    def _call_next(self) -> None:
        while self._free and (found := self._next()):
            visitor, ticket = found
            self._waiting[visitor].remove(ticket)
            self._put_last(visitor)
            self._count(visitor, ticket.group, +1)
            ticket.called.set()

    def _next(self) -> tuple[Hashable, _Ticket] | None:
        for visitor, tickets in self._waiting.items():
            for ticket in tickets if self._visitors[visitor] < self._per_visitor else ():
                if ticket.group is None or self._groups[ticket.group] < self._per_group:
                    return visitor, ticket
        return None

    def _put_last(self, visitor: Hashable) -> None:
        if tickets := self._waiting.pop(visitor, None):
            self._waiting[visitor] = tickets

    def _count(self, visitor: Hashable, group: Hashable, step: int) -> None:
        self._free -= step
        _add(self._visitors, visitor, step)
        _add(self._groups, group, step)


def _add(counts: Counter[Hashable], key: Hashable, step: int) -> None:
    counts[key] += step
    if not counts[key]:
        del counts[key]
