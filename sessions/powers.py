"""A creature's spells, miracles, turning and abilities, arranged for one viewer."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from characters.models import Character, Creature
from rules import abilities, magic, turning
from rules.entries import Ability
from rules.magic import Cast, Manner
from rules.text import Text
from sessions.actions.casting import spells_of
from sessions.actions.hero_points import hero_obstacle
from sessions.actions.heroics import cost_just_paid
from sessions.roster import Roster, commands, fighter


class Target(NamedTuple):
    """No more than any member may know of a creature in sight."""

    uid: str
    name: str
    state: Text
    is_foe: bool
    is_hidden: bool
    can_be_healed: bool


class Powers:
    performances = magic.PERFORMANCES
    added_grades = magic.METAMAGIC

    def __init__(self, roster: Roster, creature: Creature) -> None:
        self._roster, self.creature, self.sheet = roster, creature, creature.sheet
        self.may_use = commands(roster.member, creature)
        self.real_dice = roster.member.is_gm or roster.campaign.options.real_dice
        self.may_boost = self.may_use and not hero_obstacle(roster.campaign, creature)

    @cached_property
    def known(self) -> Collection[str]:
        return spells_of(self.creature)

    @cached_property
    def casts(self) -> list[tuple[Cast, Text | None]]:
        """Each way to cast each effect, with what now stands in its way."""
        if not self.sheet.casting:
            return []
        effects, vitals = magic.repertoire(self.sheet, self.known), self.creature.vitals
        casts = [Cast(self.sheet, effect, Manner(way)) for effect in effects for way in effect.ways]
        hindrance = fighter(self.creature).hindrance
        return [(cast, hindrance or cast.obstacle(vitals, self.known)) for cast in casts]

    @property
    def turning_obstacle(self) -> Text | None:
        return turning.obstacle(self.sheet, self.creature.vitals) or fighter(self.creature).hindrance

    @cached_property
    def abilities(self) -> list[tuple[Ability, int | None]]:
        return abilities.with_uses_left(self.sheet, self.creature.vitals)

    @cached_property
    def regainable(self) -> int:
        """The effect points that a hero point would bring back."""
        return cost_just_paid(self.creature) if self.may_boost and self.sheet.casting else 0

    @cached_property
    def _in_reach(self) -> list[Target]:
        caster, roster = self.creature, self._roster
        awaits_approval = isinstance(caster, Character) and not caster.approved
        present = [caster] if awaits_approval else [caster, *roster.party, *roster.in_fight()]
        return [
            Target(
                str(each.uid),
                each.name,
                each.vitals.in_words,
                is_foe=each.is_monster != caster.is_monster,
                is_hidden=roster.is_hidden(each),
                can_be_healed=each.vitals.can_be_healed,
            )
            for each in {each.pk: each for each in present}.values()
            if not each.vitals.is_dead
        ]

    def targets(self, cast: Cast) -> list[Target]:
        """The likeliest first: foes for what harms, else the caster and its friends."""
        found = [each for each in self._in_reach if each.can_be_healed or not cast.only_heals]
        if cast.is_hostile:
            return sorted(found, key=lambda each: (not each.is_foe, each.uid == str(self.creature.uid)))
        return sorted(found, key=lambda each: each.is_foe)
