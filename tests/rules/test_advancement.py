from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.character.advancement import check_creation_values, die_for, offers, purchase
from rules.character.build import Choice, Faith, Improvement
from rules.character.prerequisites import check_nothing_breaks, unsupported
from rules.character.sheet import Sheet
from rules.options import Options
from rules.tables.book import BOOK
from rules.text import Refused
from tests.rules.builds import build, gear, refusal, seeded, sheet, shown

OPTIONS = Options()


def buy(code, buyer, *, book=BOOK, options=OPTIONS, gift=False):
    return buyer.improved(purchase(Choice.parse(code), buyer, book, options, gift=gift))


def offered(to):
    return {offer.choice.code: offer for section in offers(to, OPTIONS).values() for offer in section}


def test_aslaugs_attributes_sum_to_three_only_once_her_wisdom_is_lowered():
    check_creation_values(build(strength=2, constitution=2, wisdom=-1).attributes, OPTIONS.attribute_sum)
    too_good = build(strength=2, constitution=2).attributes
    assert "sum to +4, but must sum to +3" in refusal(check_creation_values, too_good, 3).en


def test_the_sum_must_be_met_exactly_unless_the_gm_overrules():
    weak = build(strength=2).attributes
    assert "sum to +2" in refusal(check_creation_values, weak, 3).en
    check_creation_values(weak, None)


@pytest.mark.parametrize("value", [5, -5])
def test_no_attribute_starts_beyond_four(value):
    check_creation_values(build(strength=4, wisdom=-4).attributes, 0)
    assert "Visdom" in refusal(check_creation_values, build(wisdom=value).attributes, None).sv


@pytest.mark.parametrize(
    ("points", "level", "to_go"), [(0, 0, 6), (6, 1, 6), (11, 1, 1), (12, 2, 6), (18, 3, 6)]
)
def test_six_points_make_a_level(points, level, to_go):
    assert (build(points=points).level, build(points=points).points_to_next_level) == (level, to_go)


def test_level_counts_points_received_not_points_left():
    spent = buy("attribute:wisdom", build(points=12))
    assert (spent.level, spent.points_unspent) == (2, 9)


def test_a_drain_refunds_nothing_and_the_loss_can_be_bought_again():
    drained = build(points=6).improved(Improvement(Choice("armour_training", "medium"), 1, lost=True))
    assert (drained.level, drained.points_unspent) == (1, 5)
    assert buy("armour_training:medium", drained).points_unspent == 4


@pytest.mark.parametrize(
    ("code", "price"),
    [
        ("attribute:charisma", 3),
        ("spell_grade", 2),
        ("miracle_grade", 2),
        *((code, 1) for code in ("save:fortitude", "save:reflex", "save:will", "life", "stamina", "defence")),
        *((code, 1) for code in ("combat_value", "armour_training:medium", "shield_training:medium")),
        *((code, 1) for code in ("weapon_training:pike", "action:hide", "read_spells", "spell_point")),
        *((code, 1) for code in ("miracle_point", "turning", "feat:blind_fight")),
    ],
)
def test_an_improvement_costs_its_price_and_not_a_point_less(code, price):
    needs = ["read_spells"] if code.startswith("spell_") else []
    assert buy(code, build(*needs, points=price)).points_unspent == 0
    assert "1 more needed" in refusal(buy, code, build(*needs, points=price - 1)).en


def test_aslaugs_three_saved_points_raise_her_wisdom_to_zero():
    aslaug = buy("attribute:wisdom", build(points=3, strength=2, constitution=2, wisdom=-1))
    assert (Sheet(aslaug).attributes["wisdom"].total, aslaug.points_unspent) == (0, 0)


def test_bjornulfs_one_point_buys_combat_value_plus_one():
    assert Sheet(buy("combat_value", build(points=1))).combat_value.shown == "+1"


def test_purchases_stop_at_plus_four_unless_the_campaign_lifts_the_cap():
    strongest = buy("attribute:strength", build(points=6, strength=3))
    assert "+4" in refusal(buy, "attribute:strength", strongest).en
    assert (
        buy("attribute:strength", strongest, options=Options(attribute_cap=False)).attribute("strength") == 5
    )


def test_a_drained_attribute_can_be_bought_back_to_the_cap():
    drained = build("attribute_loss:strength", points=3, strength=4)
    assert buy("attribute:strength", drained).attribute("strength") == 4


@pytest.mark.parametrize(
    ("code", "first", "reason"),
    [
        ("armour_training:heavy", "armour_training:medium", "Kräver träning i medeltungt pansar"),
        ("shield_training:large", "shield_training:medium", "Kräver träning i medelstor sköld"),
        ("spell_grade", "read_spells", "Kräver Läsa trollformler"),
        ("spell_point", "read_spells", "Kräver Läsa trollformler"),
        ("feat:dodge", "attribute:dexterity", "Kräver Händighet +1"),
    ],
)
def test_a_prerequisite_must_come_first_and_go_last(code, first, reason):
    blank = build(points=6)
    assert reason in refusal(buy, code, blank).sv
    both = buy(code, buy(first, blank))
    without_first = replace(both, improvements=both.improvements[1:])
    assert reason in refusal(check_nothing_breaks, both, without_first, BOOK).sv
    check_nothing_breaks(both, replace(both, improvements=both.improvements[:1]), BOOK)


