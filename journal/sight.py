"""One viewer's way through `campaign.hidden.text_for`, with what they know of the journal."""

from functools import cached_property

from django.db.models import Subquery

from campaign.hidden import contents_of, text_for
from campaign.models import Member
from campaign.reinsertion import with_hidden_parts
from journal.links import Destination, Directory, directory_of
from journal.models import Page


class LinkVisibility:
    """Of a page's text or its GM's part, or without a page of any other text with links, such as a recap."""

    def __init__(
        self, viewer: Member | Directory, page: Page | None = None, in_gm_text: bool = False
    ) -> None:
        self.directory = directory_of(viewer)
        self.viewer = self.directory.viewer
        self.page, self.in_gm_text = page, in_gm_text

    def text(self, stored: str) -> str:
        return text_for(self.viewer, stored, self._known, self._is_own)

    def to_store(self, edited: str, stored: str) -> str:
        """What the viewer has made of `text(stored)`, with all that they did not get."""
        return edited if self.viewer.is_gm else with_hidden_parts(edited, stored, self._known, self._is_own)

    def follow(self, address: str) -> Destination | None:
        return self.directory.follow(address, self._meant)

    def _known(self, address: str) -> str:
        """Not the folder, and a heading only if the viewer can read it."""
        found = self.follow(address)
        if not found:
            return ""
        is_read = found.heading and self.directory.has_heading(found.target, found.heading)
        return f"{found.name}#{found.heading}" if is_read else found.name

    def _is_own(self, content: str) -> bool:
        return self._first_writers.get(content) == self.viewer.pk

    @cached_property
    def _meant(self) -> dict[str, str]:
        links = self.page.links.filter(in_gm_text=self.in_gm_text) if self.page else None
        return {} if links is None else dict(links.values_list("name", "target"))

    @cached_property
    def _first_writers(self) -> dict[str, int]:
        """Of each hidden part, up to the viewer's last version."""
        writers: dict[str, int] = {}
        if self.page:
            last = self.page.versions.filter(author=self.viewer).values("pk")[:1]
            versions = self.page.versions.filter(pk__lte=Subquery(last))
            for author, text in versions.values_list("author", "text").iterator(50):
                writers |= dict.fromkeys(contents_of(text), author)  # The newest comes first.
        return writers
