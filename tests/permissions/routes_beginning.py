from django.core.files.uploadedfile import SimpleUploadedFile

from adventures.underworld.actions import generate
from campaign.actions.invitations import invite
from campaign.models import Cover
from characters.advancement.improvements import take_archetype
from characters.undo.reversals import undoable_archetype
from home.covers import set_cover
from rules.underworld.level import Order
from tests.cast import BJORNULF
from tests.journal.desk import photo
from tests.permissions.routes_table import page_and_post
from tests.permissions.walk import EDITORS, GM, MEMBERS, PLAYERS, SIGNED_IN, Route, campaign

HERO = {"hero": "mage", "name": "Ärla"}
ORDER = {"dwellers": "dead", "danger": "low", "size": "small", "seed": 1}


def unplayed(cast):
    if not undoable_archetype(cast.gm, cast.character):
        take_archetype(cast.owner, cast.character, "priest", {})
    return [cast.character.pk]


def cover(cast):
    set_cover(cast.gm, photo())
    return [cast.campaign.pk, Cover.objects.get(campaign=cast.campaign).pk]


def level(cast):
    return generate(cast.gm, Order(seed=1, size="small", danger="low"))


def entrance(cast):
    return [cast.campaign.pk, level(cast).places.first().pk]


ROUTES = [
    Route("characters:heroes", PLAYERS, campaign),
    Route("characters:heroes", PLAYERS, campaign, HERO),
    Route("characters:ready", EDITORS, unplayed),
    Route("characters:swap", EDITORS, unplayed),
    Route("characters:swap", EDITORS, unplayed, HERO),
    Route("characters:change_start", EDITORS, unplayed, BJORNULF),
    Route("home:first_adventure", GM, campaign, {}),
    Route("adventures:add_first", GM, campaign, {}),
    Route("home:cover", MEMBERS, cover),
    Route("home:set_cover", GM, campaign, lambda _cast: {"picture": SimpleUploadedFile("a.jpg", photo())}),
    Route("home:remove_cover", GM, campaign, {}),
    Route("campaign:qr_code", GM, lambda cast: [cast.campaign.pk, invite(cast.gm, "player", 7).pk]),
    Route("table:hide_invitation", GM, campaign, {}),
    Route("table:dismiss_hint", PLAYERS, campaign, {"hint": "turn"}),
    Route("table:latest", SIGNED_IN),
    Route("table:bring_party_to_place", GM, entrance, {}),
    Route("adventures:roll_again", GM, entrance, {}),
    *page_and_post("adventures:generate", campaign, ORDER),
    *page_and_post("adventures:generate_below", lambda cast: [cast.campaign.pk, level(cast).pk], ORDER),
]
