"""An adventure on a map: where its places and traps lie, and what a step brings about."""

from contextlib import suppress
from math import dist

from django.db.models import F
from django.shortcuts import get_object_or_404

from adventures.access import notify, place_of, places_of, trap_of
from adventures.actions.running import arrive
from adventures.models import Place, Spot, Trap, TrapState
from adventures.spots import MapSpot, spots_on
from campaign.change import FormToken, gm_change
from campaign.models import Member
from characters.models import Creature
from journal.actions.sharing import take_down
from journal.stage import shown_in
from maps.changing import MapChange, gm_map_change
from maps.models import Fog, Piece
from rules.space.shapes import Point, length_of
from rules.space.spots import entrance, place_at, until_trodden_on
from rules.space.ways import shortest_way
from rules.text import Refused, Text
from sessions.models import Fight
from sessions.play import placing
from sessions.play.table_access import TableAccess


def put_spot(
    actor: Member,
    map_id: int,
    at: Point,
    token: FormToken = None,
    *,
    place_id: int | None = None,
    trap_id: int | None = None,
) -> Spot:
    """With neither id, the running adventure's next place that lies nowhere."""
    with gm_map_change(actor, map_id, token) as edit:
        gm = edit.changing.actor
        edit.check_holds(at)
        at = edit.state.footing(at)
        x, y = (
            edit.map.grid.middle(at) if edit.map.has_grid and edit.map.holds(edit.map.grid.middle(at)) else at
        )
        trap = trap_of(gm, trap_id) if trap_id else None
        place = trap.place if trap else place_of(gm, place_id) if place_id else _next_place(gm)
        spot, _is_new = Spot.objects.update_or_create(
            {"map": edit.map, "x": x, "y": y}, place=place, trap=trap
        )
        if not (trap or edit.map.shown or edit.map.fog == Fog.NONE):
            _stand_up_its_monsters(edit, place, (x, y))
        notify(edit.changing, players_too=bool(trap and trap.state != TrapState.ARMED))
        return spot


def _next_place(gm: Member) -> Place:
    placed = Spot.objects.filter(trap=None, map__deleted_at=None).values("place")
    if place := places_of(gm).filter(adventure__is_running=True).exclude(pk__in=placed).first():
        return place
    raise Refused(Text("Every place already lies on a map.", "Alla platser ligger redan på en karta."))


def _stand_up_its_monsters(edit: MapChange, place: Place, at: Point) -> None:
    table = TableAccess(edit.changing.actor)
    uids = place.encounters.filter(removed=False, individuals__removed=False).values_list(
        "individuals__uid", flat=True
    )
    monsters = [each for each in table.load(uids.order_by("individuals")) if each.vitals.can_act]
    elsewhere = set(
        Piece.objects.filter(creature__in=monsters, removed=False).values_list("creature", flat=True)
    )
    if unplaced := [each for each in monsters if each.pk not in elsewhere]:
        placing.place(edit, table, unplaced, at)


def remove_spot(
    actor: Member, map_id: int, place_id: int, trap_id: int | None, token: FormToken = None
) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        spots = Spot.objects.filter(map=edit.map, place=place_id, trap=trap_id)
        notify(
            edit.changing,
            players_too=spots.filter(trap__isnull=False).exclude(trap__state=TrapState.ARMED).exists(),
        )
        spots.delete()


def keep_to_scale(edit: MapChange, by: float, **_signal: object) -> None:
    if Spot.objects.filter(map=edit.map).update(x=F("x") * by, y=F("y") * by):
        notify(edit.changing)


def walk(edit: MapChange, mover: Creature, way: list[Point]) -> list[Point] | None:
    """A `sessions.play.moves.Hazard`: a trap stops the way, and the adventure turns to where it ends."""
    if not (edit.map.shown and (spots := spots_on(edit.map.pk))):
        return None
    state = edit.state
    # A GM lifts a piece over walls, and it then treads on nothing but where it lands.
    is_lifted = (
        edit.changing.actor.is_gm
        and len(way) == 2
        and state.scene.barriers(state.open_doors, False).part(*way)
    )
    stops = [
        (cut, spot)
        for spot in spots
        if spot.lies_in_wait and (cut := until_trodden_on(way, spot.at, spot.rule.squares * edit.map.square))
        if not is_lifted or cut[-1] == way[-1]
    ]
    shorter = None
    if stops:
        shorter, spot = min(stops, key=lambda each: length_of(each[0]))
        Trap.objects.filter(pk=spot.trap_id or 0).update(stepped_on_by=mover)
        notify(edit.changing)
    follow(edit, spots, (shorter or way)[-1])
    return shorter


def follow(edit: MapChange, spots: list[MapSpot], at: Point) -> None:
    """Not in a fight, which may spill into the next room and back."""
    places = [each for each in spots if each.is_running and not each.trap_id]
    if not places:
        return
    found = place_at(
        at, [each.at for each in places], edit.map.square, edit.state.scene.barriers(frozenset(), False)
    )
    is_elsewhere = found is not None and places[found].place_id != places[found].current_id
    if (
        found is not None
        and is_elsewhere
        and not Fight.objects.filter(campaign=edit.map.campaign_id).exists()
    ):
        arrive(edit.changing, places[found].place_id)


def bring_party_to_place(actor: Member, place_id: int, token: FormToken = None) -> None:
    """Its map is shown, in place of any page."""
    spot = get_object_or_404(place_of(actor, place_id).spots, trap=None, map__deleted_at=None)
    with gm_change(actor, token) as changing:
        with gm_map_change(changing.actor, spot.map_id) as edit:
            placing.bring_party_to(edit, _clear_of_monsters(edit, spot))
            follow(edit, spots_on(spot.map_id), edit.state.footing((spot.x, spot.y)))
        if shown_in(changing.campaign.pk):
            take_down(changing.actor)


def _clear_of_monsters(edit: MapChange, spot: Spot) -> Point:
    """If they stand around its middle, the party comes in as from the map's first place."""
    middle, square, scene = (spot.x, spot.y), edit.map.square, edit.state.scene
    if any(each.is_monster and dist(each.at, middle) < 2 * square for each in edit.state.pieces.values()):
        first = Spot.objects.filter(map=edit.map, trap=None).order_by("place__position")[0]
        plain_doors = frozenset(key for key, each in scene.doors.items() if not each.is_hidden)
        with suppress(Refused):
            barriers = scene.barriers(plain_doors, False)
            if way := shortest_way((first.x, first.y), middle, barriers, edit.known.ground):
                return entrance(way, square, scene.barriers(frozenset(), False))
    return middle


def bring_party(actor: Member, map_id: int, at: Point, token: FormToken = None) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        placing.bring_party_to(edit, at)
        follow(edit, spots_on(map_id), edit.state.footing(at))
