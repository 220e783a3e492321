"""An adventure, arranged for paper."""

from dataclasses import dataclass
from typing import NamedTuple

from adventures.contents import Held, held_in
from adventures.gathering import Gathered
from adventures.models import Adventure
from campaign.models import Member
from journal.drafts import Draft
from journal.models import Page
from journal.reading import Reading, reading_of
from maps import ink
from maps.access import KnownMap
from maps.models import Map
from maps.state import MapState
from monsters.models import Individual
from rules.gear.things import Thing
from rules.space.shapes import ends


class Part(NamedTuple):
    page_id: int
    reading: Reading
    held: Held = Held()


class Plan(NamedTuple):
    map: Map
    box: tuple[float, float, float, float]
    """Its corner and size."""
    ink: ink.Ink
    doors: str
    secret_doors: str
    marks: list[tuple[float, float, str]]


@dataclass(frozen=True)
class Booklet:
    background: Part
    places: list[Part]
    pages: list[Part]
    plans: list[Plan]
    monsters: list[Individual]
    """One of each sort."""
    things: list[Thing]


def booklet_of(gm: Member, adventure: Adventure) -> Booklet:
    gathered = Gathered(gm, adventure)
    held, directory = held_in(gm, gathered.places), gathered.directory

    def reading(page: Page) -> Reading:
        return reading_of(Draft.of(page, directory), directory, page)

    sorts: dict[object, Individual] = {}
    for each in (each for band in gathered.creatures.values() for each in band):
        sorts.setdefault(each.pk if each.is_npc else each.ref, each)
    return Booklet(
        Part(adventure.page_id, reading(adventure.page)),
        [Part(each.page_id, reading(each.page), held[each.pk]) for each in gathered.places],
        [Part(each.pk, reading(each)) for each in gathered.pages],
        [_plan(each, gathered) for each in gathered.maps],
        list(sorts.values()),
        list(gathered.things.values()),
    )


def _plan(row: Map, gathered: Gathered) -> Plan:
    known = KnownMap(MapState(row), for_gm=True)
    floor = known.state.scene.floor
    is_whole = row.has_picture or floor.is_empty
    left, top, right, bottom = (0, 0, row.width, row.height) if is_whole else floor.buffer(row.square).bounds
    doors, secret = (
        ink.path_through(
            ends(each.door.line) for each in known.doors if (each.door.kind == "secret") == is_secret
        )
        for is_secret in (False, True)
    )
    numbers = {each.pk: str(number) for number, each in enumerate(gathered.places, 1)}
    marks = [
        (each.x, each.y, "!" if each.trap_id else numbers[each.place_id])
        for each in gathered.spots.values()
        if each.map_id == row.pk
    ]
    return Plan(row, (left, top, right - left, bottom - top), ink.whole_ink(known), doors, secret, marks)
