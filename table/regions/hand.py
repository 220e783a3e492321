"""The creature in hand: its bars, and the panels with what it can do."""

from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from markupsafe import Markup

from characters.models import Creature, MagicThing
from common.regions import Drawing, macro
from monsters.models import Individual
from rules.gear.things import USES
from rules.play.fighters import Fighter
from rules.text import Text
from sessions.play.gm_overrides import may_end
from sessions.play.table_access import TableAccess, commands
from sessions.play.torches import flame_of
from table import loaders
from table.regions.action_panel import ActionPanel
from table.regions.powers import Powers
from table.regions.turn_order import CreatureView, view_of
from table.regions.viewer import Viewer

_NOTHING = Markup()


class Hand(NamedTuple):
    view: CreatureView
    fighter: Fighter
    url: str
    fate_points: int
    hero_points: int | None
    is_one_of_several: bool


class Effect(NamedTuple):
    id: int
    name: Text
    is_helpless: bool
    judged: Text
    yields_to_threats: bool
    time_left: Text
    may_end: bool


class Usable(NamedTuple):
    id: int
    name: Text
    use: str
    verb: Text
    charges: int | None


def draw_hand(page: Drawing, table: TableAccess, creature: Creature) -> dict[str, Markup]:
    member, panel = table.member, ActionPanel.of(table, creature)
    viewer, unhurt = Viewer.of(member), _without_wounds(panel.fighter)
    url = table.state.remembered(creature, "url", creature.get_absolute_url)
    others = [
        (each.uid, each.name)
        for each in table.party
        if not member.is_gm and each != creature and commands(member, each)
    ]
    has_hero_points = table.campaign.options.hero_points and (creature.hero_points or not creature.is_monster)
    hand = Hand(
        view_of(table, creature),
        panel.fighter,
        url,
        creature.fate_points,
        creature.hero_points if has_hero_points else None,
        is_one_of_several=member.is_gm or bool(others),
    )
    effects = [
        Effect(
            row.pk,
            creature.name_of(state),
            state.helpless,
            state.judged,
            state.yields_to_threats,
            left,
            member.is_gm or may_end(member, state, row.entry.actor_id),
        )
        for row, left in creature.conditions
        for state in [row.lasting]
    ]
    moving = replace(panel, fighter=unhurt, targets=tuple(panel.foes) if unhurt.has_feat("dodge") else ())
    powers = replace(Powers.of(table, creature), fighter=unhurt)
    return {
        "hand": page.region("hand", macro("table/hand.html", "hand"), hand),
        "attack": _attack(page, viewer, replace(panel, fighter=unhurt), creature.last_attack),
        "powers": page.region("powers", macro("table/powers.html", "powers"), powers),
        "things": _things(page, table, creature),
        "tests": page.region("tests", macro("table/tests.html", "tests"), viewer, unhurt),
        "manoeuvres": page.region(
            "manoeuvres", macro("table/manoeuvres.html", "manoeuvres"), viewer, moving, url, effects, others
        ),
    }


def draw_first_aid(page: Drawing, table: TableAccess, creature: Creature) -> list[Markup]:
    panel, notice = ActionPanel.of(table, creature), macro("table/hand.html", "first_aid")
    patients: list[tuple[UUID, str]] = [
        (each.uid, each.name) for each in panel.dying if not each.is_monster or _is_npc(table, each.uid)
    ]
    if panel.fighter.hindrance or creature.is_monster or not patients:
        return []
    return [page.region("first aid", notice, Viewer.of(table.member), creature.uid, patients)]


def _things(page: Drawing, table: TableAccess, creature: Creature) -> Markup:
    if creature.is_monster or not (
        usable := table.state.remembered_rows(creature, "usable", lambda: _usable(table, creature))
    ):
        return _NOTHING
    others, helpless = table.remembered("within reach", lambda: _within_reach(table))
    flame = table.state.remembered_rows(creature, "flame", lambda: flame_of(creature))
    things = macro("table/things.html", "things")
    return page.region(
        "things",
        things,
        Viewer.of(table.member),
        creature.uid,
        creature.pk,
        usable,
        helpless,
        others,
        flame and flame.one,
    )


def _within_reach(table: TableAccess) -> tuple[list[tuple[UUID, str]], list[tuple[UUID, str]]]:
    """The living, and the helpless among them."""
    present = [*filter(table.is_in_sight, table.in_fight()), *table.monsters_in_sight(), *table.party]
    living = [each for each in dict.fromkeys(present) if not each.vitals.is_dead]
    living.sort(key=lambda each: not each.is_monster)
    helpless = [each for each in living if table.fighter(each).is_passed_over]
    return [(each.uid, each.name) for each in living], [(each.uid, each.name) for each in helpless]


def _usable(table: TableAccess, creature: Creature) -> list[Usable]:
    return [
        Usable(each.pk, each.label(table.campaign.book), each.use, USES[each.use], _charges(each.thing))
        for each in loaders.usable_things(creature.pk)
        if each.thing
    ]


def _charges(row: MagicThing) -> int | None:
    return row.charges_left if row.identified and row.thing.charges else None


def _is_npc(table: TableAccess, uid: UUID) -> bool:
    [creature] = table.load([uid])
    return isinstance(creature, Individual) and creature.is_npc


def _attack(page: Drawing, viewer: Viewer, panel: ActionPanel, last_attack: str) -> Markup:
    if not (panel.may_attack and panel.part_in_fight):
        return _NOTHING
    aiming = replace(panel, part_in_fight=replace(panel.part_in_fight, is_acting=False))
    return page.region("attack", macro("table/attack.html", "attack"), viewer, aiming, last_attack)


def _without_wounds(fighter: Fighter) -> Fighter:
    """For the forms, which are the same for as long as it can act."""
    vitals = fighter.vitals
    if not vitals.can_act:
        return fighter
    return replace(fighter, vitals=replace(vitals, life=vitals.maximum_life, stamina=vitals.maximum_stamina))
