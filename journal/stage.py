"""The journal at the table: the page that is shown to all, and the one that the GM keeps at hand."""

from typing import NamedTuple

from campaign.hidden import text_for
from campaign.models import Member, Role
from journal import loaders
from journal.access import all_pictures_of
from journal.drafts import Draft
from journal.links import Directory
from journal.reading import Reading, reading_of


class ShownPicture(NamedTuple):
    id: int
    width: int
    height: int
    caption: str


class Shown(NamedTuple):
    id: int
    page_id: int
    title: str
    text: str
    pictures: tuple[ShownPicture, ...]


class Pinned(NamedTuple):
    page_id: int
    reading: Reading
    pictures: tuple[ShownPicture, ...]


def shown_in(campaign_id: int) -> Shown | None:
    """As any player may have it."""
    if not (found := loaders.on_stage.first(campaign_id)):
        return None
    showing_id, page_id, title, text = found
    anyone = Member(pk=0, campaign_id=campaign_id, role=Role.SPECTATOR)
    return Shown(showing_id, page_id, title, text_for(None, text), _pictures(anyone, page_id))


def pinned_for(gm: Member) -> Pinned | None:
    if not gm.is_gm or not (page := loaders.pinned.first(gm.campaign_id)):
        return None
    directory = Directory(gm)
    return Pinned(page.pk, reading_of(Draft.of(page, directory), directory, page), _pictures(gm, page.pk))


def _pictures(viewer: Member, page_id: int) -> tuple[ShownPicture, ...]:
    pictures = all_pictures_of(viewer).filter(page=page_id).values_list(*ShownPicture._fields)
    return tuple(map(ShownPicture._make, pictures))
