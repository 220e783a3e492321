import json

from django.core.files.uploadedfile import SimpleUploadedFile

from journal.actions import pins
from maps.access import KnownMap
from maps.actions import library, settings
from maps.importers.files import read_map
from monsters.actions import encounters
from sessions.play import moves, placing
from tests.maps import files
from tests.permissions.routes_table import aslaug
from tests.permissions.walk import EDITORS, GM, MEMBERS, PLAYERS, Route, campaign

FILE = files.saved(files.uvtt(files.picture(side=8)))
SPOT, DRAG = {"x": 4, "y": 4}, [[3, 3], [6, 6]]
PIN = SPOT | {"label": "Brunnen"}


def shown(cast):
    """Aslaug stands beside the door."""
    row = library.add_map(cast.gm, read_map(FILE), "Grottan")
    moves.move(cast.gm, row.pk, cast.character.uid, (9.75, 5.25))
    settings.change_map(cast.gm, row.pk, shown=True)
    return [cast.campaign.pk, row.pk]


def piece(cast):
    return [*shown(cast), cast.character.uid]


def door(cast):
    found = shown(cast)
    return [*found, KnownMap.by(cast.gm, found[1]).doors[0].door.id]


def pin(cast):
    found = shown(cast)
    pins.put_pin(cast.gm, found[1], None, (3, 3), label="Brunnen", page_id=None, leads_to_id=None)
    return [*found, cast.campaign.maps.get(pk=found[1]).pins.get().pk]


def moved(cast):
    found = shown(cast)
    moves.move(cast.owner, found[1], cast.character.uid, (4, 4))
    return found


def deleted(cast):
    found = shown(cast)
    library.delete_map(cast.gm, found[1])
    return found


def ambush(cast):
    return SPOT | {"encounter_id": encounters.add_monsters(cast.gm, None, "vatte", 2).pk}


def foes_in_sight(cast):
    placing.place_encounter(cast.gm, shown(cast)[1], ambush(cast)["encounter_id"], (4, 4))
    return campaign(cast)


def with_torch(cast):
    cast.character.items.create(table="items", key="torch")
    return aslaug(cast)


def shift(cast):
    return {"x": -1, "y": 1, "creature_ids": [str(cast.character.uid)]}


_POINTS = {"points": json.dumps(DRAG)}
ROUTES = [
    Route("maps:index", MEMBERS, lambda cast: shown(cast)[:1]),
    Route("maps:index", GM, campaign, post=lambda cast: {"file": SimpleUploadedFile("grottan.dd2vtt", FILE)}),
    Route("maps:delete", GM, shown, post={}),
    Route("maps:restore", GM, deleted, post={}),
    Route("maps:tile", MEMBERS, lambda cast: [*shown(cast), 0, 0, 0]),
    Route("table:begin_sketch", GM, campaign, post={}),
    Route("table:open_field", GM, campaign, post={}),
    Route("table:change_map", GM, shown, post={"fog": "hand"}),
    Route("table:set_up_map", GM, shown),
    Route("table:set_up_map", GM, shown, post={"name": "Hålan", "square": "3"}),
    Route("table:align_grid", GM, shown, post=_POINTS),
    Route("table:build_on_map", GM, shown, post=_POINTS | {"tool": "wall"}),
    Route("table:change_fog", GM, shown, post=_POINTS | {"brush": "brush"}),
    Route("table:change_door", PLAYERS, door, post={"open": "true"}, refused=frozenset({"other"})),
    Route("table:move_piece", EDITORS, piece, post=SPOT),
    Route("table:lead_party", EDITORS, piece, post=SPOT),
    Route("table:shift_pieces", GM, shown, post=shift),
    Route("table:change_piece", GM, piece, post={"squares": 2}),
    Route("table:remove_piece", GM, piece, post={}),
    Route("table:bring_party", GM, shown, post=SPOT),
    Route("table:place_encounter", GM, shown, post=ambush),
    Route("table:add_pin", GM, shown),
    Route("table:add_pin", GM, shown, post=PIN),
    Route("table:change_pin", GM, pin),
    Route("table:change_pin", GM, pin, post=PIN),
    Route("table:remove_pin", GM, pin, post={}),
    Route("table:scribble", PLAYERS, shown, post=_POINTS),
    Route("table:wipe_scribbles", PLAYERS, shown, post={}),
    Route("table:ping", PLAYERS, shown, post=SPOT),
    Route("table:undo_on_map", PLAYERS, moved, post={}, refused=frozenset({"other"})),
    Route("table:way", EDITORS, piece),
    Route("table:area", EDITORS, piece),
    Route("table:leave_in_peace", GM, foes_in_sight, post={}),
    Route("table:fight_those_in_sight", GM, foes_in_sight, post={}),
    Route("table:light_torch", EDITORS, with_torch, post={}),
]
