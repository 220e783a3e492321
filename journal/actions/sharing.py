"""Whom a page is for."""

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from journal.access import Right, page_to_change
from journal.actions.news import notify, record
from journal.drafts import Sharing
from journal.models import Audience, Kind, Page, Showing
from rules.text import Refused, Text

_SHARED = {
    Audience.GM: Text("{title} is now only for the GM", "{title} är nu bara för SL"),
    Audience.CHOSEN: Text("{title} is now for chosen players", "{title} är nu för utvalda spelare"),
    Audience.ALL: Text("{title} is now for everyone", "{title} är nu för alla"),
}


def share_page(actor: Member, page: Page, sharing: Sharing, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.MANAGE)
        notify(changing, page)  # Those who lose the page must hear of it too.
        set_sharing(changing, page, sharing)
        show_latest_version(page)
        page.withdraw_showings(changing)
        return record(changing, page, _SHARED[Audience(page.audience)])


def reveal_page(actor: Member, page: Page, token: FormToken = None, *, is_arrival: bool = False) -> LogEntry:
    """Make the page everyone's, put it on the stage, and link to it from the table's feed."""
    with gm_change(actor, token) as changing:
        page = page_to_change(changing.actor, page.pk, Right.MANAGE)
        text = Text("The GM showed {title} to everyone", "SL visade {title} för alla").format(
            title=page.title
        )
        if page.kind == Kind.QUEST and page.audience != Audience.ALL:
            text = Text("A new quest: {title}", "Nytt uppdrag: {title}").format(title=page.title)
        kind, text = (LogKind.PLACE, Text.same(page.title)) if is_arrival else (LogKind.JOURNAL, text)
        entry = changing.log(kind, text, at_table=True, link=page.get_absolute_url(), undo=Undo.GM)
        public = page.versions.filter(shown_to_all=True).first()
        _clear_the_stage(changing)
        showing = page.showings.create(
            entry=entry, audience=page.audience, last_public_version=public, on_stage=True
        )
        showing.readers.set(page.readers.all())
        set_sharing(changing, page, Sharing(Audience.ALL, readers_may_edit=page.readers_may_edit))
        show_latest_version(page)
        notify(changing, page)
        return entry


def take_down(actor: Member, token: FormToken = None) -> None:
    """The page stays everyone's."""
    with gm_change(actor, token) as changing:
        _clear_the_stage(changing)
        changing.notify("journal")


def pin_page(actor: Member, page_id: int | None, token: FormToken = None) -> None:
    """In place of the one that was pinned. No player learns of it."""
    with gm_change(actor, token) as changing:
        changing.campaign.pages.filter(pinned=True).update(pinned=False)
        if page_id:
            page = page_to_change(changing.actor, page_id, Right.MANAGE)
            changing.campaign.pages.filter(pk=page.pk).update(pinned=True)
        changing.notify("journal", secret=True)


def _clear_the_stage(changing: CampaignChange) -> None:
    Showing.objects.filter(page__campaign=changing.campaign, on_stage=True).update(on_stage=False)


def set_sharing(changing: CampaignChange, page: Page, sharing: Sharing) -> None:
    """A player is always among the readers of their own choosing."""
    audience = sharing.audience
    readers = set(sharing.readers) if audience == Audience.CHOSEN else set()
    if not changing.actor.is_gm and audience != Audience.ALL:
        audience, readers = Audience.CHOSEN, readers | {changing.actor.pk}
    members = list(changing.campaign.members.filter(pk__in=readers))
    if audience == Audience.CHOSEN and not members:
        raise Refused(Text("Choose who may read the page.", "Välj vilka som får läsa sidan."))
    page.audience, page.readers_may_edit = audience, sharing.readers_may_edit
    page.save(update_fields=["audience", "readers_may_edit"])
    page.readers.set(members)


def show_latest_version(page: Page) -> None:
    """Open to the page's readers the version that they now read, and none before it."""
    latest = page.versions.filter(only_gm_text_changed=False).latest("id")
    if page.audience == Audience.ALL:
        latest.shown_to_all = True
        latest.save(update_fields=["shown_to_all"])
    latest.shown_to.add(*page.readers.all())
