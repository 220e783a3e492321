"""The page that the GM is showing at the table, as any player may have it."""

from typing import NamedTuple

from campaign.hidden import text_for
from campaign.models import Member, Role
from journal import loaders
from journal.access import all_pictures_of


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


def shown_in(campaign_id: int) -> Shown | None:
    if not (found := loaders.on_stage.first(campaign_id)):
        return None
    showing_id, page_id, title, text = found
    anyone = Member(pk=0, campaign_id=campaign_id, role=Role.SPECTATOR)
    pictures = all_pictures_of(anyone).filter(page=page_id).values_list(*ShownPicture._fields)
    return Shown(showing_id, page_id, title, text_for(None, text), tuple(map(ShownPicture._make, pictures)))
