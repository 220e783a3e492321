"""Writing pages, and going back to an earlier version."""

import re
from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import timedelta
from types import MappingProxyType

from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.access import require_player
from campaign.change import CampaignChange, FormToken, change
from campaign.conflicts import Settlement
from campaign.hidden import comments, without_comments
from campaign.models import LogEntry, Member
from common.fields import MAX_TEXT
from common.markdown_size import check_growth
from journal.access import Overtaken, Right, page_to_change, versions_of
from journal.actions.news import notify, record
from journal.actions.sharing import set_sharing, show_latest_version
from journal.binding import bind_links
from journal.controls import BOX, BoxNames
from journal.cues import cues_of, note_cues, table_names
from journal.drafts import Draft, Sharing
from journal.links import Directory
from journal.models import Audience, Kind, Page, Version
from journal.sight import LinkVisibility
from rules.text import Refused, Text

_ONE_SITTING = timedelta(minutes=5)
_A_SLIP = 80
"""In characters."""
_NO_NAMES: Mapping[str, str] = MappingProxyType({})
_ITEM_WITH_A_BOX = re.compile(
    rf"^[ \t>]*(?:(?:[-*+]|[0-9]{{1,9}}[.)])[ \t]+)+{BOX.pattern}(.*)", re.MULTILINE
)
_CHANGED = Text("Changed the page {title}", "Ändrade sidan {title}")
_TOO_LONG = Text(
    "The text would be longer than {limit} characters. Move some of it to another page.",
    "Texten skulle bli längre än {limit} tecken. Flytta en del av den till en annan sida.",
).format(limit=MAX_TEXT)


def create_page(actor: Member, draft: Draft, sharing: Sharing, token: FormToken = None) -> Page:
    with change(actor, token) as changing:
        author = require_player(changing.actor)
        page = Page.objects.create(campaign=changing.campaign, author=author)
        set_sharing(changing, page, sharing)
        save_page(changing, page, draft.open_to(author))
        record(changing, page, Text("Wrote the page {title}", "Skrev sidan {title}"))
        return page


def blank_page(changing: CampaignChange, title: str, kind: str) -> Page:
    """A secret one. It has no version until it is saved."""
    return changing.campaign.pages.create(author=changing.actor, audience=Audience.GM, title=title, kind=kind)


def edit_page(
    actor: Member,
    page: Page,
    draft: Draft,
    begun_from: str,
    settlement: Settlement | None = None,
    token: FormToken = None,
    *,
    meant: Mapping[str, str] = _NO_NAMES,
    as_one_types: bool = False,
) -> LogEntry | None:
    """`begun_from` is the `Draft.version` that the writer began with. Raises `Conflict`.

    What is saved `as_one_types` joins the writer's version of the last few minutes, if nobody has read that.
    """
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        saved = Draft.of(page, changing.actor)
        draft = draft.open_to(changing.actor).merged_with(saved, begun_from, settlement)
        if draft == saved:
            return None
        latest = page.versions.first() if as_one_types else None
        gm_only = save_page(changing, page, draft, meant)
        if latest and _may_give_way(changing.actor, latest, page, gm_only=gm_only):
            own = page.versions.latest("id")
            own.saved_at, own.only_gm_text_changed = latest.saved_at, gm_only and latest.only_gm_text_changed
            own.save(update_fields=["saved_at", "only_gm_text_changed"])
            latest.delete()
            notify(changing, page, gm_only=True)
            return None
        return record(changing, page, _CHANGED, gm_only=gm_only)


def _may_give_way(writer: Member, version: Version, page: Page, *, gm_only: bool) -> bool:
    """Not to a much shorter text, which may be a slip."""
    cut = len(version.text) + len(version.gm_text) - len(page.text) - len(page.gm_text)
    is_recent = timezone.now() - version.saved_at < _ONE_SITTING
    is_unread = not (version.shown_to_all or version.shown_to.exists()) and (
        gm_only or page.audience == Audience.GM
    )
    is_first = not page.versions.filter(pk__lt=version.pk).exists()
    return version.author_id == writer.pk and is_recent and is_unread and cut < _A_SLIP and not is_first


def tick(actor: Member, page: Page, part: str, box: str, is_ticked: bool, token: FormToken = None) -> None:
    """`part` is "text" or "gm_text", and `box` a name from `BoxNames`."""
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.EDIT)
        draft, names = Draft.of(page, changing.actor), BoxNames()
        text: str = getattr(draft, part)
        hidden = [] if part == "gm_text" else [range(each.start, each.end) for each in comments(text)]
        for found in _ITEM_WITH_A_BOX.finditer(text):
            if not any(found.start(1) in each for each in hidden) and names.next(found[2]) == box:
                text = text[: found.start(1)] + ("x" if is_ticked else " ") + text[found.end(1) :]
                if (ticked := replace(draft, **{part: text})) != draft:
                    record(changing, page, _CHANGED, gm_only=save_page(changing, page, ticked))
                return
        raise Overtaken(Text("That line has been changed meanwhile.", "Den raden har hunnit ändras."))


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
        return record(changing, page, text, gm_only=save_page(changing, page, draft))


def save_page(
    changing: CampaignChange,
    page: Page,
    draft: Draft,
    meant: Mapping[str, str] = _NO_NAMES,
    directory: Directory | None = None,
) -> bool:
    """Says whether the change is for the GMs alone. `meant` has the keys of names near at hand."""
    if not changing.actor.is_gm:
        whole = LinkVisibility(changing.actor, page).to_store(draft.text, page.text)
        draft = replace(draft, text=whole, gm_text=page.gm_text)
    if max(len(draft.text), len(draft.gm_text)) > MAX_TEXT:
        raise Refused(_TOO_LONG)
    check_growth(draft.text, page.text)
    check_growth(draft.gm_text, page.gm_text)
    gm_only = changing.actor.is_gm and _for_players(draft) == _for_players(page) and page.versions.exists()
    was_called = page.title if page.kind == Kind.TABLE else None
    page.title, page.kind, page.text, page.gm_text = draft.title, draft.kind, draft.text, draft.gm_text
    pages, book = changing.campaign.pages.all(), changing.campaign.book
    page.cues = cues_of(page, book, table_names(pages))
    page.save()
    if page.kind == Kind.TABLE and page.title != was_called:
        note_cues(pages, book, naming=page.title)
    page.versions.create(author=changing.actor, only_gm_text_changed=gm_only, **asdict(draft))
    show_latest_version(page)
    known = directory or Directory(changing.actor)

    def key_of(name: str) -> str:
        return meant.get(name) or (found.key if (found := known.find(name)) else "")

    if not gm_only:
        bind_links(page, key_of, in_gm_text=False)
    if changing.actor.is_gm:
        bind_links(page, key_of, in_gm_text=True)
    return gm_only


def _for_players(writing: Draft | Page) -> tuple[str, ...]:
    return writing.title, writing.kind, without_comments(writing.text)
