"""Adventures, hoards and loot. All but the loot that is shown is for a GM."""

from io import BytesIO
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from ninja import Query, Router
from pydantic import Field

from adventures import inputs
from adventures.access import adventure_of, adventures_of, hoard_of, hoards_of, place_of
from adventures.actions import stocking, writing
from adventures.contents import hoard_rows
from adventures.loot_cards import shown_cards, unshown_cards
from campaign.access import gm_of, member_of
from common.inputs import Flag, Given, Id, PathId, text, whole
from exchange.adventure_file import reading
from exchange.adventure_file.writing import export_adventure as write_file
from exchange.api.errors import Invalid
from exchange.api.gate import Call
from exchange.api.outcomes import add_operations
from exchange.api.paging import Page, Paging
from exchange.api.replies.adventures import Adventure, Hoard, Loot, RandomTable
from exchange.api.strictness import InAddress, takes_a_file
from journal.access import pages_of
from journal.drafts import Draft
from journal.models import MAX_TITLE, Kind
from rules.random_tables import included_tables
from rules.text import Refused
from table.actions import adventures

router = Router(tags=["Adventures"])
_CAMPAIGN = "/campaigns/{campaign_id}"
_ALL = _CAMPAIGN + "/adventures"
_ONE, _PLACE, _HOARD = (
    _ALL + "/{adventure_id}",
    _CAMPAIGN + "/places/{place_id}",
    _CAMPAIGN + "/hoards/{hoard_id}",
)
_FILE = {"schema": {"type": "string", "format": "binary"}}


class AdventureTitle(InAddress):
    title: Annotated[str, text(MAX_TITLE)] = Field("", description="For a file that has none.")


class NewAdventure(Given):
    title: inputs.Title = ""


class NewPlace(Given):
    title: Annotated[inputs.Title, text(MAX_TITLE, 1)]
    text: inputs.Prose = Field("", description="To read aloud.")
    gm_text: inputs.Prose = ""


class PlaceChanges(Given):
    """Only what is given changes."""

    visited: Flag | None = None
    rest: Literal["", "short", "night"] | None = Field(None, description="After it, for the forecast.")
    move_by: Annotated[int, whole(-writing.MAX_PLACES, writing.MAX_PLACES)] = 0


class HoardInPlace(inputs.NewHoard):
    place_id: Id | None = None


@router.get(_ALL, response=Page[Adventure])
def list_adventures(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    return paging.of_rows(adventures_of(gm), lambda row: Adventure.of(gm, row))


@router.post(_ALL, response={201: Adventure})
def create_adventure(request: Call, campaign_id: PathId, body: NewAdventure) -> Adventure:
    """For a GM. It has one empty place."""
    made = writing.create_adventure(gm_of(request, campaign_id), body.title, request.form_token)
    return get_adventure(request, campaign_id, made.pk)


@router.post(
    _CAMPAIGN + "/adventure-files",
    response={201: Adventure},
    openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}},
)
@takes_a_file
def import_adventure(request: Call, campaign_id: PathId, query: Query[AdventureTitle]) -> Adventure:
    """For a GM. The body is an adventure file, Markdown, or the JSON of a One Page Dungeon."""
    gm = gm_of(request, campaign_id)
    try:
        made = reading.import_adventure(gm, BytesIO(request.body), query.title.strip(), request.form_token)
    except Refused as refusal:
        raise Invalid([("body", refusal.reason)]) from refusal
    return get_adventure(request, campaign_id, made.pk)


@router.get(_ONE, response=Adventure)
def get_adventure(request: Call, campaign_id: PathId, adventure_id: PathId) -> Adventure:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    return Adventure.of(gm, adventure_of(gm, adventure_id))


@router.get(_ONE + "/file", openapi_extra={"responses": {200: {"content": {"application/zip": _FILE}}}})
def export_adventure(request: Call, campaign_id: PathId, adventure_id: PathId) -> HttpResponse:
    """For a GM."""
    write_file(gm_of(request, campaign_id), adventure_id, file := BytesIO())
    return HttpResponse(file.getvalue(), content_type="application/zip")


@router.delete(_ONE, response={204: None})
def delete_adventure(request: Call, campaign_id: PathId, adventure_id: PathId) -> None:
    """For a GM, who can restore it on the page of adventures for 30 days."""
    writing.delete_adventure(gm_of(request, campaign_id), adventure_id, request.form_token)


@router.post(_ONE + "/places", response={201: Adventure})
def add_place(request: Call, campaign_id: PathId, adventure_id: PathId, body: NewPlace) -> Adventure:
    """For a GM. It comes last."""
    draft = Draft(body.title, Kind.PLACE, body.text, body.gm_text)
    writing.add_place(gm_of(request, campaign_id), adventure_id, request.form_token, draft=draft)
    return get_adventure(request, campaign_id, adventure_id)


