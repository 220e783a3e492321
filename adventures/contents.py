"""An adventure's places with all that they hold, as values for a GM's pages."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from adventures.access import places_of
from adventures.models import Adventure, Hoard, Place, Spot, Trap, TrapState
from campaign.models import Member
from characters.gear.library import Library
from journal.addresses import fold_name
from journal.links import Directory
from journal.models import Audience, Kind, Link, Page
from monsters.models import Individual, PreparedEncounter
from rules.monsters.bestiary import bestiary
from rules.text import Text


class EncounterRow(NamedTuple):
    id: int
    name: str
    band: Text
    creature_ids: tuple[int, ...]
    is_beaten: bool


class TrapRow(NamedTuple):
    id: int
    name: str
    find_dc: int
    summary: Text
    state: TrapState
    is_placed: bool


class HoardRow(NamedTuple):
    id: int
    name: str
    summary: Text
    is_found: bool


class PageRow(NamedTuple):
    id: int
    title: str
    is_shown: bool


class Held(NamedTuple):
    encounters: tuple[EncounterRow, ...] = ()
    traps: tuple[TrapRow, ...] = ()
    hoards: tuple[HoardRow, ...] = ()
    handouts: tuple[PageRow, ...] = ()


def band_in_words(monsters: Iterable[Individual]) -> Text:
    counts = Counter[tuple[str, str]]()
    for each in monsters:
        counts[
            ("", each.name)
            if each.is_npc
            else (each.ref, "" if each.ref in bestiary() else each.name_without_number)
        ] += 1

    def words(ref: str, name: str, count: int) -> Text:
        if name:
            return Text.same(f"{count} × {name}" if count > 1 else name)
        return (
            Text.join([Text.same(str(count)), bestiary()[ref].several], " ")
            if count > 1
            else bestiary()[ref].block.name
        )

    return Text.join(words(*sort, count) for sort, count in counts.items())


def _encounter_row(encounter: PreparedEncounter) -> EncounterRow:
    monsters = sorted(encounter.individuals.all(), key=lambda each: each.pk)
    is_beaten = bool(monsters) and not any(each.vitals.can_act for each in monsters)
    return EncounterRow(
        encounter.pk, encounter.name, band_in_words(monsters), tuple(each.pk for each in monsters), is_beaten
    )


def hoard_rows(gm: Member, hoards: Iterable[Hoard]) -> list[HoardRow]:
    campaign, library = gm.campaign, Library(gm.campaign)
    found = set(
        campaign.loot.exclude(is_open=False, is_shown=False)
        .filter(hoard__in=hoards)
        .values_list("hoard", flat=True)
    )
    return [
        HoardRow(
            each.pk,
            each.name,
            Text.join(each.contents.lines(campaign.book, library.names), " · "),
            each.pk in found,
        )
        for each in hoards
    ]


def held_in(gm: Member, places: list[Place]) -> dict[int, Held]:
    """By place."""
    book, found = gm.campaign.book, defaultdict[tuple[int, str], list[object]](list)
    pairs = Place.encounters.through.objects.filter(
        place__in=places, preparedencounter__removed=False
    ).order_by("id")
    for pair in pairs.prefetch_related("preparedencounter__individuals"):
        found[pair.place_id, "encounters"].append(_encounter_row(pair.preparedencounter))
    placed = set(Spot.objects.filter(place__in=places, map__deleted_at=None).values_list("trap", flat=True))
    for trap in Trap.objects.filter(place__in=places, removed=False):
        row = TrapRow(
            trap.pk,
            trap.name,
            trap.rule.find_dc,
            trap.rule.summary(book),
            TrapState(trap.state),
            trap.pk in placed,
        )
        found[trap.place_id, "traps"].append(row)
    hoards = list(Hoard.objects.filter(place__in=places, removed=False))
    for hoard, hoard_row in zip(hoards, hoard_rows(gm, hoards), strict=True):
        found[hoard.place_id or 0, "hoards"].append(hoard_row)
    handouts = Place.handouts.through.objects.filter(place__in=places, page__deleted_at=None).order_by("id")
    for place_id, pk, title, audience in handouts.values_list(
        "place", "page", "page__title", "page__audience"
    ):
        found[place_id, "handouts"].append(PageRow(pk, title, audience == Audience.ALL))
    return {each.pk: Held._make(tuple(found[each.pk, sort]) for sort in Held._fields) for each in places}


def linked_from(directory: Directory, pages: Iterable[int]) -> dict[int, list[str]]:
    """By page, the keys of what its links lead to."""
    keys: dict[int, list[str]] = defaultdict(list)
    for page_id, name, meant in (
        Link.objects.filter(page__in=pages).order_by("id").values_list("page", "name", "target")
    ):
        if (target := directory.find(fold_name(name), meant)) and target.key not in keys[page_id]:
            keys[page_id].append(target.key)
    return keys


def ids_of(sort: str, keys: Iterable[str]) -> list[int]:
    return [
        int(which)
        for each, _colon, which in (key.partition(":") for key in keys)
        if each == sort and which.isdecimal()
    ]


def places_in(gm: Member, adventure: Adventure) -> list[Place]:
    return list(places_of(gm).filter(adventure=adventure))


def quests_in(gm: Member, keys: Iterable[str]) -> list[Page]:
    quests = gm.campaign.pages.filter(pk__in=ids_of("page", keys), kind=Kind.QUEST, deleted_at=None)
    return list(quests.select_related("quest"))
