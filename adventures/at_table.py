"""The adventure that runs, as it stands beside the stage."""

from typing import NamedTuple
from uuid import UUID

from adventures import loaders
from adventures.access import places_of, traps_of
from adventures.contents import Held, held_in, ids_of, linked_from
from adventures.models import Spot, Trap
from campaign.models import Member
from journal.access import page_of
from journal.drafts import Draft
from journal.links import Directory
from journal.models import Audience
from journal.reading import Reading, reading_of
from rules.text import Text


class Stop(NamedTuple):
    """A place in the list."""

    id: int
    number: int
    title: str
    visited: bool
    map_id: int | None


class Running(NamedTuple):
    id: int
    title: str
    stops: tuple[Stop, ...]
    current: Stop | None
    """None at its background."""
    page_id: int
    reading: Reading
    is_shown: bool
    held: Held
    ways_on: tuple[Stop, ...]
    traps: tuple[tuple[int, str], ...]
    """All of the adventure's, to put on a map."""


class Step(NamedTuple):
    """Someone stands on a trap."""

    trap_id: int
    trap: str
    summary: Text
    uid: UUID
    name: str


def running_for(gm: Member) -> Running | None:
    if not gm.is_gm or not (adventure := loaders.running.first(gm.campaign_id)):
        return None
    places = places_of(gm).filter(adventure=adventure)
    maps = dict(
        Spot.objects.filter(place__adventure=adventure, trap=None, map__deleted_at=None).values_list(
            "place", "map"
        )
    )
    rows = places.values_list("pk", "page", "page__title", "visited")
    stops = {
        page: Stop(pk, number, title, visited, maps.get(pk))
        for number, (pk, page, title, visited) in enumerate(rows, 1)
    }
    place, own_page = places.filter(pk=adventure.current_id or 0).first(), page_of(gm, adventure.page_id)
    page, directory = place.page if place else own_page, Directory(gm)
    current = stops.get(page.pk)
    linked = [
        stops[pk]
        for pk in ids_of("page", linked_from(directory, [page.pk])[page.pk])
        if pk in stops and pk != page.pk
    ]
    following = list(stops.values())[current.number if current else 0 :][:1]
    return Running(
        adventure.pk,
        own_page.title,
        tuple(stops.values()),
        current,
        page.pk,
        reading_of(Draft.of(page, directory), directory, page, is_live=True),
        page.audience == Audience.ALL,
        held_in(gm, [place])[place.pk] if place else Held(),
        tuple(sorted(linked, key=lambda each: each.number) if current and linked else following),
        tuple(traps_of(gm).filter(place__adventure=adventure, removed=False).values_list("pk", "name")),
    )


def steps_on_traps(gm: Member) -> list[Step]:
    traps = Trap.objects.filter(
        stepped_on_by__campaign=gm.campaign_id, removed=False, place__page__deleted_at=None
    )
    return [
        Step(
            each.pk,
            each.name,
            each.rule.summary(gm.campaign.book),
            each.stepped_on_by.uid,
            each.stepped_on_by.name,
        )
        for each in traps.select_related("stepped_on_by")
        if each.stepped_on_by
    ]
