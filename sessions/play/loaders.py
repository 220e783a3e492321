"""The queries of the table."""

from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import BigIntegerField, Exists, Func, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from campaign.models import LogEntry, LogKind, Member
from characters.loaders import characters_of, with_sheet_data
from characters.models import ActiveEffect, Character, Creature, Item, RollParticipant, VitalEvent
from characters.vitals.history import latest_play
from common import statements
from common.json_rows import RowsOf
from common.prepared import Argument, Prepared, among
from monsters.models import Individual
from rolls.models import Attempt, Audience, Roll, State
from rules.character.vitals import Kind
from sessions.models import Combatant, Fight, GameSession, Slot

_MOST_PRESSING = 50


@Prepared
def character_ids(campaign_id: Argument) -> QuerySet[Character, tuple[int]]:
    return Character.objects.filter(campaign=campaign_id).values_list("pk")


@Prepared
def characters(campaign_id: Argument) -> QuerySet[Character]:
    return characters_of(campaign_id)


@Prepared
def characters_by_id(ids: Argument) -> QuerySet[Character]:
    return with_sheet_data(Character.objects).filter(among("pk", ids)).order_by()


@Prepared
def characters_by_uid(campaign_id: Argument, uids: Argument) -> QuerySet[Character]:
    return characters_of(campaign_id).filter(among("uid", uids, "uuid")).order_by()


def _monsters() -> QuerySet[Individual]:
    monsters: QuerySet[Individual] = Individual.objects.with_sheets()
    return monsters.select_related("campaign").order_by()


@Prepared
def monsters_by_id(ids: Argument) -> QuerySet[Individual]:
    return _monsters().filter(among("pk", ids))


@Prepared
def monsters_by_uid(campaign_id: Argument, uids: Argument) -> QuerySet[Individual]:
    return _monsters().filter(among("uid", uids, "uuid"), campaign=campaign_id)


@Prepared
def fight(campaign_id: Argument) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id)


@Prepared
def running_session(campaign_id: Argument) -> QuerySet[GameSession]:
    return GameSession.objects.running().filter(campaign=campaign_id).only("title", "number").order_by()


@Prepared
def members(campaign_id: Argument) -> QuerySet[Member]:
    return Member.with_former.filter(campaign=campaign_id).select_related("user").order_by("user__username")


@Prepared
def member_stamps(campaign_id: Argument) -> QuerySet[Member, tuple[int, int, datetime | None, int]]:
    account = (f"user__{each.name}" for each in User._meta.concrete_fields)
    stamp = Func(
        "role",
        "left_at",
        *account,
        template="hashtextextended(ROW(%(expressions)s)::text, 0)",
        output_field=BigIntegerField(),
    )
    seats = Member.with_former.filter(campaign=campaign_id).order_by("pk")
    return seats.values_list("pk", "private_revision", "presence__seen_at", stamp)


@Prepared
def pressing_entries(campaign_id: Argument) -> QuerySet[Any, tuple[int]]:
    """The newest. Counted for each audience, so that a secret one pushes out none that all can see."""
    waits = ~Q(state=State.DONE) | Q(offered_to_fate=True)
    rolls = Roll.objects.filter(waits, void=False, campaign=campaign_id).order_by("-entry_id")
    newest = [rolls.filter(audience=each).values_list("entry").distinct() for each in Audience.values]
    asked = RollParticipant.objects.filter(asks_for_fate=True, creature__campaign=campaign_id)
    first, *rest = (
        each[:_MOST_PRESSING] for each in (*newest, asked.order_by("-id").values_list("roll__entry"))
    )
    return first.union(*rest)


@Prepared
def first_undecided(campaign_id: Argument) -> QuerySet[Roll, tuple[int]]:
    undecided = Roll.objects.filter(campaign=campaign_id, void=False, state=State.UNDECIDED)
    # Not by id alone, or the planner would walk every campaign's rolls in search of the first.
    return undecided.order_by("audience", "entry_id", "id").values_list("pk")[:1]


