"""Noting what a GM can tap in a page. A migration calls it with its own model."""

from collections.abc import Mapping

from django.db.models import Q, QuerySet

from journal.live_tokens import plain_words
from journal.markdown import parsed
from journal.models import Kind, Page
from rules.live_text import cues_in, names_of_tests
from rules.random_tables import included_tables
from rules.tables.book import Rulebook


def table_names(pages: QuerySet[Page]) -> dict[str, str]:
    """By name, the key of each random table: the game's, and those among a campaign's `pages`."""
    included = {
        name: f"table:{key}"
        for key, table in included_tables().items()
        for name in (table.name.en, table.name.sv)
    }
    own = pages.filter(kind=Kind.TABLE, deleted_at=None).order_by("id").values_list("title", "pk")
    return included | {title: f"page:{pk}" for title, pk in own}


def cues_of(page: Page, book: Rulebook, tables: Mapping[str, str]) -> dict[str, list[object]]:
    tests = names_of_tests(book)
    return {
        words: list(cue)
        for text in (page.text, page.gm_text)
        for token in parsed(text, {})
        for each in plain_words(token)
        for words, cue in cues_in(each.content, tests, tables)
    }


def note_cues(pages: QuerySet[Page], book: Rulebook, naming: str = "") -> None:
    """In all of a campaign's pages, or in those that name a table."""
    tables = table_names(pages)
    chosen = pages.filter(Q(text__contains=naming) | Q(gm_text__contains=naming))
    for page in chosen.only("text", "gm_text").iterator(100):
        pages.filter(pk=page.pk).update(cues=cues_of(page, book, tables))
