"""What the member can do with one creature at the table."""

from dataclasses import dataclass
from functools import cached_property

from characters.models import Creature, Ongoing
from rules import choices, terms
from rules.monsters.creature import Strike
from rules.numbers import Number
from rules.play import stances
from rules.play.attacks import BOOSTS, defence_against
from rules.text import Text
from sessions.actions.hero_points import hero_obstacle
from sessions.actions.last_word import may_end
from sessions.board import Board, Figure, figure_of
from sessions.roster import Roster, Uid, commands, fighter


@dataclass(frozen=True)
class Target:
    figure: Figure
    defences: dict[str, int]
    """Empty unless the viewer may know them."""


class Hand:
    def __init__(self, roster: Roster, creature: Creature) -> None:
        self._roster, self.creature = roster, creature
        self.fighter = fighter(creature)
        self.slot = roster.slot_of(creature)
        self.has_hero_point = not hero_obstacle(roster.campaign, creature)

    def may_end(self, row: Ongoing) -> bool:
        viewer = self._roster.member
        return viewer.is_gm or may_end(viewer, row.lasting, row.entry.actor_id)

    @property
    def routines(self) -> dict[str, tuple[Strike, ...]]:
        return self.fighter.routines

    @property
    def band_size(self) -> int:
        return sum(member.is_standing for member in self.slot.members) if self.slot else 1

    @property
    def has_fled(self) -> bool:
        return bool(
            self.slot and any(each.fled for each in self.slot.members if each.creature_id == self.creature.pk)
        )

    @property
    def strikes_many(self) -> bool:
        counts = [sum(strike.count for strike in routine) for routine in self.routines.values()]
        return self.band_size > 1 or self.has_hero_point or max(counts, default=0) > 1

    @cached_property
    def targets(self) -> list[Target]:
        """Those who are still there: the other side first, and the standing before the fallen."""
        roster = self._roster
        gone = {
            each.creature_id
            for slot in (roster.fight.order if roster.fight else ())
            for each in slot.members
            if each.fled
        }
        others = [
            each
            for each in roster.in_fight() or roster.party
            if each.pk not in gone and each != self.creature and not each.vitals.is_dead
        ]
        others.sort(key=lambda each: (each.is_monster == self.creature.is_monster, not each.vitals.can_act))
        return [Target(figure_of(roster, each), self._defences(each)) for each in others]

    def _defences(self, target: Creature) -> dict[str, int]:
        sides = terms.DEFENCES if self._roster.may_read(target) else ()
        return {side: defence_against(self.fighter, fighter(target), side) for side in sides}

    @property
    def foes(self) -> list[Target]:
        return [target for target in self.targets if target.figure.is_monster != self.creature.is_monster]

    @property
    def allies(self) -> list[Target]:
        return [target for target in self.targets if target.figure.is_monster == self.creature.is_monster]

    @property
    def dying(self) -> list[Figure]:
        return [target.figure for target in self.targets if target.figure.state in ("dying", "dying_awake")]

    @property
    def tests(self) -> list[list[Number]]:
        """Saves, attributes and actions."""
        numbers = self.fighter.tests.values()
        families = (("save", "cover_save"), ("attribute",), ("action",))
        return [[each for each in numbers if each.key.partition(".")[0] in family] for family in families]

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
        book = self._roster.campaign.book
        return [
            (choice.target, choices.name_of(choice, book))
            for choice in stances.borrowable_feats(self.fighter)
        ]


def hand_for(roster: Roster, board: Board | None, chosen: Uid | None) -> Hand | None:
    """The chosen creature; else the viewer's own whose turn it is; else a player's first."""
    viewer = roster.member
    has_gone = chosen and any(str(each.uid) == str(chosen) for each in roster.tabletop.out_of_play.values())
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
    creature = next((each for each in mine if each.is_monster or each in roster.party), None)
    return Hand(roster, creature) if creature else None
