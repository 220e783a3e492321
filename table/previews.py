"""What the map's script asks before anything is done: where a way leads, and whom an area would catch."""

from typing import Annotated, NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from campaign.access import member_of, require_player
from campaign.models import Member
from campaign.snapshot import one_moment
from common.inputs import InputForm, text
from maps.access import KnownMap
from maps.ink import path_of
from rules.magic.casts import Cast, Manner
from rules.play.fighters import Fighter
from rules.space import areas
from rules.space.shapes import Area, Point, ground_of
from rules.text import Refused, Text
from sessions.play import moves
from sessions.play.table_access import TableAccess
from table.actions.maps import Spot

_NO_AREA = Text("That has no area to place.", "Det har inget område att placera.")


class AreaAim(Spot):
    key: Annotated[str, text(60)] = ""
    variant: Annotated[str, text(60)] = ""


class Covered(NamedTuple):
    area: Area
    creature_ids: list[UUID]


def way_for(
    member: Member, map_id: int, creature_id: UUID, goal: Point, *, snaps: bool = False
) -> moves.Move:
    with one_moment():
        table, known = TableAccess(require_player(member)), KnownMap.by(member, map_id)
        mover = table.commanded(creature_id)
        return moves.planned(table, known, mover, moves.snapped(known, mover, goal) if snaps else goal)


def area_for(member: Member, map_id: int, creature_id: UUID, aim: Point, key: str, variant: str) -> Covered:
    """Of an effect, or with no `key` of a breath. It goes by what the member knows."""
    with one_moment():
        table, known = TableAccess(require_player(member)), KnownMap.by(member, map_id)
        source, square = table.commanded(creature_id), known.map.square
        spread = _spread(source.fighter, key, variant)
        if not (spread and (piece := known.state.pieces.get(source.pk))):
            raise Refused(_NO_AREA)
        barriers = known.state.scene.barriers(known.open_doors, True)
        if not known.knows(aim) and spread.shape == "disc":
            raise Refused(Text("Nobody has seen that place.", "Ingen har sett den platsen."))
        area = ground_of(known.clipped(areas.covered(spread, piece.stand(square), aim, barriers)))
        spares_itself = not key or spread.shape != "disc"
        caught = (each for each in known.pieces if areas.catches(area, each.stand(square)))
        return Covered(area, [each.uid for each in caught if not (spares_itself and each is piece)])


def _spread(fighter: Fighter, key: str, variant: str) -> areas.Spread | None:
    if not key:
        return (
            areas.spread_of_breath(fighter.block.breath) if fighter.block and fighter.block.breath else None
        )
    if not (effect := fighter.sheet.book.effects.get(key)):
        raise Http404
    return areas.spread_of_cast(Cast(fighter.sheet, effect, Manner(variant)))


@require_safe
def preview(
    request: HttpRequest, campaign_id: int, map_id: int, creature_id: UUID, is_area: bool
) -> HttpResponse:
    """A refusal is an answer too: it is shown beside the pointer."""
    member, form = require_player(member_of(request, campaign_id)), InputForm(AreaAim, request.GET, None)
    if not form.is_valid():
        TableAccess(member).commanded(creature_id)
        return JsonResponse({"words": " ".join(str(each[0]) for each in form.errors.values()), "isBad": True})
    given = form.given
    assert isinstance(given, AreaAim)
    try:
        if is_area:
            found = area_for(member, map_id, creature_id, given.at, given.key, given.variant)
            return JsonResponse({"path": path_of(found.area), "caught": found.creature_ids})
        move = way_for(member, map_id, creature_id, given.at, snaps=True)
    except Refused as refusal:
        return JsonResponse({"words": str(refusal.reason), "isBad": True})
    return JsonResponse({"way": move.way, "words": str(move.in_words), "isBad": bool(move.warning)})
