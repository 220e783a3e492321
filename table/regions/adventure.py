"""The adventure at the table: its column, its places and traps on the map, and the loot cards."""

from functools import partial
from math import dist
from typing import NamedTuple

from markupsafe import Markup

from adventures import loaders
from adventures.at_table import Running, running_for, steps_on_traps
from adventures.loot_cards import LootCard, shown_cards, unshown_cards
from adventures.spots import MapSpot, spots_on
from common.regions import Drawing, macro
from maps.access import KnownMap
from rules.gear import money
from rules.space.scene import SEARCHED_SQUARES
from sessions.play.searching import successes
from sessions.play.table_access import TableAccess, commands
from table.regions.viewer import Viewer

_TEMPLATE = "table/adventure.html"


class SpotView(NamedTuple):
    x: float
    y: float
    label: str
    title: str
    place_id: int | None = None
    trap_id: int | None = None
    """These two are for the GM alone."""
    is_trap: bool = False
    is_secret: bool = True


def running_at(table: TableAccess) -> Running | None:
    return (
        table.state.remembered_of_journal("adventure", lambda: running_for(table.member))
        if table.member.is_gm
        else None
    )


def _spots(table: TableAccess, map_id: int) -> list[MapSpot]:
    return table.state.remembered_of_journal(f"spots {map_id}", lambda: spots_on(map_id))


def draw_adventure(page: Drawing, table: TableAccess) -> Markup:
    running, viewer = running_at(table), Viewer.of(table.member)
    fighting = table.remembered("fighting", lambda: {each.pk for each in table.in_fight()})
    fought = [
        each.id for each in (running.held.encounters if running else ()) if fighting & {*each.creature_ids}
    ]
    map_id, shown = running and running.current and running.current.map_id, table.state.shown_map
    is_off_its_map = not (shown and shown.map.pk == map_id)
    return page.region("adventure", macro(_TEMPLATE, "adventure"), viewer, running, fought, is_off_its_map)


def spots_for(table: TableAccess, known: KnownMap) -> list[SpotView]:
    """The party knows only of the traps that it has found or sprung, and not what they are called."""
    spots = _spots(table, known.map.pk)
    if not known.for_gm:
        found = (each for each in spots if each.trap_id and not each.lies_in_wait and known.knows(each.at))
        return [SpotView(each.x, each.y, "", "", is_trap=True, is_secret=False) for each in found]
    running = running_at(table) if spots else None
    numbers = {each.id: str(each.number) for each in (running.stops if running else ())}
    return [
        SpotView(
            each.x,
            each.y,
            "" if each.trap_id else numbers.get(each.place_id, each.title),
            each.trap_name or each.title,
            each.place_id,
            each.trap_id,
            bool(each.trap_id),
            not each.trap_id or each.lies_in_wait,
        )
        for each in spots
    ]


def draw_trap_notices(page: Drawing, table: TableAccess) -> list[Markup]:
    """For the GM: someone has stepped on a trap, or searched well beside one."""
    shown, viewer = table.state.shown_map, Viewer.of(table.member)
    if not (shown and (traps := [each for each in _spots(table, shown.map.pk) if each.lies_in_wait])):
        return []
    steps = table.state.remembered_of_journal("steps", lambda: steps_on_traps(table.member))
    notices = [page.region(("step", each.trap_id), macro(_TEMPLATE, "step"), viewer, each) for each in steps]
    barriers, square = shown.scene.barriers(shown.open_doors, False), shown.map.square
    for trap in (each for each in traps if each.trap_id not in [step.trap_id for step in steps]):
        reach = square * (SEARCHED_SQUARES + trap.rule.squares / 2)
        heroes = (each for each in shown.pieces.values() if not each.is_monster)
        near = [
            each for each in heroes if dist(each.at, trap.at) <= reach and not barriers.part(each.at, trap.at)
        ]
        for finder, total in [
            *(successes(table, near, trap.rule.find_dc, is_its_own=True) if near else {}).items()
        ][:1]:
            name = table.state.creatures([finder])[0].name
            notices.append(
                page.region(
                    ("trap", trap.trap_id),
                    macro(_TEMPLATE, "found"),
                    viewer,
                    trap.trap_id,
                    trap.trap_name,
                    name,
                    total,
                )
            )
    return notices


def _open_loot(table: TableAccess) -> list[tuple[int, bool]]:
    return table.state.remembered_of_journal("loot", lambda: sorted(loaders.open_loot(table.campaign.pk)))


def shown_loot(table: TableAccess) -> list[LootCard]:
    shown = [pk for pk, is_shown in _open_loot(table) if is_shown]
    return table.state.remembered_of_log("loot", partial(shown_cards, table.campaign, shown)) if shown else []


def draw_loot(page: Drawing, table: TableAccess) -> list[Markup]:
    if not (open_cards := _open_loot(table)):
        return []
    state, campaign, viewer = table.state, table.campaign, Viewer.of(table.member)
    unshown = [pk for pk, is_shown in open_cards if not is_shown]
    takers = [
        (each.uid, each.name)
        for each in table.party
        if commands(table.member, each) and not each.vitals.is_dead
    ]
    regions = [
        page.region(
            ("loot", each.id), macro("table/loot.html", "shown"), viewer, each, takers, bool(table.fight)
        )
        for each in shown_loot(table)
    ]
    if viewer.is_gm:
        drafts = state.remembered_of_journal("unshown loot", partial(unshown_cards, campaign, unshown))
        draft = macro("table/loot.html", "unshown")
        regions += [
            page.region(
                ("draft", each.id),
                draft,
                viewer,
                each,
                money.written(each.copper),
                each.id == unshown[-1] and not table.fight,
            )
            for each in drafts
        ]
    return regions
