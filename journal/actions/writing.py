"""Writing pages, and going back to an earlier version."""

from dataclasses import asdict, replace

from django.shortcuts import get_object_or_404

from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change
from campaign.conflicts import Settlement
from campaign.hidden import without_comments
from campaign.models import LogEntry, Member
from common.fields import MAX_TEXT
from common.markdown_size import check_growth
from journal.access import Overtaken, Right, page_to_change, versions_of
from journal.actions.news import record
from journal.actions.sharing import set_sharing, show_latest_version
from journal.binding import bind_links
from journal.drafts import Draft, Sharing
from journal.links import Directory
from journal.models import Page, Version
from journal.sight import LinkVisibility
from rules.text import Refused, Text

_TOO_LONG = Text(
    "The text would be longer than {limit} characters. Move some of it to another page.",
    "Texten skulle bli längre än {limit} tecken. Flytta en del av den till en annan sida.",
).format(limit=MAX_TEXT)


def create_page(actor: Member, draft: Draft, sharing: Sharing, token: FormToken = None) -> Page:
    with change(actor, token) as changing:
        author = require_player(changing.actor)
        page = Page.objects.create(campaign=changing.campaign, author=author)
        set_sharing(changing, page, sharing)
        _save(changing, page, draft.open_to(author), Text("Wrote the page {title}", "Skrev sidan {title}"))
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
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        saved = Draft.of(page, changing.actor)
        draft = draft.open_to(changing.actor).merged_with(saved, begun_from, settlement)
        if draft == saved:
            return None
        return _save(changing, page, draft, Text("Changed the page {title}", "Ändrade sidan {title}"))


def restore_version(actor: Member, version: Version, token: FormToken = None) -> LogEntry:
    """It becomes the newest version, so what it replaces is kept too."""
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, version.page_id, Right.EDIT)
        draft = Draft.of(
            get_object_or_404(versions_of(changing.actor), page=page, pk=version.pk), changing.actor
        )
        if draft == Draft.of(page, changing.actor):
            raise Overtaken(Text("The page already reads like this.", "Sidan lyder redan så här."))
        text = Text("Restored an earlier version of {title}", "Återställde en tidigare version av {title}")
        return _save(changing, page, draft, text)


def _save(changing: CampaignChange, page: Page, draft: Draft, text: Text) -> LogEntry:
    if not changing.actor.is_gm:
        whole = LinkVisibility(changing.actor, page).to_store(draft.text, page.text)
        draft = replace(draft, text=whole, gm_text=page.gm_text)
    if max(len(draft.text), len(draft.gm_text)) > MAX_TEXT:
        raise Refused(_TOO_LONG)
    check_growth(draft.text, page.text)
    check_growth(draft.gm_text, page.gm_text)
    gm_only = changing.actor.is_gm and _for_players(draft) == _for_players(page)
    page.title, page.kind, page.text, page.gm_text = draft.title, draft.kind, draft.text, draft.gm_text
    page.save()
    page.versions.create(author=changing.actor, only_gm_text_changed=gm_only, **asdict(draft))
    show_latest_version(page)
    directory = Directory(changing.actor)

    def key_of(name: str) -> str:
        return found.key if (found := directory.find(name)) else ""

    if not gm_only:
        bind_links(page, key_of, in_gm_text=False)
    if changing.actor.is_gm:
        bind_links(page, key_of, in_gm_text=True)
    return record(changing, page, text, gm_only=gm_only)


def _for_players(writing: Draft | Page) -> tuple[str, ...]:
    return writing.title, writing.kind, without_comments(writing.text)
