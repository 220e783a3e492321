"""Magic things: what is hidden counts, and is told to nobody."""

import json

import pytest
from django.urls import reverse

from characters.access import CharacterAccess
from characters.files.download import portable
from characters.gear import carrying, shop, things
from characters.models import Item
from dunkel.verify import discrepancies
from home.undoing import undo_whole
from rules import character_file
from rules.random_tables import included_tables
from sessions.play import casting, gm_overrides, trials
from sessions.play.things import appraise_thing, use_thing
from sessions.stash.actions import move_item, stash_of
from tests.adventures.tower import give, held_by, shown_loot, stashed, thing
from tests.cast import client_of, refusal, text_of
from tests.exchange.api.bots import Bot
from tests.sessions.steps import settle


def dagger(plus):
    return thing("Ormtand", "Krokig dolk", table="weapons", key="dagger", enchantment=plus, worth=123_400)


def read(member, address):
    return text_of(client_of(member).get(address)).replace("\xa0", " ")


def table_of(member):
    return read(member, reverse("table:table", args=[member.campaign_id]))


def shown_rolls(member, entry):
    return [(each["total"], each["success"]) for each in Bot(member).get(f"feed/{entry.pk}")["rolls"]]


def test_a_hidden_plus_decides_the_blow_and_the_player_gets_the_plain_totals(evening):
    tyra, troll = evening.hero(), evening.foe()
    give(evening.gm, tyra, dagger(2), in_hand=True)
    evening.fight(tyra, troll)
    entry = evening.attack(tyra, troll, 13, 3)

    assert evening.health(troll)[1] == 20 - (3 + 2)
    assert shown_rolls(evening.anna, entry) == [(13, True), (3, None)]
    assert shown_rolls(evening.gm, entry) == [(15, True), (5, None)]
    assert "Hidden from the players" not in table_of(evening.anna)
    assert "Hidden from the players" in table_of(evening.gm)
    assert ["+2 in hidden damage" in table_of(each) for each in (evening.gm, evening.anna)] == [True, False]


def test_a_hidden_minus_turns_a_hit_into_a_miss(evening):
    tyra, troll = evening.hero(), evening.foe()
    give(evening.gm, tyra, dagger(-1), in_hand=True)
    evening.fight(tyra, troll)
    assert shown_rolls(evening.anna, evening.attack(tyra, troll, 15)) == [(15, False)]


def test_hidden_armour_stops_a_blow_that_the_sheets_defence_would_not(evening):
    tyra, troll = evening.hero(), evening.foe()
    give(evening.gm, tyra, thing("Skyddsring", "Ring", bonuses={"defence": 2}), in_hand=True)
    evening.fight(troll, tyra)
    evening.attack(troll, tyra, 6)  # 11, against 10 and the hidden 2.
    assert (evening.defence(tyra), evening.health(tyra)[1]) == (10, 5)


@pytest.mark.parametrize(("worn", "success"), [(True, True), (False, False)])
def test_a_hidden_bonus_on_saves_counts_only_while_it_is_worn(evening, worn, success):
    tyra = evening.hero()
    give(evening.gm, tyra, "steel_ring", in_hand=worn)
    [asked] = trials.request_test(evening.gm, [tyra.uid], "save.will", dc=11)
    evening.answer(10)
    assert shown_rolls(evening.anna, asked) == [(10, success)]


def test_all_that_a_player_gets_is_the_same_as_for_a_plain_thing_of_those_looks(evening, cast):
    tyra = evening.hero()
    item = give(evening.gm, tyra, dagger(0), in_hand=True)

    def received():
        bot, hero = Bot(evening.anna), cast.fresh(tyra)
        file = json.loads(character_file.write(portable(CharacterAccess(evening.anna, hero))))
        page = read(evening.anna, reverse("characters:gear", args=[tyra.pk]))
        return bot.get(f"characters/{tyra.uid}"), file["gear"], "1 234" in page or "Ormtand" in page

    plain = received()
    things.change_thing(evening.gm, item.thing_id, dagger(3).model_copy(update={"bonuses": {"life": 4}}))
    assert received() == plain
    assert not plain[-1]


def test_identifying_puts_the_truth_on_the_sheet_and_can_be_undone(evening):
    tyra = evening.hero()
    item = give(evening.gm, tyra, dagger(2), in_hand=True)

    def known():
        return held_by(tyra), evening.now(tyra).sheet.attacks[0].bonus.total

    entry = things.identify_thing(evening.gm, item.thing_id)
    assert known() == ({"Ormtand +2": 1}, 2)
    undo_whole(evening.gm, entry.pk)
    assert known() == ({"Krokig dolk": 1}, 0)
    assert "Ormtand" not in table_of(evening.anna)


