"""Making a level, and rolling a room again. The tuning is slow, so it comes before the campaign is locked."""

from dataclasses import replace
from random import Random

from django.shortcuts import get_object_or_404

from adventures.access import adventure_of, notify, place_of, places_of
from adventures.actions.founding import found_adventure, furnish
from adventures.links import near_at_hand
from adventures.models import Adventure, Place, Spot
from adventures.underworld.outlining import MAP, outline_of, outline_of_room
from campaign.access import require_gm
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import Member
from journal.actions.writing import save_page
from journal.addresses import fold_name
from journal.drafts import Draft
from journal.models import Audience, Page
from maps.models import Map
from maps.state import MapState
from monsters.actions import encounters
from monsters.forecast import party_combatants
from rules.text import Refused, Text
from rules.underworld import making
from rules.underworld.level import Order
from rules.underworld.surveying import survey
from rules.underworld.tuning import Tuner, stand_ins

_STAIRS = {
    True: Text("The stairs lead down to [[{to}]].", "Trappan leder ner till [[{to}]]."),
    False: Text("The stairs lead up to [[{to}]].", "Trappan leder upp till [[{to}]]."),
}
_IS_SHOWN = Text(
    "That map is on the table. Stock one that the players are not on.",
    "Den kartan ligger på bordet. Befolka en som spelarna inte är på.",
)
_NOT_GENERATED = Text(
    "Only a room that the generator made can be rolled again.",
    "Bara ett rum som generatorn har gjort kan slås om.",
)
_HAS_BEEN_THERE = Text("The party has already been there.", "Sällskapet har redan varit där.")
_MEANWHILE = Text("The level was changed meanwhile. Try again.", "Nivån hann ändras. Försök igen.")


def _tuner(gm: Member) -> Tuner:
    return Tuner(party_combatants(require_gm(gm)) or stand_ins(), gm.campaign.book, gm.campaign.options)


def generate(
    actor: Member,
    order: Order,
    token: FormToken = None,
    *,
    map_id: int | None = None,
    above_id: int | None = None,
) -> Adventure:
    """With `map_id` it stocks that map, and digs none. It lies under the adventure `above_id`."""
    tuner, above = _tuner(actor), adventure_of(actor, above_id).level if above_id else None
    order = order.model_copy(update={"depth": min(above.order.depth + 1, 999)}) if above else order
    if map_id:
        state = MapState(_unshown_map(actor, map_id))
        level, dug = making.stocked(order, survey(state.scene, state.map.grid), tuner, above), None
    else:
        level, dug = making.new_level(order, tuner, above)
    with gm_change(actor, token) as changing:
        maps = {MAP: _unshown_map(changing.actor, map_id)} if map_id else {}
        adventure = found_adventure(changing.actor, outline_of(level, dug), maps=maps)
        adventure.stored_level = level.model_dump(mode="json")
        adventure.save(update_fields=["stored_level"])
        for number, place in enumerate(adventure.places.all()):
            Place.objects.filter(pk=place.pk).update(room=number)
        if above_id:
            _join_by_stairs(changing, adventure_of(changing.actor, above_id), adventure)
        return adventure


def _unshown_map(gm: Member, map_id: int) -> Map:
    row = get_object_or_404(gm.campaign.maps, pk=map_id, deleted_at=None)
    if row.shown:
        raise Refused(_IS_SHOWN)
    return row


def _join_by_stairs(changing: CampaignChange, above: Adventure, below: Adventure) -> None:
    places = places_of(changing.actor)
    top = places.filter(adventure=above, room__isnull=False).order_by("room").last()
    if top and (foot := places.filter(adventure=below).first()):
        for here, there in (top, foot), (foot, top):
            line = str(_STAIRS[here == top].format(to=there.page.title))
            draft = replace(_whole(here.page), gm_text=f"{here.page.gm_text}\n\n{line}")
            save_page(changing, here.page, draft, {fold_name(there.page.title): f"page:{there.page_id}"})


def _whole(page: Page) -> Draft:
    return Draft(page.title, page.kind, page.text, page.gm_text)


def roll_again(actor: Member, place_id: int, token: FormToken = None) -> Place:
    """Its earlier words stay among the page's versions, and what it held is taken out, not erased."""
    place = _unseen_room(actor, place_id)
    before, number = place.adventure.level, place.room or 0
    assert before
    level = making.rolled_again(before, number, _tuner(actor), Random())
    with gm_change(actor, token) as changing:
        gm, place = changing.actor, _unseen_room(changing.actor, place_id)
        if place.adventure.level != before:
            raise Refused(_MEANWHILE)
        spot = Spot.objects.filter(place=place, trap=None, map__deleted_at=None, map__shown=False).first()
        called, leaders = place.page.title, _clear(changing, place)
        outline = outline_of_room(level, number, has_map=bool(spot), has_leader=bool(leaders))
        furnish(changing, place, outline, {MAP: spot.map} if spot else {})
        for encounter in place.encounters.all()[:1]:
            encounter.individuals.add(*leaders)
        Adventure.objects.filter(pk=place.adventure_id).update(stored_level=level.model_dump(mode="json"))
        pages = [
            place.adventure.page,
            *(each.page for each in places_of(gm).filter(adventure=place.adventure)),
        ]
        meant = near_at_hand(gm, place.adventure)
        for page in (each for each in pages if called in each.gm_text and each.pk != place.page_id):
            save_page(
                changing,
                page,
                replace(_whole(page), gm_text=page.gm_text.replace(called, place.page.title)),
                meant,
            )
        notify(changing)
        return place


def _unseen_room(gm: Member, place_id: int) -> Place:
    place = place_of(gm, place_id)
    if not ((level := place.adventure.level) and place.room is not None and place.room < len(level.rooms)):
        raise Refused(_NOT_GENERATED)
    if place.visited or place.page.audience != Audience.GM:
        raise Refused(_HAS_BEEN_THERE)
    return place


def _clear(changing: CampaignChange, place: Place) -> list[int]:
    """Gives the NPCs of its encounters, who stay."""
    leaders: list[int] = []
    for encounter in place.encounters.filter(removed=False):
        for each in encounter.individuals.filter(removed=False):
            if each.is_npc:
                leaders.append(each.pk)
            else:
                encounters.set_individual_removed(changing.actor, each.pk, True)
        encounters.set_encounter_removed(changing.actor, encounter.pk, True)
    place.encounters.clear()
    place.traps.update(removed=True)
    place.hoards.update(removed=True)
    return leaders
