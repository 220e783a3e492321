"""A page or a version as one viewer may have it. Templates get these, never the rows."""

from dataclasses import dataclass

from markupsafe import Markup

from journal.drafts import Draft
from journal.links import Directory
from journal.markdown import html_of
from journal.models import Kind, Page
from journal.sight import LinkVisibility

ICONS = {
    Kind.PLACE: "map-pin",
    Kind.PERSON: "user",
    Kind.QUEST: "swords",
    Kind.HANDOUT: "scroll-text",
    Kind.NOTE: "feather",
}


@dataclass(frozen=True)
class Reading:
    title: str
    kind: Kind
    body: Markup
    gm_body: Markup


def reading_of(draft: Draft, directory: Directory, page: Page | None) -> Reading:
    """The draft is from `Draft.of`, or the viewer's own typing."""
    draft = draft.open_to(directory.viewer)
    body = html_of(draft.text, LinkVisibility(directory, page))
    gm_body = html_of(draft.gm_text, LinkVisibility(directory, page, in_gm_text=True))
    return Reading(draft.title, Kind(draft.kind), body, gm_body)
