"""One account that does all it can to slow the server, with input inside the limits, all at once."""

import asyncio
import json
import os
import re
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from io import BytesIO
from time import perf_counter
from urllib.parse import urlsplit
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

import aiohttp
import uvloop
from PIL import Image

from accounts.models import User
from benchmarks.server.browsers import CSRF, Browser
from benchmarks.server.campaigns import Group
from campaign.models import Member
from exchange.archive.exporting import export_campaign
from journal.models import Page
from rules.options import Options

PASSWORD = "vättarnas mor"
GROWING_TABLES = (("|a" * 255 + "\n" + "|-" * 255 + "\n" + "x\n" * 255 + "\n") * 20)[:20_000]
_MONSTER = """Vätte {number}
Small Humanoid (Goblinoid)
Hit Dice: 1d8+1 (5 hp)
Initiative: +1
Speed: 30 ft.
Armor Class: 15 (+1 size, +1 Dex, +2 leather, +1 shield), touch 12, flat-footed 14
Base Attack/Grapple: +1/-3
Attack: Morningstar +2 melee (1d6) or javelin +3 ranged (1d4)
Saves: Fort +3, Ref +1, Will -1
Abilities: Str 11, Dex 13, Con 12, Int 10, Wis 9, Cha 6
Challenge Rating: 1/3

{prose}

"""
_SECONDS_BETWEEN_BURSTS = 5


@dataclass(frozen=True)
class Supplies:
    group: Group
    name: str
    page_id: int
    player_id: int
    files: Mapping[str, bytes]


def supplies_for(group: Group) -> Supplies:
    seats = Member.objects.filter(campaign=group.campaign_id).order_by("pk")
    gm, archive = seats[0], BytesIO()
    user = User.objects.get(pk=seats[1].user_id)  # A new password would end the GM's own sign-in.
    user.set_password(PASSWORD)
    user.save()
    export_campaign(gm, archive)
    prose = "It lives in the caves under the mountain, and comes out only at night. " * 20
    files = {
        "too_large.jpg": _picture("L", (13_000, 13_000), "JPEG", progressive=True),
        "largest.jpg": _picture("RGB", (8160, 6120), "JPEG", progressive=True, subsampling=0),
        "large.webp": _picture("RGB", (6320, 4740), "WEBP", method=0),
        "monsters.txt": "".join(_MONSTER.format(number=n, prose=prose) for n in range(5_000)).encode(),
        "archive.zip": archive.getvalue(),
        "long_rows.zip": _with_long_rows(archive),
    }
    page = Page.objects.filter(campaign=group.campaign_id).earliest("pk")
    return Supplies(group, user.username, page.pk, seats[2].pk, files)


def _picture(mode: str, size: tuple[int, int], kind: str, **options: object) -> bytes:
    file = BytesIO()
    Image.radial_gradient("L").resize(size).convert(mode).save(file, kind, **options)
    return file.getvalue()


def _with_long_rows(archive: BytesIO) -> bytes:
    file = BytesIO()
    with ZipFile(archive) as old, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            with new.open(name, "w") as lines:
                for number, line in enumerate(old.open(name)):
                    is_long = name == "tables/log.jsonl" and number < 20
                    row = json.loads(line) | {"reason": "ord " * 3_750_000} if is_long else None
                    lines.write(json.dumps(row).encode() + b"\n" if row else line)
    return file.getvalue()


def run(origin: str, supplies: Supplies) -> dict[str, float]:
    """In a process of its own. Gives the seconds that each job took, and raises if one went wrong."""
    os.nice(10)  # A real one would use the processor of another computer.
    return uvloop.run(_run(origin, supplies))


async def _run(origin: str, supplies: Supplies) -> dict[str, float]:
    options = {"cookie_jar": aiohttp.DummyCookieJar(), "timeout": aiohttp.ClientTimeout(total=900)}
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0), **options) as http:  # type: ignore[arg-type]
        hog, start, seconds = _Hog(http, origin, supplies), perf_counter(), {}

        async def timed(job: Callable[[], Awaitable[None]]) -> None:
            await job()
            seconds[job.__name__] = perf_counter() - start
            print(f"        The hog's {job.__name__} took {seconds[job.__name__]:.0f} s", file=sys.stderr)

        async def again_and_again(burst: Callable[[], Awaitable[None]]) -> None:
            await timed(burst)
            while not once.done():
                await asyncio.wait([once], timeout=_SECONDS_BETWEEN_BURSTS)
                await (asyncio.sleep(0) if once.done() else burst())

        async with hog.stalled_connections(), hog.own_table():
            jobs = (
                hog.pictures,
                hog.archives,
                hog.conversion,
                hog.forecasts,
                hog.campaigns,
                hog.rolls_and_fight,
                hog.chat,
                hog.sockets,
            )
            once = asyncio.gather(*map(timed, jobs))
            await asyncio.gather(once, *map(again_and_again, (hog.previews, hog.sign_ins)))
        return seconds


