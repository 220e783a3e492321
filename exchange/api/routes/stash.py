"""The party's purse and stash."""

from typing import Annotated
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Router
from pydantic import Field

from campaign.access import member_of, require_player
from campaign.models import Member
from characters.models import Character
from common.inputs import Flag, Given, Id, PathId, whole
from exchange.api.gate import Call
from exchange.api.replies.adventures import Stash
from exchange.api.replies.characters import Item
from rules.character_file.shape import MAX_COUNT
from rules.tables.entries import MAX_COPPER
from sessions.stash import actions

router = Router(tags=["Stash"])
_STASH = "/campaigns/{campaign_id}/stash"


class StashMove(Given):
    character_id: UUID
    take: Flag = Field(False, description="From the stash. Otherwise it is put there.")

    def character(self, member: Member) -> Character:
        return get_object_or_404(Character, campaign=member.campaign_id, uid=self.character_id)


class CoinMove(StashMove):
    copper: Annotated[int, whole(1, MAX_COPPER)]


class ItemMove(StashMove):
    item_id: Id
    quantity: Annotated[int, whole(1, MAX_COUNT)] = 1


@router.get(_STASH, response=Stash)
def get_stash(request: Call, campaign_id: PathId) -> Stash:
    campaign = require_player(member_of(request, campaign_id)).campaign
    stash = actions.stash_of(campaign)
    items = stash.items.filter(quantity__gt=0) if stash.pk else ()
    return Stash(copper=stash.purse, items=[Item.of(each, campaign.book) for each in items])


@router.post(_STASH + "/coins", response=Stash)
def move_stash_coins(request: Call, campaign_id: PathId, body: CoinMove) -> Stash:
    member = member_of(request, campaign_id)
    actions.move_coins(member, body.character(member), body.copper, request.form_token, take=body.take)
    return get_stash(request, campaign_id)


@router.post(_STASH + "/items", response=Stash)
def move_stash_item(request: Call, campaign_id: PathId, body: ItemMove) -> Stash:
    member = member_of(request, campaign_id)
    actions.move_item(
        member, body.character(member), body.item_id, body.quantity, request.form_token, take=body.take
    )
    return get_stash(request, campaign_id)
