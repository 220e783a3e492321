from django.core.files.uploadedfile import SimpleUploadedFile

from adventures.actions import loot, stocking, writing
from characters.gear import things
from journal.actions.writing import create_page
from journal.controls import BoxNames
from journal.drafts import Draft, Sharing
from tests.adventures.tower import TEXT, Tower, give, line_of, shown_loot, thing
from tests.journal.desk import Desk, photo
from tests.permissions import routes_maps as maps
from tests.permissions.routes_table import aslaug, page_and_post, party
from tests.permissions.walk import EDITORS, GM, Route, campaign

TRAP = {"name": "En grop", "find_dc": 15, "metres": 6, "level": 2, "squares": 1}
HOARD = {"contents": "2t6 sp"}
THING = {"looks": "En ring", "name": "Ormringen"}


def tower(cast):
    """The same one for a route's address and for its form."""
    if not (hasattr(cast, "tower") and cast.campaign.adventures.filter(pk=cast.tower.adventure.pk).exists()):
        cast.tower = Tower(cast.gm)
    return cast.tower


def part(name):
    return lambda cast: [cast.campaign.pk, getattr(tower(cast), name).pk]


adventure, place, trap, hoard, ambush = map(part, ("adventure", "gate", "pit", "chest", "ambush"))


def with_tower(cast):
    return adventure(cast)[:1]


def gates_page(cast):
    return [cast.campaign.pk, tower(cast).gate.page_id]


def in_document(cast):
    return [*adventure(cast), tower(cast).gate.page_id]


def typed(cast):
    return {"title": "Grinden", "version": Draft.of(tower(cast).gate.page, cast.gm).version}


def deleted(cast):
    writing.delete_adventure(cast.gm, tower(cast).adventure.pk)
    return adventure(cast)


def held(sort):
    def args(cast):
        row = {
            "trap": lambda: tower(cast).pit,
            "encounter": lambda: stocking.add_encounter(cast.gm, place(cast)[1], monsters="varg"),
            "handout": lambda: stocking.add_handout(cast.gm, place(cast)[1], title="Brevet"),
        }[sort]()
        return [*place(cast), row.pk]

    return args


def card(cast):
    return [cast.campaign.pk, loot.make_loot(cast.gm, "Dolk").pk]


def shown_card(cast):
    return [cast.campaign.pk, shown_loot(cast.gm).pk]


def claim(cast):
    return {"line_id": line_of(cast.campaign.loot.last()).pk, "creature_id": cast.character.uid}


def in_library(cast):
    return [cast.campaign.pk, things.create_thing(cast.gm, thing("Ormringen", "En ring")).pk]


def in_hand(cast):
    return [cast.campaign.pk, give(cast.gm, cast.character, "steel_ring").thing_id]


def brew(cast):
    return [*aslaug(cast), give(cast.gm, cast.character, "raging_brew").pk]


def on_the_map(cast):
    tower(cast)
    return maps.shown(cast)


def quest(cast):
    return [cast.campaign.pk, create_page(cast.gm, Draft("Klockan", "quest"), Sharing("all")).pk]


def checklist(cast):
    return [cast.campaign.pk, Desk(cast).write("Packning", "- [ ] Rep", by=cast.owner).pk]


def at_gate(cast):
    return {"place_id": tower(cast).gate.pk}


ROUTES = [
    Route("adventures:index", GM, with_tower),
    Route("adventures:create", GM, campaign, post={}),
    Route("adventures:tables", GM, campaign),
    Route("adventures:map_picture", GM, maps.shown),
    Route("adventures:adventure", GM, adventure),
    Route("adventures:delete", GM, adventure, post={}),
    Route("adventures:restore", GM, deleted, post={}),
    Route("adventures:forecast", GM, adventure),
    Route("adventures:booklet", GM, adventure),
    Route("adventures:write", GM, in_document, post=typed),
    Route(
        "adventures:drop_picture",
        GM,
        in_document,
        post=lambda cast: {"picture": SimpleUploadedFile("porten.jpg", photo())},
    ),
    Route("adventures:add_place", GM, adventure, post={}),
    Route("adventures:change_place", GM, place, post={"move_by": 1}),
    Route("adventures:delete_place", GM, place, post={}),
    Route("adventures:restore_place", GM, place, post={}),
    *page_and_post("adventures:add_encounter", place, {"monsters": "2 vargar"}),
    *page_and_post("adventures:add_handout", place, {"title": "Brevet"}),
    *page_and_post("adventures:add_trap", place, TRAP),
    *page_and_post("adventures:change_trap", trap, TRAP),
    *page_and_post("adventures:add_hoard", place, HOARD),
    *page_and_post("adventures:add_loose_hoard", campaign, HOARD),
    *page_and_post("adventures:change_hoard", hoard, HOARD),
    Route("adventures:remove_hoard", GM, hoard, post={}),
    Route("adventures:restore_hoard", GM, hoard, post={}),
    *(
        Route(f"adventures:{verb}_{sort}", GM, held(sort), post={})
        for verb in ("take_out", "put_back")
        for sort in ("encounter", "trap", "handout")
    ),
    *page_and_post("adventure_file:import", campaign, {"text": TEXT}),
    Route("adventure_file:export", GM, adventure),
    Route("characters:things", GM, lambda cast: (in_library(cast), in_hand(cast))[1][:1]),
    *page_and_post("characters:create_thing", campaign, THING),
    *page_and_post("characters:change_thing", in_library, THING),
    Route(
        "characters:give_thing",
        GM,
        campaign,
        post=lambda cast: {"ref": "steel_ring", "character": cast.character.pk},
    ),
    Route("characters:identify_thing", GM, in_hand, post={}),
    Route("characters:remove_thing", GM, in_library, post={}),
    Route("characters:restore_thing", GM, in_library, post={}),
    Route("journal:tick", EDITORS, checklist, post={"box": f"text:{BoxNames().next('Rep')}:on"}),
    Route("journal:set_quest", GM, quest, post={"state": "done", "reward": 2}),
    Route("table:run_adventure", GM, campaign, post=lambda cast: {"adventure_id": adventure(cast)[1]}),
    Route("table:open_place", GM, campaign, post=at_gate),
    Route("table:tick_place", GM, place, post={"visited": "true"}),
    Route("table:show_place", GM, place, post={}),
    Route("table:start_encounter", GM, ambush, post={}),
    Route("table:tap_text", GM, gates_page, post={"tap": "cue:Leta SG 20"}),
    Route("table:roll_table", GM, campaign, post={"key": "table:rumours"}),
    Route("table:invent_npc", GM, campaign, post={}),
    Route("table:add_note", GM, campaign, post={"text": "De lovade att komma tillbaka."}),
    *page_and_post("table:spring_trap", trap, lambda cast: {"target_ids": party(cast)}),
    Route("table:set_trap_state", GM, trap, post={"state": "found"}),
    Route("table:search_for_trap", GM, trap, post={}),
    Route("table:find_hoard", GM, hoard, post={}),
    *page_and_post("table:make_loot", campaign, HOARD),
    Route("table:show_loot", GM, card, post={"copper": "5 gp"}),
    Route("table:claim_loot", EDITORS, shown_card, post=claim),
    Route("table:close_loot", GM, shown_card, post={}),
    Route("table:reopen_loot", GM, shown_card, post={}),
    Route("table:appraise_thing", GM, in_hand, post={}),
    Route("table:use_thing", EDITORS, brew, post={}),
    Route("table:put_spot", GM, on_the_map, post=maps.SPOT),
    Route("table:remove_spot", GM, on_the_map, post=at_gate),
]