class _Hog:
    def __init__(self, http: aiohttp.ClientSession, origin: str, supplies: Supplies) -> None:
        self._http, self._origin, self._supplies, self._group = http, origin, supplies, supplies.group
        self._campaign = f"/campaigns/{supplies.group.campaign_id}/"
        self._cookie = f"sessionid={supplies.group.logins[0]}; csrftoken={CSRF}"
        self._imported = asyncio.Event()
        self._add_picture = f"{self._campaign}journal/{supplies.page_id}/pictures/new/"

    async def _post(self, path: str, fields: Mapping[str, object], cookie: str = "") -> tuple[int, str]:
        form = aiohttp.FormData({"csrfmiddlewaretoken": CSRF, "token": str(uuid4())})
        for name, value in fields.items():
            if isinstance(value, str) and value in self._supplies.files:
                form.add_field(name, BytesIO(self._supplies.files[value]), filename=value)
            else:
                for each in value if isinstance(value, list) else [value]:
                    form.add_field(name, str(each))
        headers = {"Cookie": cookie or self._cookie, "Origin": self._origin}
        async with self._http.post(
            self._origin + path, data=form, headers=headers, allow_redirects=False
        ) as reply:
            return reply.status, await reply.text()

    async def _expect(
        self, status: int, path: str, *, times: int = 1, cookie: str = "", **fields: object
    ) -> None:
        for got, page in await asyncio.gather(*(self._post(path, fields, cookie) for _ in range(times))):
            if got != status:
                raise RuntimeError(f"{path} gave {got}: {re.findall('(?:problem|error|advice).*', page)}")

    @asynccontextmanager
    async def stalled_connections(self) -> AsyncIterator[None]:
        half = "Content-Length: {}\r\nContent-Type: multipart/form-data; boundary=x\r\n\r\n" + "x" * 1000
        signed_in = f"HTTP/1.1\r\nHost: localhost\r\nCookie: {self._cookie}\r\n"
        requests = [
            *[f"POST /account/sign-in/ HTTP/1.1\r\nHost: localhost\r\n{half.format(2000)}"] * 12,
            *[f"POST {self._add_picture} {signed_in}{half.format(14_000_000)}"] * 24,
            *[f"GET {self._campaign}export/campaign.zip {signed_in}\r\n"] * 24,
        ]
        async with AsyncExitStack() as stack:
            for request in requests:
                connection = stack.enter_context(socket.socket())
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
                connection.connect(("127.0.0.1", urlsplit(self._origin).port))
                connection.sendall(request.encode())
            yield

    @asynccontextmanager
    async def own_table(self) -> AsyncIterator[None]:
        """The GM's page and two players', so that every change of the hog's is drawn too."""
        async with AsyncExitStack() as stack:
            for login in self._group.logins[0], *self._group.logins[-2:]:
                await stack.enter_async_context(
                    Browser(self._http, self._origin, login, f"{self._campaign}table/").live()
                )
            yield

    async def previews(self) -> None:
        await self._expect(200, f"{self._campaign}journal/preview/", text=GROWING_TABLES)

    async def pictures(self) -> None:
        await asyncio.gather(
            self._expect(422, self._add_picture, picture="too_large.jpg"),
            self._expect(303, self._add_picture, picture="largest.jpg"),
            self._expect(303, self._add_picture, picture="large.webp", times=8),
        )

    async def sign_ins(self) -> None:
        fields = {"username": self._supplies.name, "password": PASSWORD}
        await self._expect(302, "/account/sign-in/", times=14, cookie=f"csrftoken={CSRF}", **fields)

    async def archives(self) -> None:
        await self._expect(422, "/campaigns/import/", file="long_rows.zip")
        await self._expect(303, "/campaigns/import/", file="archive.zip")
        self._imported.set()

    async def conversion(self) -> None:
        await self._expect(303, f"{self._campaign}monsters/conversions/new/", file="monsters.txt")

    async def forecasts(self) -> None:
        gm = Browser(self._http, self._origin, self._group.logins[0], "")
        path = f"{self._campaign}monsters/encounters/{self._group.encounter_id}/forecast/"
        await asyncio.gather(*(gm.get(path) for _ in range(20)))

    async def chat(self) -> None:
        await self._expect(303, f"{self._campaign}table/say/", times=300, text="Hallå?")

    async def sockets(self) -> None:
        async def opened() -> None:
            headers = {"Cookie": self._cookie, "Origin": self._origin}
            with suppress(aiohttp.ClientError):
                address = f"{self._origin}{self._campaign}live/"
                await (
                    await stack.enter_async_context(self._http.ws_connect(address, headers=headers))
                ).receive()

        async with AsyncExitStack() as stack:
            for _batch in range(30):
                await asyncio.gather(*(opened() for _ in range(100)))
            for role in "spectator", "player":
                await self._post(f"{self._campaign}members/{self._supplies.player_id}/role/", {"role": role})

    async def campaigns(self) -> None:
        await self._imported.wait()  # They use up the quota.
        fields = Options().model_dump() | {"name": "En till"}
        made = await asyncio.gather(*(self._post("/campaigns/new/", fields) for _ in range(200)))
        if {status for status, _page in made} != {303, 422}:
            raise RuntimeError("Campaigns were not made up to the quota, and then refused.")

    async def rolls_and_fight(self) -> None:
        table, party = f"{self._campaign}table/", self._group.hero_uids
        asked = {"creature_ids": party, "key": "save.will", "audience": "all", "modifier": 0}
        for _batch in range(20):
            await self._expect(303, f"{table}request-test/", times=100 // len(party), cookie="", **asked)
        await self._expect(303, f"{table}end-fight/")
        await self._expect(303, f"{table}start-fight/", monster_id="vatte", count=100)
        for _turn in range(20):
            await self._expect(303, f"{table}request-test/", times=1, cookie="", **asked)
