"""What each room is for, and which of the tables' words it gets. No two rooms get the same."""

from collections.abc import Collection, Iterable
from random import Random

from rules.underworld.level import Level, Order, Role, Room, Shape, Site
from rules.underworld.tables import PASSAGES, SETTINGS, SNARES

_BY_NEED: tuple[Role, ...] = (
    *("guards", "rival", "trap", "beast", "refuge"),
    *("oddity", "guards", "cache"),
    *("oddity", "guards", "trap", "oddity"),
)
_HINTS_OF_A_BEAST = 2


def people(order: Order, sites: list[Site], lot: Random, above: Level | None = None) -> Level:
    """Still without its foes. As far as the tables last, it avoids the rooms and story of `above`."""
    rooms: list[Room] = []
    older = above.rooms if above else ()
    for site, role in zip(sites, _roles(sites, lot), strict=True):
        is_spent = sum(each.site.shape == site.shape for each in rooms) >= len(SETTINGS[site.shape]) - 1
        own = site.model_copy(update={"shape": "chamber"}) if is_spent else site
        setting = _free_setting(own.shape, lot, rooms, older)
        detail = _free_detail(role, order, lot, rooms, older)
        rooms.append(Room(site=own, role=role, setting=setting, detail=detail))
    told = [above.story] if above and above.order.dwellers == order.dwellers else []
    story = _free(len(order.folk.stories), lot, [told])
    return Level(order=order, story=story, rooms=tuple(rooms))


def reworded(level: Level, number: int, lot: Random) -> Level:
    """The leader and the rival stay who they are."""
    room = level.rooms[number]
    detail = room.detail if room.role == "rival" else _free_detail(room.role, level.order, lot, level.rooms)
    return level.with_room(number, setting=_free_setting(room.site.shape, lot, level.rooms), detail=detail)


def _roles(sites: list[Site], lot: Random) -> list[Role]:
    """The party can rest about halfway, and a beast lies only where every way to it can have a hint."""
    wanted, free = [*_BY_NEED[: len(sites) - 2]], [*range(1, len(sites) - 1)]
    roles: dict[int, Role] = {0: "entrance", len(sites) - 1: "leader"}

    def give(role: Role, among: list[int]) -> None:
        if role in wanted:
            wanted[wanted.index(role)] = "oddity"
            if among:
                roles[number := lot.choice(among)] = role
                free.remove(number)
                wanted.remove("oddity")

    give("beast", [each for each in free if 0 < len(sites[each].neighbours) <= _HINTS_OF_A_BEAST])
    give("refuge", free[len(free) // 2 :][:2])
    give("guards", free[:2])
    lot.shuffle(wanted)
    roles |= zip(free, wanted, strict=True)
    return [roles[each] for each in range(len(sites))]


def _free_setting(shape: Shape, lot: Random, *levels: Collection[Room]) -> int:
    taken = [[each.setting for each in rooms if each.site.shape == shape] for rooms in levels]
    return _free(len(SETTINGS[shape]), lot, taken)


def _free_detail(role: Role, order: Order, lot: Random, *levels: Collection[Room]) -> int:
    folk = order.folk
    own = {
        "guards": folk.doings,
        "leader": folk.scenes,
        "rival": folk.rivals,
        "trap": SNARES,
        "beast": [None],
    }
    count = len(PASSAGES[role] if role in PASSAGES else own[role])
    return _free(count, lot, [[each.detail for each in rooms if each.role == role] for rooms in levels])


def _free(count: int, lot: Random, taken: Iterable[Collection[int]]) -> int:
    """Not one of the first that are `taken`, nor of the next, for as long as any is left."""
    free = list(range(count))
    for some in taken:
        free = [each for each in free if each not in some] or free
    return lot.choice(free)
