"""All that belongs to an adventure, for its booklet and its file."""

from functools import cached_property

from adventures.access import hoards_of, traps_of
from adventures.contents import ids_of, linked_from, places_in
from adventures.models import Adventure, Hoard, Place, Spot, Trap
from campaign.models import Member, Role
from characters.gear.library import Library
from journal.access import pages_of
from journal.links import Directory
from journal.models import Page, PagePin
from maps.access import maps_of
from maps.models import Map, Piece
from monsters.access import individuals_of
from monsters.models import Individual, PreparedEncounter
from rules.gear.things import Thing
from rules.live_text import Cue


class Gathered:
    """Its places, the GMs' pages that these hold or name, and so on. Never another adventure's pages."""

    def __init__(self, gm: Member, adventure: Adventure) -> None:
        self.gm, self.adventure, self.directory = gm, adventure, Directory(gm)
        self.places = places_in(gm, adventure)
        self.pages: list[Page] = []
        self.keys: list[str] = []
        """Of all that is linked to."""
        loose = pages_of(gm).filter(place=None, adventure=None, author__role=Role.GM).select_related("quest")
        pinned = PagePin.objects.filter(pin__map__in=self._spotted, pin__removed=False).values_list(
            "page", flat=True
        )
        wanted = {
            *pinned,
            *Place.handouts.through.objects.filter(place__in=self.places).values_list("page", flat=True),
        }
        latest = [adventure.page, *(each.page for each in self.places)]
        while latest:
            self.keys += [
                key
                for keys in linked_from(self.directory, [each.pk for each in latest]).values()
                for key in keys
            ]
            self.keys += [Cue(*cue).what for each in latest for cue in each.cues.values()]
            wanted |= {*ids_of("page", self.keys)}
            latest = list(loose.filter(pk__in=wanted - {each.pk for each in self.pages}))
            self.pages += latest

    @cached_property
    def spots(self) -> dict[tuple[int, int | None], Spot]:
        """By place and trap."""
        spots = Spot.objects.filter(place__in=self.places, map__deleted_at=None).exclude(trap__removed=True)
        return {(each.place_id, each.trap_id): each for each in spots}

    @property
    def _spotted(self) -> set[int]:
        return {each.map_id for each in self.spots.values()}

    @cached_property
    def encounters(self) -> list[PreparedEncounter]:
        held = Place.encounters.through.objects.filter(place__in=self.places).values_list(
            "preparedencounter", flat=True
        )
        rows = self.gm.campaign.prepared_encounters.filter(
            pk__in=[*held, *ids_of("encounter", self.keys)], removed=False
        )
        return list(rows.order_by("id"))

    @cached_property
    def creatures(self) -> dict[int | None, list[Individual]]:
        """By encounter, and under None the other NPCs."""
        everyone = individuals_of(self.gm).filter(removed=False).order_by("id")
        found: dict[int | None, list[Individual]] = {
            each.pk: list(everyone.filter(prepared_encounters=each)) for each in self.encounters
        }
        found[None] = list(
            everyone.filter(pk__in=ids_of("npc", self.keys)).exclude(prepared_encounters__in=self.encounters)
        )
        return found

    @cached_property
    def maps(self) -> list[Map]:
        return list(maps_of(self.gm).filter(pk__in=self._spotted).order_by("id"))

    @cached_property
    def pieces(self) -> dict[int, Piece]:
        return {each.creature_id: each for each in Piece.objects.filter(map__in=self.maps, removed=False)}

    @cached_property
    def traps(self) -> list[Trap]:
        return list(traps_of(self.gm).filter(place__in=self.places, removed=False))

    @cached_property
    def hoards(self) -> list[Hoard]:
        standing = hoards_of(self.gm).filter(removed=False)
        return [
            *standing.filter(place__in=self.places),
            *standing.filter(place=None, pk__in=ids_of("hoard", self.keys)),
        ]

    @cached_property
    def things(self) -> dict[str, Thing]:
        library = Library(self.gm.campaign).things
        return {
            lot.thing: library[lot.thing]
            for each in self.hoards
            for lot in each.contents.lots
            if lot.thing in library
        }
