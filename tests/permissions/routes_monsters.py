from campaign.actions.campaigns import create_campaign
from monsters.actions import bestiary, encounters
from rules.text import Text
from tests.monsters import foes
from tests.permissions.walk import GM, Route, campaign


def vatte(cast):
    return [cast.campaign.pk, "vatte"]


def revealed(cast):
    bestiary.reveal(cast.gm, "vatte", Text.same("Vätte"), Text.same(""))
    return vatte(cast)


def monster(cast):
    return [cast.campaign.pk, foes.monster(cast).pk]


def with_a_monster(cast):
    return monster(cast)[:1]


def encounter(cast):
    return [cast.campaign.pk, encounters.add_monsters(cast.gm, None, "vatte", 1).pk]


def npc(cast):
    return [cast.campaign.pk, encounters.create_npc(cast.gm, "troll", "Bullerbas").pk]


def conversion(cast):
    return [cast.campaign.pk, foes.conversion(cast).pk]


def other_seat(cast):
    return {"seat": create_campaign(cast.gm.user, "Silverön").members.get().pk}


NAME = {"name": "Grymnäbb"}
ROUTES = [
    Route("monsters:bestiary", GM, campaign),
    Route("monsters:new", GM, campaign),
    Route("monsters:new", GM, campaign, post=NAME),
    Route("monsters:tally", GM, campaign, post=NAME),
    Route("monsters:send_all", GM, with_a_monster, post=other_seat),
    Route("monsters:monster", GM, monster),
    Route("monsters:edit", GM, monster),
    Route("monsters:edit", GM, monster, post=NAME | {"version": 1}),
    Route("monsters:copy", GM, vatte),
    Route("monsters:copy", GM, vatte, post=NAME),
    Route("monsters:reveal", GM, vatte, post=NAME),
    Route("monsters:conceal", GM, revealed, post={}),
    Route("monsters:enlist", GM, vatte, post={"count": 2}),
    Route("monsters:create_npc", GM, vatte, post=NAME),
    Route("monsters:remove", GM, monster, post={"removed": "on"}),
    Route("monsters:send", GM, monster, post=other_seat),
    Route("monsters:encounters", GM, campaign),
    Route("monsters:create_encounter", GM, campaign, post=NAME),
    Route("monsters:encounter", GM, encounter),
    Route("monsters:change_encounter", GM, encounter, post=NAME),
    Route("monsters:remove_encounter", GM, encounter, post={"removed": "on"}),
    Route("monsters:add_monsters", GM, encounter, post={"ref": "troll", "count": 1}),
    Route("monsters:add_npc", GM, encounter, post=lambda cast: {"individual": npc(cast)[1]}),
    Route(
        "monsters:take_out",
        GM,
        encounter,
        post=lambda cast: {"individual": cast.campaign.creatures.get(is_monster=True).pk},
    ),
    Route("monsters:individual", GM, npc),
    Route("monsters:change_individual", GM, npc, post=NAME | {"life": 9}),
    Route("monsters:remove_individual", GM, npc, post={"removed": "on"}),
    Route("monsters:convert", GM, campaign),
    Route("monsters:convert", GM, campaign, post={"text": foes.MOSS_BRUTE}),
    Route("monsters:template", GM, campaign),
    Route("monsters:preview", GM, conversion),
    Route("monsters:choose", GM, conversion, post={"then": "save"}),
    Route("monsters:discard", GM, conversion, post={}),
    Route("monsters:paste_rule", GM, campaign),
    Route("monsters:paste_rule", GM, campaign, post={"table": "effects", "text": foes.EMBER_FAN}),
    Route("monsters:save_effects", GM, campaign, post=NAME | {"grade": 1, "spell": "on"}),
    Route("monsters:save_feats", GM, campaign, post=NAME),
]
