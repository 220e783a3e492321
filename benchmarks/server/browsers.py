"""Clients that ask of the server what the pages' scripts do, without the cost of a real browser."""

import asyncio
import json
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter
from uuid import uuid4

import aiohttp

from benchmarks.server.campaigns import Group

PATIENCE_SECONDS = 10
"""An update that takes longer counts as lost."""
_PRESENCE_SECONDS = 30
_CSRF = "0123456789abcdef" * 2
_REVISION = re.compile(rb'data-revision="(\d+)"')
_CARD = re.compile(rb'id="card-(\d+)"')
_TOPICS = re.compile(rb'data-topics="([^"]*)"')

Fields = Mapping[str, object]


class Browser:
    def __init__(self, http: aiohttp.ClientSession, origin: str, login: str, page: str) -> None:
        self._http, self._origin, self.page = http, origin, page
        self._headers = {"Cookie": f"sessionid={login}; csrftoken={_CSRF}", "Origin": origin}
        self._htmx = self._headers | {"HX-Request": "true", "HX-Current-URL": origin + page}
        self.html, self.shown, self._needed, self._posting = b"", 0, 0, False
        self.newest_card = 0
        self._wake, self._changed = asyncio.Event(), asyncio.Event()

    async def get(self, path: str) -> bytes:
        async with self._http.get(self._origin + path, headers=self._headers, allow_redirects=False) as reply:
            return await _body(reply, 200)

    async def post(self, path: str, fields: Fields, page: str = "") -> None:
        """Up to the redirect that says that it is done."""
        page = page or self.page
        headers = self._htmx | {"HX-Current-URL": self._origin + page}
        form = _form(fields, page)
        async with self._http.post(
            self._origin + path, data=form, headers=headers, allow_redirects=False
        ) as reply:
            await _body(reply, 303)

    async def submit(self, path: str, fields: Fields) -> None:
        """As a form does: its reply brings the change, so the signal of that is let pass."""
        self._posting = True
        try:
            await self._show("POST", path, _form(fields, self.page))
        finally:
            self._posting = False
            self._wake.set()

    async def refresh(self) -> None:
        await self._show("GET", self.page)

    async def _show(self, method: str, path: str, form: Fields | None = None) -> None:
        headers = self._htmx | ({"Dunkel-Shown": f"{self.shown} {self.newest_card}"} if self.html else {})
        async with self._http.request(method, self._origin + path, data=form, headers=headers) as reply:
            html = await _body(reply, 200)
        if (revision := int(_found(_REVISION, html))) >= self.shown:
            newest = max(map(int, _CARD.findall(html)), default=0)
            if b"data-only-cards" not in html:
                self.html = html
            self.shown, self.newest_card = revision, max(newest, self.newest_card)
        self._changed.set()

    async def until_shown(self, revision: int) -> None:
        while self.shown < revision:
            self._changed.clear()
            await self._changed.wait()

    @asynccontextmanager
    async def live(self, campaign_id: int, first_presence: float) -> AsyncIterator[None]:
        await self.refresh()
        address = f"{self._origin}/campaigns/{campaign_id}/live/"
        async with aiohttp.ClientSession() as own, own.ws_connect(address, headers=self._headers) as socket:
            await socket.receive_str()
            jobs = (self._hear(socket), self._catch_up(), self._stay_present(first_presence))
            tasks = [asyncio.create_task(_reporting(job)) for job in jobs]
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)

    async def _hear(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """Only signals wake it, so that a lost one shows as a lost update."""
        watched = set(_found(_TOPICS, self.html).decode().split())
        async for message in socket:
            signal = json.loads(message.data)
            if watched.intersection(signal.get("topics", ())):
                self._needed = signal["revision"]
                self._wake.set()
        raise ConnectionError("The server closed the socket.")

    async def _catch_up(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            while self._needed > self.shown and not self._posting:
                await self.refresh()

    async def say_present(self) -> None:
        form = {"csrfmiddlewaretoken": _CSRF}
        async with self._http.post(f"{self._origin}{self.page}here/", data=form, headers=self._htmx) as reply:
            await _body(reply, 200)

    async def _stay_present(self, first: float) -> None:
        await asyncio.sleep(first)
        while True:
            await self.say_present()
            await asyncio.sleep(_PRESENCE_SECONDS)


class Table:
    """Six browsers, all on the table's page."""

    def __init__(self, group: Group, browsers: Sequence[Browser]) -> None:
        self.group, self.browsers, self.gm = group, browsers, browsers[0]
        self._attacks = 0

    def act(self, name: str) -> tuple[str, Fields]:
        """The address and the fields of one of the GM's `ACTS`."""
        group, page = self.group, self.gm.page
        match name:
            case "award":
                fields = {"characters": group.hero_ids, "improvement": 1, "fate": 1, "reason": "Bra spelat"}
                return f"/campaigns/{group.campaign_id}/award/", fields
            case "attack":
                self._attacks += 1
                target = group.hero_uids[self._attacks % len(group.hero_uids)]
                return f"{page}{group.foe_uid}/attack/", {"routine": group.routine, "targets": target}
            case "next_turn":
                turn = _found(re.compile(rb'name="turn" value="([^"]*)"'), self.gm.html).decode()
                return f"{page}next-turn/", {"turn": turn}
            case "roll":
                return f"{page}{group.foe_uid}/roll/", {"number": "save.will", "dc": 12, "audience": "all"}
            case "chat":
                return f"{page}say/", {"text": "Dörren gnisslar."}
        raise ValueError(name)

    async def fan_out(self, name: str) -> tuple[float, int]:
        """The seconds until all six hold the change, and how many of them never got it."""
        path, fields = self.act(name)
        next_revision = max(player.shown for player in self.browsers[1:]) + 1
        had = [browser.newest_card for browser in self.browsers]
        start = perf_counter()
        waits = [asyncio.create_task(player.until_shown(next_revision)) for player in self.browsers[1:]]
        done, late = await asyncio.wait(
            [asyncio.create_task(self.gm.submit(path, fields)), *waits], timeout=PATIENCE_SECONDS
        )
        seconds = perf_counter() - start
        for task in late:
            task.cancel()
        failed = [error for task in done if (error := task.exception())]
        for error in failed:
            print(f"Counted as lost: {error!r}", file=sys.stderr)
        # A turn adds no card. For the rest, a new revision without its card is as good as lost.
        cardless = [each.newest_card <= card for each, card in zip(self.browsers, had, strict=True)]
        return seconds, max(len(late) + len(failed), sum(cardless) * (name != "next_turn"))

    @asynccontextmanager
    async def live(self, phase: float = 1) -> AsyncIterator[None]:
        """`phase`, from 0 to 1, spreads the tables' reports of presence over their half minute."""
        async with AsyncExitStack() as stack:
            for browser in self.browsers:
                await browser.say_present()
            for place, browser in enumerate(self.browsers):
                first = _PRESENCE_SECONDS * ((phase + place / len(self.browsers)) % 1)
                await stack.enter_async_context(browser.live(self.group.campaign_id, first))
            yield


ROLL = "roll"
"""The fan-out of the targets: the GM rolls a monster's save for all to see."""
ACTS = ("award", "attack", "next_turn", ROLL, "chat")


@asynccontextmanager
async def seated(origin: str, group: Group) -> AsyncIterator[Table]:
    """Each browser has connections of its own."""
    async with AsyncExitStack() as stack:
        browsers = []
        for login in group.logins:
            http = await stack.enter_async_context(aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()))
            browsers.append(Browser(http, origin, login, f"/campaigns/{group.campaign_id}/table/"))
        yield Table(group, browsers)


def _form(fields: Fields, page: str) -> Fields:
    return {**fields, "csrfmiddlewaretoken": _CSRF, "token": str(uuid4()), "next": page}


async def _reporting(job: Awaitable[None]) -> None:
    try:
        await job
    except Exception as error:
        print(f"A browser stopped, and will lose its updates: {error!r}", file=sys.stderr)


async def _body(reply: aiohttp.ClientResponse, expected: int) -> bytes:
    body = await reply.read()
    if reply.status != expected:
        raise RuntimeError(f"{reply.method} {reply.url} gave {reply.status}: {body[:500]!r}")
    return body


def _found(pattern: re.Pattern[bytes], html: bytes) -> bytes:
    if not (match := pattern.search(html)):
        raise RuntimeError(f"The page has no {pattern.pattern!r}.")
    return match[1]
