"""What the member can do with one creature at the table."""

from dataclasses import dataclass, replace
from functools import partial

from characters.models import Creature
from rules import terms
from rules.character import choices
from rules.monsters.creature import Strike
from rules.numbers import Number
from rules.play import stances
from rules.play.attacks import BOOSTS, defence_against
from rules.play.fighters import Fighter
from rules.text import Text
from sessions.play.hero_points import hero_obstacle
from sessions.play.table_access import Roster, Uid, commands
from table.regions.turn_order import Board, Figure, figure_of


@dataclass(frozen=True, slots=True)
class Target:
    figure: Figure
    defences: tuple[tuple[str, int], ...]
    """By side, and empty unless the viewer may know them."""


@dataclass(frozen=True, slots=True)
class Footing:
    """A creature's part in a fight."""

    band_size: int
    is_acting: bool
    is_hidden: bool
    has_fled: bool


@dataclass(frozen=True, slots=True)
class Hand:
    """Values alone, so that what is drawn from it can be kept."""

    fighter: Fighter
    has_hero_point: bool
    footing: Footing | None
    targets: tuple[Target, ...]
    """Those who are still there: the other side first, and the standing before the fallen."""

    @classmethod
    def of(cls, roster: Roster, creature: Creature) -> "Hand":
        has_hero_point = not hero_obstacle(roster.campaign, creature)
        return cls(
            roster.fighter(creature), has_hero_point, _footing(roster, creature), _targets(roster, creature)
        )

    @property
    def routines(self) -> dict[str, tuple[Strike, ...]]:
        return self.fighter.routines

    @property
    def band_size(self) -> int:
        return self.footing.band_size if self.footing else 1

    @property
    def strikes_many(self) -> bool:
        counts = [sum(strike.count for strike in routine) for routine in self.routines.values()]
        return self.band_size > 1 or self.has_hero_point or max(counts, default=0) > 1

    @property
    def foes(self) -> list[Target]:
        return [each for each in self.targets if each.figure.is_monster != self.fighter.who.is_monster]

    @property
    def allies(self) -> list[Target]:
        return [each for each in self.targets if each.figure.is_monster == self.fighter.who.is_monster]

    @property
    def dying(self) -> list[Figure]:
        return [target.figure for target in self.targets if target.figure.state in ("dying", "dying_awake")]

    @property
    def attack_boosts(self) -> dict[str, Text]:
        usable = {
            key: name for key, name in BOOSTS.items() if key == "extra_attack" or self.fighter.has_feat(key)
        }
        return usable if self.has_hero_point else {}

    @property
    def most_expertise(self) -> int:
        return stances.most_expertise(self.fighter)

    @property
    def shield_use(self) -> Text | None:
        lasting = stances.untrained_shield(self.fighter)
        return lasting.name if lasting else None

    @property
    def borrowable_feats(self) -> list[tuple[str, Text]]:
        book = self.fighter.sheet.book
        return [(each.target, choices.name_of(each, book)) for each in stances.borrowable_feats(self.fighter)]


def tests_by_family(fighter: Fighter) -> list[list[Number]]:
    """Saves, attributes and actions."""
    families = (("save", "cover_save"), ("attribute",), ("action",))
    numbers = fighter.tests.values()
    return [[each for each in numbers if each.key.partition(".")[0] in family] for family in families]


def _footing(roster: Roster, creature: Creature) -> Footing | None:
    if not (roster.fight and (slot := roster.slot_of(creature))):
        return None
    return Footing(
        band_size=sum(member.is_standing for member in slot.members),
        is_acting=slot == roster.fight.acting_for(roster.member),
        is_hidden=slot.hidden,
        has_fled=any(each.fled for each in slot.members if each.creature_id == creature.pk),
    )


def _targets(roster: Roster, creature: Creature) -> tuple[Target, ...]:
    slots, attacker = roster.fight.order if roster.fight else (), roster.fighter(creature)
    gone = {each.creature_id for slot in slots for each in slot.members if each.fled}
    others = [
        each
        for each in roster.in_fight() or roster.party
        if each.pk not in gone and each.pk != creature.pk and not each.vitals.is_dead
    ]
    others.sort(key=lambda each: (each.is_monster == creature.is_monster, not each.vitals.can_act))

    def target(other: Creature) -> Target:
        sides = terms.DEFENCES if roster.may_read(other) else ()
        defences = tuple((side, defence_against(attacker, roster.fighter(other), side)) for side in sides)
        # Without its numbers, or every wound would have each viewer's attack drawn anew.
        return Target(replace(figure_of(roster, other), vitals=None), defences)

    key = "target", roster.member.pk, roster.member.role, attacker.who.uid, attacker.evil_value
    return tuple(roster.tabletop.remembered(each, key, partial(target, each)) for each in others)


def in_hand(roster: Roster, board: Board | None, chosen: Uid | None) -> Creature | None:
    """The chosen creature; else the viewer's own whose turn it is; else a player's first."""
    viewer = roster.member
    is_known = not chosen or str(chosen) in roster.tabletop.find([str(chosen)])
    has_gone = not is_known and any(
        str(each.uid) == str(chosen) for each in roster.tabletop.out_of_play.values()
    )
    uids = [chosen] if chosen and not has_gone else []
    if board and board.acting:
        uids += [
            each.uid
            for each in board.acting.figures
            if each.vitals and each.vitals.can_act and each.state != "fled"
        ]
    if not viewer.is_gm:
        uids += [each.uid for each in sorted(roster.party, key=lambda each: each.vitals.is_dead)]
    mine = (each for each in roster.known(uids) if commands(viewer, each))
    return next((each for each in mine if each.is_monster or each in roster.party), None)
