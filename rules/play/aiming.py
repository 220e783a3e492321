"""Working out the numbers of a casting: whom it takes hold of, what it ends and what it leaves."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

from rules.character.vitals import NOTHING_TO_HEAL
from rules.dice import MAX_DICE
from rules.magic.casts import Cast
from rules.magic.effects import Figures, Power, Variant
from rules.magic.judging import left_to_the_gm
from rules.magic.uses import Use
from rules.magic.workings import Whom
from rules.numbers import Number, Part
from rules.play.casting import Casting, RolledAmount, Target
from rules.play.effect_states import PENETRATION, EffectState
from rules.play.fighters import Fighter
from rules.play.harm import DAMAGE
from rules.play.passing_time import ran_out
from rules.play.struggles import THREATENED, Struggle, new_save
from rules.play.wounding import Loss
from rules.terms import NUMBERS
from rules.text import NO_TEXT, Refused, Text

DISPEL_DC = 11
MOST_DISPEL_BONUS = 10
_ANIMAL_WITS = -4


def casting(
    cast: Cast,
    caster: Fighter,
    chosen: Sequence[Fighter],
    *,
    in_fight: bool = False,
    only: EffectState | None = None,
) -> Casting:
    use = cast.use
    if use.penetration and (boost := caster.lasting(PENETRATION)) and cast.manner.boost != PENETRATION:
        use = replace(use, penetration=use.penetration.plus(Part(boost.name, boost.amount)))
    return using(use, caster, chosen, in_fight=in_fight, only=only)


def wayward(script: Casting, cast: Cast, caster: Fighter, chosen: Sequence[Fighter]) -> Casting:
    """Backwards, a spell is its own reverse. One that has none strikes its caster, or else does nothing."""
    ways, variant = cast.effect.ways, cast.manner.variant
    reverse = next((key for key, way in ways.items() if isinstance(way, Variant) and way.is_reverse), None)
    backwards = None
    with suppress(Refused):
        if reverse is not None:
            manner = replace(cast.manner, variant="" if variant == reverse else reverse)
            backwards = casting(replace(cast, manner=manner), caster, chosen)
        elif cast.way.is_hostile and not (cast.way.strikes or cast.way.does.charmed):
            backwards = replace(casting(cast, caster, [caster]), kept_up=None)
    return replace(script, is_wayward=True, backwards=backwards)


def using(
    use: Use,
    caster: Fighter,
    chosen: Sequence[Fighter],
    *,
    in_fight: bool = False,
    only: EffectState | None = None,
) -> Casting:
    """With no target chosen, the dice are rolled for the table to apply.

    `only` is the one effect to end, among those that the chosen has placed on things.
    """
    way = use.way
    if way.is_hostile:
        caster.check_may_harm(chosen)
    if not only:
        chosen = _recipients(use, caster, chosen)
    labels = {"healing": Text("Healing", "Läkning"), "damage": DAMAGE, "count": way.counted}
    yields = tuple(
        RolledAmount(what, labels[what], str(rolled.dice), rolled.at_most, use.empowered)
        for what, rolled in use.rolls.items()
        if not way.strikes
    )
    lasting = _lasting(use, caster)
    kept_up = None
    if lasting and "concentration" in lasting.does.ends_on and not lasting.is_placed and chosen:
        kept_up = replace(_placed(use, caster), holds=tuple(each.who for each in chosen))
    return Casting(
        caster.who,
        tuple(
            _target(use, caster, each, in_fight and each.who.is_monster != caster.who.is_monster, only)
            for each in chosen
        ),
        use.dc,
        use.penetration or Number.of("penetration", NO_TEXT),
        way.save_halves,
        yields,
        rolls_for_each=bool(way.missiles),
        lasting=None if only else lasting,
        missiles=min(use.missiles, MAX_DICE),
        counts=way.counts if way.count else "",
        hit_dice=way.affects.hit_dice,
        on_success=isinstance(way, Power) and way.on_success,
        kept_up=kept_up,
    )


def apart_from(first: Casting, rest: Casting) -> Casting:
    """The same casting on more targets, who get the hit dice that the first have left."""
    left = first.hit_dice
    for each in first.targets:
        if left is not None and not each.is_immune and each.hit_dice <= left:
            left -= each.hit_dice
    return replace(rest, hit_dice=left, kept_up=None)


def _recipients(use: Use, caster: Fighter, chosen: Sequence[Fighter]) -> Sequence[Fighter]:
    way, most = use.way, use.way.most_targets(use.missiles)
    if way.range == "self":
        return [caster]
    if most is not None and len(chosen) > most:
        reason = Text("{name} takes at most {most} targets.", "{name} kan ha högst {most} mottagare.")
        raise Refused(reason.format(name=way.name, most=most))
    if way.only_heals and chosen and not any(each.vitals.can_be_healed for each in chosen):
        raise Refused(NOTHING_TO_HEAL.format(name=Text.join(each.who.name for each in chosen)))
    if way.strikes or _is_placed(use):
        return [caster]
    if way.missiles:
        return list(islice(cycle(chosen), use.missiles))
    return sorted(chosen, key=lambda each: each.hit_dice) if way.affects.hit_dice else chosen


def _is_placed(use: Use) -> bool:
    """On a thing or a place. Its caster has it, so that the clock keeps count and it can be ended."""
    way = use.way
    return (
        way.targets == "none"
        and way.range != "self"
        and way.duration not in (None, "instant")
        and not use.rolls
    )


def takes_hold(whom: Whom, target: Fighter, *, is_foe: bool) -> bool:
    wits = target.block.attributes.get("intelligence", 0) if target.block else 0
    if target.kind in whom.spares or (whom.needs_mind and wits is None) or (whom.willing and is_foe):
        return False
    if not whom.kinds or target.kind in whom.kinds:
        return True
    understands = wits is not None and wits > _ANIMAL_WITS
    return understands and whom.others_up_to_level is not None and target.level <= whom.others_up_to_level


def _target(use: Use, caster: Fighter, target: Fighter, is_foe: bool, only: EffectState | None) -> Target:
    way, is_self = use.way, target.who == caster.who
    is_resisted = way.is_hostile and not is_self
    is_immune = not takes_hold(way.affects, target, is_foe=is_foe) or (
        is_resisted and target.is_proof_against(use.key.partition(".")[0], way.tags, caster)
    )
    save = None
    rolls = use.test and not only and target.hit_dice >= way.affects.saves_from_hit_dice
    if rolls and (is_resisted or isinstance(way, Power)):
        save = target.number_against(use.test, caster, way.tags).plus(
            Part(THREATENED, way.threat_bonus * is_foe)
        )
    cancelled = [each for each in target.effects if each.key in way.cancels]
    replaced = [each for each in target.effects if each.key == use.key and each.is_image][:1]
    lifted, struggles = _lifting(use, caster, target, only)
    lifted += [_lifted(f"cancel{place}", target, each) for place, each in enumerate(cancelled)]
    lifted += [Loss("replaced", (target.end_of(replace(each, serial=0)),), NO_TEXT) for each in replaced]
    return Target(
        target.who,
        save,
        target.block.spell_resistance if target.block and is_resisted and use.penetration else 0,
        is_immune,
        target.hit_dice,
        target.exposure(way.tags),
        tuple(lifted),
        tuple(struggles),
        bool(cancelled),
    )


def would_end(way: Figures, effect: EffectState) -> bool:
    return (way.dispels and effect.caster_level > 0) or not {effect.key, *effect.tags}.isdisjoint(way.ends)


def _lifting(
    use: Use, caster: Fighter, target: Fighter, only: EffectState | None
) -> tuple[list[Loss], list[Struggle]]:
    way, lifted, struggles = use.way, list[Loss](), list[Struggle]()
    # What it has placed elsewhere is not on the creature. Its images go together.
    on_it = {replace(each, serial=0): None for each in target.effects if not each.is_placed}
    for place, effect in enumerate(each for each in ([only] if only else on_it) if would_end(way, each)):
        if way.dispels and effect.source != caster.who:
            level = Part(NUMBERS["caster_level"], min(use.caster_level, MOST_DISPEL_BONUS))
            number = Number.of("dispel", Text.join([way.name, effect.name], ": "), level)
            dc, told = DISPEL_DC + effect.caster_level, ran_out(target.who.name, effect)
            struggles.append(Struggle(caster.who, number, dc, target.end_of(effect), told, dc_secret=True))
        elif way.ends_by_save is not None and effect.dc:
            struggles.append(new_save(target, effect, Part(way.name, way.ends_by_save)))
        else:
            lifted.append(_lifted(f"end{place}", target, effect))
    return lifted, struggles


def _lifted(name: str, target: Fighter, effect: EffectState) -> Loss:
    return Loss(name, (target.end_of(effect),), ran_out(target.who.name, effect))


def _lasting(use: Use, caster: Fighter) -> EffectState | None:
    way = use.way
    if way.duration == "instant" or not (way.duration or way.leaves_a_state):
        return None
    if _is_placed(use):
        return _placed(use, caster)
    names = caster.sheet.book.numbers
    notes = (
        Text.join(
            [names[each.number], Text.same(f"{each.amount.whole(use.caster_level):+d}"), each.only], " "
        )
        for each in way.bonuses
        if each.only and each.number in names
    )
    return EffectState(
        name=way.condition or way.name,
        key=use.key,
        rounds=use.rounds,
        bonuses=use.bonuses("always"),
        against_evil=use.bonuses("evil"),
        against=tuple(
            (tag, bonus)
            for tag in {each.against: 0 for each in way.bonuses if each.against}
            for bonus in use.bonuses(tag)
        ),
        sometimes=use.bonuses("judged"),
        note=Text.join(notes),
        judged=Text.join(left_to_the_gm(way, bonuses_too=False), " "),
        helpless=way.helpless,
        amount=use.strike_bonus if way.strikes else way.threat_bonus,
        stops=way.stops,
        strike=str(use.rolls["damage"].dice) if way.strikes and way.damage else None,
        does=way.workings,
        tags=way.tags,
        source=caster.who,
        save=use.test,
        dc=use.dc if use.test else 0,
        caster_level=use.caster_level,
        is_image=bool(way.count) and way.counts == "images",
    )


def _placed(use: Use, caster: Fighter) -> EffectState:
    way = use.way
    serial = 1 + max((each.serial for each in caster.effects if each.key == use.key), default=0)
    return EffectState(
        way.name,
        use.key,
        use.rounds,
        bonuses=use.bonuses("always") if way.targets == "none" else (),
        judged=Text.join(left_to_the_gm(way), " "),
        does=way.workings.of_a_place,
        source=caster.who,
        caster_level=use.caster_level,
        serial=serial,
        is_placed=True,
    )
