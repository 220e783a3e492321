"""Working out the numbers of an attack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle
from types import MappingProxyType

from rules.character.prerequisites import lacks
from rules.monsters.block import Breath, Extra
from rules.monsters.creature import Strike
from rules.numbers import Part
from rules.options import Options
from rules.play.checks import PERFECT, range_penalty
from rules.play.effect_states import ATTACHED, PARALYSIS, SHIELD_COVER, SHIELD_GUARD
from rules.play.fighters import SITUATION, Fighter
from rules.play.harm import Assault, Blow, Danger, DrainsBlood, ExtraHarm, Paralyses
from rules.play.questions import Who
from rules.text import Refused, Text

MAX_BLOWS = 100
BOOSTS = {
    "extra_attack": Text("One extra attack", "Ett extra anfall"),
    "power_attack": Text("More damage from power attack", "Mer skada av kraftanfall"),
    "improved_critical": Text("A wider perfect range", "Större chans till perfekt träff"),
    "blind_fight": Text("No miss chance", "Ingen misschans"),
}
"""What a hero point can do for an attack."""


@dataclass(frozen=True)
class Tactics:
    side: str = ""
    """A key of `terms.DEFENCES`, or empty for what the attack itself calls for."""
    metres: int = 0
    modifier: int = 0
    power: int = 0
    miss_chance: int = 0
    boost: str = ""
    silver: bool = False


def assault(
    attackers: Sequence[tuple[Fighter, Sequence[Strike]]],
    targets: Sequence[Fighter],
    tactics: Tactics,
    options: Options,
    flankers: Mapping[Who, Sequence[Who]] = MappingProxyType({}),
    by_the_map: Mapping[tuple[str, str], Tactics] = MappingProxyType({}),
) -> Assault:
    """The blows are dealt round the targets in turn. `flankers` have already gone for them in this round.

    `by_the_map` has the distance and miss chance for the uids of an attacker and a target, unless given.
    """
    strikes = [
        (attacker, strike)
        for attacker, routine in attackers
        for strike in routine
        for _ in range(strike.count)
    ]
    if tactics.boost and len(attackers) > 1:
        raise Refused(
            Text(
                "A hero point helps one attacker, not a band.",
                "Ett hjältepoäng hjälper en, inte en hel grupp.",
            )
        )
    if tactics.boost == "extra_attack":
        strikes.append(max(strikes, key=lambda pair: pair[1].bonus.total))
    if len(strikes) > MAX_BLOWS:
        raise Refused(
            Text("At most {limit} attacks at once.", "Högst {limit} anfall på en gång.").format(
                limit=MAX_BLOWS
            )
        )
    if not 0 < len(targets) <= len(strikes):
        raise Refused(
            Text(
                "Choose a target, and at most one for each attack.", "Välj ett mål, och högst ett per anfall."
            )
        )
    blows: list[Blow] = []
    packs = {target: list(pack) for target, pack in flankers.items()}
    for (attacker, strike), target in zip(strikes, cycle(targets)):
        if any(each.meets_guard and each.target == target.who for each in blows):
            # An untrained shield stops only the first.
            target = replace(target, effects=[each for each in target.effects if each.key != SHIELD_GUARD])
        own = _flanking(attacker, target, packs, tactics)
        if found := by_the_map.get((attacker.who.uid, target.who.uid)):
            own = replace(
                own, metres=own.metres or found.metres, miss_chance=own.miss_chance or found.miss_chance
            )
        blows.append(blow(attacker, strike, target, own, options))
        if tactics.boost == "blind_fight":
            tactics = replace(tactics, boost="")
    return Assault(tuple(blows))


def _flanking(
    attacker: Fighter, target: Fighter, flankers: dict[Who, list[Who]], tactics: Tactics
) -> Tactics:
    """Every second of those who flank gets behind the target. `flankers` are those so far, by target."""
    if tactics.side or not attacker.flanks:
        return tactics
    pack = flankers.setdefault(target.who, [])
    pack += [attacker.who] * (attacker.who not in pack)
    return replace(tactics, side="behind") if pack.index(attacker.who) % 2 else tactics


def side_of(strike: Strike, tactics: Tactics) -> str:
    return "touch" if strike.touch else tactics.side or "normal"


def defence_against(attacker: Fighter, target: Fighter, side: str, use: str = "melee") -> int:
    if side == "behind" and target.is_alert:
        side = "normal"
    shields = (SHIELD_GUARD, *[SHIELD_COVER] * (use != "melee")) if side == "normal" else ()
    raised = sum(each.amount for each in target.effects if each.key in shields)
    return target.number_against(f"defence.{side}", attacker).total + raised


def is_plain_to_hit(attacker: Fighter, target: Fighter) -> bool:
    """Its defence alone decides, whatever the weapon."""
    is_covered = any(each.is_image or each.key == SHIELD_COVER for each in target.effects)
    return not is_covered and not _unseen(attacker, target)


def _unseen(attacker: Fighter, target: Fighter) -> int:
    """The miss chance that the target's own state brings."""
    chance = max((each.miss_chance for each in target.workings), default=0)
    return 0 if chance and attacker.sees_invisible else chance