def _adventure_with(request: Call, campaign_id: int, place_id: int) -> Adventure:
    return get_adventure(request, campaign_id, place_of(gm_of(request, campaign_id), place_id).adventure_id)


@router.patch(_PLACE, response=Adventure)
def change_place(request: Call, campaign_id: PathId, place_id: PathId, body: PlaceChanges) -> Adventure:
    """For a GM. Its texts are changed, and it is deleted, as a page."""
    writing.change_place(gm_of(request, campaign_id), place_id, request.form_token, **dict(body))
    return _adventure_with(request, campaign_id, place_id)


@router.post(_PLACE + "/encounters", response={201: Adventure})
def add_encounter_to_place(
    request: Call, campaign_id: PathId, place_id: PathId, body: inputs.PlaceEncounter
) -> Adventure:
    """For a GM: a new one of `monsters`, such as "4 goblins and a troll", or one that is prepared."""
    stocking.add_encounter(gm_of(request, campaign_id), place_id, request.form_token, **dict(body))
    return _adventure_with(request, campaign_id, place_id)


@router.post(_PLACE + "/handouts", response={201: Adventure})
def add_handout_to_place(
    request: Call, campaign_id: PathId, place_id: PathId, body: inputs.PlaceHandout
) -> Adventure:
    """For a GM: a new page, or one that there is."""
    stocking.add_handout(gm_of(request, campaign_id), place_id, request.form_token, **dict(body))
    return _adventure_with(request, campaign_id, place_id)


@router.post(_PLACE + "/traps", response={201: Adventure})
def add_trap_to_place(
    request: Call, campaign_id: PathId, place_id: PathId, body: inputs.NewTrap
) -> Adventure:
    """For a GM."""
    stocking.put_trap(gm_of(request, campaign_id), place_id, None, body.name, body.rule, request.form_token)
    return _adventure_with(request, campaign_id, place_id)


@router.get(_CAMPAIGN + "/hoards", response=Page[Hoard])
def list_hoards(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    page = paging.of_rows(hoards_of(gm).filter(removed=False), lambda row: row)
    return page | {"items": [Hoard.model_validate(each) for each in hoard_rows(gm, page["items"])]}


def _hoard(request: Call, campaign_id: int, hoard_id: int) -> Hoard:
    gm = gm_of(request, campaign_id)
    return Hoard.model_validate(hoard_rows(gm, [hoard_of(gm, hoard_id)])[0])


@router.post(_CAMPAIGN + "/hoards", response={201: Hoard})
def create_hoard(request: Call, campaign_id: PathId, body: HoardInPlace) -> Hoard:
    """For a GM."""
    made = stocking.put_hoard(
        gm_of(request, campaign_id), body.place_id, None, body.name, body.contents, request.form_token
    )
    return _hoard(request, campaign_id, made.pk)


@router.put(_HOARD, response=Hoard)
def change_hoard(request: Call, campaign_id: PathId, hoard_id: PathId, body: inputs.NewHoard) -> Hoard:
    """For a GM."""
    stocking.put_hoard(
        gm_of(request, campaign_id), None, hoard_id, body.name, body.contents, request.form_token
    )
    return _hoard(request, campaign_id, hoard_id)


@router.delete(_HOARD, response={204: None})
def remove_hoard(request: Call, campaign_id: PathId, hoard_id: PathId) -> None:
    """For a GM."""
    stocking.set_hoard_removed(gm_of(request, campaign_id), hoard_id, True, request.form_token)


@router.get(_CAMPAIGN + "/loot", response=Page[Loot])
def list_loot(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """The cards that lie on the table."""
    member = member_of(request, campaign_id)
    campaign, rows = member.campaign, member.campaign.loot.filter(is_open=True, pk__gt=paging.position() or 0)
    cards = shown_cards(campaign, [each.pk for each in rows if each.is_shown])
    cards += unshown_cards(campaign, [each.pk for each in rows if member.is_gm and not each.is_shown])
    return paging.of(sorted(cards, key=lambda each: each.id), lambda each: each.id, Loot.of)


@router.get(_CAMPAIGN + "/tables", response=Page[RandomTable])
def list_tables(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """For a GM: the random tables."""
    own = pages_of(gm_of(request, campaign_id)).filter(kind=Kind.TABLE).values_list("pk", "title")
    names = {f"page:{pk}": title for pk, title in own} | {
        f"table:{key}": str(each.name) for key, each in included_tables().items()
    }
    return paging.of_keyed(
        {key: RandomTable(key=key, name=name) for key, name in names.items()}, lambda each: each
    )


add_operations(router, adventures.actions)
