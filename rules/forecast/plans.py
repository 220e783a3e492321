"""What a combatant can do, worked out once for each target that it meets."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.character.vitals import Vitals
from rules.dice import MAX_DICE
from rules.forecast.combatants import Guise
from rules.forecast.moves import Swing, breath_worth, spell_worth
from rules.forecast.seeded_dice import SeededDice
from rules.magic import turning
from rules.magic.casts import METAMAGIC, Cast, Manner, repertoire
from rules.magic.effects import Effect, Figures
from rules.magic.judging import has_workings
from rules.monsters.creature import MonsterSheet, Strike, strike_with
from rules.options import Options
from rules.play import stances
from rules.play.aiming import casting
from rules.play.attacks import MAX_BLOWS, Tactics, blow, breath_at
from rules.play.casting import Casting
from rules.play.effect_states import DODGE
from rules.play.fighters import CONJURED, Fighter
from rules.play.harm import Danger

TURNING_FACE = 16
"""Turning is tried if this face would drive someone off: one chance in four."""
_STEPS_TO_PLAN = 100


def routines_of(fighter: Fighter) -> list[tuple[Strike, ...]]:
    """Its stated attacks and the weapon in hand, or else any it carries. It throws only if it must."""
    sheet = fighter.sheet
    at_hand = [attack for attack in sheet.attacks if attack.gear.equipped] or sheet.attacks
    kept = [attack for attack in at_hand if attack.use != "thrown"] or at_hand
    stated = sheet.stated_routines if isinstance(sheet, MonsterSheet) else []
    return [*stated, *((strike_with(attack, sheet),) for attack in kept)]


@dataclass(frozen=True, eq=False)
class Routine:
    strikes: tuple[Strike, ...]
    blows: tuple[int, ...]
    """Each blow, as a place in `strikes`."""

    @classmethod
    def of(cls, strikes: tuple[Strike, ...]) -> "Routine":
        return cls(
            strikes, tuple(n for n, strike in enumerate(strikes) for _ in range(strike.count))[:MAX_BLOWS]
        )


@dataclass(frozen=True, eq=False)
class Spell:
    cast: Cast
    cost: int
    covers_area: bool


class Aim:
    """One combatant against one foe."""

    def __init__(self, plan: "Plan", target: Fighter, tactics: Tactics, options: Options) -> None:
        attacker = plan.guise.fighter

        def best_swing(strike: Strike) -> Swing:
            powers = plan.powers if strike.use == "melee" else [0]
            swings = (
                Swing(blow(attacker, strike, target, replace(tactics, power=each), options), each)
                for each in powers
            )
            return max(swings, key=lambda each: each.worth)

        self.swings = {
            routine: list(map(best_swing, routine.strikes)) for routine in (*plan.routines, *plan.conjured)
        }
        worths = {key: sum(swings[place].worth for place in key.blows) for key, swings in self.swings.items()}
        self.routine = max(plan.routines, key=worths.__getitem__, default=None)
        self.routine_worth = worths[self.routine] if self.routine else 0.0
        self.scripts = {
            spell: casting(spell.cast, attacker, [target], in_fight=True) for spell in plan.harmful
        }
        self.spell_worths = {spell: spell_worth(script) for spell, script in self.scripts.items()}
        self.breath_worth = breath_worth(breath_at(attacker, plan.breath, [target])) if plan.breath else 0.0
        best = max(self.routine_worth, self.breath_worth, *self.spell_worths.values())
        self.threat = best + sum(worths[each] for each in plan.conjured)
        """About the damage that it does in a round."""


class Plan:
    """What a combatant can do in one guise."""

    def __init__(self, guise: Guise, options: Options, seeded: SeededDice) -> None:
        self.guise, self._options, self._seeded = guise, options, seeded
        fighter, sheet, known = guise.fighter, guise.fighter.sheet, guise.spells
        self.breath = fighter.block.breath if fighter.block and fighter.can_breathe else None
        self.flanks, self.dodges = fighter.flanks, fighter.has_feat(DODGE)
        self.powers = range(1 + fighter.has_feat("power_attack") * max(0, sheet.combat_value.total))
        most_expertise = stances.most_expertise(fighter)
        self.expertise = stances.expertise(fighter, most_expertise) if most_expertise > 0 else None
        self.routines = [Routine.of(each) for each in routines_of(fighter)]
        self.conjured = [
            Routine.of(each) for key, each in fighter.routines.items() if key.startswith(CONJURED)
        ]
        awake, silence = Vitals(), fighter.obstacle_to_words()
        self.turning = sheet.turning.total if sheet.turning and not turning.obstacle(sheet, awake) else None
        casts = (
            Cast(sheet, effect, manner)
            for effect in repertoire(sheet, known)
            for manner in _manners(fighter, effect)
        )
        spells = [
            Spell(each, each.cost, each.way.targets == "several" and not each.way.missiles)
            for each in casts
            if is_played(each.way) and not each.obstacle(awake, known) and 0 < each.missiles <= MAX_DICE
            if not (silence and each.needs_words)
        ]
        seeded.spend(_STEPS_TO_PLAN * (1 + len(spells)))
        self.harmful = [each for each in spells if _is_aimed_at_foes(each.cast.way)]
        others = [each for each in spells if each not in self.harmful]
        self.helpful = [each for each in others if each.cast.way.leaves_a_state or each.cast.way.strikes]
        self.freeing = [each for each in others if each.cast.way.ends or each.cast.way.dispels]
        cures = (each for each in others if each.cast.way.healing and each.cast.way.range != "self")
        self.cures = sorted(cures, key=lambda each: -spell_worth(casting(each.cast, fighter, [fighter])))
        """The strongest first."""
        self._aims: dict[tuple[Guise, bool, bool], Aim] = {}
        self._scripts: dict[tuple[Spell | None, tuple[Guise, ...]], Casting | Danger] = {}

    def against(self, target: Guise, from_behind: bool = False, is_dodged: bool = False) -> Aim:
        if not (aim := self._aims.get(key := (target, from_behind, is_dodged))):
            ways = 1 + len(self.powers) * sum(len(each.strikes) for each in self.routines) + len(self.harmful)
            self._seeded.spend(_STEPS_TO_PLAN * ways)
            tactics = Tactics("behind" if from_behind else "")
            foe = target.fighter
            if is_dodged:
                foe = replace(foe, effects=[stances.dodge(foe, self.guise.fighter), *foe.effects])
            aim = self._aims[key] = Aim(self, foe, tactics, self._options)
        return aim

    def script(self, spell: Spell | None, targets: tuple[Guise, ...]) -> Casting | Danger:
        """With no `spell`, its breath."""
        if not (script := self._scripts.get((spell, targets))):
            self._seeded.spend(_STEPS_TO_PLAN * (2 + 2 * len(targets)))
            own, others = self.guise.fighter, [each.fighter for each in targets]
            if spell:
                script = casting(spell.cast, own, others, in_fight=spell in self.harmful)
            else:
                assert self.breath
                script = breath_at(own, self.breath, others)
            self._scripts[spell, targets] = script
        return script


def _manners(caster: Fighter, effect: Effect) -> Iterator[Manner]:
    """Plain first, so that a feat is paid for only where it gains something. One feat at a time."""
    highest = caster.sheet.casting.grade.total if caster.sheet.casting else 0
    feats = [frozenset([each]) for each in METAMAGIC if caster.has_feat(each)]
    for way in effect.ways:
        for metamagic in frozenset[str](), *feats:
            yield Manner(way, metamagic, max(1, highest - effect.grade))


def is_played(way: Figures) -> bool:
    """It does something that the table works out, to a creature."""
    return has_workings(way) and (way.targets != "none" or way.range == "self")


def _is_aimed_at_foes(way: Figures) -> bool:
    return way.is_hostile and way.range != "self" and not (way.strikes or way.healing)
