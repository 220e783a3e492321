"""A creature's spells, miracles, turning and abilities, arranged for one viewer."""

from dataclasses import dataclass
from typing import NamedTuple

from characters.models import Character, Creature
from rules.character import abilities
from rules.character.sheet import Sheet
from rules.magic import turning
from rules.magic.casts import METAMAGIC, PERFORMANCES, Cast, Manner, repertoire
from rules.play.aiming import would_end
from rules.play.fighters import Fighter
from rules.tables.entries import Ability
from rules.text import Text
from sessions.play.casting import placed_effects, spells_of
from sessions.play.hero_points import hero_obstacle
from sessions.play.stances import cost_just_paid
from sessions.play.table_access import TableAccess, commands
from table.regions.turn_order import UNSEEN, is_still_there, view_of


class CreatureInReach(NamedTuple):
    """No more than any member may know of a creature in sight."""

    uid: str
    name: str
    state: Text
    is_foe: bool
    is_hidden: bool
    can_be_healed: bool


class PlacedEffect(NamedTuple):
    id: int
    name: Text
    caster: str
    ended_by: frozenset[str]
    """The keys of effects."""


@dataclass(frozen=True)
class Powers:
    """Values alone, so that what is drawn from it can be kept."""

    performances = PERFORMANCES
    added_grades = METAMAGIC

    fighter: Fighter
    campaign_id: int
    is_amended: bool
    """The campaign has house rules."""
    may_use: bool
    may_boost: bool
    real_dice: bool
    known: frozenset[str]
    regainable: int
    """The effect points that a hero point would bring back."""
    in_reach: tuple[CreatureInReach, ...]
    placed: tuple[PlacedEffect, ...]

    @classmethod
    def of(cls, table: TableAccess, creature: Creature) -> "Powers":
        campaign, casts = table.campaign, bool(creature.shared_sheet.casting)
        may_use = commands(table.member, creature)
        may_boost = may_use and not hero_obstacle(campaign, creature)
        return cls(
            table.fighter(creature),
            campaign.pk,
            is_amended=bool(campaign.house_rules_version),
            may_use=may_use,
            may_boost=may_boost,
            real_dice=table.member.is_gm or campaign.options.real_dice,
            known=table.state.remembered_rows(creature, "spells", lambda: frozenset(spells_of(creature))),
            regainable=cost_just_paid(creature) if may_boost and creature.vitals.effect_points_spent else 0,
            in_reach=table.remembered(("reach", creature.pk), lambda: _in_reach(table, creature))
            if casts
            else (),
            placed=table.remembered("placed", lambda: _placed(table)) if casts else (),
        )

    @property
    def uid(self) -> str:
        return self.fighter.who.uid

    @property
    def sheet(self) -> Sheet:
        return self.fighter.sheet

    @property
    def casts(self) -> list[tuple[Cast, Text | None]]:
        """Each way to cast each effect, with what now stands in its way."""
        if not self.sheet.casting:
            return []
        effects, vitals = repertoire(self.sheet, self.known), self.fighter.vitals
        casts = [Cast(self.sheet, effect, Manner(way)) for effect in effects for way in effect.ways]
        hindrance, silence = self.fighter.hindrance, self.fighter.obstacle_to_words()
        return [
            (cast, hindrance or cast.obstacle(vitals, self.known) or (silence if cast.needs_words else None))
            for cast in casts
        ]

    def endable(self, cast: Cast) -> list[PlacedEffect]:
        return [
            each
            for each in self.placed
            if cast.effect.key in each.ended_by and (cast.way.ends or cast.way.dispels)
        ]

    @property
    def turning_obstacle(self) -> Text | None:
        return turning.obstacle(self.sheet, self.fighter.vitals) or self.fighter.hindrance

    @property
    def abilities(self) -> list[tuple[Ability, int | None]]:
        return abilities.with_uses_left(self.sheet, self.fighter.vitals)

    def sides(self, cast: Cast) -> list[int]:
        """Of the real dice that its first roll takes."""
        rolls = list(cast.rolls.values()) if self.real_dice and not cast.way.strikes else []
        return cast.dice(rolls[0]).sides if rolls else []

    def targets(self, cast: Cast) -> list[CreatureInReach]:
        """The likeliest first: foes for what harms, else the caster and its friends."""
        found = [each for each in self.in_reach if each.can_be_healed or not cast.way.only_heals]
        if cast.way.is_hostile or cast.way.dispels:
            return sorted(found, key=lambda each: (not each.is_foe, each.uid == self.uid))
        return sorted(found, key=lambda each: each.is_foe)


def _placed(table: TableAccess) -> tuple[PlacedEffect, ...]:
    effects = table.campaign.book.effects.values()
    return tuple(
        PlacedEffect(
            row.pk,
            caster.name_of(row.lasting),
            caster.name,
            frozenset(
                each.key for each in effects if any(would_end(way, row.lasting) for way in each.ways.values())
            ),
        )
        for caster, row in placed_effects(table)
    )


def _in_reach(table: TableAccess, caster: Creature) -> tuple[CreatureInReach, ...]:
    awaits_approval = isinstance(caster, Character) and not caster.approved
    present = (
        [caster] if awaits_approval else [caster, *table.party, *table.in_fight(), *table.monsters_in_sight()]
    )
    return tuple(
        CreatureInReach(
            str(each.uid),
            each.name,
            Text.join(
                [view.in_words if view.state == UNSEEN else each.vitals.in_words, *view.conditions], " · "
            ),
            is_foe=each.is_monster != caster.is_monster,
            is_hidden=table.is_hidden(each) and view.state != UNSEEN,
            can_be_healed=view.state == UNSEEN or each.vitals.can_be_healed,
        )
        for each in {each.pk: each for each in present}.values()
        if is_still_there(table, each)
        for view in [view_of(table, each)]
    )
