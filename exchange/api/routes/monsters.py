"""The bestiary and prepared encounters. All but the list of revelations is for a GM."""

from itertools import chain
from typing import Annotated, Any

from ninja import Query, Router
from pydantic import Field

from campaign.access import gm_of, member_of
from common.inputs import Flag, Given, Id, PathId, text, whole
from exchange.api.gate import Call
from exchange.api.paging import Page, Paging
from exchange.api.replies.monsters import Encounter, EncounterSummary, Monster, MonsterSummary, Revelation
from monsters.access import encounter_of, entry_of, saved_monsters
from monsters.actions import bestiary, encounters
from monsters.search import ListedMonster, Search
from rules.monsters.block import MAX_PROSE, StatBlock
from rules.text import Refused, Text
from table.actions.fields import Name
from table.actions.fights import MonsterId

router = Router(tags=["Monsters"])
_MONSTERS = "/campaigns/{campaign_id}/monsters"
_MONSTER = _MONSTERS + "/{monster_id}"
_REVELATIONS = "/campaigns/{campaign_id}/revelations"
_ENCOUNTERS = "/campaigns/{campaign_id}/encounters"
_ENCOUNTER = _ENCOUNTERS + "/{encounter_id}"


class MonsterSearch(Paging):
    search: Annotated[str, text(100)] = Field("", description="Words in its name.")


class NewMonster(Given):
    stat_block: StatBlock


class MonsterChanges(NewMonster):
    version: Id = Field(description="The version that you read. If there is a newer, nothing is saved.")


class NewRevelation(Given):
    name: Name
    description: Annotated[str, text(MAX_PROSE)] = ""


class NewEncounter(Given):
    name: Name


class Enlistment(Given):
    monster_id: MonsterId = Field(examples=["vatte"])
    count: Annotated[int, whole(1, encounters.MAX_INDIVIDUALS)] = 1
    roll_life: Flag = True


def _own_id(request: Call, campaign_id: int, monster_id: str) -> int:
    if row := entry_of(gm_of(request, campaign_id), monster_id).row:
        return row.pk
    raise Refused(
        Text("The game's own monsters cannot be changed.", "Spelets egna monster går inte att ändra.")
    )


@router.get(_MONSTERS, response=Page[MonsterSummary])
def list_monsters(request: Call, campaign_id: PathId, query: Query[MonsterSearch]) -> Any:
    """For a GM: the game's bestiary, and then the campaign's own."""
    search, cursor = Search(query.search), query.cursor
    gm = gm_of(request, campaign_id)
    rows = search.narrow(saved_monsters(gm)).defer("stored_block", "original")
    if cursor[:1].isdecimal():
        return query.of_rows(rows, lambda row: MonsterSummary.of(ListedMonster.of(row)))
    included = sorted(
        (line for line in search.included(gm.campaign.book) if line.ref > cursor), key=lambda line: line.ref
    )
    own = map(ListedMonster.of, rows.order_by("pk")[: query.limit + 1])
    return query.of(chain(included, own), lambda line: line.ref, MonsterSummary.of)


@router.post(_MONSTERS, response={201: Monster})
def create_monster(request: Call, campaign_id: PathId, body: NewMonster) -> Monster:
    """For a GM."""
    made = bestiary.create_monster(gm_of(request, campaign_id), body.stat_block, request.form_token)
    return get_monster(request, campaign_id, str(made.pk))


@router.get(_MONSTER, response=Monster)
def get_monster(request: Call, campaign_id: PathId, monster_id: MonsterId) -> Monster:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    return Monster.of(entry_of(gm, monster_id), gm.campaign.book)


@router.put(_MONSTER, response=Monster)
def change_monster(
    request: Call, campaign_id: PathId, monster_id: MonsterId, body: MonsterChanges
) -> Monster:
    """For a GM: one of the campaign's own."""
    gm, own_id = gm_of(request, campaign_id), _own_id(request, campaign_id, monster_id)
    bestiary.change_monster(gm, own_id, body.version, body.stat_block, request.form_token)
    return get_monster(request, campaign_id, monster_id)


@router.delete(_MONSTER, response={204: None})
def remove_monster(request: Call, campaign_id: PathId, monster_id: MonsterId) -> None:
    """For a GM, who can restore it on the bestiary's page."""
    own_id = _own_id(request, campaign_id, monster_id)
    bestiary.set_removed(gm_of(request, campaign_id), own_id, True, request.form_token)


@router.get(_REVELATIONS, response=Page[Revelation])
def list_revelations(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """All that players are told of monsters."""
    member = member_of(request, campaign_id)
    return paging.of_rows(member.campaign.revelations.all(), lambda row: Revelation.of(member, row))


@router.put(_MONSTER + "/revelation", response=Revelation)
def reveal_monster(
    request: Call, campaign_id: PathId, monster_id: MonsterId, body: NewRevelation
) -> Revelation:
    """For a GM: tell the players of it, in your own words."""
    gm = gm_of(request, campaign_id)
    ref = entry_of(gm, monster_id).ref
    bestiary.reveal(gm, ref, Text.same(body.name), Text.same(body.description), request.form_token)
    return Revelation.of(gm, gm.campaign.revelations.get(ref=ref))


@router.delete(_MONSTER + "/revelation", response={204: None})
def conceal_monster(request: Call, campaign_id: PathId, monster_id: MonsterId) -> None:
    """For a GM."""
    bestiary.conceal(gm_of(request, campaign_id), monster_id, request.form_token)


@router.get(_ENCOUNTERS, response=Page[EncounterSummary])
def list_encounters(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    """For a GM: those that are prepared. One that is being played is a fight."""
    rows = gm_of(request, campaign_id).campaign.prepared_encounters.filter(removed=False)
    return paging.of_rows(rows, EncounterSummary.model_validate)


@router.post(_ENCOUNTERS, response={201: Encounter})
def create_encounter(request: Call, campaign_id: PathId, body: NewEncounter) -> Encounter:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    return Encounter.of(gm, encounters.create_encounter(gm, body.name, request.form_token))


@router.get(_ENCOUNTER, response=Encounter)
def get_encounter(request: Call, campaign_id: PathId, encounter_id: PathId) -> Encounter:
    """For a GM."""
    gm = gm_of(request, campaign_id)
    return Encounter.of(gm, encounter_of(gm, encounter_id))


@router.delete(_ENCOUNTER, response={204: None})
def remove_encounter(request: Call, campaign_id: PathId, encounter_id: PathId) -> None:
    """For a GM, who can restore it on the page of encounters."""
    encounters.set_encounter_removed(gm_of(request, campaign_id), encounter_id, True, request.form_token)


@router.post(_ENCOUNTER + "/creatures", response=Encounter)
def add_to_encounter(request: Call, campaign_id: PathId, encounter_id: PathId, body: Enlistment) -> Encounter:
    """For a GM."""
    gm, token = gm_of(request, campaign_id), request.form_token
    row = encounters.add_monsters(
        gm, encounter_id, body.monster_id, body.count, token, roll_life=body.roll_life
    )
    return Encounter.of(gm, row)
