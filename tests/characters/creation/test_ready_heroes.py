"""A hero in one tap, by the same rules as any other."""

import pytest
from django.core.management import call_command

from characters.creation import ready
from characters.faces import face_by_lot, face_of
from characters.magic.spells import known_spells
from characters.vitals import wounds
from rules.character.advancement import check_creation_values
from rules.character.heroes import HEROES
from rules.gear.shopping import is_trained
from sessions.play import hints, trials
from tests.cast import ASLAUG, client_of, refusal


@pytest.mark.parametrize("key", HEROES)
def test_the_attributes_are_legal_for_every_sum(key):
    for total in range(-24, 25):
        values = HEROES[key].attributes_summing_to(total)
        check_creation_values(values, total)
        assert next(iter(values.values())) == max(values.values())


@pytest.mark.parametrize("die", [1, 6])
@pytest.mark.parametrize("key", HEROES)
def test_a_hero_is_armed_and_has_spent_six_points_however_the_gold_falls(cast, dice, key, die):
    dice[:] = [die] * 5
    face = face_by_lot(ready.lot_of(cast.other), key)
    hero = cast.fresh(ready.make_hero(cast.other, key, "Tyra"))
    dice.clear()
    weapon = hero.build.equipped("weapons")
    assert is_trained(hero.build, cast.campaign.book.weapons[weapon.key])
    assert (hero.build.points_unspent, hero.build.level, face_of(hero)[:2]) == (0, 1, face[:2])
    prices = (cast.campaign.book.goods(each.table)[each.key].price * each.quantity for each in hero.carried)
    assert hero.copper + sum(prices) == 3 * die * 10 * 100
    assert len(known_spells(hero)) == 4 * (key == "mage")
    call_command("verify")


def test_swapping_keeps_the_gold_and_the_die_and_leaves_nothing_of_the_other(cast):
    def state():
        now = cast.fresh(hero)
        return now.copper, now.sheet.stamina.total, now.attributes, sorted(each.key for each in now.carried)

    hero = ready.make_hero(cast.other, "warrior", "Tyra")
    before = state()
    for key in "mage", "priest", "mage":
        ready.swap_hero(cast.other, hero, key, "Ärla")
    assert (cast.fresh(hero).name, len(known_spells(hero)), state()[1]) == ("Ärla", 4, 0)
    ready.swap_hero(cast.other, hero, "warrior", "Tyra")
    assert (state(), known_spells(hero)) == (before, {})
    call_command("verify")


def test_once_play_has_begun_only_the_gm_changes_the_start(cast):
    hero = ready.make_hero(cast.other, "scout", "Tyra")
    assert "sum" in refusal(ready.change_start, cast.other, hero, ASLAUG | {"strength": 4})
    ready.change_start(cast.other, hero, ASLAUG)
    trials.roll_test(cast.other, hero.uid, "action.hide")
    assert "Play has begun" in refusal(ready.swap_hero, cast.other, hero, "mage", "Ärla")
    assert "Play has begun" in refusal(ready.change_start, cast.other, hero, HEROES["mage"].attributes)
    assert cast.fresh(hero).attributes == ASLAUG


def test_with_too_few_starting_points_one_builds_freely(cast):
    cast.set_options(starting_points=2)
    assert (
        client_of(cast.other)
        .get(f"{cast.campaign.get_absolute_url()}characters/heroes/")
        .url.endswith("/new/")
    )


def test_a_first_wound_and_a_first_award_explain_themselves_once(cast):
    def hint():
        page = client_of(cast.owner).get(f"{cast.campaign.get_absolute_url()}table/").content.decode()
        return [each for each in ("wound", "FP") if f"Your first {each}" in page]

    cast.owner.user.hints_left = "turn wound points"
    cast.owner.user.save()
    assert hint() == []
    wounds.record_damage(cast.gm, cast.character, 1)
    cast.give(fp=1)
    assert hint() == ["wound"]
    hints.dismiss_hint(cast.owner, "wound")
    assert hint() == ["FP"]
    hints.dismiss_hint(cast.owner, "points")
    assert hint() == []
