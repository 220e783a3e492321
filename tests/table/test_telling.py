"""Each event is a sentence with its outcome first, and the large button is the next thing to do."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from characters.gear.carrying import add_item
from journal.actions.sharing import pin_page, reveal_page
from monsters.actions.encounters import create_npc
from rules.dice import parse
from sessions.play import chat, dangers, fights, scenes, trials
from tests.cast import client_of
from tests.journal.desk import Desk
from tests.table.test_endings import table_of
from tests.table.watching import Room, everyone


def words(member, selector):
    return " ".join(table_of(member).css_first(selector).text().split())


def latest(member):
    told = table_of(member).css_first("#latest")
    return told.attributes["class"].split()[-1], *(each.text() for each in told.css(".d20, .what, .detail"))


def test_a_volley_is_one_sentence_with_each_targets_whole_damage(evening):
    tyra, ulf = evening.hero(stamina=[6]), evening.hero("Ulf")
    goblins = evening.foes("Vätte", 4, bonus=0, damage="1t4")
    evening.fight(tyra, ulf, *goblins, dice=[2, 1, 20])
    evening.attack(goblins[0], [tyra, ulf], 15, 3, 16, 1, 12, 4, 2, whole_band=True)
    mood, die, headline, detail = latest(evening.anna)
    assert (mood, die, headline) == ("bad", "12", "Tyra takes 7 damage. Ulf takes 1 damage")
    assert detail.endswith("attack Tyra and Ulf. 3 of 4 hit")


def test_an_old_blow_is_not_said_to_have_felled_one_who_fell_later(evening):
    tyra, troll = evening.hero(using=["dagger"]), evening.foe(life=5)
    evening.fight(tyra, troll)
    evening.attack(tyra, troll, 19, 2)
    evening.attack(tyra, troll, 19, 4, 1)
    told = [each.text() for each in table_of(evening.bertil).css(".event .what")]
    assert told[:2] == ["Troll 1 falls", "Troll 1 takes 2 damage"]


def test_a_hidden_monster_that_falls_is_told_to_no_player(evening):
    lurker = evening.rolling([4], create_npc, evening.gm, "vatte", "Smygaren")
    evening.fight(evening.hero())
    evening.rolling([5], fights.join_fight, evening.gm, fights.Arrivals([lurker.uid], hidden=True))
    evening.rolling([6, 1], dangers.endanger, evening.gm, [lurker.uid], "Ras", parse("1t6"), dc=None)
    assert latest(evening.gm)[2] == "Smygaren dies"
    assert "Smygaren" not in table_of(evening.anna).html


def test_the_latest_event_is_the_roll_just_made_though_it_was_asked_for_earlier(evening):
    trials.request_test(evening.gm, [evening.cast.character.uid], "save.will", dc=10)
    chat.say(evening.bertil, "Lycka till")
    assert latest(evening.anna)[1] == "Lycka till"
    evening.answer(11)
    assert latest(evening.anna) == ("good", "11", "Aslaug succeeds at Will")


def test_a_new_round_leaves_the_last_blow_and_its_re_roll_in_sight(evening):
    tyra, troll = evening.hero(fate=1), evening.foe()
    evening.fight(tyra, troll)
    evening.next_turn()
    blow = evening.attack(troll, tyra, 15, 2)
    evening.next_turn()
    assert latest(evening.anna)[2] == "Tyra takes 2 damage"
    button = table_of(evening.anna).css_first("#latest .fate")
    assert f"/{evening.roll(blow, 'attack').pk}/reroll/" in button.attributes["formaction"]


def test_the_large_button_goes_from_waiting_to_a_save_and_never_rolls_a_players_for_the_gm(evening):
    evening.cast.character.delete()
    tyra, troll = evening.hero(using=["dagger"]), evening.foe()
    evening.fight(troll, evening.hero("Ulf", by=evening.bertil), tyra)
    assert [words(each, "#next") for each in (evening.anna, evening.bertil)] == [
        "2 turns until yours",
        "You are next",
    ]
    evening.attack(troll, tyra, 15, 6)
    assert words(evening.anna, "#next").startswith(
        "Roll: Save against death 50% chance"
    )  # 11 or more, at −1.
    assert words(evening.gm, "#next") == "Attack Next turn"
    evening.answer(15)
    assert not table_of(evening.anna).css("#next button")


def test_a_thing_that_the_gm_gives_during_the_evening_is_told_unless_sheets_are_closed(cast):
    scenes.start_session(cast.gm)
    add_item(cast.gm, cast.character, {"name": "Nyckel"})
    cast.set_options(open_sheets=False)
    add_item(cast.gm, cast.character, {"name": "Ring"})
    assert latest(cast.other)[1] == "Aslaug received Nyckel"


def test_a_pinned_page_is_live_for_the_gm_and_unknown_to_players(cast):
    desk = Desk(cast)
    page = desk.write("Vaktsalen", "Fyra pelare", "Lönndörr", to="gm")
    room = Room(cast.campaign, *everyone(cast))
    gm, *others = room.browsers.values()
    with room.hearing():
        pin_page(cast.gm, page.pk)
        room.assert_all_are_as_fresh_pages()
        desk.edit(page, gm_text="Fallgrop")
        room.assert_all_are_as_fresh_pages()
    assert "Fallgrop" in gm.html
    assert [each.frames for each in others] == [[]] * 4


def test_ctrl_k_finds_only_what_the_viewer_may_see(cast):
    Desk(cast).write("Vättarnas håla", to="gm")

    def found(member):
        reply = client_of(member).get(f"/campaigns/{cast.campaign.pk}/table/find/", {"q": "vätt"})
        return {
            (each.css_first("span").text(), each.css_first("small").text())
            for each in LexborHTMLParser(reply.text).css("li:has(small)")
        }

    assert {("Vättarnas håla", "Page"), ("Goblin", "Monster")} <= found(cast.gm)
    assert {sort for _title, sort in found(cast.owner)} <= {"Rule"}


def test_a_save_against_death_is_told_with_its_own_die(evening):
    tyra, troll = evening.hero(), evening.foe()
    evening.cast.set_options(dying=True)
    evening.fight(troll, tyra)
    evening.attack(troll, tyra, 15, 6)
    assert latest(evening.anna)[1:3] == ("15", "Tyra falls")
    evening.answer(4)
    assert latest(evening.anna)[1:3] == ("4", "Tyra is dying")


def test_a_player_is_told_their_own_part_of_a_test_when_it_is_decided(evening):
    evening.cast.set_options(hero_points=True)
    ulf = evening.hero("Ulf", by=evening.bertil)
    asked = [evening.cast.character.uid, ulf.uid]
    trials.request_test(evening.gm, asked, "save.will", dc=12, dc_secret=True)
    annas, _bertils = evening.answer(10), evening.answer(6)
    assert latest(evening.bertil)[1:3] == ("6", "Ulf fails at Will")
    chat.say(evening.bertil, "Typiskt")
    evening.boost(annas, 3)
    mood, die, headline, detail = latest(evening.anna)
    assert (mood, die, headline) == ("good", "10", "Aslaug succeeds at Will")
    assert detail == "+3 for a hero point. The GM asks for Will. 1 of 2 succeed at Will"


def test_a_monsters_bare_die_is_not_told_as_its_total(evening):
    side, guard = (evening.cast.character.uid, "save.will"), trials.Stranger("Vakten", 5)
    evening.rolling([7], trials.oppose, evening.gm, side, guard)
    evening.answer(11)
    assert "Vakten rolls 7 and a hidden bonus and Aslaug rolls 10" in latest(evening.anna)[3]


def test_an_old_request_and_a_shown_page_give_way_to_a_fight(cast):
    cast.character.owner = None
    cast.character.save()
    reveal_page(cast.gm, Desk(cast).write("Brevet"))
    trials.request_test(cast.gm, [cast.character.uid], "save.will")
    assert "asks for Will" in words(cast.gm, "#next")
    fields = {"creature_ids": cast.character.uid, "count": 1}
    client_of(cast.gm).post(f"/campaigns/{cast.campaign.pk}/table/start-fight/", fields)
    assert words(cast.gm, "#next") == "Next turn"
    assert not table_of(cast.other).css(".shown")


@pytest.mark.parametrize(("life", "told"), [(-9, "Tyra is dying"), (-10, "Tyra dies")])
def test_one_who_fails_the_save_at_minus_ten_is_told_as_dead(evening, life, told):
    tyra = evening.hero()
    evening.cast.set_options(dying=True)
    evening.rolling([1], dangers.endanger, evening.gm, [tyra.uid], "Ras", parse(f"1t2+{4 - life}"), dc=None)
    evening.answer(4)
    assert latest(evening.anna)[2] == told
