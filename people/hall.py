"""Taking a character out of play, to the hall of memory or the bin, and back again."""

from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member
from campaign.models.campaigns import oldest_restorable
from characters.access import Right, load
from characters.advancement.hero_points import settle_hero_points
from characters.creation.loans import end_loan
from characters.models import Character, RollParticipant, Succession
from characters.models.magic import Prayer
from characters.vitals.history import record
from rolls.models import Roll, State
from rules.text import Refused, Text
from sessions.play.fights import take_out
from sessions.play.table_access import TableAccess


def retire(actor: Member, character: Character, epitaph: str = "", token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN)
        character.epitaph = epitaph
        return lay_to_rest(changing, character)


def lay_to_rest(changing: CampaignChange, character: Character) -> LogEntry:
    _leave_the_table(changing, character)
    character.retired_at, character.claimable = timezone.now(), False
    character.save(update_fields=["retired_at", "claimable", "epitaph"])
    text = Text("{name} went to the hall of memory", "{name} fick en plats i minnets sal")
    return _tell(changing, character, LogKind.RETIRED, text)


def write_epitaph(actor: Member, character: Character, epitaph: str, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN, retired_too=True)
        character.epitaph = epitaph
        character.save(update_fields=["epitaph"])
        text = Text("Wrote words in memory of {name}", "Skrev minnesord över {name}")
        return _tell(changing, character, LogKind.EPITAPH, text)


def bring_back(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    """As it was when it went: one who is dead must also be brought to life, on the sheet."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE, retired_too=True)
        if not character.retired_at:
            reason = Text("{name} is still in play.", "{name} är fortfarande med i spelet.")
            raise Refused(reason.format(name=character.name))
        character.retired_at = None
        Succession.objects.filter(predecessor=character).delete()
        text = Text("{name} came back from the hall of memory", "{name} kom tillbaka från minnets sal")
        return _come_back(changing, character, text)


def delete_character(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OWN, retired_too=True)
        _leave_the_table(changing, character)
        character.deleted_at = timezone.now()
        character.save(update_fields=["deleted_at"])
        Succession.objects.filter(predecessor=character).delete()
        return _tell(
            changing, character, LogKind.CHARACTER_DELETED, Text("Deleted {name}", "Tog bort {name}")
        )


def restorable_by(member: Member) -> QuerySet[Character]:
    """A player may restore only what they deleted themselves."""
    deleted = Character.with_deleted.filter(campaign=member.campaign_id, deleted_at__gt=oldest_restorable())
    if member.is_gm:
        return deleted
    if member.is_spectator:
        return deleted.none()
    deletions = (
        LogEntry.objects.unfiltered()
        .filter(creatures=OuterRef("pk"), kind=LogKind.CHARACTER_DELETED)
        .order_by("-id")
    )
    return deleted.alias(deleter=Subquery(deletions.values("actor")[:1])).filter(
        owner=member, deleter=member.pk
    )


def restore_character(actor: Member, character_id: int, token: FormToken = None) -> LogEntry:
    """To where it was: in play, or in the hall."""
    with change(actor, token) as changing:
        if Character.with_retired.filter(campaign=changing.campaign, pk=character_id).exists():
            raise Refused(Text("The character is already restored.", "Figuren är redan återställd."))
        deleted = Character.with_deleted.filter(
            campaign=changing.campaign, deleted_at__gt=oldest_restorable()
        )
        character = get_object_or_404(deleted, pk=character_id)
        if character not in restorable_by(changing.actor):
            raise PermissionDenied(_("Only a game master may do this."))
        character.deleted_at = None
        return _come_back(changing, character, Text("Restored {name}", "Återställde {name}"))


def _leave_the_table(changing: CampaignChange, character: Character) -> None:
    table = TableAccess(changing.actor)
    is_fighting = bool(table.slot_of(character))
    if is_fighting and not changing.actor.is_gm:
        reason = Text("{name} is in a fight. Ask the GM.", "{name} är mitt i en strid. Fråga SL.")
        raise Refused(reason.format(name=character.name))
    rolls = Roll.objects.filter(participants__creature=character, void=False)
    waiting = rolls.filter(state__in=(State.UNROLLED, State.UNDECIDED))
    if waiting.exclude(purpose="initiative").exists():
        reason = Text(
            "A roll that concerns {name} is waiting at the table. Settle it first.",
            "Ett slag som gäller {name} väntar vid bordet. Avgör det först.",
        )
        raise Refused(reason.format(name=character.name))
    waiting.update(void=True)
    rolls.update(offered_to_fate=False)
    RollParticipant.objects.filter(roll__in=rolls).update(asks_for_fate=False)
    Prayer.objects.open().filter(creature=character).update(void=True)
    if is_fighting:
        take_out(changing, table, character)
    if character.borrower_id:
        end_loan(changing, character)


def _come_back(changing: CampaignChange, character: Character, text: Text) -> LogEntry:
    owner = character.owner
    if character.is_in_play and owner and (owner.left_at or owner.is_spectator):
        character.owner = None
    character.save(update_fields=["retired_at", "deleted_at", "owner"])
    entry = _tell(changing, character, LogKind.CAME_BACK, text)
    if character.is_in_play:
        # The option may have been switched on meanwhile.
        character = load(changing, character)
        settle_hero_points(changing, character, character.build.level)
    return entry


def _tell(changing: CampaignChange, character: Character, kind: LogKind, text: Text) -> LogEntry:
    changing.notify("table")
    return record(changing, character, kind, text.format(name=character.name))
