"""The GM sets the scene on a map: the party, an encounter, or a blank field for a fight."""

from collections.abc import Sequence

from django.http import Http404

from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogKind, Member
from characters.models import Creature
from maps import seeing
from maps.actions import library, pieces
from maps.actions.settings import set_shown
from maps.changing import MapChange, editing, gm_map_change
from maps.models import Map, Piece
from maps.state import MapState
from monsters.access import encounter_of
from monsters.models import Individual
from rules.space.shapes import Point
from rules.text import Refused, Text
from sessions.play import fights
from sessions.play.attacks import band_of
from sessions.play.table_access import TableAccess, Uid

_NOBODY = Text("There is nobody to put on the map.", "Det finns ingen att ställa ut på kartan.")
_MEETS = Text("A meeting without a fight: {who}", "Ett möte utan strid: {who}")
_NO_NEW_FOE = Text("No new foe is in sight.", "Ingen ny fiende är i sikte.")


def place(
    edit: MapChange, table: TableAccess, creatures: Sequence[Creature], at: Point, *, exactly: bool = False
) -> None:
    """One that the GM hides in a fight stays hidden in plain view. Elsewhere the fog takes over."""
    if not creatures or any(isinstance(each, Individual) and each.removed for each in creatures):
        raise Refused(_NOBODY)
    lurking = {each.pk for each in creatures if each.pk not in edit.state.pieces and table.is_hidden(each)}
    placed = [pieces.put(edit, creatures[0], at)] if exactly else pieces.put_around(edit, creatures, at)
    for piece in placed:
        if piece.creature_id in lurking and seeing.is_in_view(edit.state, piece):
            edit.set(piece, hidden=True)
    if edit.map.shown and any(map(table.is_in_sight, creatures)):
        edit.tell_players()


def living_party(table: TableAccess) -> list[Creature]:
    return [each for each in table.party if not each.vitals.is_dead]


def bring_party_to(edit: MapChange, at: Point) -> None:
    """The map is shown."""
    table = TableAccess(edit.changing.actor)
    place(edit, table, living_party(table), at)
    set_shown(edit, True)


def place_encounter(
    actor: Member, map_id: int, encounter_id: int, at: Point, token: FormToken = None
) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        table = TableAccess(edit.changing.actor)
        uids = (
            encounter_of(table.member, encounter_id).individuals.order_by("id").values_list("uid", flat=True)
        )
        place(edit, table, [each for each in table.load(uids) if not each.vitals.is_dead], at)


def open_field(actor: Member, token: FormToken = None) -> Map:
    """The party stands on one side, and the foes of any fight on the other."""
    with gm_change(actor, token) as changing:
        row, table = library.add_field(changing), TableAccess(changing.actor)
        foes = [each for each in table.in_fight() if each.is_monster]
        hidden = {each.pk for each in foes if table.is_hidden(each)}
        with editing(changing, MapState(row), can_be_undone=False) as edit:
            set_shown(edit, True)
            for side, share in (living_party(table), 0.37), (foes, 0.62):
                for piece in pieces.put_around(edit, side, (share * row.width, row.height / 2)):
                    edit.set(piece, hidden=piece.creature_id in hidden)
        return row


def _piece_of(edit: MapChange, creature: Uid) -> Piece:
    if piece := next((each for each in edit.state.pieces.values() if str(each.uid) == str(creature)), None):
        return piece
    raise Http404


def change_piece(
    actor: Member, map_id: int, creature: Uid, token: FormToken = None, **fields: object
) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        piece = _piece_of(edit, creature)
        if fields.get("hidden") and not piece.is_monster:
            raise Refused(Text("Only monsters can be hidden.", "Bara monster kan döljas."))
        edit.set(piece, **fields)


def remove_piece(actor: Member, map_id: int, creature: Uid, token: FormToken = None) -> None:
    with gm_map_change(actor, map_id, token) as edit:
        piece, table = _piece_of(edit, creature), TableAccess(edit.changing.actor)
        if table.is_known(*table.load([creature])):
            edit.tell_players()
        pieces.take_off(edit, piece)


def see_off_the_fled(changing: CampaignChange, table: TableAccess) -> None:
    """When a fight ends, the monsters that ran from it leave the map."""
    ran = (each for each in table.in_fight() if each.is_monster and each.vitals.can_act)
    gone = [
        table.state.pieces[each.pk] for each in ran if each.pk in table.state.pieces and table.has_fled(each)
    ]
    if gone and (state := table.state.shown_map):
        with editing(changing, state) as edit:
            for piece in gone:
                pieces.take_off(edit, piece)


def not_yet_fought(table: TableAccess) -> list[Creature]:
    """The monsters in sight that could join a fight."""
    hostile = (each for each in table.monsters_in_sight() if not table.state.pieces[each.pk].at_peace)
    return [each for each in hostile if each.vitals.can_act and not table.slot_of(each)]


def leave_in_peace(actor: Member, token: FormToken = None) -> None:
    """Those who are offered for a fight now are not offered again. The recap gets a note of it."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        if not (state := table.state.shown_map) or not (met := not_yet_fought(table)):
            raise Refused(_NO_NEW_FOE)
        with editing(changing, state) as edit:
            for each in met:
                edit.set(state.pieces[each.pk], at_peace=True)
        changing.log(LogKind.NOTE, _MEETS.format(who=band_of(met)), secret=True, at_table=True)


def fight_those_in_sight(actor: Member, token: FormToken = None) -> None:
    """They join the fight, or one begins with those of the party who are on the map."""
    with gm_change(actor, token) as changing:
        table = TableAccess(changing.actor)
        if not (foes := [each.uid for each in not_yet_fought(table)]):
            raise Refused(_NO_NEW_FOE)
        if table.fight:
            fights.join_fight(actor, fights.Arrivals(foes))
            return
        party = [each for each in living_party(table) if each.pk in table.state.pieces] or living_party(table)
        fights.start_fight(actor, fights.Arrivals([*(each.uid for each in party), *foes]))
