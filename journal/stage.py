"""The journal at the table: the page that is shown to all, and the one that the GM keeps at hand."""

from typing import NamedTuple

from campaign.hidden import text_for
from campaign.models import Member, Role
from journal import loaders
from journal.access import ShownPicture, pictures_in
from journal.drafts import Draft
from journal.links import Directory
from journal.reading import Reading, reading_of


class Shown(NamedTuple):
    id: int
    page_id: int
    title: str
    text: str
    pictures: tuple[ShownPicture, ...]


class Pinned(NamedTuple):
    page_id: int
    reading: Reading


def shown_in(campaign_id: int) -> Shown | None:
    """As any player may have it."""
    if not (found := loaders.on_stage.first(campaign_id)):
        return None
    showing_id, page_id, title, text = found
    anyone = Member(pk=0, campaign_id=campaign_id, role=Role.SPECTATOR)
    return Shown(showing_id, page_id, title, text_for(None, text), pictures_in(anyone, page_id))


def pinned_for(gm: Member) -> Pinned | None:
    if not gm.is_gm or not (page := loaders.pinned.first(gm.campaign_id)):
        return None
    directory = Directory(gm)
    return Pinned(page.pk, reading_of(Draft.of(page, directory), directory, page, is_live=True))
