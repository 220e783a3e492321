from collections.abc import Callable
from typing import Annotated, Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Query, Router
from pydantic import Field

from campaign import models as campaign_models
from campaign.access import gm_of, member_of
from characters import models
from characters.access import CharacterAccess, Right, access_to
from characters.advancement import awards, improvements
from characters.advancement.forms import MAX_AWARD
from characters.creation import actions as creation
from characters.gear import carrying, purse, shop
from characters.loaders import characters_of
from characters.magic import spells
from characters.models import Currency
from characters.undo import reversals
from common.inputs import MAX_JSON_ID, Flag, Given, Key, PathId, one_of, whole
from exchange.api.gate import Call
from exchange.api.paging import Page, Paging
from exchange.api.replies.campaigns import LogEntry
from exchange.api.replies.characters import Awarded, Character, Offer, Receipt, Sheet, Ware
from exchange.api.routes.campaigns import log_page
from rules.character import advancement, choices
from rules.character.archetypes import ARCHETYPES
from rules.character.build import Choice
from rules.character_file.shape import MAX_COUNT
from rules.gear import shopping
from rules.terms import ATTRIBUTE_LIMIT
from table.actions.fields import Name, SomeCreatures, WithFaces, WithReason

router = Router(tags=["Characters"])
_ALL = "/campaigns/{campaign_id}/characters"
_ONE = _ALL + "/{character_id}"
_Attribute = Annotated[int, whole(-ATTRIBUTE_LIMIT, ATTRIBUTE_LIMIT)]
_Points = Annotated[int, whole(0, MAX_AWARD)]
_Quantity = Annotated[int, whole(1, MAX_COUNT)]


class Attributes(Given):
    strength: _Attribute = 0
    constitution: _Attribute = 0
    dexterity: _Attribute = 0
    intelligence: _Attribute = 0
    wisdom: _Attribute = 0
    charisma: _Attribute = 0


class NewCharacter(Given):
    name: Name
    attributes: Attributes
    archetype: Annotated[str, one_of(ARCHETYPES)] | None = None


class ImprovementPurchase(Given):
    key: Key = Field(description="The `key` of an offer.", examples=["attribute:strength"])
    gift: Flag = Field(False, description="Free of charge, from a GM.")


class ItemPurchase(Given):
    table: Annotated[str, one_of(shopping.SHELVES)]
    key: Key
    quantity: _Quantity = 1
    gift: Flag = Field(False, description="Free of charge, from a GM.")
    price: Annotated[int, whole(0, MAX_JSON_ID)] | None = Field(
        None, description="Refuse at any other price each."
    )


class Sale(Given):
    quantity: _Quantity = 1


class ItemChanges(Given):
    equipped: Flag


class StartingSpells(Given):
    keys: list[Key] = Field(min_length=1, max_length=100)


class Award(WithReason):
    character_ids: SomeCreatures
    improvement_points: _Points = 0
    fate_points: _Points = 0
    hero_points: _Points = 0


def _access_to(request: Call, campaign_id: int, uid: UUID, needed: Right) -> CharacterAccess:
    found = get_object_or_404(models.Character.with_retired.only("pk"), campaign=campaign_id, uid=uid)
    return access_to(request, found.pk, needed)


def _receipt(
    request: Call, campaign_id: int, uid: UUID, act: Callable[..., campaign_models.LogEntry | None]
) -> Receipt:
    """`act` gets the member, the character and the form token, and checks any further right."""
    here = _access_to(request, campaign_id, uid, Right.EDIT)
    entry = act(here.member, here.character, request.form_token)
    sheet = Sheet.of(access_to(request, here.character.pk, Right.READ))
    return Receipt(entry=entry and LogEntry.of(entry), sheet=sheet)


@router.get(_ALL, response=Page[Character])
def list_characters(request: Call, campaign_id: PathId, paging: Query[Paging]) -> Any:
    member = member_of(request, campaign_id)
    return paging.of_rows(characters_of(member.campaign), lambda each: Character.of(member, each))


@router.post(_ALL, response={201: Sheet})
def create_character(request: Call, campaign_id: PathId, body: NewCharacter) -> Sheet:
    """Your own. The attributes must add up to the campaign's `attribute_sum`."""
    member, attributes = member_of(request, campaign_id), body.attributes.model_dump()
    made = creation.create_character(
        member, body.name, attributes, request.form_token, archetype=body.archetype or ""
    )
    return Sheet.of(access_to(request, made.pk, Right.READ))


@router.get(_ONE, response=Character)
def get_character(request: Call, campaign_id: PathId, character_id: UUID) -> Character:
    here = _access_to(request, campaign_id, character_id, Right.GLANCE)
    return Character.of(here.member, here.character)


@router.get(_ONE + "/sheet", response=Sheet)
def get_sheet(request: Call, campaign_id: PathId, character_id: UUID) -> Sheet:
    """Every number, with what it is made of."""
    return Sheet.of(_access_to(request, campaign_id, character_id, Right.READ))


@router.post(_ONE + "/approve", response=Receipt)
def approve_character(request: Call, campaign_id: PathId, character_id: UUID) -> Receipt:
    """For a GM: let a player's further character join the table."""
    return _receipt(request, campaign_id, character_id, creation.approve)