def blow(attacker: Fighter, strike: Strike, target: Fighter, tactics: Tactics, options: Options) -> Blow:
    tactics = (
        replace(tactics, miss_chance=max(tactics.miss_chance, _unseen(attacker, target)))
        if target.workings
        else tactics
    )
    _check(attacker, strike, tactics)
    attacker.check_may_harm([target])
    power_attack = attacker.sheet.book.feats["power_attack"].name
    reach = range_penalty(tactics.metres, strike.increment) if strike.increment else 0
    bonus = strike.bonus.plus(
        Part(Text("Range", "Avstånd"), reach),
        Part(power_attack, -tactics.power),
        Part(SITUATION, tactics.modifier),
    )
    power = tactics.power * (1 + strike.two_handed + (tactics.boost == "power_attack"))
    block = attacker.block
    paralysis = block.paralysis if block and "paralysis" in strike.riders else None
    is_attached = any(each.key == ATTACHED and each.other == target.who.uid for each in attacker.effects)
    blood = block.blood_drain if block and "blood_drain" in strike.riders and not is_attached else None
    energy = block.energy_drain if block and "energy_drain" in strike.riders else None
    return Blow(
        attacker.who,
        target.who,
        bonus,
        defence_against(attacker, target, side_of(strike, tactics), strike.use),
        damage=str(strike.damage) if strike.damage else None,
        damage_parts=(Part(power_attack, power),) if power else (),
        perfect_from=perfect_from(strike.perfect_from, tactics.boost == "improved_critical"),
        perfect_doubles=options.perfect_doubles_damage or strike.is_keen,
        miss_chance=0 if tactics.boost == "blind_fight" else tactics.miss_chance,
        miss_chance_rolls=2 if attacker.has_feat("blind_fight") else 1,
        paralyses=Paralyses(
            target.number_against("save.fortitude", attacker, [PARALYSIS]),
            paralysis.dc,
            paralysis.minutes,
            any(each.digests for each in attacker.workings),
            paralysis.rounds,
            paralysis.new_save,
        )
        if paralysis and not target.is_proof_against(PARALYSIS, [PARALYSIS], attacker)
        else None,
        drains_blood=DrainsBlood(
            target.number_against("save.reflex", attacker), blood.life_per_minute, blood.minutes
        )
        if blood
        else None,
        drains_energy=energy.takes if energy else "",
        exposure=target.exposure((*strike.tags, *["silver"] * tactics.silver)),
        images=tuple(target.end_of(each) for each in target.effects if each.is_image),
        meets_guard=side_of(strike, tactics) == "normal" and bool(target.lasting(SHIELD_GUARD)),
        side="normal" if (side := side_of(strike, tactics)) == "behind" and target.is_alert else side,
        extras=tuple(filter(None, (_extra_harm(attacker, each, target) for each in strike.extras))),
        against_the_drain=(target.number_against("save.fortitude", attacker), energy.dc)
        if energy and energy.dc is not None
        else None,
    )


def _extra_harm(attacker: Fighter, extra: Extra, target: Fighter) -> ExtraHarm | None:
    """None for one who is proof against it."""
    tags = [extra.deals] if extra.deals else []
    exposure = target.exposure(tags)
    save = None if extra.dc is None else target.number_against("save.fortitude", attacker, tags)
    return None if exposure.share == "none" else ExtraHarm(extra, exposure, save)


def danger(
    damage: str,
    victims: Sequence[Fighter],
    dc: int | None,
    kind: str = "",
    source: Fighter | None = None,
    *,
    by_fortitude: bool = False,
) -> Danger:
    tags, save = [kind] if kind else [], "save.fortitude" if by_fortitude else "cover_save"
    saves = tuple((each.who, each.number_against(save, source, tags)) for each in victims)
    exposures = tuple(each.exposure(tags) for each in victims)
    return Danger(damage, saves, dc, source=source.who if source else None, exposures=exposures)


def breath_at(source: Fighter, breath: Breath, victims: Sequence[Fighter]) -> Danger:
    source.check_may_harm(victims)
    script = danger(
        breath.damage, victims, breath.dc, breath.deals or "", source, by_fortitude=breath.by_fortitude
    )
    return replace(script, dc_secret=True, half_on_save=breath.half_on_save, every=breath.every)


def perfect_from(with_feat: int, boosted: bool) -> int:
    """The feat has doubled the range; a hero point makes that a tripling."""
    faces = PERFECT + 1 - with_feat
    return PERFECT + 1 - (faces // 2 * 3 if boosted else faces)


def _check(attacker: Fighter, strike: Strike, tactics: Tactics) -> None:
    feats = attacker.sheet.book.feats
    needed = [tactics.boost] if tactics.boost in feats else []
    for feat in [*needed, *(["power_attack"] if tactics.power else [])]:
        if not attacker.has_feat(feat) or (feat == "improved_critical" and strike.perfect_from == PERFECT):
            raise Refused(lacks(feats[feat]))
    if tactics.power and (strike.use != "melee" or tactics.power > attacker.sheet.combat_value.total):
        reason = Text(
            "Power attack is for melee, and takes at most the combat value, {most}.",
            "Kraftanfall gäller närstrid och får vara högst stridsvärdet, {most}.",
        )
        raise Refused(reason.format(most=attacker.sheet.combat_value.total))
    if tactics.boost == "extra_attack" and not strike.trained:
        raise Refused(
            Text("An extra attack needs a trained weapon.", "Ett extra anfall kräver träning med vapnet.")
        )
    if {"power_attack": not tactics.power, "blind_fight": not tactics.miss_chance}.get(tactics.boost):
        raise Refused(
            Text("The hero point would do nothing here.", "Hjältepoänget skulle inte göra någon nytta här.")
        )
