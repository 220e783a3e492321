from characters.adjustments.actions import add_adjustment
from tests.permissions.walk import GM, MEMBERS, Route, campaign, character


def at(*more):
    return lambda cast: [cast.campaign.pk, *more]


def adjustment(cast):
    add_adjustment(cast.gm, cast.character, "speed", -3, "Halt")
    return [cast.character.pk, cast.fresh().adjusted[-1].pk]


SACK = at("items", "sack")
DARKNESS = at("light", "darkness")
VARIANT = {"name": "Skymning", "targets": "none", "save": "none"}

ROUTES = [
    Route("house_rules:index", MEMBERS, campaign),
    Route("house_rules:term", MEMBERS, at("weapons.dagger")),
    Route("house_rules:book", GM, campaign),
    Route("house_rules:add", GM, at("items")),
    Route("house_rules:add", GM, at("items"), post={"name": "Näverlur", "price": "2 sp"}),
    Route("house_rules:edit", GM, SACK),
    Route("house_rules:edit", GM, SACK, post={"name": "Påse", "price": "2 sp"}),
    Route("house_rules:retire", GM, SACK, post={}),
    Route("house_rules:reinstate", GM, SACK, post={}),
    Route("house_rules:delete", GM, SACK, post={}),
    Route("house_rules:add_variant", GM, at("light")),
    Route("house_rules:add_variant", GM, at("light"), post=VARIANT),
    Route("house_rules:edit_variant", GM, DARKNESS),
    Route("house_rules:edit_variant", GM, DARKNESS, post=VARIANT),
    Route("house_rules:remove_variant", GM, DARKNESS, post={}),
    Route("characters:adjust", GM, character),
    Route("characters:adjust", GM, character, post={"label": "Halt", "number": "speed", "amount": -3}),
    Route("characters:end_adjustment", GM, adjustment, post={}),
]
