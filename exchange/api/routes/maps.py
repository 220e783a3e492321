"""Maps, and what is done on them."""

from collections.abc import Callable
from typing import Annotated, Any
from uuid import UUID

from django.http import HttpResponse
from ninja import Query, Router
from pydantic import Field

from campaign.access import gm_of, member_of
from campaign.receipts import Receipt
from campaign.snapshot import one_moment
from common.inputs import PathId, text
from exchange.api.errors import Invalid
from exchange.api.gate import Call
from exchange.api.outcomes import as_operation
from exchange.api.paging import Page, Paging
from exchange.api.replies.maps import Caught, Map, Way
from exchange.api.strictness import InAddress, takes_a_file
from maps import models, tiles
from maps.access import KnownMap, maps_of
from maps.actions import library
from maps.importers.files import read_map
from maps.state import MapState
from rules.space.layout import Metres
from rules.space.shapes import strokes_in
from rules.text import Refused
from table import previews
from table.actions import maps
from table.actions.declaring import TableAction

router = Router(tags=["Maps"])
_MAPS = "/campaigns/{campaign_id}/maps"
_MAP = _MAPS + "/{map_id}"
_PIECE = _MAP + "/pieces/{creature_id}"
_FILE = {"schema": {"type": "string", "format": "binary"}}


class Naming(InAddress):
    name: Annotated[str, text(models.MAX_NAME)] = Field(
        "", description="Leave it out for the title in the file."
    )


class Goal(InAddress):
    x: Metres
    y: Metres


class Aiming(Goal):
    key: Annotated[str, text(60)] = Field(
        "", description="One of the creature's `effects`. Leave it out for its breath."
    )
    variant: Annotated[str, text(60)] = ""


def _operation(action: TableAction) -> Callable[..., Map]:
    def operation(request: Call, campaign_id: int, **arguments: Any) -> Map:
        member = action.permitted(member_of(request, campaign_id))
        result = action.act(by=member, token=request.form_token, **arguments)
        reply = get_map(
            request, campaign_id, result.pk if isinstance(result, models.Map) else arguments["map_id"]
        )
        reply.warnings += [str(result.text)] if isinstance(result, Receipt) else []
        return reply

    return as_operation(operation, action)


# First, or "sketch" and "field" would be taken for ids.
for _action in maps.actions:
    if _action.api:
        _method, _path = _action.api.split()
        router.api_operation([_method], "/campaigns/{campaign_id}" + _path, response=Map)(_operation(_action))


@router.get(_MAPS, response=Page[Map])
def list_maps(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """For a player, the one that is shown and those that the GM has left open."""
    member = member_of(request, campaign_id)
    with one_moment():
        return paging.of_rows(
            maps_of(member), lambda row: Map.of(member, KnownMap(MapState(row), for_gm=member.is_gm))
        )


@router.post(
    _MAPS,
    response={201: Map},
    openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}},
)
@takes_a_file
def import_map(request: Call, campaign_id: PathId, query: Query[Naming]) -> Map:
    """For a GM. The body is a picture, a Universal VTT file or the JSON of a One Page Dungeon."""
    gm = gm_of(request, campaign_id)
    try:
        found = read_map(request.body)
    except Refused as refusal:
        raise Invalid([("body", refusal.reason)]) from refusal
    return get_map(
        request, campaign_id, library.add_map(gm, found, query.name.strip(), request.form_token).pk
    )


@router.get(_MAP, response=Map)
def get_map(request: Call, campaign_id: PathId, map_id: PathId) -> Map:
    with one_moment():
        member = member_of(request, campaign_id)
        return Map.of(member, KnownMap.by(member, map_id))


@router.delete(_MAP, response={204: None})
def delete_map(request: Call, campaign_id: PathId, map_id: PathId) -> None:
    """For a GM, who can restore it on the page of maps for 30 days."""
    library.delete_map(gm_of(request, campaign_id), map_id, request.form_token)


@router.get(_MAP + "/picture", openapi_extra={"responses": {200: {"content": {"image/png": _FILE}}}})
def get_map_picture(request: Call, campaign_id: PathId, map_id: PathId) -> HttpResponse:
    """A PNG, black where you have seen nothing. Above 25 megapixels it is halved until it fits."""
    with one_moment():
        known = KnownMap.by(member_of(request, campaign_id), map_id)
        return HttpResponse(tiles.whole_picture(known), content_type="image/png")


@router.get(_PIECE + "/way", response=Way)
def get_way(request: Call, campaign_id: PathId, map_id: PathId, creature_id: UUID, goal: Query[Goal]) -> Way:
    """The move that the piece would make."""
    return Way.model_validate(
        previews.way_for(member_of(request, campaign_id), map_id, creature_id, (goal.x, goal.y))
    )


@router.get(_PIECE + "/area", response=Caught)
def get_area(
    request: Call, campaign_id: PathId, map_id: PathId, creature_id: UUID, aim: Query[Aiming]
) -> Caught:
    """What its effect or breath would cover if it were aimed there. Give the creatures as `target_ids`."""
    found = previews.area_for(
        member_of(request, campaign_id), map_id, creature_id, (aim.x, aim.y), aim.key, aim.variant
    )
    return Caught(outlines=strokes_in(found.area), creature_ids=found.creature_ids)