def test_detect_magic_identifies_the_partys_things_but_tells_no_curse_or_worth(evening, cast):
    arla = evening.mage("detect_magic")
    give(evening.gm, arla, "barrow_sword")
    shown_loot(evening.gm, "Seeing stone\nCup, worth 77 gp")
    casting.cast_effect(evening.anna, arla.uid, "detect_magic")

    assert held_by(arla) == {"The barrow king's sword +1": 1}
    assert stashed(cast.campaign) == {"Seeing stone": 1, "Cup": 1}
    gear = read(evening.anna, reverse("characters:gear", args=[arla.pk]))
    assert "whetstone" in gear
    assert "a mile nearer" not in gear
    assert "77 gp" not in table_of(evening.anna)


def test_a_clinging_thing_lets_go_only_for_the_gm(evening):
    tyra, friend = evening.hero(using=["dagger"]), evening.hero("Bodil")
    plain, item = tyra.items.get(), give(evening.gm, tyra, "oathbreaker")
    carrying.equip(evening.anna, tyra, item.pk, True)
    curse = item.thing.thing.curse.en
    assert (curse in table_of(evening.gm), curse in table_of(evening.anna)) == (True, False)
    for attempt in (
        lambda: carrying.equip(evening.anna, tyra, item.pk, False),
        lambda: carrying.drop_item(evening.anna, tyra, item.pk),
        lambda: carrying.give_item(evening.anna, tyra, item.pk, friend.pk),
        lambda: shop.sell_item(evening.anna, tyra, item.pk),
    ):
        assert "will not let go of Tyra" in refusal(attempt)
    carrying.equip(evening.gm, tyra, item.pk, False)
    carrying.equip(evening.anna, tyra, plain.pk, True)
    assert not Item.objects.get(pk=item.pk).equipped


def test_a_player_cannot_copy_a_magic_thing_by_raising_its_count(evening):
    tyra = evening.hero()
    item = give(evening.gm, tyra, "healing_brew")
    carrying.alter_item(evening.gm, tyra, item.pk, {}, 1, recount=carrying.Recount(1, 5))
    assert [each.quantity for each in Item.objects.filter(thing=item.thing_id)] == [1]


def test_a_healing_brew_heals_is_gone_and_comes_back_with_an_undo(evening, cast):
    tyra = evening.hero(constitution=4)
    gm_overrides.set_values(evening.gm, tyra.uid, life=1)
    item = give(evening.gm, tyra, "healing_brew")
    entry = evening.rolling([1, 2], use_thing, evening.anna, tyra.uid, item.pk)
    assert (evening.health(tyra)[1], held_by(tyra)) == (1 + 1 + 2 + 2, {})
    undo_whole(evening.gm, entry.pk)
    assert (evening.health(tyra)[1], held_by(tyra)) == (1, {"Unmarked brew": 1})
    assert list(discrepancies(cast.campaign)) == []


def test_a_sleeping_brew_looks_the_same_and_fells_whoever_fails_the_save(evening):
    tyra = evening.hero()
    item = give(evening.gm, tyra, "sleeping_brew")
    evening.rolling([14], use_thing, evening.anna, tyra.uid, item.pk)
    assert evening.conditions(tyra) == ["Asleep"]
    assert "it was Sleeping brew" in table_of(evening.gm)
    assert "Sleeping brew" not in table_of(evening.anna)


@pytest.mark.parametrize(("face", "name"), [(1, "Healing brew"), (2, "Sleeping brew"), (3, "Raging brew")])
def test_it_takes_luck_to_pick_the_right_troll_brew(evening, cast, face, name):
    evening.rolling([face], shown_loot, evening.gm, "Trollbrygd")
    assert stashed(cast.campaign) == {"Unmarked brew": 1}
    assert cast.campaign.magic_things.get().thing.name.en == name


def test_a_brew_is_poured_into_the_helpless_but_not_into_someone_elses_waking_character(evening):
    tyra, bodil = evening.hero(), evening.hero("Bodil", by=evening.bertil)
    item = give(evening.gm, tyra, "healing_brew")
    assert "can drink unaided" in refusal(use_thing, evening.anna, tyra.uid, item.pk, [bodil.uid])
    gm_overrides.set_values(evening.gm, bodil.uid, life=0)
    evening.rolling([1, 1], use_thing, evening.anna, tyra.uid, item.pk, [bodil.uid])
    assert evening.health(bodil)[1] == 4


