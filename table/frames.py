"""From a campaign's changes to one frame for each open table page. It knows nothing of sockets."""

import json
from collections.abc import Callable, Collection, Sequence
from copy import copy
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest
from django.utils import timezone, translation

from accounts.zones import zone_of
from campaign.live.signals import Signal
from campaign.live.socket import session_key_of, signed_in_member
from campaign.models import Member
from campaign.snapshot import one_moment
from common.regions import Region
from common.rendering import Reader, drawing_for, with_form_fields
from rules.text import reader_language
from sessions.tabletop import Tabletop
from table.loaders import campaign_by_id, sign_ins
from table.screens import Screen


class OpenPage:
    """A table's page in one browser, and what it was last sent."""

    def __init__(self, request: HttpRequest, *, is_tv: bool) -> None:
        """The socket's address is the page's with "live/" added. Its query also says what the page shows."""
        self.request, self.screen = request, Screen.at(request.GET, is_tv=is_tv)
        query = request.GET.copy()
        self.shown_to, self.digest, language = (
            query.pop(name, [""])[-1] for name in ("viewer", "digest", "language")
        )
        self.language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
        self.address = request.path.removesuffix("live/") + (f"?{query.urlencode()}" if query else "")
        self.member: Member | None = None
        self.checked_against: tuple[object, ...] = ()
        self.drawn: tuple[Reader, Region] | None = None
        self.revision: int | None = None

    @property
    def makes_present(self) -> bool:
        return bool(self.member and not self.member.viewed_by and not self.screen.is_tv)


Deliver = Callable[[OpenPage, str | None], None]
"""Takes a frame, or None if the page is no longer its viewer's to see."""


class LiveTable:
    """One campaign's table in one process. What has not changed is kept from one push to the next."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self._state: Tabletop | None = None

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
            stored = dict(sign_ins([session_key_of(page.request) for page in pages]))
            # The GM's page is the largest, and the others are waiting for it.
            for page in sorted(pages, key=lambda page: bool(page.member and page.member.is_gm)):
                try:
                    if not state:
                        raise Http404
                    member = _member_behind(page, state, stored.get(session_key_of(page.request)))
                    if frame := _frame(page, member, state):
                        deliver(page, frame)
                except Http404:
                    deliver(page, None)
        self._state = state

    def _read(self, signals: Collection[Signal] | None) -> Tabletop | None:
        before, self._state = self._state, None  # If the push fails, the next starts afresh.
        campaign = campaign_by_id.first(self._campaign_id)
        if not campaign or campaign.deleted_at:
            return None
        heard = {signal.change_count: signal for signal in signals or ()}
        since = range(before.campaign.change_count + 1 if before else 0, campaign.change_count + 1)
        if not before or signals is None or not all(count in heard for count in since):
            return Tabletop(campaign)
        return before.after(campaign, {topic for count in since for topic in heard[count].topics})


def _member_behind(page: OpenPage, state: Tabletop, session_data: str | None) -> Member:
    """Rights are as fresh as a request's: they are asked for again if the sign-in or any seat has changed."""
    if not page.member or page.checked_against != (session_data, state.members_stamp):
        page.member = signed_in_member(page.request, state.campaign.pk)
        page.checked_against = session_data, state.members_stamp
    if page.shown_to != f"{page.member.pk} {page.member.role}":
        raise Http404
    member = copy(page.member)
    member.campaign, member.private_revision = state.campaign, state.private_revisions[member.pk]
    return member


def _frame(page: OpenPage, member: Member, state: Tabletop) -> str | None:
    """None if nothing that the viewer may know of has changed."""
    text_language = reader_language.set(page.language)
    try:
        with translation.override(page.language), timezone.override(zone_of(page.request)):
            reader = Reader.now(is_read_only=bool(state.campaign.archived_at))
            before = page.drawn[1] if page.drawn and page.drawn[0] == reader else None
            with drawing_for(reader):
                drawing = page.screen.draw(page.request, member, state, before)
    finally:
        reader_language.reset(text_language)
    revision, digest = page.screen.viewer(member).revision, drawing.root.digest.hex()
    had = page.revision, page.digest
    page.drawn, page.revision, page.digest = (reader, drawing.root), revision, digest
    if had == (revision, digest):
        return None
    changes = drawing.changes if digest != had[1] else []
    regions = [with_form_fields(html, page.address) for html in changes]
    frame: dict[str, Any] = {"revision": revision, "after": had[1], "digest": digest, "regions": regions}
    return json.dumps(frame, ensure_ascii=False)
