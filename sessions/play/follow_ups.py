"""Rolls that nobody asks for, but that a lasting effect sets off."""

from collections.abc import Iterable, Sequence

from campaign.change import CampaignChange
from campaign.models import LogEntry
from characters.models import ActiveEffect, Creature
from characters.vitals.effects import rounds_since
from rules.play import clock, deeds, struggles
from rules.play.attacks import Tactics, assault
from rules.play.effect_states import EffectState
from rules.play.fighters import CONJURED
from rules.play.struggles import Struggle
from rules.play.wounding import Jolt
from rules.text import Text
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.table_access import TableAccess

_MONSTERS = AutoRoll(monsters=True)


def jolt(
    changing: CampaignChange, entry: LogEntry, creature: Creature, amount: int, **_signal: object
) -> None:
    table = TableAccess(changing.actor)
    [victim] = table.state.creatures([creature.pk])
    exposure = victim.fighter.exposure(())
    if exposure.losses:
        title = Text("{name} is wounded", "{name} blir sårad").format(name=victim.name)
        script = Jolt(victim.who, amount, exposure)
        run(changing, open_play(changing, table, script, title, [victim], follows=entry), _MONSTERS)


def struggle(
    changing: CampaignChange,
    table: TableAccess,
    bearer: Creature,
    effect: EffectState,
    script: Struggle,
    follows: LogEntry | None = None,
) -> LogEntry:
    title = Text("{name} gets a new save: {what}", "{name} får ett nytt räddningsslag: {what}")
    title = title.format(name=bearer.name, what=effect.name)
    return run(changing, open_play(changing, table, script, title, [bearer], follows=follows), _MONSTERS)


def save_at_their_turn(changing: CampaignChange, entry: LogEntry, creatures: Iterable[Creature]) -> None:
    """`creatures` need have only their effects."""
    due = [
        each.pk
        for each in creatures
        if each.vitals.can_act and any(one.does.new_save == "turn" for one in each.effects)
    ]
    table = TableAccess(changing.actor)
    for bearer in table.state.creatures(due):
        for effect in (each for each in bearer.effects if each.does.new_save == "turn"):
            struggle(changing, table, bearer, effect, struggles.new_save(bearer.fighter, effect), entry)


def save_each_week(
    changing: CampaignChange, entry: LogEntry, rounds: int, effects: Sequence[ActiveEffect], **_signal: object
) -> None:
    table = TableAccess(changing.actor)
    for row in effects:
        if row.lasting.does.new_save != "week" or row.creature.vitals.is_dead:
            continue
        [bearer] = table.state.creatures([row.creature_id])
        weeks = clock.weeks_passed(rounds_since(row) - rounds, rounds)
        if weeks and row.lasting in bearer.effects:
            script = struggles.new_save(bearer.fighter, row.lasting, tries=weeks)
            struggle(changing, table, bearer, row.lasting, script, entry)


def save_when_threatened(
    changing: CampaignChange, table: TableAccess, entry: LogEntry, by: Creature, victims: Sequence[Creature]
) -> None:
    """`victims` are as they were before `entry`."""
    for victim in victims:
        for effect in (each for each in victim.effects if each.yields_to_threats):
            if victim.fighter.spares(by.who):
                struggle(
                    changing, table, victim, effect, struggles.threatened_save(victim.fighter, effect), entry
                )


def strike_unbidden(changing: CampaignChange, entry: LogEntry, creature_ids: Sequence[int]) -> bool:
    """With what they have conjured, at the foe that it was sent at. Says whether any did."""
    table, struck = TableAccess(changing.actor), False
    for caster in table.state.creatures(creature_ids):
        slot = table.slot_of(caster)
        if caster.fighter.is_passed_over or (slot and deeds.FREE_STRIKE in slot.deeds_of(caster.pk)):
            continue
        for effect in (each for each in caster.effects if each.strike and each.other):
            victim = table.state.find([effect.other]).get(effect.other)
            if victim and _is_there(table, victim) and not caster.fighter.spares(victim.who):
                routine = caster.fighter.routines[CONJURED + effect.key]
                script = assault(
                    [(caster.fighter, routine)], [victim.fighter], Tactics(), changing.campaign.options
                )
                title = Text("{attackers} attacks {targets}", "{attackers} anfaller {targets}")
                title = title.format(attackers=effect.name, targets=victim.name)
                play = open_play(changing, table, script, title, [caster, victim], follows=entry)
                run(changing, play, AutoRoll.of([caster]))
                struck = True
    return struck


def _is_there(table: TableAccess, creature: Creature) -> bool:
    return creature.vitals.can_act and table.is_in_sight(creature) and not table.has_fled(creature)
