"""An evening on the map of files.py, with short ways to act there. Places are in squares."""

from maps.access import KnownMap
from maps.actions import building, doors, library, settings, undoing
from maps.importers.files import read_map
from sessions.play import moves
from table.regions.turn_order import turn_order_for
from tests.maps import files


def metres(*squares):
    return tuple(1.5 * each for each in squares)


class Dungeon:
    """It is shown, and Anna's Tyra stands in the hall."""

    def __init__(self, evening, document=None, at=(3.5, 3.5), **hero):
        self.evening, self.gm, self.anna = evening, evening.gm, evening.anna
        self.id = library.add_map(self.gm, read_map(files.saved(document or files.uvtt())), "Grottan").pk
        self.tyra = evening.hero(**hero)
        self.put(self.tyra, *at)
        self.change(shown=True)

    def change(self, **fields):
        settings.change_map(self.gm, self.id, **fields)

    def put(self, creature, x, y):
        return moves.move(self.gm, self.id, creature.uid, metres(x, y))

    def walk(self, x, y, creature=None):
        creature = creature or self.tyra
        return moves.move(creature.owner, self.id, creature.uid, metres(x, y))

    def build(self, tool, start, end=None):
        building.build(self.gm, self.id, tool, metres(*start), metres(*(end or start)))

    def fog(self, brush, *points, **how):
        building.change_fog(self.gm, self.id, brush, [metres(*each) for each in points], **how)

    def known(self, member=None):
        return KnownMap.by(member or self.anna, self.id)

    def door_id(self, kind="door"):
        doors = (each.door for each in self.known(self.gm).doors if each.door.kind == kind)
        return min(doors, key=lambda each: each.line).id

    def door(self, is_open=True, by=None, kind="door", **built):
        doors.change_door(by or self.gm, self.id, self.door_id(kind), is_open=is_open, **built)

    def undo(self, by=None):
        undoing.undo_step(by or self.gm, self.id)

    def has_seen(self, x, y):
        return self.known().knows(metres(x, y))

    def in_sight(self):
        """The names of the monsters that a player gets."""
        table = self.evening.seen_by(self.anna)
        seen = table.state.creatures(each.creature_id for each in self.known().pieces if each.is_monster)
        return sorted(each.name for each in seen)

    def square_of(self, creature):
        return tuple(round(each / 1.5, 2) for each in self.known(self.gm).state.pieces[creature.pk].at)

    def order(self, member=None):
        """The names of the places in the fight."""
        return [each.name for each in turn_order_for(self.evening.seen_by(member or self.anna)).slots]