def test_a_scroll_casts_its_spell_and_crumbles(evening):
    tyra, vatte = evening.hero(), evening.foe("Vätte", life=4)
    evening.fight(tyra, vatte)
    item = give(evening.gm, tyra, "lullaby_scroll")
    evening.rolling([2], use_thing, evening.anna, tyra.uid, item.pk, [vatte.uid])
    assert (evening.conditions(vatte), held_by(tyra)) == (["Asleep"], {})


def test_a_scroll_that_is_read_at_nobody_says_that_nothing_happens(evening):
    tyra = evening.hero()
    entry = use_thing(evening.anna, tyra.uid, give(evening.gm, tyra, "lullaby_scroll").pk)
    assert entry.text.en == "Tyra reads Roll of birch bark. Nothing seems to happen"


def test_a_wand_works_once_it_is_identified_and_until_its_charges_are_spent(evening):
    tyra, troll = evening.hero(), evening.foe()
    evening.fight(tyra, troll)
    item = give(evening.gm, tyra, thing("Stav", "Pinne", use="invoke", effect="magic_missile", charges=1))
    use = use_thing, evening.anna, tyra.uid, item.pk, [troll.uid]
    assert "nothing that can be used" in refusal(*use)
    things.identify_thing(evening.gm, item.thing_id)
    entry = evening.rolling([3], *use)
    assert evening.health(troll)[1] < 20
    assert refusal(*use) == "It has no charges left."
    undo_whole(evening.gm, entry.pk)
    evening.rolling([3], *use)
    assert held_by(tyra) == {"Stav": 1}


@pytest.mark.parametrize(("counted", "left"), [(True, {"Arrow": 19}), (False, {"Arrows, a score": 1})])
def test_arrows_are_counted_only_as_an_option(evening, cast, counted, left):
    cast.set_options(count_arrows=counted)
    tyra, troll = evening.hero(using=["shortbow"]), evening.foe()
    tyra.items.create(table="items", key="arrows")
    evening.fight(tyra, troll)
    evening.attack(tyra, troll, 2)
    assert held_by(tyra) == {"Shortbow": 1} | left


def test_a_dagger_plus_one_in_a_wrap_up_is_a_weapon_and_sells_as_an_enchanted_one(evening, cast):
    settle(cast, cast.character, finds="Dolk +1")
    move_item(cast.owner, cast.character, stash_of(cast.campaign).items.get().pk, 1, take=True)
    [item] = cast.fresh().carried
    assert (item.table, item.key, item.enchantment) == ("weapons", "dagger", 1)
    shop.sell_item(cast.owner, cast.character, item.pk)
    assert cast.fresh().copper == (200 + 200_000) // 2


def test_an_unidentified_thing_fetches_the_plain_price_and_a_known_valuable_its_worth(evening, cast):
    tyra = evening.hero()
    shop.sell_item(evening.anna, tyra, give(evening.gm, tyra, dagger(3)).pk)
    assert cast.fresh(tyra).copper == 200 // 2
    cup = give(evening.gm, tyra, thing("Bägare", "Bägare", magic=False, worth=5000))
    assert refusal(shop.sell_item, evening.anna, tyra, cup.pk)
    things.identify_thing(evening.gm, cup.thing_id)
    shop.sell_item(evening.anna, tyra, cup.pk)
    assert cast.fresh(tyra).copper == 100 + 5000


def test_appraising_a_valuable_uses_its_true_worth(evening, cast):
    cup = give(evening.gm, cast.character, thing("Bägare", "Bägare", magic=False, worth=7700))
    evening.rolling([20], appraise_thing, evening.gm, cup.thing_id)
    assert "77 gp" in table_of(evening.anna)


def test_wayward_magic_costs_the_points_and_may_lose_the_spell(evening, cast):
    cast.set_options(wayward_magic=True)
    arla = evening.mage("shield")
    fails = next(each for each in included_tables()["mishaps"].entries if each.does == "fails")
    evening.rolling([1, fails.faces[0]], casting.cast_effect, evening.anna, arla.uid, "shield")
    assert (evening.conditions(arla), evening.now(arla).vitals.effect_points_spent) == ([], 1)
    assert fails.text.en in table_of(evening.anna)
    evening.rolling([2], casting.cast_effect, evening.anna, arla.uid, "shield")
    assert len(evening.conditions(arla)) == 1
