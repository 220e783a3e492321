"""Who may use each operation of the API, by its `operationId`.

`args` fill the path in order. They and `body` may be functions of the `Cast`, and must be valid: those who
are allowed must get past the action.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from campaign.actions.invitations import invite
from campaign.models import Invitation, Role
from characters.creation.actions import create_character
from characters.gear.purse import set_purse
from characters.gear.shop import buy_item
from journal.controls import digest_of
from journal.drafts import Draft
from monsters.actions import bestiary, encounters
from rolls.models import Audience
from rules.text import Text
from sessions.models import Fight
from sessions.play import chat, scenes
from sessions.schedule import actions as planning
from tests.cast import ASLAUG
from tests.monsters.foes import block
from tests.permissions import routes_adventures as adventures
from tests.permissions import routes_journal as journal
from tests.permissions import routes_magic as magic
from tests.permissions import routes_maps as maps
from tests.permissions import routes_table as table
from tests.permissions.routes_table import asked, aslaug, at_monster, fight_only, in_fight, monster, party
from tests.permissions.walk import EDITORS, GM, MEMBERS, PLAYERS, SIGNED_IN, campaign


class Operation(NamedTuple):
    allowed: frozenset
    args: Callable = campaign
    body: Callable | dict | None = None
    refused: frozenset = frozenset()
    """Those of `allowed` whom the rules, not their role, are expected to refuse."""
    query: str = ""


def nothing(cast):
    return []


def within(find):
    return lambda cast: [cast.campaign.pk, find(cast)]


def tomorrow():
    return timezone.now() + timedelta(days=1)


def with_dagger(cast):
    buy_item(cast.gm, cast.character, "weapons", "dagger", gift=True)
    return [*aslaug(cast), cast.fresh().carried[0].pk]


def with_coins(cast):
    set_purse(cast.gm, cast.character, 100)
    return campaign(cast)


def to_the_stash(**what):
    return lambda cast: {"character_id": cast.character.uid, **what}


def revealed(cast):
    bestiary.reveal(cast.gm, "vatte", Text.same("Småfolk"), Text.same(""))
    return "vatte"


def at_foe(**more):
    return lambda cast: {"target_id": monster(cast).uid, **more}


bertil = within(lambda cast: cast.other.pk)
invited = within(lambda cast: invite(cast.gm, Role.PLAYER, 1).pk)
goblin = within(lambda cast: "vatte")
own_monster = within(lambda cast: bestiary.create_monster(cast.gm, block("Mylingen")).pk)
encounter = within(lambda cast: encounters.create_encounter(cast.gm, "Bron").pk)
planned = within(lambda cast: planning.schedule(cast.gm, planning.Plan(tomorrow()))[0].pk)
BLOCK = {"stat_block": {"name": {"en": "Bog wight", "sv": "Myrvätte"}}}

OPERATIONS = {
    "get_account": Operation(SIGNED_IN, nothing),
    "list_campaigns": Operation(SIGNED_IN, nothing),
    "create_campaign": Operation(SIGNED_IN, nothing, {"name": "Ny"}),
    "get_campaign": Operation(MEMBERS),
    "change_campaign": Operation(GM, body={"name": "Ny"}),
    "list_log": Operation(GM),
    "list_members": Operation(MEMBERS),
    "change_member": Operation(GM, bertil, {"role": "spectator"}),
    "remove_member": Operation(GM, bertil),
    "list_invitations": Operation(GM, lambda cast: invited(cast)[:1]),
    "create_invitation": Operation(GM),
    "revoke_invitation": Operation(GM, invited),
    "accept_invitation": Operation(
        SIGNED_IN, lambda cast: invited(cast)[:0], lambda cast: {"code": Invitation.objects.get().code}
    ),
    "list_characters": Operation(MEMBERS),
    "create_character": Operation(PLAYERS, body={"name": "Ny", "attributes": ASLAUG, "archetype": "warrior"}),
    "get_character": Operation(MEMBERS, aslaug),
    "get_sheet": Operation(PLAYERS, aslaug),
    "approve_character": Operation(GM, within(lambda cast: create_character(cast.owner, "Ny", ASLAUG).uid)),
    "list_history": Operation(PLAYERS, aslaug),
    "undo_entry": Operation(EDITORS, lambda cast: [*aslaug(cast), cast.buy("combat_value").pk]),
    "list_offers": Operation(EDITORS, aslaug),
    "buy_improvement": Operation(EDITORS, aslaug, {"key": "combat_value"}),
    "choose_starting_spells": Operation(EDITORS, magic.at_table(magic.apprentice), {"keys": ["sleep"]}),
    "roll_starting_gold": Operation(EDITORS, aslaug),
    "list_wares": Operation(EDITORS, aslaug),
    "buy_item": Operation(GM, aslaug, {"table": "weapons", "key": "dagger", "gift": True}),
    "change_item": Operation(EDITORS, with_dagger, {"equipped": False}),
    "sell_item": Operation(EDITORS, with_dagger),
    "award_points": Operation(GM, body=lambda cast: {"character_ids": party(cast), "fate_points": 1}),
    "list_maps": Operation(MEMBERS, lambda cast: maps.shown(cast)[:1]),
    "import_map": Operation(GM, body=maps.FILE),
    "get_map": Operation(MEMBERS, maps.shown),
    "get_map_picture": Operation(MEMBERS, maps.shown),
    "delete_map": Operation(GM, maps.shown),
    "begin_sketch": Operation(GM),
    "open_field": Operation(GM),
    "change_map": Operation(GM, maps.shown, {"fog": "hand"}),
    "align_grid": Operation(GM, maps.shown, {"points": maps.DRAG}),
    "build_on_map": Operation(GM, maps.shown, {"points": maps.DRAG, "tool": "wall"}),
    "change_fog": Operation(GM, maps.shown, {"brush": "all"}),
    "change_door": Operation(PLAYERS, maps.door, {"open": True}, frozenset({"other"})),
    "move_piece": Operation(EDITORS, maps.piece, maps.SPOT),
    "lead_party": Operation(EDITORS, maps.piece, maps.SPOT),
    "shift_pieces": Operation(GM, maps.shown, maps.shift),
    "change_piece": Operation(GM, maps.piece, {"squares": 2}),
    "remove_piece": Operation(GM, maps.piece),
    "bring_party": Operation(GM, maps.shown, maps.SPOT),
    "place_encounter": Operation(GM, maps.shown, maps.ambush),
    "add_pin": Operation(GM, maps.shown, maps.PIN),
    "change_pin": Operation(GM, maps.pin, maps.PIN),
    "remove_pin": Operation(GM, maps.pin),
    "scribble": Operation(PLAYERS, maps.shown, {"points": maps.DRAG}),
    "wipe_scribbles": Operation(PLAYERS, maps.shown),
    "ping": Operation(PLAYERS, maps.shown, maps.SPOT),
    "undo_on_map": Operation(PLAYERS, maps.moved, refused=frozenset({"other"})),
    "get_way": Operation(EDITORS, maps.piece, query="?x=4&y=4"),
    "get_area": Operation(EDITORS, maps.piece, refused=EDITORS, query="?x=4&y=4"),
    "leave_in_peace": Operation(GM, maps.foes_in_sight),
    "fight_those_in_sight": Operation(GM, maps.foes_in_sight),
    "light_torch": Operation(EDITORS, maps.with_torch),
    "list_monsters": Operation(GM),
    "create_monster": Operation(GM, body=BLOCK),
    "get_monster": Operation(GM, goblin),
    "change_monster": Operation(GM, own_monster, BLOCK | {"version": 1}),
    "remove_monster": Operation(GM, own_monster),
    "list_revelations": Operation(MEMBERS, lambda cast: within(revealed)(cast)[:1]),
    "reveal_monster": Operation(GM, goblin, {"name": "Småfolk"}),
    "conceal_monster": Operation(GM, within(revealed)),
    "list_encounters": Operation(GM, lambda cast: encounter(cast)[:1]),
    "create_encounter": Operation(GM, body={"name": "Bron"}),
    "get_encounter": Operation(GM, encounter),
    "remove_encounter": Operation(GM, encounter),
    "add_to_encounter": Operation(GM, encounter, {"monster_id": "vatte"}),
    "list_sessions": Operation(MEMBERS, lambda cast: planned(cast)[:1]),
    "plan_session": Operation(GM, body=lambda cast: {"scheduled_at": tomorrow().isoformat()}),
    "get_session": Operation(MEMBERS, planned),
    "answer_session": Operation(PLAYERS, planned, {"reply": "yes"}),
    "cancel_session": Operation(GM, planned),
    "start_session": Operation(GM),
    "end_session": Operation(GM, lambda cast: [scenes.start_session(cast.gm).campaign_id]),
    "close_scene": Operation(GM),
    "rest": Operation(GM),
    "new_day": Operation(GM),
    "pass_time": Operation(GM, body={"rounds": 10}),
    "get_fight": Operation(MEMBERS, fight_only),
    "start_fight": Operation(GM, body={"monster_id": "vatte"}),
    "next_turn": Operation(
        EDITORS, fight_only, lambda cast: {"turn": Fight.objects.get().turn_mark(cast.gm)}
    ),
    "end_fight": Operation(GM, fight_only),
    "join_fight": Operation(
        EDITORS, lambda cast: table.before_joining(cast)[:1], lambda cast: {"creature_ids": party(cast)}
    ),
    "leave_fight": Operation(GM, at_monster),
    "flee": Operation(GM, at_monster),
    "return_to_fight": Operation(GM, at_monster),
    "hide_creature": Operation(GM, at_monster),
    "show_creature": Operation(GM, at_monster),
    "get_creature": Operation(EDITORS, magic.at_table(magic.mage)),
    "roll_test": Operation(EDITORS, aslaug, {"key": "save.will"}),
    "attack": Operation(
        EDITORS, in_fight, lambda cast: {"key": "melee/dagger/0/", "target_ids": [monster(cast).uid]}
    ),
    "cast": Operation(EDITORS, magic.at_table(magic.mage), {"key": "sleep"}),
    "breathe": Operation(
        GM, lambda cast: at_monster(cast, "drake"), lambda cast: {"target_ids": party(cast)}
    ),
    "turn_evil": Operation(EDITORS, magic.at_table(magic.priest)),
    "use_ability": Operation(EDITORS, magic.at_table(magic.raging), {"key": "rage"}),
    "defend": Operation(EDITORS, in_fight),
    "use_expertise": Operation(
        EDITORS,
        lambda cast: in_fight(cast, "attribute:intelligence", "combat_value", "feat:combat_expertise"),
        {"amount": 1},
    ),
    "dodge": Operation(EDITORS, lambda cast: in_fight(cast, "attribute:dexterity", "feat:dodge"), at_foe()),
    "raise_shield": Operation(EDITORS, table.with_shield),
    "delay": Operation(EDITORS, in_fight),
    "borrow_feat": Operation(EDITORS, in_fight, {"key": "power_attack"}),
    "regain_effect_points": Operation(EDITORS, magic.at_table(magic.having_cast)),
    "stabilise": Operation(EDITORS, table.dying),
    "try_waking": Operation(EDITORS, table.dying),
    "give_first_aid": Operation(EDITORS, table.beside_the_dying, at_foe()),
    "damage": Operation(GM, aslaug, {"amount": 1}),
    "heal": Operation(GM, table.dying, {"amount": 1}),
    "break_free": Operation(EDITORS, table.stuck, {"key": "action.escape"}),
    "grant_new_save": Operation(GM, table.charmed),
    "use_power": Operation(GM, table.with_a_power, lambda cast: {"target_ids": table.party(cast)}),
    "end_condition": Operation(EDITORS, table.with_condition, refused=frozenset({"owner"})),
    "get_roll": Operation(MEMBERS, asked),
    "roll_dice": Operation(PLAYERS, body={"dice": "2t6"}),
    "request_test": Operation(GM, body=lambda cast: {"creature_ids": party(cast), "key": "save.will"}),
    "oppose": Operation(
        GM,
        fight_only,
        lambda cast: {
            "first": {"creature_id": cast.character.uid, "key": "action.hide"},
            "second": {"creature_id": monster(cast).uid, "key": "action.spot"},
        },
    ),
    "endanger": Operation(GM, body=lambda cast: {"target_ids": party(cast), "name": "Eld", "damage": "1t4"}),
    "answer_roll": Operation(EDITORS, asked),
    "keep_roll": Operation(EDITORS, lambda cast: asked(cast, 5, dc_secret=True)),
    "boost_roll": Operation(EDITORS, lambda cast: asked(cast, 5)),
    "reroll": Operation(
        EDITORS, lambda cast: asked(cast, 5), lambda cast: {"creature_id": cast.character.uid, "attempts": 1}
    ),
    "decline_reroll": Operation(EDITORS, lambda cast: asked(cast, 5)),
    "offer_to_fate": Operation(GM, lambda cast: asked(cast, audience=Audience.GM)),
    "overrule_roll": Operation(GM, asked, {"success": True}),
    "list_events": Operation(MEMBERS, fight_only),
    "get_event": Operation(MEMBERS, within(lambda cast: chat.say(cast.owner, "Hej").pk)),
    "undo_together": Operation(GM, within(lambda cast: cast.give(fp=1).pk)),
    "undo_event": Operation(GM, within(lambda cast: cast.give(fp=1).pk)),
    "get_waiting": Operation(MEMBERS, lambda cast: asked(cast)[:1]),
    "say": Operation(PLAYERS, body={"text": "Hej"}),
    "remove_message": Operation(EDITORS, table.message),
    "put_message_back": Operation(EDITORS, table.message),
    "list_adventures": Operation(GM, adventures.with_tower),
    "create_adventure": Operation(GM, body={"title": "Tornet"}),
    "import_adventure": Operation(GM, body=adventures.TEXT.encode()),
    "get_adventure": Operation(GM, adventures.adventure),
    "export_adventure": Operation(GM, adventures.adventure),
    "delete_adventure": Operation(GM, adventures.adventure),
    "add_place": Operation(GM, adventures.adventure, {"title": "Vinden"}),
    "change_place": Operation(GM, adventures.place, {"rest": "night"}),
    "add_encounter_to_place": Operation(GM, adventures.place, {"monsters": "2 vargar"}),
    "add_handout_to_place": Operation(GM, adventures.place, {"title": "Brevet"}),
    "add_trap_to_place": Operation(GM, adventures.place, adventures.TRAP),
    "list_hoards": Operation(GM, adventures.with_tower),
    "create_hoard": Operation(GM, body=adventures.HOARD),
    "change_hoard": Operation(GM, adventures.hoard, adventures.HOARD),
    "remove_hoard": Operation(GM, adventures.hoard),
    "find_hoard": Operation(GM, adventures.hoard),
    "list_loot": Operation(MEMBERS, lambda cast: adventures.shown_card(cast)[:1]),
    "make_loot": Operation(GM, body=adventures.HOARD),
    "show_loot": Operation(GM, adventures.card, {}),
    "claim_loot": Operation(EDITORS, adventures.shown_card, adventures.claim),
    "close_loot": Operation(GM, adventures.shown_card),
    "list_tables": Operation(GM),
    "roll_table": Operation(GM, body={"key": "table:rumours"}),
    "run_adventure": Operation(GM, adventures.with_tower, {}),
    "open_place": Operation(GM, body=adventures.at_gate),
    "show_place": Operation(GM, adventures.place),
    "start_encounter": Operation(GM, adventures.ambush),
    "invent_npc": Operation(GM),
    "add_note": Operation(GM, body={"text": "De lovade."}),
    "spring_trap": Operation(GM, adventures.trap, lambda cast: {"target_ids": party(cast)}),
    "set_trap_state": Operation(GM, adventures.trap, {"state": "found"}),
    "put_spot": Operation(GM, adventures.on_the_map, maps.SPOT),
    "use_thing": Operation(EDITORS, adventures.brew, {}),
    "list_pages": Operation(MEMBERS, lambda cast: journal.page(cast)[:1]),
    "create_page": Operation(PLAYERS, body={"title": "Tornet"}),
    "get_page": Operation(MEMBERS, journal.page),
    "change_page": Operation(
        EDITORS, journal.page, {"text": "Högt", "version": digest_of(Draft("Tornet", "place").version)}
    ),
    "delete_page": Operation(EDITORS, journal.page),
    "share_page": Operation(EDITORS, journal.page, {"audience": "gm"}),
    "show_page": Operation(GM, journal.page),
    "change_quest": Operation(GM, adventures.quest, {"state": "done"}),
    "get_stash": Operation(PLAYERS),
    "move_stash_coins": Operation(EDITORS, with_coins, to_the_stash(copper=5)),
    "move_stash_item": Operation(
        EDITORS, body=lambda cast: to_the_stash(item_id=with_dagger(cast)[-1])(cast)
    ),
}
