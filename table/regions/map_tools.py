"""The controls over a map."""

from typing import NamedTuple
from uuid import UUID

from markupsafe import Markup

from characters.models import Creature
from common.regions import Drawing, macro
from maps.access import KnownMap
from rules.space.light import FLAMES, TORCH, Flame
from rules.text import Text
from sessions.play.table_access import TableAccess
from sessions.play.torches import flame_of
from table import loaders
from table.regions.adventure import running_at
from table.regions.viewer import Viewer


class MapSettings(NamedTuple):
    id: int
    name: str
    is_shown: bool
    is_locked: bool
    fog: str
    light: str
    has_picture: bool
    has_grid: bool
    is_empty: bool
    """Nothing is built on it yet."""
    is_pitch_dark: bool
    is_all_fog: bool


class Torch(NamedTuple):
    bearer: UUID
    time_left: Text | None
    flame: Flame | None
    """What it can light."""


def draw_map_tools(page: Drawing, table: TableAccess, known: KnownMap, in_hand: Creature | None) -> Markup:
    row, member, viewer = known.map, table.member, Viewer.of(table.member)
    is_empty = known.for_gm and not (row.has_picture or known.state.scene.layout.floor)
    is_pitch_dark = row.shown and row.fog == "sight" and row.light == "dark" and not row.sight
    settings = MapSettings(
        row.pk,
        row.name_for(gm=known.for_gm),
        row.shown,
        row.locked,
        row.fog,
        row.light,
        row.has_picture,
        row.has_grid,
        is_empty,
        is_pitch_dark,
        row.fog == "hand" and not known.state.explored.digests,
    )
    for_gm, torch = Markup(), None
    if known.for_gm and viewer.live:
        for_gm = page.region(
            "map menus",
            macro("table/map_tools.html", "for_gm"),
            viewer,
            settings,
            *_placeable(table, known),
            row.warnings,
            *((running.stops, running.traps) if (running := running_at(table)) else ((), ())),
        )
    if in_hand and not in_hand.is_monster and row.shown and row.light == "dark":
        burning = (left for each, left in in_hand.conditions if each.lasting.key == TORCH)
        flame = table.state.remembered_rows(in_hand, "flame", lambda: flame_of(in_hand))
        torch = Torch(in_hand.uid, next(burning, None), flame or (FLAMES[0] if member.is_gm else None))
    may_act = viewer.live and not member.is_spectator and known.for_gm == member.is_gm
    may_lead = not table.fight and sum(not each.is_monster for each in known.pieces) > 1
    tools = macro("table/map_tools.html", "tools")
    return page.region("map tools", tools, viewer, settings, may_act, may_lead, torch, for_gm)


def _placeable(table: TableAccess, known: KnownMap) -> tuple[list[tuple[int, str]], list[tuple[UUID, str]]]:
    """The prepared encounters, and the creatures without a piece."""
    placed = {each.uid for each in known.state.pieces.values()}
    present = [(each.uid, each.name) for each in (*table.party, *table.in_fight())]
    encounters, npcs = table.state.remembered_of_log(
        "placeable", lambda: (loaders.encounters(table.campaign.pk), loaders.npcs(table.campaign.pk))
    )
    return encounters, [each for each in dict.fromkeys([*present, *npcs]) if each[0] not in placed]