@Prepared
def entries(ids: Argument) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.unfiltered().filter(among("pk", ids)).order_by()
    return (
        entries.select_related("reversal", "play", "message")
        .defer("words", "play__script", "message__words", "reversal__words")
        .annotate(
            _rolls=RowsOf(Roll.objects.filter(void=False).exclude(label_en=""), "entry"),
            _attempts=RowsOf(Attempt.objects.all(), "roll__entry"),
            _participants=RowsOf(RollParticipant.objects.all(), "roll__entry"),
        )
    )


def feed_entries(member_id: Argument, **standing: Any) -> QuerySet[LogEntry]:
    in_feed = Q(in_play=True) | Q(kind=LogKind.AWARD) | Q(kind=LogKind.REVERSAL, reverses__in_play=True)
    in_feed &= ~Q(kind=LogKind.DEATH_SAVE)  # The wound's own card shows it, as it now stands.
    return LogEntry.objects.seen_from(member_id, **standing).filter(Q(at_table=True) | in_feed)


@Prepared
def feed_page(
    campaign_ids: Argument, before: Argument, member_id: Argument, *, size: int, **standing: Any
) -> QuerySet[LogEntry, tuple[int]]:
    # A list of one. Given a plain "=", the planner walks every campaign's log, or sorts all of this one's.
    seen = feed_entries(member_id, removed_too=True, **standing)
    own = seen.filter(among("campaign", campaign_ids), pk__lt=before)
    entries = own.order_by("campaign_id", "-id")
    return entries.values_list("pk")[:size]


@Prepared
def creatures_changed_by(entry_id: Argument) -> QuerySet[VitalEvent, tuple[int]]:
    return VitalEvent.objects.filter(entry=entry_id).order_by().values_list("creature")


@Prepared
def creatures_of(entry_id: Argument) -> QuerySet[Creature]:
    veiled = Item.objects.filter(creature=OuterRef("pk"), equipped=True, thing__identified=False)
    creatures: QuerySet[Creature] = Creature.objects.filter(history=entry_id).annotate(hides=Exists(veiled))
    return creatures


@Prepared
def just_paid(campaign_id: Argument, creature_id: Argument) -> QuerySet[VitalEvent, tuple[int]]:
    turns_since = LogEntry.objects.unfiltered().filter(
        campaign=campaign_id, pk__gt=OuterRef("entry"), kind=LogKind.TURN, secret=False, reversal=None
    )
    paid = VitalEvent.objects.filter(creature=creature_id, void=False, kind=Kind.SPEND_EFFECT_POINTS)
    paid = paid.filter(~Exists(turns_since), entry=Subquery(latest_play(creature_id)))
    return paid.exclude(entry__kind=LogKind.VALUES).values_list("amount")


@Prepared
def slots(fight_id: Argument) -> models.QuerySet[Slot]:
    slots = Slot.objects.filter(fight=fight_id).select_related("roll")
    return slots.annotate(_attempts=RowsOf(Attempt.objects.all(), "roll", to="roll"))


@Prepared
def combatants(fight_id: Argument) -> models.QuerySet[Combatant]:
    combatants = Combatant.objects.filter(slot__fight=fight_id).select_related("creature__individual")
    unused = ("attributes", "stated", "checkpoint", "individual__stored_block", "individual__notes")
    affected = RowsOf(ActiveEffect.objects.active(), "creature", to="creature")
    return combatants.defer(*(f"creature__{each}" for each in unused)).annotate(_affected=affected)


_FIGHT_STAMP = """
    SELECT hashtextextended(concat(
        fight,
        ARRAY(
            SELECT concat(
                slot, roll,
                ARRAY(SELECT each FROM rolls_attempt AS each WHERE roll_id = roll.id ORDER BY id),
                ARRAY(SELECT each FROM game_sessions_combatant AS each WHERE slot_id = slot.id ORDER BY id)
            )
            FROM game_sessions_slot AS slot,
                LATERAL (SELECT * FROM rolls_roll WHERE id = slot.roll_id OFFSET 0) AS roll
            WHERE fight_id = fight.id ORDER BY slot.id
        )
    ), 0) FROM game_sessions_fight AS fight WHERE campaign_id = $1
"""


def fight_stamp(campaign_id: int) -> int | None:
    """It changes with any row of the fight but its creatures' own."""
    return next((stamp for (stamp,) in statements.run(_FIGHT_STAMP, campaign_id)), None)
