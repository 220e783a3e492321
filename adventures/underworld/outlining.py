"""A level as an outline, in the reader's language."""

from collections.abc import Iterator

from adventures.outline import (
    CreatureRow,
    EncounterRow,
    HoardRow,
    MapRow,
    Outline,
    PageRow,
    PlaceRow,
    SpotRow,
    TrapRow,
)
from maps.models import Lighting
from monsters.faces import EMBLEMS
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import MonsterSheet
from rules.text import Text
from rules.underworld.digging import Dug
from rules.underworld.level import Level, Room
from rules.underworld.tables import SNARES
from rules.underworld.telling import Telling
from rules.underworld.tuning import rest_after, trap_of

MAP = "map"
_DEEPER = Text("{title} (depth {depth})", "{title} (djup {depth})")
_HOARDS = {
    "leader": Text("The hoard of {name}", "Skatten hos {name}"),
    "cache": Text("The hiding place", "Gömstället"),
}


def outline_of(level: Level, dug: Dug | None) -> Outline:
    """Without `dug`, its map is one that the campaign has."""
    telling, depth, rooms = Telling(level), level.order.depth, range(len(level.rooms))
    title = str(_DEEPER.format(title=telling.story.title, depth=depth) if depth > 1 else telling.story.title)
    rivals = (each for each in level.rooms if each.role == "rival")
    maps = (
        MapRow(
            id=MAP, name=title, width=each.width, height=each.height, layout=each.layout, light=Lighting.DARK
        )
        for each in filter(None, [dug])
    )
    return Outline(
        background=PageRow(title=title, gm_text=str(telling.background)),
        places=tuple(_place(level, telling, each) for each in rooms),
        encounters=tuple(each for number in rooms for each in _encounter(level, telling, number)),
        npcs=tuple(_creature(level.order.folk.rival, each, 0, telling.rival) for each in rivals),
        maps=tuple(maps),
    )


def outline_of_room(level: Level, number: int, *, has_map: bool, has_leader: bool) -> Outline:
    """For a place that is there already, perhaps with its leader."""
    telling, place = Telling(level), _place(level, Telling(level), number)

    def placed(row: CreatureRow | TrapRow) -> CreatureRow | TrapRow:
        return row if has_map else row.model_copy(update={"spot": None})

    encounters = [
        each.model_copy(update={"creatures": tuple(map(placed, each.creatures[has_leader:]))})
        for each in _encounter(level, telling, number)
    ]
    place = place.model_copy(update={"spot": None, "traps": tuple(map(placed, place.traps))})
    return Outline(background=PageRow(title=place.title), places=(place,), encounters=tuple(encounters))


def _spot(room: Room, place: int) -> SpotRow:
    x, y = room.site.spots[place % len(room.site.spots)]
    return SpotRow(map=MAP, x=x, y=y)


def _place(level: Level, telling: Telling, number: int) -> PlaceRow:
    room, told = level.rooms[number], telling.room(number)
    name = SNARES[room.detail % len(SNARES)].name
    trap = TrapRow(name=str(name), rule=trap_of(level, room), spot=_spot(room, 1))
    hoards = (
        HoardRow(name=str(_HOARDS[room.role].format(name=telling.leader)), contents=each)
        for each in filter(None, [told.hoard])
    )
    return PlaceRow(
        title=str(told.title),
        text=str(told.aloud),
        gm_text=str(told.notes),
        rest=rest_after(room),
        encounters=(f"foes-{number}",) * bool(room.foes),
        traps=(trap,) * (room.role == "trap"),
        hoards=tuple(hoards),
        spot=_spot(room, 0),
    )


def _encounter(level: Level, telling: Telling, number: int) -> Iterator[EncounterRow]:
    if (room := level.rooms[number]).foes:
        names = {0: telling.leader} if room.role == "leader" else {}
        creatures = (_creature(key, room, place, names.get(place)) for place, key in enumerate(room.foes))
        yield EncounterRow(
            id=f"foes-{number}", name=str(telling.room(number).title), creatures=tuple(creatures)
        )


def _creature(key: str, room: Room, place: int, name: Text | None) -> CreatureRow:
    """A typical one, as in the tuning."""
    life = MonsterSheet(bestiary()[key].block).life.total
    emblem = EMBLEMS.get(key, "") if name else ""
    return CreatureRow(
        monster=key, name=str(name or ""), emblem=emblem, life=life, spot=_spot(room, place + 1)
    )
