"""What a combatant can do, worked out once for each target that it meets."""

from dataclasses import dataclass, replace

from rules.character.vitals import Vitals
from rules.dice import MAX_DICE
from rules.forecast.combatants import CombatantState
from rules.forecast.moves import Swing, breath_worth, spell_worth
from rules.forecast.seeded_dice import SeededDice
from rules.magic import turning
from rules.magic.casts import Cast, repertoire
from rules.magic.effects import Effect
from rules.monsters.creature import MonsterSheet, Strike, strike_with
from rules.options import Options
from rules.play.attacks import MAX_BLOWS, Tactics, blow
from rules.play.casting import Casting, casting
from rules.play.fighters import Fighter

TURNING_FACE = 16
"""Turning is tried if this face would drive someone off: one chance in four."""
_STEPS_TO_PLAN = 100


def routines_of(fighter: Fighter) -> list[tuple[Strike, ...]]:
    """Its stated attacks and the weapon in hand, or else any it carries. It throws only if it must."""
    sheet = fighter.sheet
    at_hand = [attack for attack in sheet.attacks if attack.gear.equipped] or sheet.attacks
    kept = [attack for attack in at_hand if attack.use != "thrown"] or at_hand
    stated = sheet.stated_routines if isinstance(sheet, MonsterSheet) else []
    return [*stated, *((strike_with(attack, sheet.book),) for attack in kept)]


def is_played(effect: Effect) -> bool:
    """It either heals or harms, at once, whom the caster chooses."""
    is_aimed = effect.range != "self" and effect.targets != "none" and not effect.strikes
    return is_aimed and bool(effect.healing) != bool(effect.damage)


@dataclass(frozen=True, eq=False)
class Routine:
    strikes: tuple[Strike, ...]
    blows: tuple[int, ...]
    """Each blow, as a place in `strikes`."""


@dataclass(frozen=True, eq=False)
class Spell:
    cast: Cast
    cost: int
    covers_area: bool


class Aim:
    """One combatant against one foe."""

    def __init__(self, plan: "Plan", target: Fighter, options: Options) -> None:
        attacker = plan.state.fighter
        self.swings = {
            routine: [Swing(blow(attacker, each, target, Tactics(), options)) for each in routine.strikes]
            for routine in plan.routines
        }
        worths = {key: sum(swings[place].worth for place in key.blows) for key, swings in self.swings.items()}
        self.routine = max(worths, key=worths.__getitem__, default=None)
        self.routine_worth = max(worths.values(), default=0.0)
        self.scripts = {spell: casting(spell.cast, attacker, [target]) for spell in plan.harmful}
        self.spell_worths = [(spell, spell_worth(script)) for spell, script in self.scripts.items()]
        self.cover_save = target.number_against("cover_save", attacker).total
        self.breath_worth = breath_worth(plan.breath, self.cover_save) if plan.breath else 0.0


class Plan:
    def __init__(self, state: CombatantState, options: Options, seeded: SeededDice) -> None:
        self.state, self._options, self._seeded = state, options, seeded
        fighter, sheet, known = state.fighter, state.fighter.sheet, state.combatant.spells
        self.initiative, self.dexterity = sheet.initiative.total, sheet.attributes["dexterity"].total
        self.first_aid = fighter.tests["action.heal"].total if "action.heal" in fighter.tests else 0
        self.breath = fighter.block.breath if fighter.block else None
        self.routines = [
            Routine(each, tuple(n for n, strike in enumerate(each) for _ in range(strike.count))[:MAX_BLOWS])
            for each in routines_of(fighter)
        ]
        awake = Vitals()
        self.turning = sheet.turning.total if sheet.turning and not turning.obstacle(sheet, awake) else None
        casts = [Cast(sheet, effect) for effect in repertoire(sheet, known) if is_played(effect)]
        spells = [
            Spell(each, each.cost, each.way.targets == "several" and not each.way.missiles)
            for each in casts
            if not each.obstacle(awake, known) and 0 < each.missiles <= MAX_DICE
        ]
        self.harmful = [spell for spell in spells if spell.cast.way.damage]
        patient = replace(fighter, vitals=Vitals(maximum_life=1))
        cures = [
            (spell, casting(spell.cast, fighter, [patient])) for spell in spells if spell.cast.way.healing
        ]
        self.cures: list[tuple[Spell, Casting]] = sorted(cures, key=lambda cure: -spell_worth(cure[1]))
        """The strongest first. The willing make no save, so one script serves for all."""
        self._aims: dict[CombatantState, Aim] = {}

    def against(self, target: CombatantState) -> Aim:
        if not (aim := self._aims.get(target)):
            ways = 1 + sum(len(each.strikes) for each in self.routines) + len(self.harmful)
            self._seeded.spend(_STEPS_TO_PLAN * ways)
            aim = self._aims[target] = Aim(self, target.fighter, self._options)
        return aim
