"""A page or a version as one viewer may have it. Templates get these, never the rows."""

from dataclasses import dataclass

from markupsafe import Markup

from journal.drafts import Draft
from journal.links import Directory
from journal.markdown import safe_markdown
from journal.models import Kind, Page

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
    draft = draft.open_to(directory.viewer)
    links = list(page.links.all()) if page else []

    def html(text: str, in_gm_text: bool) -> Markup:
        meant = {link.name: link.target for link in links if link.in_gm_text == in_gm_text}
        return safe_markdown(text, directory, meant)

    return Reading(draft.title, Kind(draft.kind), html(draft.text, False), html(draft.gm_text, True))
