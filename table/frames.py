"""From a campaign's changes to one frame for each open table page. It knows nothing of sockets."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from datetime import tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import Http404, HttpRequest
from django.urls import reverse

from accounts.zones import zone_of
from campaign.actions.tvs import digest_of
from campaign.live.signals import Ping, Signal
from campaign.live.socket import session_key_of, signed_in_member
from campaign.models import Member, Role
from campaign.snapshot import one_moment
from common.regions import Drawing, Regions, Shared
from common.rendering import Reader, drawing_for, speaking, with_form_fields
from sessions.play.table_state import TableState
from table.loaders import campaign_by_id, sign_ins, tv_keys
from table.screens import TV_COOKIE, Screen, chat_reader_of, tv_viewer


class OpenPage:
    """A table's page in one browser, and what it was last sent."""

    def __init__(self, request: HttpRequest, *, is_tv: bool) -> None:
        """The socket's address is the page's with "live/" added. Its query also says what the page shows."""
        self.cookies, self.screen = request.COOKIES, Screen.at(request.GET, is_tv=is_tv)
        if request.path.startswith(reverse("table:tv")):
            self.screen = Screen(is_tv=True, is_paired=True)
        self.session_key = session_key_of(request)
        query = request.GET.copy()
        self.shown_to, self.digest, language = (
            query.pop(name, [""])[-1] for name in ("viewer", "digest", "language")
        )
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.address = request.path.removesuffix("live/") + (f"?{query.urlencode()}" if query else "")
        self.access: _Access | None = None
        self.reader: Reader | None = None
        self.regions: Regions = {}
        self.revision: int | None = None
        self.pings: list[Ping] = []

    @property
    def present_member_id(self) -> int | None:
        is_here = self.access and not self.access.viewed_by_id and not self.screen.is_tv
        return self.access.member_id if self.access and is_here else None


class _Access(NamedTuple):
    """What a request with the page's cookies was found to be."""

    checked_against: tuple[str | None, int]
    member_id: int
    viewed_by_id: int | None
    zone: tzinfo
    chat_reader: int | None


Deliver = Callable[[OpenPage, str | None], None]
"""Takes a frame, or None if the page is no longer its viewer's to see."""


class LiveTable:
    """One campaign's table in one process. What has not changed is kept from one push to the next."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._state: TableState | None = None

    @property
    def change_count(self) -> int:
        return self._state.campaign.change_count if self._state else 0

    @property
    def present(self) -> set[int]:
        """The ids of those whom the pages show as present."""
        return {member.pk for member in self._state.present} if self._state else set()

    def push(self, pages: Sequence[OpenPage], signals: Collection[Signal] | None, deliver: Deliver) -> None:
        """`signals` are those heard since the last push, or None if some may have been missed."""
        with one_moment():
            state = self._read(signals)
            stored = dict(sign_ins([page.session_key for page in pages]))
            tvs = (
                {key for (key,) in tv_keys(self._campaign_id)}
                if any(page.screen.is_paired for page in pages)
                else set()
            )
            shared: defaultdict[Reader, Shared] = defaultdict(dict)
            # The GM's page is the largest, and the others are waiting for it.
            for page in sorted(pages, key=lambda page: page.shown_to.endswith(Role.GM)):
                try:
                    if not state:
                        raise Http404
                    is_paired = page.screen.is_paired
                    access = (
                        _tv_access(page, tvs)
                        if is_paired
                        else _access_of(page, state, stored.get(page.session_key))
                    )
                    if frame := _frame(page, access, state, shared):
                        deliver(page, frame)
                except Http404:
                    deliver(page, None)
            if state:
                state.keep_only_what_lasts()
        self._state = state

    def _read(self, signals: Collection[Signal] | None) -> TableState | None:
        before, self._state = self._state, None  # If the push fails, the next starts afresh.
        campaign = campaign_by_id.first(self._campaign_id)
        if not campaign or campaign.deleted_at:
            return None
        heard = {signal.change_count: signal for signal in signals or ()}
        since = range(before.campaign.change_count + 1 if before else 0, campaign.change_count + 1)
        if not before or signals is None or not all(count in heard for count in since):
            return TableState(campaign)
        return before.after(campaign, {topic for count in since for topic in heard[count].topics})


def _access_of(page: OpenPage, state: TableState, session_data: str | None) -> _Access:
    """Rights are as fresh as a request's: they are asked for again if the sign-in or any seat has changed."""
    now = session_data, state.members_stamp
    if not page.access or page.access.checked_against != now:
        request = HttpRequest()
        request.COOKIES = page.cookies
        member = signed_in_member(request, page.session_key, state.campaign.pk)
        if page.shown_to != f"{member.pk} {member.role}":
            raise Http404
        viewed_by_id = member.viewed_by.pk if member.viewed_by else None
        page.access = _Access(
            now, member.pk, viewed_by_id, ZoneInfo(zone_of(request)), chat_reader_of(request, member)
        )
    return page.access


def _tv_access(page: OpenPage, paired: Collection[str]) -> _Access:
    if digest_of(page.cookies.get(TV_COOKIE, "")) not in paired:
        raise Http404
    return _Access((None, 0), 0, None, ZoneInfo(settings.TIME_ZONE), None)  # The stage shows no time of day.


def _viewer(access: _Access, state: TableState) -> Member:
    if not access.member_id:
        return tv_viewer(state.campaign)
    member = copy(state.members[access.member_id])
    member.campaign, member.private_revision = state.campaign, state.private_revisions[member.pk]
    member.viewed_by = state.members[access.viewed_by_id] if access.viewed_by_id else None
    return member


def _frame(page: OpenPage, access: _Access, state: TableState, shared: Mapping[Reader, Shared]) -> str | None:
    """None if nothing that the viewer may know of has changed."""
    member = _viewer(access, state)
    with speaking(page.language, access.zone):
        reader = Reader.now(is_read_only=bool(state.campaign.archived_at))
        with drawing_for(reader):
            drawing = Drawing(page.regions if page.reader == reader else None, shared[reader])
            page.screen.draw(drawing, member, state, access.chat_reader)
            revision, digest = page.screen.viewer(member).revision, drawing.digest
            changes = list(drawing.changes()) if digest != page.digest else []
    frame = {
        "revision": revision,
        "after": page.digest,
        "digest": digest,
        "regions": [with_form_fields(html, page.address) for html in changes],
    }
    pings, page.pings = [vars(each) for each in page.pings if ("map", each.map_id) in drawing.regions], []
    is_news = changes or pings or revision != page.revision
    page.reader, page.regions, page.revision, page.digest = reader, drawing.regions, revision, digest
    return json.dumps(frame | ({"pings": pings} if pings else {}), ensure_ascii=False) if is_news else None
