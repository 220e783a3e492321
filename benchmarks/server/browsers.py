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
CSRF = "0123456789abcdef" * 2
_PAGE = re.compile(rb'data-viewer="([^"]*)" data-revision="(\d+)" data-digest="(\w+)"')
_CARD = re.compile(r'id="card-(\d+)"')
_PRESENT = re.compile(r'id="present">([^<]*)')
_TURN = re.compile(r'name="turn" value="([^"]*)"')

Fields = Mapping[str, object]


class Browser:
    def __init__(self, http: aiohttp.ClientSession, origin: str, login: str, page: str) -> None:
        self._http, self._origin, self.page = http, origin, page
        self._headers = {"Cookie": f"sessionid={login}; csrftoken={CSRF}", "Origin": origin}
        self._htmx = self._headers | {"HX-Request": "true", "HX-Current-URL": origin + page}
        self.shown, self.newest_card, self.turn, self._digest = 0, 0, "", ""
        self.present: list[str] = []
        self._changed = asyncio.Event()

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
        """As a form does on a live page: its reply is a receipt, and the socket brings the change."""
        headers, form = self._htmx | {"Dunkel-Pushed": "true"}, _form(fields, self.page)
        async with self._http.post(self._origin + path, data=form, headers=headers) as reply:
            await _body(reply, 200)

    async def until_shown(self, revision: int) -> None:
        while self.shown < revision:
            self._changed.clear()
            await self._changed.wait()

    @asynccontextmanager
    async def live(self) -> AsyncIterator[None]:
        html = await self.get(self.page)
        if not (found := _PAGE.search(html)):
            raise RuntimeError("The page is not live.")
        viewer, _revision, self._digest = (each.decode() for each in found.groups())
        self._note(html.decode())
        address, query = (
            f"{self._origin}{self.page}live/",
            {"viewer": viewer, "digest": self._digest, "language": "sv"},
        )
        async with (
            aiohttp.ClientSession() as own,
            own.ws_connect(address, params=query, headers=self._headers, max_msg_size=0) as socket,
        ):
            self._show(await socket.receive_str())
            hearing = asyncio.create_task(_reporting(self._hear(socket)))
            try:
                yield
            finally:
                hearing.cancel()
                await asyncio.gather(hearing, return_exceptions=True)

    async def _hear(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """It never fetches the page again, so a lost frame shows as a lost update."""
        async for message in socket:
            self._show(message.data)
        raise ConnectionError("The server closed the socket.")

    def _show(self, text: str) -> None:
        frame = json.loads(text)
        if frame["after"] != self._digest:
            raise RuntimeError("A frame does not fit the page.")
        self._digest, self.shown = frame["digest"], frame["revision"]
        self._note("".join(frame["regions"]))
        self._changed.set()

    def _note(self, html: str) -> None:
        self.newest_card = max([self.newest_card, *map(int, _CARD.findall(html))])
        self.present = here[1].split(", ") if (here := _PRESENT.search(html)) else self.present
        self.turn = turn[1] if (turn := _TURN.search(html)) else self.turn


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
                return f"{page}{group.foe_uid}/attack/", {
                    "key": group.routine,
                    "target_ids": target,
                    "anyway": "1",
                }
            case "next_turn":
                return f"{page}next-turn/", {"turn": self.gm.turn}
            case "roll":
                return f"{page}{group.foe_uid}/roll/", {"key": "save.will", "dc": 12, "audience": "all"}
            case "chat":
                return f"{page}say/", {"text": "Dörren gnisslar."}
        raise ValueError(name)

    async def fan_out(self, name: str) -> tuple[float, int]:
        """The seconds until all six hold the change, and how many of them never got it."""
        path, fields = self.act(name)
        had = [browser.newest_card for browser in self.browsers]
        start = perf_counter()
        waits = [asyncio.create_task(each.until_shown(each.shown + 1)) for each in self.browsers]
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
    async def live(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for browser in self.browsers:
                await stack.enter_async_context(browser.live())
            # An arrival is a change too, and must not be taken for the first act's.
            while not all(len(each.present) == len(self.browsers) for each in self.browsers):
                await asyncio.sleep(0.01)
            yield


ACTS = ("award", "attack", "next_turn", "roll", "chat")
"""All are the GM's. The roll is a monster's save, for all to see."""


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
    return {**fields, "csrfmiddlewaretoken": CSRF, "token": str(uuid4()), "next": page}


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
