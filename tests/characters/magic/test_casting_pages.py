"""What the magic page and the table's hand offer."""

import pytest
from django.db import connection
from django.template import engines
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from characters.creation.actions import create_character
from characters.vitals.rests import new_day
from characters.vitals.wounds import record_damage
from monsters.models import Individual
from sessions.play.casting import cast_effect
from sessions.play.fights import Arrivals, join_fight, start_fight
from sessions.play.stances import regain_effect_points
from sessions.play.table_access import TableAccess
from table.regions.powers import Powers
from tests.cast import ASLAUG, client_of, refusal
from tests.characters.casters import give_rage, make_mage, make_priest
from tests.monsters.foes import monster


def hand(member, creature):
    member.refresh_from_db()
    table = TableAccess(member)
    [creature] = table.known([creature.uid])
    page = engines["jinja2"].from_string('{% from "table/powers.html" import powers %}{{ powers(magic) }}')
    return LexborHTMLParser(page.render({"magic": Powers.of(table, creature)}, RequestFactory().get("/")))


def magic_page(member, character):
    return LexborHTMLParser(client_of(member).get(reverse("table:magic", args=[character.pk])).text)


def offered(page, effect):
    return [span.text(deep=False) for span in page.css(f"#effect-{effect} .recipients span")]


def tap(member, form, **more):
    sent = {field.attributes["name"]: field.attributes["value"] or "" for field in form.css("[type=hidden]")}
    assert client_of(member).post(form.attributes["action"], sent | more).status_code == 303


def arrivals(cast, name, *party, hidden=False, **fields):
    ref = str(monster(cast, name, **fields).pk)
    return Arrivals([each.uid for each in party], ref=ref, hidden=hidden)


@pytest.mark.parametrize("page_of", [hand, magic_page])
def test_an_effect_on_oneself_takes_one_tap_and_one_on_others_lists_foes_in_sight_first(cast, page_of):
    mage = make_mage(cast)
    start_fight(cast.gm, arrivals(cast, "Skuggvarg", mage))
    join_fight(cast.gm, arrivals(cast, "Lurare", hidden=True))
    page = page_of(cast.owner, mage)
    assert offered(page, "sleep") == ["Skuggvarg 1", "Aslaug", "Ärla"]
    assert "Lurare" not in page.html
    assert "Lurare 1" in offered(page_of(cast.gm, mage), "sleep")
    assert not page.css("#effect-sleep-row > form")
    defence = cast.fresh(mage).sheet.defence["normal"].total
    tap(cast.owner, page.css_first("#effect-shield-row > form"), anyway=1)
    assert cast.fresh(mage).sheet.defence["normal"].total > defence


def test_healing_lists_only_the_wounded_and_can_go_to_someone_else(cast):
    priest = make_priest(cast)
    record_damage(cast.gm, cast.character, 1)
    page = magic_page(cast.owner, priest)
    assert offered(page, "cure_light_wounds") == ["Aslaug", "Someone else"]
    tap(cast.owner, page.css_first("#effect-cure_light_wounds form"), target_ids="", faces="3")
    assert priest.history.unfiltered().first().text.en.endswith("Healing: 5")
    assert cast.fresh().vitals.life == 6


def test_the_gm_casts_from_a_monsters_stat_block_and_a_player_cannot(cast):
    stated = {"grade": 1, "effect_points": 2, "caster_level": 1}
    start_fight(cast.gm, arrivals(cast, "Häxa", cast.character, stated=stated, spells=["magic_missile"]))
    witch = Individual.objects.get()
    form = hand(cast.gm, witch).css_first("#effect-magic_missile form")
    tap(cast.gm, form, target_ids=cast.character.uid, faces="2")
    assert cast.fresh().vitals.life == 7 - 3
    assert not hand(cast.owner, witch).text().strip()
    assert client_of(cast.owner).post(form.attributes["action"], {"key": "magic_missile"}).status_code == 403


def test_a_hand_is_empty_without_powers_and_uses_an_ability_in_one_tap(cast):
    assert not hand(cast.owner, cast.character).css("section")
    give_rage(cast)
    tap(cast.owner, hand(cast.owner, cast.character).css_first("#ability-rage form"))
    assert cast.fresh().vitals.ability_uses == {"rage": 1}


def test_a_hero_point_regains_what_was_just_paid_once_and_not_the_next_day(cast):
    mage = make_mage(cast)
    cast_effect(cast.owner, mage.uid, "light")
    assert not magic_page(cast.owner, mage).css(".regain")
    cast.set_options(hero_points=True)
    cast_effect(cast.owner, mage.uid, "light")
    tap(cast.owner, magic_page(cast.owner, mage).css_first("form:has(.regain)"))
    assert (cast.fresh(mage).vitals.effect_points_spent, cast.fresh(mage).hero_points) == (1, 4)
    assert not hand(cast.owner, mage).css(".regain")
    cast_effect(cast.owner, mage.uid, "light")
    new_day(cast.gm)
    assert refusal(regain_effect_points, cast.owner, mage.uid) == "No effect was just cast."


def test_the_sheet_lists_a_repeated_effect_once_and_no_spent_hero_point(cast):
    cast.set_options(hero_points=True)
    mage = make_mage(cast)
    start_fight(cast.gm, arrivals(cast, "Skuggvarg", mage))
    for _ in range(2):
        cast_effect(cast.owner, mage.uid, "shield")
    regain_effect_points(cast.owner, mage.uid)
    sheet = LexborHTMLParser(client_of(cast.owner).get(mage.get_absolute_url()).text)
    assert [tag.text(deep=False).strip() for tag in sheet.css(".conditions li")] == ["Shield"]


def test_more_targets_cost_the_magic_page_no_more_queries(cast):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            magic_page(cast.owner, mage)
        return len(asked)

    mage = make_mage(cast)
    start_fight(cast.gm, arrivals(cast, "Skuggvarg", mage))
    few = queries()
    join_fight(cast.gm, arrivals(cast, "Vätte", create_character(cast.other, "Björnulf", ASLAUG)))
    assert queries() == few
