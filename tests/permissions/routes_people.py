from campaign.actions import archiving
from characters.creation import loans, successions
from people import hall
from tests.cast import BJORNULF, PASSWORD
from tests.permissions.walk import EDITORS, GM, MEMBERS, OWNER, PLAYERS, SIGNED_IN, Route, campaign, character


def a_member(cast):
    return [cast.campaign.pk, cast.owner.pk]


def archived(cast):
    archiving.archive(cast.gm)
    return campaign(cast)


def deleted_campaign(cast):
    archiving.delete_campaign(cast.gm)
    return campaign(cast)


def lent(cast):
    loans.lend(cast.owner, cast.character, cast.other.pk)
    return character(cast)


def retired(cast):
    hall.retire(cast.owner, cast.character)
    return character(cast)


def to_be_replaced(cast):
    retired(cast)
    successions.offer_replacement(cast.gm, cast.character, cast.owner.pk, 9)
    return character(cast)


def deleted_character(cast):
    hall.delete_character(cast.owner, cast.character)
    return [cast.campaign.pk, cast.character.pk]


ROUTES = [
    Route("people:delete_account", SIGNED_IN),
    Route("people:delete_account", SIGNED_IN, post={"password": PASSWORD}, refused=GM),
    Route("people:member", GM, a_member),
    Route("people:change_role", GM, a_member, {"role": "gm"}),
    Route("people:hand_over", GM, a_member, {}),
    Route("people:remove", GM, a_member, {"characters": "hall"}),
    Route("people:leave", MEMBERS, campaign),
    Route("people:leave", MEMBERS, campaign, {}, refused=GM),
    Route("people:archive", GM, campaign, {}),
    Route("people:reopen", GM, archived, {}),
    Route("people:delete_campaign", GM, campaign),
    Route("people:delete_campaign", GM, campaign, {}),
    Route("people:restore_campaign", GM, deleted_campaign, {}),
    Route("people:hall", MEMBERS, lambda cast: to_be_replaced(cast) and campaign(cast)),
    Route("people:restore_character", EDITORS, deleted_character, {}),
    Route("people:lend", EDITORS, character),
    Route("people:lend", EDITORS, character, lambda cast: {"borrower": cast.other.pk}),
    Route("people:take_back", PLAYERS, lent, {}),
    Route("people:retire", EDITORS, lent),
    Route("people:retire", EDITORS, lent, {"epitaph": "Gick först"}),
    Route("people:epitaph", EDITORS, retired, {"epitaph": "Gick först"}),
    Route("people:bring_back", GM, retired, {}),
    Route("people:delete_character", EDITORS, lent),
    Route("people:delete_character", EDITORS, lent, {}),
    Route("people:offer_replacement", GM, retired),
    Route("people:offer_replacement", GM, retired, lambda cast: {"player": cast.owner.pk, "points": 9}),
    Route("people:withdraw_replacement", GM, to_be_replaced, {}),
    Route("people:make_replacement", OWNER, to_be_replaced),
    Route("people:make_replacement", OWNER, to_be_replaced, {"name": "Ärla", **BJORNULF}),
]
