"""The sockets that say which topics have changed. The page then fetches what it may see."""

import asyncio
import json
from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import islice

from django.http import Http404, HttpRequest

from campaign.live.hub import Break, Hub
from campaign.live.signals import Ping
from campaign.live.socket import NOT_A_MEMBER, TRY_AGAIN, SendText, session_key_of, signed_in_member
from campaign.models import Member
from common.outages import with_a_sound_connection

_SIGN_INS_IN_A_BATCH = 5


class TopicSockets:
    def __init__(self, hub: Hub, database: Executor) -> None:
        self._hub, self._database = hub, database
        self._unchecked: dict[int, dict[str, list[asyncio.Future[Member | None]]]] = {}
        """By campaign and sign-in."""
        self._checkers: dict[int, asyncio.Task[None]] = {}

    async def relay(self, campaign_id: int, request: HttpRequest, send: SendText) -> int:
        member = None
        async with self._hub.subscribe(campaign_id) as inbox:
            while (news := await inbox.get()) is not Break.OUTAGE:
                if isinstance(news, Ping):
                    continue
                signal = None if isinstance(news, Break) else news
                if not member or not signal or "members" in signal.for_all:
                    before, member = member, await self._member(campaign_id, session_key_of(request))
                    # With another role the page counts other revisions: have it loaded anew.
                    if not member or (before and before.role != member.role):
                        return NOT_A_MEMBER
                if message := signal.tell(member) if signal else {"revision": member.revision}:
                    await send(json.dumps(message))
        return TRY_AGAIN

    async def _member(self, campaign_id: int, session_key: str) -> Member | None:
        """As read after this call. A browser's tabs share one reading."""
        checked: asyncio.Future[Member | None] = asyncio.Future()
        self._unchecked.setdefault(campaign_id, {}).setdefault(session_key, []).append(checked)
        if campaign_id not in self._checkers:
            self._checkers[campaign_id] = asyncio.create_task(self._check(campaign_id))
        if member := copy(await checked):
            member.campaign = copy(member.campaign)  # Each socket counts its revisions on its own.
        return member

    async def _check(self, campaign_id: int) -> None:
        """One batch at a time, so that other campaigns get the thread in between."""
        unchecked = self._unchecked[campaign_id]
        while batch := {key: unchecked.pop(key) for key in list(islice(unchecked, _SIGN_INS_IN_A_BATCH))}:
            job = partial(_members, campaign_id, list(batch))
            reading = asyncio.wrap_future(self._database.submit(with_a_sound_connection, job))
            await asyncio.wait([reading])
            failure = reading.exception()
            for key, sockets in batch.items():
                for each in sockets:
                    if not each.cancelled():
                        each.set_exception(failure) if failure else each.set_result(reading.result().get(key))
        del self._unchecked[campaign_id], self._checkers[campaign_id]


def _members(campaign_id: int, session_keys: list[str]) -> Mapping[str, Member]:
    found = {}
    for key in session_keys:
        with suppress(Http404):
            found[key] = signed_in_member(HttpRequest(), key, campaign_id)
    return found
