"""A map on the stage. Its ground comes as data for the script to draw, and its pieces as markup."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from campaign.models import Member
from characters.faces import COLOURS
from characters.models import Creature
from common.regions import Drawing, macro
from journal.access import pages_open_to
from journal.models import PagePin
from maps import ink, loaders, tiles
from maps.access import KnownMap, maps_of, may_look_at
from maps.explored import from_text
from maps.models import Fog
from maps.state import MapState
from maps.views import tile_root
from rules.space.shapes import middle
from sessions.play.table_access import TableAccess
from table.regions.adventure import spots_for
from table.regions.map_pieces import draw_pieces
from table.regions.map_tools import draw_map_tools
from table.regions.turn_order import CreatureView

_TEMPLATE = "table/map.html"


class MapChoice(NamedTuple):
    """What a page's address says of the map."""

    map_id: int | None = None
    as_players: bool = False


THE_SHOWN_MAP = MapChoice()


class PinView(NamedTuple):
    id: int | None
    """For the GM alone."""
    x: float
    y: float
    label: str
    text: str
    is_secret: bool
    page: tuple[int, str] | None
    map: tuple[int, str] | None


def draw_map(
    page: Drawing,
    table: TableAccess,
    choice: MapChoice,
    in_hand: Creature | None,
    tap: Callable[[CreatureView], str],
) -> Markup | None:
    """A map that is gone, or not for the viewer, gives way to the one that is shown."""
    member, state = table.member, table.state.shown_map
    if choice.map_id and not (state and state.map.pk == choice.map_id):
        row = loaders.map_by_id.first(member.campaign_id, choice.map_id)
        state = MapState(row) if row and may_look_at(member, row) else state
    if not state:
        return None
    known = _known(state, member.is_gm and not choice.as_players)
    tools = draw_map_tools(page, table, known, in_hand)
    return _draw(page, table, known, tools, draw_pieces(page, table, known, in_hand, tap))


def draw_map_on_tv(page: Drawing, table: TableAccess, paired_to: int | None) -> Markup | None:
    if not table.state.shown_map:
        return None
    known = _known(table.state.shown_map, False)
    return _draw(
        page,
        table,
        known,
        Markup(),
        draw_pieces(page, table, known, None, lambda _view: "", paired_to),
        paired_to,
    )


def _known(state: MapState, for_gm: bool) -> KnownMap:
    return state.remembered(("known", for_gm), lambda: KnownMap(state, for_gm=for_gm))


def _draw(
    page: Drawing,
    table: TableAccess,
    known: KnownMap,
    tools: Markup,
    pieces: list[Markup],
    paired_to: int | None = None,
) -> Markup:
    row, state, data = known.map, known.state, macro(_TEMPLATE, "data")
    parts = state.remembered(("data", known.for_gm), partial(_data, known))
    stubs = [page.region(("map", name), data, name, value) for name, value in parts.items()]
    ground = page.region("map data", macro(_TEMPLATE, "all_data"), stubs)
    pins = page.region(
        "map pins",
        macro(_TEMPLATE, "pins"),
        row.campaign_id,
        row.pk,
        pins_for(table.member, known),
        spots_for(table, known),
    )
    about = {
        "id": row.pk,
        "size": [row.width, row.height],
        "grid": [row.square, row.grid_x, row.grid_y, row.has_grid],
        "fog": row.fog,
        "isClear": known.is_clear,
        "isGm": known.for_gm,
        "isShown": row.shown,
        "picture": row.has_picture
        and {
            "root": tile_root(row, is_paired=bool(paired_to)),
            "size": [row.pixels_across, row.pixels_down],
            "levels": tiles.top_level(row),
            "version": known.is_clear and tiles.clear_version(row),
            "sector": state.explored.side,
            "margin": tiles.MARGIN,
            "blur": tiles.PIXELS_OF_BLUR,
        },
    }
    name = row.name_for(gm=known.for_gm)
    return page.region(
        ("map", row.pk), macro(_TEMPLATE, "map"), name, _json(about), ground, pins, pieces, tools
    )


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def _inked(drawn: ink.Ink, **more: Any) -> str:
    return _json({name: path for name, path in drawn._asdict().items() if path} | more)


def _data(known: KnownMap) -> dict[str, str]:
    """In parts that change apart."""
    row, state = known.map, known.state
    parts = {
        "ground": state.built.remembered(("ground", known.for_gm, known.is_clear), partial(_ground, known))
    }
    if row.fog != Fog.NONE:
        for place, digest, drawn in ink.sector_inks(known):
            inked = partial(_inked, drawn, sector=place, digest=digest)
            parts["sector-{}-{}".format(*place)] = state.built.remembered(
                ("json", digest, known.is_clear), inked
            )
    if row.shown and row.fog == Fog.SIGHT:
        parts["sight"] = state.remembered("sight", partial(_sight, state))
    doors = row.open_doors if known.is_clear else row.seen_doors
    parts |= state.built.remembered(
        ("doors", known.for_gm, known.is_clear, repr(doors)), partial(_doors, known)
    )
    strokes = sorted((author % COLOURS, ink.path_through([stroke])) for author, stroke in known.scribbles())
    return parts | {"scribbles": _json({"scribbles": strokes})}


def _doors(known: KnownMap) -> dict[str, str]:
    by_sector = defaultdict(list)
    for door, is_open in known.doors:
        secrets = {"isLocked": door.locked, "isHidden": door.is_hidden} if known.for_gm else {}
        own = {"id": door.id, "line": door.line, "kind": door.kind, "isOpen": is_open}
        by_sector[known.state.explored.place_of(middle(door.line))].append(own | secrets)
    return {"doors-{}-{}".format(*place): _json({"doors": by_sector[place]}) for place in sorted(by_sector)}


def _ground(known: KnownMap) -> str:
    lights = [each.at for each in known.state.scene.layout.lights] if known.for_gm else []
    return _inked(ink.whole_ink(known), lights=lights)


def _sight(state: MapState) -> str:
    dim = {"bright": ink.path_of(from_text(state.map.bright))} if state.map.bright else {}
    return _json({"sight": ink.path_of(state.sight)} | dim)


def pins_for(member: Member, known: KnownMap) -> list[PinView]:
    """A way on is shown only to one who may take it."""
    if not (pins := known.pins):
        return []
    readable = pages_open_to(
        member.campaign_id, member.pk if known.for_gm or not member.is_gm else 0, is_gm=known.for_gm
    )
    links = known.state.remembered(
        "links", lambda: dict(PagePin.objects.filter(pin__map=known.map.pk).values_list("pin", "page"))
    )
    titles = dict(readable.filter(pk__in=links.values()).values_list("pk", "title")) if links else {}
    others = maps_of(member).filter(pk__in=[each.leads_to_id for each in pins if each.leads_to_id])
    names = {
        each.pk: each.name_for(gm=known.for_gm) for each in others if known.for_gm or each.is_open_to_players
    }

    def way_to(pk: int | None, named: dict[int, str]) -> tuple[int, str] | None:
        return (pk, named[pk]) if pk and pk in named else None

    return [
        PinView(
            each.pk if known.for_gm else None,
            each.x,
            each.y,
            each.label,
            each.text,
            each.secret,
            way_to(links.get(each.pk), titles),
            way_to(each.leads_to_id, names),
        )
        for each in pins
    ]
