"""Casting spells and miracles on targets."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.http import Http404

from campaign.change import CampaignChange, FormToken, change, gm_change
from campaign.models import LogEntry, Member, Undo
from characters.magic.spells import effect_named, known_spells
from characters.models import ActiveEffect, Creature
from characters.vitals.effects import add_effect
from characters.vitals.history import apply_vital_events
from rolls.models import Audience
from rules.character.vitals import Event, Kind
from rules.magic.casts import Cast, Manner
from rules.magic.effects import Effect, Variant
from rules.magic.judging import left_to_the_gm, reminder
from rules.magic.uses import Use
from rules.play import deeds, stances
from rules.play.aiming import apart_from, casting, using, wayward, would_end
from rules.play.casting import MISHAP, Casting
from rules.play.effect_states import PENETRATION, EffectState
from rules.random_tables import included_tables
from rules.space.shapes import Point
from rules.text import Refused, Text
from sessions.play.acting import count_deeds, take_action
from sessions.play.attacks import listed, reminders_of, send_conjured
from sessions.play.follow_ups import save_when_threatened, strike_unbidden
from sessions.play.hero_points import spend_hero_point
from sessions.play.plays import AutoRoll, open_play, run
from sessions.play.sighting import as_told, step_forth
from sessions.play.spacing import unseen_in_area
from sessions.play.table_access import TableAccess, Uid
from sessions.play.things import identify_the_partys

_PLAINLY = Manner()


def spells_of(creature: Creature) -> Collection[str]:
    block = creature.fighter.block
    if block:
        return block.spells
    return known_spells(creature) if creature.sheet.casting else ()


def cast_effect(
    actor: Member,
    creature: Uid,
    key: str,
    targets: Sequence[Uid] = (),
    manner: Manner = _PLAINLY,
    token: FormToken = None,
    *,
    faces: Sequence[int] = (),
    condition_id: int | None = None,
    aim: Point | None = None,
) -> LogEntry:
    """`condition_id` names an effect on a thing or a place, for one that ends such.

    `aim` is where on the map an area is put.
    """
    with change(actor, token) as changing:
        table = TableAccess(changing.actor)
        chosen = table.known(targets)
        caster = table.commanded(creature, seated=any(str(each.uid) != str(creature) for each in chosen))
        cast = Cast(caster.sheet, effect_named(changing, key), manner)
        cast.check(caster.vitals, spells_of(caster))
        caster.fighter.check_can_act()
        if reason := cast.needs_words and caster.fighter.obstacle_to_words():
            raise Refused(Text.join([cast.name, reason], ": "))
        placed = None
        if condition_id:
            bearer, placed = _placed_effect(table, cast, condition_id)
            chosen = [bearer]
        unseen = step_forth(changing, table, [caster], chosen if cast.most_targets != 0 or placed else ())
        in_fight, told = bool(table.slot_of(caster)), as_told(caster, unseen)
        script = casting(cast, told, [each.fighter for each in chosen], in_fight=in_fight, only=placed)
        if changing.campaign.options.wayward_magic and caster.sheet.spells:
            script = wayward(script, cast, told, [each.fighter for each in chosen])
        aimed_at = chosen if cast.way.strikes else table.load(target.who.uid for target in script.targets)
        others = [each for each in aimed_at if each != caster]
        title = Text("{name} casts {effect}", "{name} utför {effect}")
        if others or placed:
            title = Text("{name} casts {effect} on {targets}", "{name} utför {effect} på {targets}")
        title = title.format(
            name=told.who.name, effect=cast.name, targets=placed.name if placed else listed(chosen)
        )
        # Undoing must never be a way to roll again.
        is_harmless_slip = not (
            script.yields
            or script.is_wayward
            or cast.way.identifies
            or others
            or manner.boost
            or changing.actor.is_gm
        )
        play = open_play(
            changing,
            table,
            script,
            title,
            [caster, *others],
            unseen=unseen,
            undo=Undo.AUTHOR if is_harmless_slip else Undo.GM,
            reminders=[*_left_of(cast.way), *(reminders_of(caster, others) if cast.way.is_hostile else ())],
        )
        take_action(changing, table, play, [caster], is_hostile=cast.way.is_hostile)
        if manner.boost:
            spend_hero_point(changing, caster, play.entry)
        if manner.boost == PENETRATION and table.slot_of(caster):
            add_effect(changing, caster, play.entry, stances.keener_penetration(caster.fighter))
        apply_vital_events(caster, play.entry, Event(Kind.SPEND_EFFECT_POINTS, cast.cost))
        typed_purpose = script.yields[0].what if script.yields else ""
        entry = run(changing, play, replace(AutoRoll.of([caster], faces), typed_purpose=typed_purpose))
        if script.is_wayward and _has_gone_wrong(entry):
            return entry
        if cast.way.identifies:
            identify_the_partys(changing, entry)
        if aim and cast.most_targets is None:
            _catch_the_unseen(changing, table, entry, caster, cast, script, aim)
        if cast.way.is_hostile:
            save_when_threatened(changing, table, entry, caster, others)
        if cast.way.strikes and others:
            _strike_at_once(changing, entry, caster, cast.use.key, others[0])
        return entry


def _has_gone_wrong(entry: LogEntry) -> bool:
    mishap = entry.rolls.filter(step=MISHAP, void=False).first()
    return bool(
        mishap and (not mishap.result or included_tables()["mishaps"].entry_at(mishap.result.total).does)
    )


def _catch_the_unseen(
    changing: CampaignChange,
    table: TableAccess,
    entry: LogEntry,
    caster: Creature,
    cast: Cast,
    script: Casting,
    aim: Point,
) -> None:
    """They are rolled for apart, for the GM alone."""
    chosen = {each.who.uid for each in script.targets}
    caught = [each for each in unseen_in_area(table, caster, cast, aim) if each.who.uid not in chosen]
    if not caught:
        return
    fighters, in_fight = [each.fighter for each in caught], bool(table.slot_of(caster))
    try:
        rest = apart_from(script, casting(cast, caster.fighter, fighters, in_fight=in_fight))
    except Refused:  # The reason would name them.
        return
    title = Text("{effect} also reaches {targets}", "{effect} når också {targets}")
    title = title.format(effect=cast.name, targets=listed(caught))
    play = open_play(changing, table, rest, title, caught, audience=Audience.GM, follows=entry)
    run(changing, play, AutoRoll.of([caster]))


def _left_of(way: Variant | Effect) -> list[Text]:
    left = Text.join(left_to_the_gm(way), " ")
    return [reminder(way.name, left, way.description)] if left else []


def _placed_effect(table: TableAccess, cast: Cast, condition_id: int) -> tuple[Creature, EffectState]:
    for bearer, row in placed_effects(table):
        if row.pk == condition_id and would_end(cast.way, row.lasting):
            return bearer, row.lasting
    raise Refused(Text("{name} cannot end that.", "{name} kan inte bryta det.").format(name=cast.name))


def placed_effects(table: TableAccess) -> list[tuple[Creature, ActiveEffect]]:
    """What those in sight have laid on things and places."""
    present = dict.fromkeys(
        [*table.party, *filter(table.is_in_sight, table.in_fight()), *table.monsters_in_sight()]
    )
    return [(each, row) for each in present for row in each.affected if row.lasting.is_placed]


def _strike_at_once(
    changing: CampaignChange, entry: LogEntry, caster: Creature, key: str, victim: Creature
) -> None:
    table = TableAccess(changing.actor)
    [caster] = table.state.creatures([caster.pk])
    if caster.fighter.lasting(key):
        send_conjured(changing, entry, caster, key, victim)
        strike_unbidden(changing, entry, [caster.pk])
        count_deeds(table, entry, [caster], [deeds.FREE_STRIKE])


def use_power(
    actor: Member,
    creature: Uid,
    number: int,
    targets: Sequence[Uid] = (),
    token: FormToken = None,
    *,
    faces: Sequence[int] = (),
) -> LogEntry:
    """`number` is its place among the monster's `Fighter.powers`, from 1."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        monster, chosen = table.commanded(creature), table.load(targets)
        if not 0 < number <= len(monster.fighter.powers):
            raise Http404
        power = monster.fighter.powers[number - 1]
        if power.range != "self" and not chosen:
            raise Refused(Text("Choose a target.", "Välj ett mål."))
        unseen = step_forth(changing, table, [monster], chosen if power.range != "self" else ())
        told = as_told(monster, unseen)
        script = using(Use.of_power(power), told, [each.fighter for each in chosen])
        about = [monster, *table.load(target.who.uid for target in script.targets)]
        title = Text.join([told.who.name, power.name], ": ")
        play = open_play(changing, table, script, title, about, unseen=unseen)
        return run(changing, play, AutoRoll.of([monster], faces))
