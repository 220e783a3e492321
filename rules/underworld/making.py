"""From an order to a level. The same order and party give the same level."""

from random import Random

from rules.space.layout import Light
from rules.space.light import FLAMES
from rules.underworld.digging import Dug, dig
from rules.underworld.level import Level, Order, Site
from rules.underworld.peopling import people, reworded
from rules.underworld.tuning import Tuner


def new_level(order: Order, tuner: Tuner, above: Level | None = None) -> tuple[Level, Dug]:
    dug = dig(order.size, Random(order.seed))
    level = stocked(order, dug.sites, tuner, above)
    lit = ("entrance", "guards", "leader") if order.folk.has_fires else ("entrance",)
    lights = [
        Light(at=each.site.spots[0], radius=FLAMES[0].metres) for each in level.rooms if each.role in lit
    ]
    return level, dug._replace(layout=dug.layout.changed(lights=lights))


def stocked(order: Order, sites: list[Site], tuner: Tuner, above: Level | None = None) -> Level:
    lot = Random(f"stock {order.seed}")
    return tuner.tuned(people(order, sites, lot, above), lot)


def rolled_again(level: Level, number: int, tuner: Tuner, lot: Random) -> Level:
    return tuner.with_other_foes(reworded(level, number, lot), number, lot)