@router.get(_ONE + "/history", response=Page[LogEntry])
def list_history(request: Call, campaign_id: PathId, character_id: UUID, paging: Query[Paging]) -> Any:
    """Newest first."""
    here = _access_to(request, campaign_id, character_id, Right.READ)
    return log_page(paging, here.character.history.seen_by(here.member))


@router.post(_ONE + "/history/{entry_id}/undo", response=Receipt)
def undo_entry(
    request: Call, campaign_id: PathId, character_id: UUID, entry_id: PathId, body: WithReason
) -> Receipt:
    """A player may undo a fresh slip, and a GM more."""
    return _receipt(
        request,
        campaign_id,
        character_id,
        lambda by, who, token: reversals.undo_entry(by, who, entry_id, body.reason, token),
    )


@router.get(_ONE + "/offers", response=Page[Offer])
def list_offers(request: Call, campaign_id: PathId, character_id: UUID, paging: Query[Paging]) -> Any:
    """The improvements that the character has not yet learnt for good."""
    here = _access_to(request, campaign_id, character_id, Right.OWN)
    campaign = here.member.campaign
    sections = advancement.offers(here.character.own_sheet, campaign.options)
    return paging.of_keyed(
        {each.choice.code: each for section in sections.values() for each in section},
        lambda each: Offer(
            key=each.choice.code,
            name=choices.name_of(each.choice, campaign.book),
            price=each.price,
            obstacle=each.obstacle,
        ),
    )


@router.post(_ONE + "/improvements", response=Receipt)
def buy_improvement(
    request: Call, campaign_id: PathId, character_id: UUID, body: ImprovementPurchase
) -> Receipt:
    choice = Choice.parse(body.key)
    return _receipt(
        request,
        campaign_id,
        character_id,
        lambda by, who, token: improvements.buy_improvement(by, who, choice, token, gift=body.gift),
    )


@router.post(_ONE + "/starting-spells", response=Receipt)
def choose_starting_spells(
    request: Call, campaign_id: PathId, character_id: UUID, body: StartingSpells
) -> Receipt:
    return _receipt(
        request,
        campaign_id,
        character_id,
        lambda by, who, token: spells.choose_starting_spells(by, who, set(body.keys), token),
    )


@router.post(_ONE + "/starting-gold", response=Receipt)
def roll_starting_gold(request: Call, campaign_id: PathId, character_id: UUID, body: WithFaces) -> Receipt:
    return _receipt(
        request,
        campaign_id,
        character_id,
        lambda by, who, token: purse.roll_starting_gold(by, who, body.faces, token),
    )


@router.get(_ONE + "/wares", response=Page[Ware])
def list_wares(request: Call, campaign_id: PathId, character_id: UUID, paging: Query[Paging]) -> Any:
    """All that is for sale."""
    shelves = shopping.shelves(_access_to(request, campaign_id, character_id, Right.EDIT).character.sheet)
    wares = [
        Ware(table=table, key=each.goods.key, name=each.goods.name, price=each.goods.price)
        for table, shelf in shelves.items()
        for each in shelf
    ]
    return paging.of_keyed({f"{ware.table}:{ware.key}": ware for ware in wares}, lambda ware: ware)


@router.post(_ONE + "/items", response=Receipt)
def buy_item(request: Call, campaign_id: PathId, character_id: UUID, body: ItemPurchase) -> Receipt:
    return _receipt(
        request,
        campaign_id,
        character_id,
        lambda by, who, token: shop.buy_item(
            by, who, body.table, body.key, body.quantity, token, gift=body.gift, quoted=body.price
        ),
    )


@router.patch(_ONE + "/items/{item_id}", response=Receipt)
def change_item(
    request: Call, campaign_id: PathId, character_id: UUID, item_id: PathId, body: ItemChanges
) -> Receipt:
    """Put it on or take it in hand, or put it away."""
    return _receipt(
        request,
        campaign_id,
        character_id,
        lambda by, who, token: carrying.equip(by, who, item_id, body.equipped, token),
    )


@router.post(_ONE + "/items/{item_id}/sell", response=Receipt)
def sell_item(request: Call, campaign_id: PathId, character_id: UUID, item_id: PathId, body: Sale) -> Receipt:
    return _receipt(
        request,
        campaign_id,
        character_id,
        lambda by, who, token: shop.sell_item(by, who, item_id, body.quantity, token),
    )


@router.post("/campaigns/{campaign_id}/awards", response=Awarded)
def award_points(request: Call, campaign_id: PathId, body: Award) -> Awarded:
    """For a GM: each of the characters gets the same."""
    gm = gm_of(request, campaign_id)
    party = models.Character.objects.filter(campaign=campaign_id)
    ids = [get_object_or_404(party, uid=uid).pk for uid in set(body.character_ids)]
    amounts = {
        Currency.IMPROVEMENT: body.improvement_points,
        Currency.FATE: body.fate_points,
        Currency.HERO: body.hero_points,
    }
    entries = awards.award(gm, ids, amounts, body.reason, request.form_token)
    return Awarded(entries=[LogEntry.of(entry) for entry in entries])
