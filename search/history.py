"""Finding what has happened: recaps, the log and the chat. The latest comes first."""

from django.db.models import Exists, OuterRef, Prefetch, Q
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.models import LogEntry, LogKind, Member
from characters.models import Creature
from characters.readable import readable_ids
from journal.chronicle import chronicle_url, played_sessions
from journal.sight import LinkVisibility
from search.hits import Hit, as_seen, both_languages
from search.query import Query
from sessions.play.feed import visible_entries


def log(member: Member, query: Query, wanted: slice) -> list[Hit]:
    """For a player: the table's feed, and the histories of the characters whose sheets are open to them."""
    entries = (
        member.campaign.log.seen_by(member)
        .filter(query.matches("text_sv", "text_en", "reason"))
        .exclude(kind=LogKind.MESSAGE)
    )
    creatures = Creature.objects.only("name")
    if not member.is_gm:
        readable = readable_ids(member)
        creatures = creatures.filter(pk__in=readable)
        lines = Creature.history.through.objects.filter(logentry=OuterRef("pk"), creature__in=readable)
        entries = entries.filter(Exists(lines) | Q(at_table=True))
    shown = entries.select_related("actor__user", "subject__user").prefetch_related(
        Prefetch("creatures", creatures)
    )
    return [_entry_hit(member, entry) for entry in shown[wanted]]


def _entry_hit(member: Member, entry: LogEntry) -> Hit:
    about = list(entry.creatures.all())
    if member.is_gm:
        url = f"{reverse('home:log', args=[member.campaign_id])}?before={entry.pk + 1}"
    elif about:
        url = f"{reverse('characters:history', args=[about[0].pk])}?before={entry.pk + 1}"
    else:
        url = _in_feed(entry)
    return Hit(
        ", ".join(each.name for each in about),
        url,
        tuple(f"{text} – {entry.reason}" if entry.reason else text for text in both_languages(entry.text)),
        entry.actor.name,
        entry.created_at,
    )


def recaps(member: Member, query: Query, wanted: slice) -> list[Hit]:
    sight = LinkVisibility(member)
    found = played_sessions(member).filter(query.matches("title", "recap")).reverse()
    return [
        Hit(
            str(session.name),
            chronicle_url(member, session),
            (recap,),
            when=session.started_at,
            is_markdown=True,
        )
        for session, recap in as_seen(found, "recap", sight, query, wanted)
    ]


def evenings(member: Member, query: Query, wanted: slice) -> list[Hit]:
    """By their place, and those that are not yet in the chronicle by their title too."""
    is_found = query.found_in("place") | (Q(started_at=None) & query.found_in("title", "place"))
    found = member.campaign.game_sessions.standing().filter(is_found).defer("recap")
    return [
        Hit(
            str(session.name),
            session.get_absolute_url(),
            (session.place,),
            _("Cancelled") if session.cancelled else "",
            session.when,
        )
        for session in found.order_by(Coalesce("started_at", "scheduled_at").desc(), "-id")[wanted]
    ]


def chat(member: Member, query: Query, wanted: slice) -> list[Hit]:
    said = visible_entries(member).filter(query.matches("message__text", stored="message__words"))
    messages = [entry.message for entry in said.select_related("actor__user", "message__to__user")[wanted]]
    return [
        Hit(
            message.entry.actor.name,
            _in_feed(message.entry),
            (message.text,),
            _("Whispered to %(name)s") % {"name": message.to.name} if message.to else "",
            message.entry.created_at,
        )
        for message in messages
    ]


def _in_feed(entry: LogEntry) -> str:
    return f"{reverse('table:table', args=[entry.campaign_id])}?before={entry.pk + 1}"
