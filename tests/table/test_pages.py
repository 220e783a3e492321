"""What the table's pages give away, and what they must not."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from characters.gear.shop import buy_item
from monsters.actions.encounters import create_npc
from rolls.models import Audience, Roll
from sessions.models import Fight
from sessions.play import answers, attacks, chat, fate, fights, gm_overrides, scenes, trials, turns
from sessions.play.feed import PAGE_SIZE
from tests.cast import client_of, text_of

_EVERY_LOAD = re.compile(r'name="(token|csrfmiddlewaretoken)" value="[^"]*"')


def page(cast, who, route="table:table", **query):
    reply = client_of(who).get(reverse(route, args=[cast.campaign.pk]), query)
    assert reply.status_code == 200
    return _EVERY_LOAD.sub("", text_of(reply))


def words(html):
    return " ".join(re.sub(r"<time.*?</time>|<[^>]*>", " ", html.partition("<main")[2]).split())


def feed(cast, who, **query):
    return words("<main" + LexborHTMLParser(page(cast, who, **query)).css_first("#feed").html)


def next_turn(cast):
    turns.next_turn(cast.gm, Fight.objects.get().turn_mark(cast.gm))


def test_a_hidden_monster_and_its_turn_change_nothing_that_a_player_receives(cast, dice):
    dice += [4]
    lurker = create_npc(cast.gm, "vatte", "Smygaren")
    dice += [10]
    fights.start_fight(cast.gm, fights.Arrivals([cast.character.uid]))
    before = page(cast, cast.owner)
    dice += [2, 7]
    fights.join_fight(cast.gm, fights.Arrivals([lurker.uid], hidden=True))
    trials.roll_test(cast.gm, lurker.uid, "action.hide")
    gm_overrides.hurt_or_heal(cast.gm, lurker.uid, 1)
    assert page(cast, cast.owner) == before

    next_turn(cast)
    assert Fight.objects.get().acting_for(cast.gm).name == "Smygaren"
    during = page(cast, cast.owner)
    next_turn(cast)
    assert page(cast, cast.owner) == during
    assert "Smygaren" not in during + page(cast, cast.gm, "table:display")


def test_a_secret_dc_stays_secret_through_a_reroll_also_from_the_odds(cast, dice):
    cast.give(fate=1)
    trials.request_test(cast.gm, [cast.character.uid], "save.will", dc=173, dc_secret=True)
    roll = Roll.objects.get(purpose="check")
    seen = [feed(cast, cast.owner)]
    dice += [5, 6]
    answers.answer(cast.owner, roll.pk)
    fate.reroll(cast.owner, roll.pk, cast.character.uid, 1)
    seen.append(feed(cast, cast.owner))
    assert "Fails" in seen[-1]
    assert not [text for text in seen if "173" in text or "chance" in text]
    assert "against 173" in feed(cast, cast.gm)


@pytest.mark.parametrize("route", ["table:table", "table:display"])
def test_while_a_hero_point_is_considered_no_page_tells_a_hit_from_a_miss(cast, dice, route):
    cast.set_options(hero_points=True)
    trials.request_test(cast.gm, [cast.character.uid], "save.will", dc=5, dc_secret=True)
    dice += [10]
    answers.answer(cast.owner, Roll.objects.get(purpose="check").pk)
    succeeding = page(cast, cast.owner, route)
    Roll.objects.filter(purpose="check").update(dc=15)
    assert page(cast, cast.owner, route) == succeeding


def test_a_player_sees_a_monsters_die_and_damage_but_none_of_its_numbers(cast, dice):
    dice += [8, 8, 8, 8, 1, 10, 20]
    fights.start_fight(cast.gm, fights.Arrivals([cast.character.uid], ref="troll"))
    troll = cast.campaign.creatures.get(is_monster=True)
    dice += [16, 1, 1]
    attacks.attack(cast.gm, troll.uid, "stated/0", [cast.character.uid])
    told, whole = words(page(cast, cast.owner)), words(page(cast, cast.gm))
    assert "Aslaug takes 6 damage" in told
    for secret in "43/43", "23", "2d6+4", "+4 Strength":
        assert secret in whole
        assert secret not in told


@pytest.mark.parametrize(
    ("audience", "own", "others"), [("all", True, True), ("roller", True, False), ("blind", False, False)]
)
def test_who_sees_a_roll(cast, dice, audience, own, others):
    dice += [17]
    trials.roll_test(cast.owner, cast.character.uid, "action.climb", audience=audience)
    sees = ["19" in feed(cast, who) for who in (cast.gm, cast.owner, cast.other, cast.spectator)]
    assert sees == [True, own, others, others]
    assert ("Climb" in feed(cast, cast.other)) == others


def test_a_hidden_roll_is_offered_to_fate_without_being_shown(cast, dice):
    cast.give(fate=1)
    dice += [17]
    trials.request_test(cast.gm, [cast.character.uid], "save.will", dc=12, audience=Audience.GM)
    assert "Fate re-roll" not in page(cast, cast.owner)
    fate.offer(cast.gm, Roll.objects.get(purpose="check").pk)
    offered = LexborHTMLParser(page(cast, cast.owner)).css_first("#stage").text() + feed(cast, cast.owner)
    assert "Fate re-roll" in offered
    assert "Will" not in offered


def test_a_whisper_reaches_only_the_two_and_stays_text(cast):
    chat.say(cast.owner, "<b>Hemligt</b>", to_id=cast.other.pk)
    heard = {
        who.name for who in (cast.gm, cast.owner, cast.other, cast.spectator) if "Hemligt" in page(cast, who)
    }
    assert heard == {"Anna", "Bertil"}
    assert (
        b"&lt;b&gt;Hemligt"
        in client_of(cast.other).get(reverse("table:table", args=[cast.campaign.pk])).content
    )
    assert "Whispered" not in page(cast, cast.gm, "home:log")


def test_the_feed_pages_back_to_its_beginning(cast):
    entries = [chat.say(cast.owner, f"rad-{line}-") for line in range(PAGE_SIZE + 2)]
    assert "rad-2-" in feed(cast, cast.other)
    assert "rad-1-" not in feed(cast, cast.other)
    assert f"?before={entries[2].pk}" in page(cast, cast.other)
    assert "rad-0-" in feed(cast, cast.other, before=entries[2].pk)


def test_the_tables_queries_do_not_grow_with_the_feed_or_the_fight(cast):
    buy_item(cast.gm, cast.character, "weapons", "dagger", gift=True)
    fights.start_fight(cast.gm, fights.Arrivals([cast.character.uid], ref="troll"))

    def queries():
        counts = []
        for client in map(client_of, (cast.gm, cast.owner)):
            with CaptureQueriesContext(connection) as made:
                client.get(reverse("table:table", args=[cast.campaign.pk]), {"hand": cast.character.uid})
            counts.append(len(made))
        return counts

    before = queries()
    fights.join_fight(cast.gm, fights.Arrivals(ref="vatte", count=3, in_bands=False))
    for monster in cast.campaign.creatures.filter(is_monster=True):
        attacks.attack(cast.owner, cast.character.uid, "melee/dagger/0/", [monster.uid])
    assert queries() == before


@pytest.mark.parametrize(
    ("audience", "logged"), [("all", "Aslaug: Climb. Succeeded with 19"), ("blind", "Aslaug: Climb")]
)
def test_the_history_tells_what_a_test_came_to_unless_it_was_blind(cast, dice, audience, logged):
    dice += [17]
    trials.roll_test(cast.owner, cast.character.uid, "action.climb", dc=15, audience=audience)
    assert cast.character.history.unfiltered().first().text_en == logged


def test_a_sheets_numbers_roll_at_a_tap_only_in_a_session_and_only_for_its_player(cast):
    cast.buy("turning")

    def rolling(who, **query):
        sheet = LexborHTMLParser(client_of(who).get(cast.character.get_absolute_url(), query).content)
        buttons = sheet.css("[data-number][type=submit]")
        return {each.attributes["data-number"]: each.attributes.get("formaction") for each in buttons}

    assert not rolling(cast.owner)
    scenes.start_session(cast.gm)
    rolled = rolling(cast.owner)
    # Six attributes, three saves and the cover save, initiative, seventeen actions, and turning.
    assert len(rolled) == 6 + 4 + 1 + 17 + 1
    assert rolled["turning"] == reverse("table:turn_evil", args=[cast.campaign.pk, cast.character.uid])
    assert not rolling(cast.owner, explain="")
    assert not rolling(cast.other)


def test_the_gms_forms_say_what_they_concern(cast, evening):
    entry = evening.rolling([9], trials.roll_test, cast.owner, cast.character.uid, "save.will")
    for route, about in ("set_values", cast.character.uid), ("overrule_roll", evening.roll(entry).pk):
        page = client_of(cast.gm).get(reverse(f"table:{route}", args=[cast.campaign.pk, about]))
        assert "Aslaug" in LexborHTMLParser(page.text).css_first("h1").text()


def test_a_band_that_is_out_in_several_ways_is_called_beaten(cast, evening):
    tyra, (felled, fled) = evening.hero(using=["dagger"]), evening.foes("Ork", 2, life=1, defence=2)
    evening.rolling([20, 1], fights.start_fight, cast.gm, fights.Arrivals([tyra.uid, felled.uid, fled.uid]))
    evening.attack(tyra, felled, 15, 1, 20)
    fights.set_fled(cast.gm, [fled.uid], True)
    order = LexborHTMLParser(page(cast, cast.owner)).css("#turn-order small:not(.initiative)")
    assert order[-1].text().strip() == "Beaten"
