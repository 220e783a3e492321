from campaign.actions.invitations import invite
from characters.creation import actions as creation
from characters.models import Currency
from characters.sheet import texts
from characters.vitals import wounds
from rules.options import Options
from tests.cast import ASLAUG, BJORNULF
from tests.characters.saves import make_death_save
from tests.permissions.walk import (
    ANYONE,
    EDITORS,
    GM,
    MEMBERS,
    OWNER,
    PLAYERS,
    SIGNED_IN,
    Route,
    campaign,
    character,
)

SETTINGS = {"name": "Underjorden", **{k: v for k, v in Options().model_dump().items() if v}}
TEXT = {"text": "Född i Norr", "version": texts.version_of("")}


def invitation(cast):
    return invite(cast.gm, "player", 7)


def wounded(cast, damage=3):
    wounds.record_damage(cast.gm, cast.character, damage)
    return character(cast)


def fallen(cast):
    return wounded(cast, 7)


def failed_save(cast, dying):
    cast.set_options(dying=dying)
    fallen(cast)
    make_death_save(cast.gm, cast.character, 1)
    return character(cast)


def stamina_die(cast):
    cast.give(fate=1)
    return [cast.character.pk, cast.buy("stamina").rolls.get().latest.pk]


def free_character(cast):
    return [creation.enter_character(cast.gm, "Björnulf", BJORNULF, {Currency.IMPROVEMENT: 6}).pk]


ROUTES = [
    Route("home:start", ANYONE),
    Route("home:party", MEMBERS, campaign),
    Route("home:award", GM, campaign, lambda cast: {"characters": character(cast), "improvement": 1}),
    Route("home:rest", GM, campaign, {}),
    Route("home:new_day", GM, campaign, {}),
    Route("home:settings", GM, campaign),
    Route("home:settings", GM, campaign, SETTINGS),
    Route("home:log", GM, campaign),
    Route("home:undo", EDITORS, lambda cast: [cast.campaign.pk, cast.buy("life").pk], {}),
    Route("campaign:create", SIGNED_IN),
    Route("campaign:create", SIGNED_IN, post=SETTINGS),
    Route("campaign:members", MEMBERS, campaign),
    Route("campaign:invite", GM, campaign),
    Route("campaign:invite", GM, campaign, {"role": "gm", "days": 1}),
    Route("campaign:revoke", GM, lambda cast: [cast.campaign.pk, invitation(cast).pk], {}),
    Route("campaign:join", ANYONE, lambda cast: [invitation(cast).code]),
    Route("characters:create", PLAYERS, campaign),
    Route("characters:create", PLAYERS, campaign, {"name": "Ärla", **ASLAUG}),
    Route("characters:enter", GM, campaign),
    Route(
        "characters:enter", GM, campaign, {"name": "Ärla", "points_received": 9, "fate_points": 0, **ASLAUG}
    ),
    Route("characters:sheet", PLAYERS, character),
    Route("characters:history", PLAYERS, character),
    Route("characters:improve", EDITORS, character),
    Route("characters:manage", EDITORS, character),
    Route("characters:buy", EDITORS, character, {"choice": "defence"}),
    Route("characters:reroll_stamina", EDITORS, stamina_die, {}),
    Route("characters:archetype", EDITORS, character, {"archetype": "mage"}),
    Route("characters:undo", EDITORS, lambda cast: [cast.character.pk, cast.buy("life").pk], {}),
    Route("characters:rename", EDITORS, character, {"name": "Aslög"}),
    Route("characters:correct", GM, character, BJORNULF),
    Route("characters:assign", GM, character, lambda cast: {"owner": cast.other.pk}),
    Route("characters:claim", PLAYERS, free_character, {}),
    Route("characters:approve", GM, character, {}),
    Route("characters:write_text", EDITORS, lambda cast: [cast.character.pk, "background"], TEXT),
    Route("characters:write_text", OWNER, lambda cast: [cast.character.pk, "notes"], TEXT),
    Route("characters:damage", EDITORS, character, {"amount": 1}),
    Route("characters:heal", GM, wounded, {"amount": 1}),
    Route("characters:stabilise", GM, lambda cast: failed_save(cast, dying=True), {}),
    Route("characters:revive", GM, lambda cast: failed_save(cast, dying=False), {}),
    Route("characters:spend_fate", EDITORS, lambda cast: cast.give(fate=1) and character(cast), {}),
    Route("characters:dismiss_news", OWNER, character, lambda cast: {"entry": cast.give(fp=1).pk}),
]
