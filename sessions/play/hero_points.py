"""Spending a hero point, at most one a turn."""

from campaign.change import CampaignChange
from campaign.models import Campaign, LogEntry
from characters.advancement import ledger
from characters.models import Creature, Currency
from characters.vitals.effects import add_effect
from characters.vitals.history import notify
from rolls.models import Audience, Roll
from rules.play.effect_states import SPENT, EffectState
from rules.text import Refused, Text
from sessions.models import Combatant
from sessions.play.table_access import player_of
from sessions.play.table_state import TableState


def hero_obstacle(campaign: Campaign, creature: Creature) -> Text | None:
    """Why the creature, loaded with its sheet, cannot spend a hero point now."""
    if not campaign.options.hero_points:
        return Text("Hero points are switched off.", "Hjältepoäng är avstängda.")
    if not creature.hero_points:
        return Text("{name} has no hero points.", "{name} har inga hjältepoäng.").format(name=creature.name)
    if any(lasting.key == SPENT for lasting in creature.effects):
        reason = Text(
            "One hero point a turn: {name} can spend the next when this turn is over.",
            "Ett hjältepoäng per drag: {name} kan använda nästa när det här draget är slut.",
        )
        return reason.format(name=creature.name)
    return None


def spend_hero_point(changing: CampaignChange, creature: Creature, entry: LogEntry) -> None:
    if reason := hero_obstacle(changing.campaign, creature):
        raise Refused(reason)
    ledger.post(creature, entry, Currency.HERO, -1)
    notify(changing, creature)  # Its balance is no secret, even if the entry is.
    if Combatant.objects.filter(creature=creature).exists():
        add_effect(
            changing,
            creature,
            entry,
            EffectState(Text("Hero point spent", "Hjältepoäng använt"), SPENT, until="turn"),
        )


def waits_for_boost(changing: CampaignChange, roll: Roll, roller: Creature | None) -> bool:
    """Only a player waits: a GM knows every DC."""
    is_seen = roll.audience in (Audience.ALL, Audience.ROLLER)
    if not (roll.is_test and roll.dc_secret and is_seen and changing.campaign.options.hero_points):
        return False
    if not roller or roller.is_monster:
        return False
    [now] = TableState(changing.campaign).creatures([roller.pk])  # It may just have spent its point.
    player = player_of(now)
    return bool(player and not player.user.never_waits_to_boost and not hero_obstacle(changing.campaign, now))