@pytest.mark.parametrize("faith", ["miracle_grade", "miracle_point", "turning"])
def test_magic_and_faith_exclude_each_other_whichever_comes_first(faith):
    assert "never both" in refusal(buy, faith, build("read_spells", points=6)).en
    assert "never both" in refusal(buy, "read_spells", build(faith, points=6)).en


@pytest.mark.parametrize(
    "code",
    [
        "armour_training:medium",
        "shield_training:medium",
        "weapon_training:pike",
        "read_spells",
        "feat:blind_fight",
    ],
)
def test_what_is_learnt_once_is_not_sold_twice(code):
    assert "Already learnt" in refusal(buy, code, build(code, points=6)).en
    assert code in offered(sheet())
    assert code not in offered(sheet(code))


@pytest.mark.parametrize(
    "code",
    [
        *("cover_save", "save:cover", "save", "life:extra", "attribute_loss:strength", "action:swim", ""),
        *(
            "weapon_training:dagger",
            "armour_training:light",
            "shield_training:small",
            "feat:improved_critical",
        ),
    ],
)
def test_what_the_rules_do_not_sell_is_refused(code):
    refusal(buy, code, build(points=6))


@pytest.mark.parametrize("faith", [Faith.LAPSED, Faith.SUSPENDED])
def test_a_lapsed_believer_buys_no_powers_before_atoning(faith):
    lapsed = replace(build(points=6), faith=faith)
    assert "atonement" in refusal(buy, "turning", lapsed).en
    assert buy("life", lapsed).count("life") == 1


def test_a_gift_is_free_but_still_needs_its_prerequisites():
    assert buy("attribute:wisdom", build(), gift=True).points_unspent == 0
    assert "Requires" in refusal(buy, "spell_grade", build(), gift=True).en


def test_a_mighty_feat_costs_two():
    book = BOOK.amended([("feats", "blind_fight", {"mighty": True})])
    assert buy("feat:blind_fight", build(points=2), book=book).points_unspent == 0


def test_a_new_price_does_not_rewrite_what_was_paid():
    dearer = BOOK.amended([("improvements", "life", {"price": 2})])
    assert buy("life", buy("life", build(points=6)), book=dearer).points_unspent == 3


def test_nobody_can_train_in_a_retired_weapon():
    book = BOOK.amended([("weapons", "pike", {"retired": True})])
    assert "No longer" in refusal(buy, "weapon_training:pike", build(points=1), book=book).en


def test_only_stamina_is_rolled_for():
    assert (die_for(Choice("stamina")).sides, die_for(Choice("life"))) == ([6], None)


def test_an_offer_shows_what_it_would_change():
    assert shown(offered(sheet(dexterity=2, using=["studded_leather"]))["defence"].changes) == {
        "Defence": ("15", "16"),
        "Touch defence": ("12", "13"),
        "Defence from behind": ("15", "16"),
        "Cover save": ("+5", "+6"),
    }


def test_an_offer_of_stamina_shows_the_range_of_the_die():
    assert shown(offered(sheet(dice=[4], constitution=-2))["stamina"].changes) == {"Stamina": ("2", "3–6")}


def test_an_offer_of_stamina_shows_the_range_even_if_a_low_die_would_change_nothing():
    cursed = sheet(using=[gear("cloak", bonuses={"stamina": -3})])
    assert shown(offered(cursed)["stamina"].changes) == {"Stamina": ("0", "0–3")}


def test_an_offer_of_weapon_training_shows_the_attack_before_the_weapon_is_owned():
    changes = offered(sheet(strength=1))["weapon_training:battleaxe"].changes
    assert shown(changes) == {"Battleaxe, melee": ("−3", "+1")}


@settings(seeded, max_examples=15)
@given(st.integers(0, 12), st.data())
def test_whatever_is_offered_can_be_bought_and_never_overdraws_or_breaks_a_rule(points, data):
    buyer = build(points=points, strength=3)
    while open_offers := [each for each in offered(Sheet(buyer)).values() if not each.obstacle]:
        kind = data.draw(st.sampled_from(sorted({each.choice.key for each in open_offers})))
        offer = data.draw(st.sampled_from([each for each in open_offers if each.choice.key == kind]))
        left = buyer.points_unspent - offer.price
        buyer = buy(offer.choice.code, buyer)
        assert buyer.points_unspent == left >= 0
        assert unsupported(buyer, BOOK) == {}
    assert (buyer.points_unspent, buyer.level) == (0, points // 6)
    with pytest.raises(Refused):
        buy("life", buyer)
