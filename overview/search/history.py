"""Finding what has happened: recaps, the log and the chat. The latest comes first."""

from django.db.models import Exists, OuterRef, Prefetch
from django.urls import reverse

from campaign.models import LogEntry, Member
from characters.access import Right, right_to
from characters.models import Character, Creature
from overview.search.hits import Hit, both_languages
from overview.search.query import Query


def log(member: Member, query: Query, wanted: slice) -> list[Hit]:
    """For a player: the histories of the characters whose sheets are open to them."""
    entries = member.campaign.log.filter(query.found_in("text_sv", "text_en", "reason"))
    creatures = Creature.objects.only("name")
    if not member.is_gm:
        party = Character.objects.filter(campaign=member.campaign_id).only("owner")
        readable = [each.pk for each in party if right_to(member, each) >= Right.READ]
        creatures = creatures.filter(pk__in=readable)
        lines = Creature.history.through.objects.filter(logentry=OuterRef("pk"), creature__in=readable)
        entries = entries.filter(Exists(lines), secret=False)
    # By id, PostgreSQL would be tempted to walk the whole log instead of using the index of words.
    latest = list(entries.order_by("-created_at", "-id").values_list("pk", flat=True)[wanted])
    shown = LogEntry.objects.filter(pk__in=latest).select_related("actor__user")
    return [_entry_hit(member, entry) for entry in shown.prefetch_related(Prefetch("creatures", creatures))]


def _entry_hit(member: Member, entry: LogEntry) -> Hit:
    about = list(entry.creatures.all())
    if member.is_gm:
        url = reverse("overview:log", args=[member.campaign_id])
    else:
        url = reverse("characters:history", args=[about[0].pk])
    return Hit(
        ", ".join(each.name for each in about),
        f"{url}?before={entry.pk + 1}",
        tuple(f"{text} – {entry.reason}" if entry.reason else text for text in both_languages(entry.text)),
        entry.actor.name,
        entry.created_at,
    )
