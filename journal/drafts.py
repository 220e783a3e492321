"""What a writer hands in, and how it is joined with what others have saved meanwhile."""

from dataclasses import astuple, dataclass, replace

from django.utils.translation import gettext as _

from campaign.conflicts import Edit, Settlement, merged, version_of
from campaign.merging import Clash
from campaign.models import Member
from journal.links import Directory
from journal.models import MAX_TITLE, Audience, Kind, Page, Version
from journal.sight import LinkVisibility
from rules.text import Refused, Text


@dataclass(frozen=True)
class Draft:
    title: str
    kind: str = Kind.NOTE
    text: str = ""
    gm_text: str = ""

    @classmethod
    def of(cls, writing: Page | Version, reader: Member | Directory) -> "Draft":
        """As much of it as the reader may have."""
        sight = LinkVisibility(reader, writing if isinstance(writing, Page) else writing.page)
        whole = cls(writing.title, writing.kind, sight.text(writing.text), writing.gm_text)
        return whole.open_to(sight.viewer)

    def open_to(self, reader: Member) -> "Draft":
        return self if reader.is_gm else replace(self, gm_text="")

    @property
    def version(self) -> str:
        return version_of(*astuple(self))

    def merged_with(self, saved: "Draft", begun_from: str, settlement: Settlement | None) -> "Draft":
        """Raises `Conflict` if both have changed the same lines, until that is settled."""
        edits = [
            Edit(saved.title, self.title, _("Title"), MAX_TITLE, both=_both_titles),
            Edit(
                saved.kind, self.kind, _("Kind of page (keeping both gives yours)"), both=_mine, shown=_kind
            ),
            Edit(saved.text, self.text, _("Text")),
            Edit(saved.gm_text, self.gm_text, _("Only for the GM")),
        ]
        return Draft(*merged(edits, begun_from, settlement))


@dataclass(frozen=True)
class Sharing:
    audience: str = Audience.GM
    readers: frozenset[int] = frozenset()
    readers_may_edit: bool = False


def as_title(typed: str) -> str:
    if set(typed) & set("[]|"):
        reason = Text(
            "A title cannot have [, ] or |, since links are written with them.",
            "En rubrik kan inte innehålla [, ] eller |, eftersom länkar skrivs med dem.",
        )
        raise Refused(reason)
    return " ".join(typed.split())


def _both_titles(clash: Clash) -> str:
    return f"{clash.saved.strip()} / {clash.mine.strip()}"


def _mine(clash: Clash) -> str:
    return clash.mine


def _kind(key: str) -> str:
    return str(Kind(key.strip()).label)
