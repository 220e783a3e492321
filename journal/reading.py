"""A page or a version as one viewer may have it. Templates get these, never the rows."""

from dataclasses import dataclass

from markupsafe import Markup

from journal.access import ShownPicture, pictures_in
from journal.controls import Controls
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
    Kind.TABLE: "dices",
    Kind.NOTE: "feather",
}


@dataclass(frozen=True)
class Reading:
    title: str
    kind: Kind
    body: Markup
    gm_body: Markup
    pictures: tuple[ShownPicture, ...] = ()
    """Those that have no place in the texts."""


def reading_of(draft: Draft, directory: Directory, page: Page | None, *, is_live: bool = False) -> Reading:
    """The draft is from `Draft.of`, or the viewer's own typing. A live one must stand in `parts.live`."""
    viewer = directory.viewer
    draft, pictures = draft.open_to(viewer), pictures_in(viewer, page.pk) if page else ()
    controls = Controls.of(viewer, page, pictures, is_live=is_live) if page else None
    body = html_of(draft.text, LinkVisibility(directory, page), controls)
    gm_body = html_of(draft.gm_text, LinkVisibility(directory, page, in_gm_text=True), controls)
    rest = tuple(each for each in pictures if controls and each not in controls.embedded)
    return Reading(draft.title, Kind(draft.kind), body, gm_body, rest)
