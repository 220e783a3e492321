"""What the member can do with one creature at the table."""

from dataclasses import dataclass, replace
from functools import partial

from characters.models import Creature
from rules import terms
from rules.character import choices
from rules.monsters.creature import Strike
from rules.numbers import Number
from rules.play import stances
from rules.play.attacks import BOOSTS, defence_against, is_plain_to_hit
from rules.play.fighters import Fighter
from rules.text import Text
from sessions.play.attacks import able_band
from sessions.play.hero_points import hero_obstacle
from sessions.play.table_access import TableAccess, Uid, commands
from table.regions.turn_order import CreatureView, TurnOrder, is_still_there, view_of


@dataclass(frozen=True, slots=True)
class AttackTarget:
    view: CreatureView
    defences: tuple[tuple[str, int], ...]
    """By side, and empty unless the viewer may know them."""


@dataclass(frozen=True, slots=True)
class PartInFight:
    """A creature's part in a fight."""

    band_size: int
    is_acting: bool
    is_hidden: bool
    has_fled: bool


@dataclass(frozen=True, slots=True)
class ActionPanel:
    """Values alone, so that what is drawn from it can be kept."""

    fighter: Fighter
    has_hero_point: bool
    part_in_fight: PartInFight | None
    targets: tuple[AttackTarget, ...]
    """Those who are still there: the other side first, and the standing before the fallen."""

    @classmethod
    def of(cls, table: TableAccess, creature: Creature) -> "ActionPanel":
        def work_out() -> ActionPanel:
            has_hero_point = not hero_obstacle(table.campaign, creature)
            part, targets = _part_in_fight(table, creature), _targets(table, creature)
            return cls(table.fighter(creature), has_hero_point, part, targets)

        return table.remembered(("panel", creature.pk), work_out)

    @property
    def routines(self) -> dict[str, tuple[Strike, ...]]:
        return self.fighter.routines

    @property
    def may_attack(self) -> bool:
        return bool(self.part_in_fight and self.targets and not self.fighter.hindrance)

    @property
    def band_size(self) -> int:
        return self.part_in_fight.band_size if self.part_in_fight else 1

    @property
    def strikes_many(self) -> bool:
        return self.band_size > 1 or any(
            sum(each.count for each in routine) > 1 for routine in self.routines.values()
        )

    @property
    def foes(self) -> list[AttackTarget]:
        return [each for each in self.targets if each.view.is_monster != self.fighter.who.is_monster]

    @property
    def allies(self) -> list[AttackTarget]:
        return [each for each in self.targets if each.view.is_monster == self.fighter.who.is_monster]

    @property
    def dying(self) -> list[CreatureView]:
        return [target.view for target in self.targets if target.view.state in ("dying", "dying_awake")]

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
    def escapes(self) -> list[tuple[Number, int]]:
        """The tests that can free it, with their DCs."""
        fighter = self.fighter
        ways = fighter.stuck_in.does.stuck if fighter.stuck_in and not fighter.is_passed_over else ()
        return [(fighter.tests[each.test], each.dc) for each in ways if each.test in fighter.tests]

    @property
    def shield_use(self) -> Text | None:
        lasting = stances.untrained_shield(self.fighter)
        return lasting.name if lasting else None

    @property
    def borrowable_feats(self) -> list[tuple[str, Text]]:
        book = self.fighter.sheet.book
        return [(each.target, choices.name_of(each, book)) for each in stances.borrowable_feats(self.fighter)]


def _part_in_fight(table: TableAccess, creature: Creature) -> PartInFight | None:
    if not (table.fight and (slot := table.slot_of(creature))):
        return None
    return PartInFight(
        band_size=len(able_band(table, creature)),
        is_acting=slot == table.fight.acting_for(table.member),
        is_hidden=slot.hidden,
        has_fled=table.has_fled(creature),
    )


def _targets(table: TableAccess, creature: Creature) -> tuple[AttackTarget, ...]:
    slots, attacker = table.fight.order if table.fight else (), table.fighter(creature)
    gone = {each.creature_id for slot in slots for each in slot.members if each.has_fled}
    others = [
        each
        for each in table.in_fight() or table.party
        if each.pk != creature.pk
        and is_still_there(table, each, each.pk in gone)
        and not attacker.spares(each.who)
    ]
    others.sort(key=lambda each: (each.is_monster == creature.is_monster, view_of(table, each).is_down))

    def target(other: Creature) -> AttackTarget:
        sides = terms.DEFENCES if table.may_read(other) else ()
        sides = sides if is_plain_to_hit(attacker, table.fighter(other)) else ()
        defences = tuple((side, defence_against(attacker, table.fighter(other), side)) for side in sides)
        # Without its numbers, or every wound would have each viewer's attack drawn anew.
        return AttackTarget(replace(view_of(table, other), vitals=None), defences)

    key = (
        "target",
        table.member.pk,
        table.member.role,
        attacker.who.uid,
        attacker.evil_value,
        attacker.sees_invisible,
    )
    return tuple(
        table.state.remembered(each, (key, table.is_off_in_the_fog(each)), partial(target, each))
        for each in others
    )


def in_hand(table: TableAccess, turns: TurnOrder | None, chosen: Uid | None) -> Creature | None:
    """The chosen creature; else the viewer's own whose turn it is; else a player's first."""
    viewer = table.member
    is_known = not chosen or str(chosen) in table.state.find([str(chosen)])
    has_gone = not is_known and any(str(each.uid) == str(chosen) for each in table.state.out_of_play.values())
    uids = [chosen] if chosen and not has_gone else []
    if turns and turns.acting:
        able = [each.uid for each in turns.acting.creatures if each.vitals and not each.is_passed_over]
        uids += sorted(able, key=turns.acting.have_acted.__contains__)
    if not viewer.is_gm:
        uids += [each.uid for each in sorted(table.party, key=lambda each: each.vitals.is_dead)]
    mine = (each for each in table.known(uids) if commands(viewer, each))
    return next((each for each in mine if each.is_monster or each in table.party), None)
