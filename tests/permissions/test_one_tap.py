"""What one tap does can be taken back. Anything else asks first, in a panel or on a page of its own."""

from django.urls import resolve
from selectolax.lexbor import LexborHTMLParser

from tests.journeys.every_page import every_page

HAS_AN_UNDO = """characters:buy characters:buy_item characters:drop_prayer sessions:move_item journal:reveal
    home:new_day home:rest table:cast table:next_turn table:roll_test table:light_torch
    characters:give_thing characters:identify_thing table:use_thing table:appraise_thing table:show_place
    table:spring_trap table:claim_loot table:tap_text table:roll_table table:search_for_trap"""
HAS_AN_OPPOSITE = """accounts:sign_out campaign:view_as characters:claim characters:equip characters:undo
    sessions:answer sessions:cancel sessions:renew_feed house_rules:retire journal:delete monsters:conceal
    monsters:remove monsters:remove_encounter monsters:remove_individual monsters:take_out home:undo
    people:archive people:bring_back people:withdraw_replacement table:remove_message table:undo_event
    table:take_down table:pin_page maps:delete maps:restore table:begin_sketch table:open_field
    table:change_map table:change_door table:fight_those_in_sight adventures:create adventures:delete
    adventures:add_place adventures:remove_hoard adventures:take_out_encounter adventures:take_out_trap
    adventures:take_out_handout characters:remove_thing table:run_adventure table:open_place table:find_hoard
    table:set_trap_state table:start_encounter table:invent_npc journal:tick home:first_adventure
    adventures:add_first table:bring_party_to_place monsters:add_npc"""
ITS_PAGE_IS_THE_QUESTION = """characters:approve_upload people:delete_account people:delete_campaign
    people:delete_character people:leave"""


def one_tap_routes(html):
    """Of the forms with nothing to fill in."""
    for form in LexborHTMLParser(html).css("main form[method=post]:not(.panel form)"):
        if not form.css("input:not([type=hidden]), select, textarea"):
            yield resolve(form.attributes["action"].partition("?")[0]).view_name


def test_every_button_that_acts_at_once_is_known_to_be_safe(cast):
    found = {route for page in every_page(cast, False) for route in one_tap_routes(page.html)}
    assert (
        found - {*HAS_AN_UNDO.split(), *HAS_AN_OPPOSITE.split(), *ITS_PAGE_IS_THE_QUESTION.split()} == set()
    )
    assert {"home:rest", "journal:delete"} <= found
