"""A page's lists and tables as random tables."""

from collections.abc import Iterator

from markdown_it.token import Token

from campaign.hidden import without_comments
from campaign.models import Member
from journal.access import pages_of
from journal.cues import table_names
from journal.links import Directory
from journal.live_tokens import Listing, listings_in
from journal.markdown import parsed
from journal.models import Page
from journal.sight import LinkVisibility
from rules.live_text import cues_in
from rules.random_tables import RandomTable, included_tables
from rules.text import Text


class Tables:
    """Those that a GM can roll on. A key is `table:rumours` or `page:7`."""

    def __init__(self, gm: Member) -> None:
        self._gm, self._directory = gm, Directory(gm)
        self._names = table_names(gm.campaign.pages.all())
        self._read: dict[str, RandomTable | None] = {}

    def called(self, key: str) -> RandomTable | None:
        """The game's tables name each other by their bare keys."""
        sort, _colon, which = key.rpartition(":")
        if sort != "page":
            return included_tables().get(which)
        if key not in self._read and key in self._names.values():
            self._read[key] = next(
                (table for _digest, table in self.in_page(pages_of(self._gm).get(pk=which))), None
            )
        return self._read.get(key)

    def in_page(self, page: Page) -> Iterator[tuple[str, RandomTable]]:
        """Each with its digest."""
        for text, in_gm_text in (without_comments(page.text), False), (page.gm_text, True):
            sight = LinkVisibility(self._directory, page, in_gm_text)
            for listing in listings_in(parsed(text, {})):
                yield listing.digest, self._table(page, listing, sight)

    def _table(self, page: Page, listing: Listing, sight: LinkVisibility) -> RandomTable:
        def words(cell: list[Token]) -> str:
            told = "".join(
                self._words(each, sight) for inline in cell for each in (*(inline.children or ()), None)
            )
            return " ".join(without_comments(told).split())

        return RandomTable.of_rows(
            Text.same(page.title), listing.heading, [list(map(words, row)) for row in listing.rows]
        )

    def _words(self, token: Token | None, sight: LinkVisibility) -> str:
        if not token or token.type.endswith("break"):
            return " "
        if token.type == "wiki_link":
            found = sight.follow(token.meta["address"])
            return (
                f"[[{found.target.key}]]"
                if found and found.target.key in self._names.values()
                else token.content
            )
        text, done = token.content if token.type != "picture" else "", ""
        for name, cue in cues_in(text, {}, self._names):
            if cue.kind == "table":
                before, _name, text = text.partition(name)
                done += f"{before}[[{cue.what}]]"
        return done + text
