"""A generated map: a hundred rooms in rows, 2,000 walls, 30 pieces, and a picture of 6,000 pixels a side."""

import json
from base64 import b64encode
from math import cos, pi, sin
from random import Random

import pyvips

from benchmarks.server.campaigns import Group
from campaign.models import Member, Role
from maps.actions import library, settings
from maps.importers.files import read_map
from monsters.actions.encounters import add_monsters
from rules.space.shapes import SQUARE, Point
from sessions.play import moves, scenes, torches

ROOMS = 10
"""Along each side."""
_SQUARES, _PIXELS_OF_A_SQUARE = 6, 100
_SIDES_OF_A_PILLAR = 16
_FOES = 25


def spot(column: int, row: int, x: float = 3.5, y: float = 3.5) -> Point:
    """In a room, in squares from its corner."""
    return (column * _SQUARES + x) * SQUARE, (row * _SQUARES + y) * SQUARE


def _picture() -> str:
    """Coarse and fine grain, so that it packs about as badly as a painted map."""
    side = ROOMS * _SQUARES * _PIXELS_OF_A_SQUARE
    grains = (
        pyvips.Image.gaussnoise(side // size, side // size, mean=0, sigma=14, seed=size).resize(size)
        for size in (2, 8, 40)
    )
    stone = (
        pyvips.Image.sum(list(grains))
        .linear([1] * 3, [130, 120, 100])
        .cast("uchar")
        .copy(interpretation="srgb")
    )
    return b64encode(stone.jpegsave_buffer(Q=85)).decode()


def _file() -> bytes:
    walls, portals, lights = [], [], []
    for column in range(ROOMS):
        for row in range(ROOMS):

            def points(*places: Point, column: int = column, row: int = row) -> list[dict[str, float]]:
                return [{"x": column * _SQUARES + x, "y": row * _SQUARES + y} for x, y in places]

            turns = (2 * pi * each / _SIDES_OF_A_PILLAR for each in range(_SIDES_OF_A_PILLAR + 1))
            walls += [
                points((6, 0), (6, 3)),
                points((6, 4), (6, 6), (4, 6)),
                points((3, 6), (0, 6)),
                points(*((1.5 + 0.4 * cos(each), 1.5 + 0.4 * sin(each)) for each in turns)),
            ]
            portals += [
                {"bounds": points((6, 3), (6, 4))},
                {"bounds": points((3, 6), (4, 6)), "closed": True},
            ]
            lights += [{"position": points((4.5, 1.5))[0], "range": 5}] * ((column + row) % 4 == 0)
    size = {"map_size": dict.fromkeys("xy", ROOMS * _SQUARES)}
    document = {"resolution": size, "line_of_sight": walls, "portals": portals, "lights": lights}
    return json.dumps(document | {"image": _picture()}).encode()


class Caverns:
    """It is dark, and each hero has a torch and a row of rooms to themselves, so that no sight is shared."""

    def __init__(self, group: Group) -> None:
        self.group, self._gm = group, Member.objects.get(campaign=group.campaign_id, role=Role.GM)
        scenes.end_fight(self._gm)
        self.map_id = library.add_map(self._gm, read_map(_file()), "Grottorna").pk
        foes = add_monsters(self._gm, None, "vatte", _FOES).individuals.all()
        for place, foe in enumerate(foes):
            moves.move(self._gm, self.map_id, foe.uid, spot(*divmod(4 * place + 3, ROOMS), 4.5, 4.5))
        for uid in group.hero_uids:
            torches.light_torch(self._gm, uid)
        self.begin_at(0)
        settings.change_map(self._gm, self.map_id, shown=True, light="dark")

    def begin_at(self, first_row: int) -> None:
        for row, uid in enumerate(self.group.hero_uids, first_row):
            moves.move(self._gm, self.map_id, uid, spot(0, row))

    def wander(self, count: int) -> None:
        """All over the rows that the heroes began in, and never to the same spot twice."""
        chance, heroes = Random(1), self.group.hero_uids
        for turn in range(count):
            lap, row = divmod(turn, len(heroes))
            column = abs(lap // 3 % (2 * ROOMS - 2) - ROOMS + 1)
            goal = spot(column, row, chance.uniform(2.2, 5.8), chance.uniform(0.2, 5.8))
            moves.move(self._gm, self.map_id, heroes[row], goal)
