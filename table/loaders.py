"""What every push reads besides the table itself."""

from uuid import UUID

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.db.models.functions import Now

from campaign.models import Campaign
from campaign.models.tvs import Tv, paired_tvs
from characters.models import Item
from characters.models.magic import Prayer
from common.prepared import Argument, Prepared, among
from monsters.models import Individual, PreparedEncounter
from sessions.models import TurnTaken


@Prepared
def campaign_by_id(campaign_id: Argument) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id).order_by()


@Prepared
def sign_ins(keys: Argument) -> QuerySet[Session, tuple[str, str]]:
    valid = Session.objects.filter(among("pk", keys, "text"), expire_date__gt=Now())
    return valid.values_list("session_key", "session_data")


@Prepared
def last_turn(fight_id: Argument) -> QuerySet[TurnTaken, tuple[int, str]]:
    turns = TurnTaken.objects.filter(fight=fight_id, void=False)
    return turns.order_by("-pk").values_list("entry", "entry__undo")[:1]


@Prepared
def tv_keys(campaign_id: Argument) -> QuerySet[Tv, tuple[str]]:
    return paired_tvs().filter(paired_by__campaign=campaign_id).values_list("key_digest")


@Prepared
def encounters(campaign_id: Argument) -> QuerySet[PreparedEncounter, tuple[int, str]]:
    return PreparedEncounter.objects.filter(campaign=campaign_id, removed=False).values_list("pk", "name")


@Prepared
def npcs(campaign_id: Argument) -> QuerySet[Individual, tuple[UUID, str]]:
    return Individual.objects.filter(campaign=campaign_id, is_npc=True, removed=False).values_list(
        "uid", "name"
    )


@Prepared
def usable_things(creature_id: Argument) -> QuerySet[Item]:
    return (
        Item.objects.filter(creature=creature_id, quantity__gt=0, thing__isnull=False)
        .exclude(use="")
        .select_related("thing")
    )


@Prepared
def open_prayers(creature_id: Argument) -> QuerySet[Prayer, tuple[int, str]]:
    return Prayer.objects.open().filter(creature=creature_id).values_list("pk", "wish")
