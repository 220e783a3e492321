from dataclasses import replace

import pytest

from rules.character import losses
from rules.character.advancement import purchase
from rules.character.build import Choice, Faith, Improvement
from rules.character.losses import Cause
from rules.character.sheet import Sheet
from rules.dice import seeded_roller
from rules.options import Options
from rules.tables.book import BOOK
from rules.text import Refused
from tests.rules.casters import build_with, mage, priest


def drained(build, code, cause=Cause.DRAIN):
    return losses.lose(Choice.parse(code), build, BOOK, cause).after


def test_a_drain_refunds_nothing_and_leaves_the_level():
    after = drained(build_with(*["defence"] * 6), "defence")
    assert (after.count("defence"), after.points_unspent, after.level) == (5, 0, 1)


def test_what_was_drained_is_bought_again_at_full_price():
    after = replace(drained(build_with(strength=4), "attribute:strength"), points_received=3)
    bought = after.improved(purchase(Choice("attribute", "strength"), after, BOOK, Options()))
    assert (after.attribute("strength"), bought.attribute("strength"), bought.points_unspent) == (3, 4, 0)


def test_a_bought_attribute_point_goes_before_one_from_creation():
    first = losses.lose(Choice("attribute", "wisdom"), build_with("life", "attribute:wisdom", wisdom=1), BOOK)
    second = losses.lose(first.choice, first.after, BOOK)
    assert (first.place, second.place, second.after.attribute("wisdom")) == (1, None, 0)


def test_an_attribute_stops_at_minus_4():
    with pytest.raises(Refused, match="stops at −4"):
        drained(drained(build_with(strength=-3), "attribute:strength"), "attribute:strength")


def test_the_latest_stamina_die_is_the_one_lost():
    build = build_with().improved(*(Improvement(Choice("stamina"), 0, die) for die in (2, 6)))
    assert Sheet(drained(build, "stamina")).stamina.total == 2


def test_a_drain_may_leave_a_feat_dormant():
    build = build_with("feat:dodge", dexterity=1)
    after = drained(build, "attribute:dexterity")
    assert Sheet(build).feats
    assert (Sheet(after).feats, after.count("feat", "dodge")) == ([], 1)


@pytest.mark.parametrize(
    ("base", "upper"),
    [
        ("armour_training:medium", "armour_training:heavy"),
        ("shield_training:medium", "shield_training:large"),
        ("read_spells", "spell_grade"),
    ],
)
def test_what_another_improvement_builds_on_goes_last(base, upper):
    build = build_with(base, upper)
    with pytest.raises(Refused, match="must go first"):
        drained(build, base)
    assert not drained(drained(build, upper), base).held


def test_what_is_not_held_cannot_be_lost():
    with pytest.raises(Refused, match="none to lose"):
        drained(build_with(), "defence")
    with pytest.raises(Refused, match="no improvement"):
        drained(build_with(), "luck")


def test_a_lapse_takes_only_the_powers_of_faith():
    possible = losses.possible(priest(1, "turning", "defence").build, BOOK, Cause.LAPSE)
    assert [loss.choice.code for loss in possible] == ["miracle_grade", "miracle_point", "turning"]
    assert losses.possible(mage().build, BOOK, Cause.LAPSE) == []


def test_after_a_lapse_the_atonement_comes_before_the_purchase():
    after = replace(drained(priest().build, "miracle_grade", Cause.LAPSE), points_received=9)
    with pytest.raises(Refused, match="atonement"):
        purchase(Choice("miracle_grade"), replace(after, faith=Faith.LAPSED), BOOK, Options())
    assert purchase(Choice("miracle_grade"), after, BOOK, Options()).paid == 2


@pytest.mark.parametrize("seed", range(3))
def test_chance_can_drain_everything_one_thing_at_a_time(seed):
    build = mage(2, "armour_training:medium", "armour_training:heavy", "feat:extend").build
    roller = seeded_roller(seed)
    for _ in range(8 + 6 * 4):
        possible = losses.possible(build, BOOK)
        (face,) = losses.chance_die(possible).roll(roller)
        build = possible[face - 1].after
    assert {number.total for number in Sheet(build).attributes.values()} == {-4}
    with pytest.raises(Refused, match="nothing left"):
        losses.chance_die(losses.possible(build, BOOK))
