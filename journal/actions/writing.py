"""Writing pages, and going back to an earlier version."""

from dataclasses import asdict, replace

from django.shortcuts import get_object_or_404

from campaign.access import require_player
from campaign.change import Deed, FormToken, change
from campaign.fields import MAX_TEXT
from campaign.models import LogEntry, Member
from journal.access import Right, page_of, versions_of
from journal.actions.news import record
from journal.actions.sharing import set_sharing, show_latest_version
from journal.drafts import Draft, Settlement, Sharing, merged
from journal.links import Directory
from journal.markdown import linked_names
from journal.models import Link, Page, Version
from rules.text import Refused, Text

_TOO_LONG = Text(
    "The text would be longer than {limit} characters. Move some of it to another page.",
    "Texten skulle bli längre än {limit} tecken. Flytta en del av den till en annan sida.",
).format(limit=MAX_TEXT)


def create_page(actor: Member, draft: Draft, sharing: Sharing, token: FormToken = None) -> Page:
    with change(actor, token) as deed:
        author = require_player(deed.actor)
        page = Page.objects.create(campaign=deed.campaign, author=author)
        set_sharing(deed, page, sharing)
        _save(deed, page, draft.open_to(author), Text("Wrote the page {title}", "Skrev sidan {title}"))
        return page


def edit_page(
    actor: Member,
    page: Page,
    draft: Draft,
    begun_from: str,
    settlement: Settlement | None = None,
    token: FormToken = None,
) -> LogEntry | None:
    """`begun_from` is the `Draft.version` that the writer began with. Raises `Conflict`."""
    with change(actor, token) as deed:
        page = page_of(deed.actor, page.pk, Right.EDIT)
        saved = Draft.of(page, deed.actor)
        draft = merged(saved, draft.open_to(deed.actor), begun_from, settlement)
        if draft == saved:
            return None
        return _save(deed, page, draft, Text("Changed the page {title}", "Ändrade sidan {title}"))


def restore_version(actor: Member, version: Version, token: FormToken = None) -> LogEntry:
    """It becomes the newest version, so what it replaces is kept too."""
    with change(actor, token) as deed:
        page = page_of(deed.actor, version.page_id, Right.EDIT)
        draft = Draft.of(get_object_or_404(versions_of(deed.actor), pk=version.pk), deed.actor)
        if draft == Draft.of(page, deed.actor):
            raise Refused(Text("The page already reads like this.", "Sidan lyder redan så här."))
        text = Text("Restored an earlier version of {title}", "Återställde en tidigare version av {title}")
        return _save(deed, page, draft, text)


def _save(deed: Deed, page: Page, draft: Draft, text: Text) -> LogEntry:
    if max(len(draft.text), len(draft.gm_text)) > MAX_TEXT:
        raise Refused(_TOO_LONG)
    if not deed.actor.is_gm:
        draft = replace(draft, gm_text=page.gm_text)
    gm_only = (draft.title, draft.kind, draft.text) == (page.title, page.kind, page.text)
    page.title, page.kind, page.text, page.gm_text = draft.title, draft.kind, draft.text, draft.gm_text
    page.save()
    page.versions.create(author=deed.actor, only_gm_text_changed=gm_only, **asdict(draft))
    show_latest_version(page)
    directory = Directory(deed.actor)
    if not gm_only:
        _bind_links(page, directory, page.text, in_gm_text=False)
    if deed.actor.is_gm:
        _bind_links(page, directory, page.gm_text, in_gm_text=True)
    return record(deed, page, text, gm_only=gm_only)


def _bind_links(page: Page, directory: Directory, text: str, *, in_gm_text: bool) -> None:
    """A name that already stood in the text keeps its meaning, even if this writer cannot see it."""
    links = page.links.filter(in_gm_text=in_gm_text)
    meant = dict(links.values_list("name", "target"))
    links.delete()

    def target_of(name: str) -> str:
        return meant.get(name) or (found.key if (found := directory.find(name)) else "")

    Link.objects.bulk_create(
        Link(page=page, in_gm_text=in_gm_text, name=name, target=target_of(name))
        for name in sorted(linked_names(text))
    )
