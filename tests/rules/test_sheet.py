from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.character.build import Bonus, Choice, Improvement
from rules.character.choices import all_choices
from rules.character.sheet import Sheet
from rules.tables.book import BOOK
from rules.terms import ATTRIBUTES
from rules.text import Text
from tests.rules.builds import build, gear, seeded, sheet

HAMPERED = {"climb", "jump", "balance", "escape", "hide"}


def totals(numbers):
    return {key: number.total for key, number in numbers.items()}


def attacks(of):
    return {(each.weapon.key, each.use): (each.bonus.total, str(each.damage)) for each in of.attacks}


def bonus(number, amount):
    return Bonus(number, amount, Text.same("Blessing"))


def test_an_ordinary_human_has_five_life_defence_ten_and_speed_nine():
    plain = sheet()
    assert {key: total for key, total in totals(plain.numbers).items() if total} == {
        "life": 5,
        "defence.normal": 10,
        "defence.touch": 10,
        "defence.behind": 10,
        "speed": 9,
    }
    assert (plain.casting, plain.turning, plain.attacks) == (None, None, [])


def test_life_is_five_plus_constitution_plus_improvements():
    assert sheet("life", "life", constitution=2).life.total == 9


def test_life_is_at_least_one():
    assert (
        sheet("attribute_loss:constitution", "attribute_loss:constitution", constitution=-4).life.total == 1
    )


@pytest.mark.parametrize(
    ("constitution", "stamina"), [(2, 3 + 5 + 8), (0, 10), (-2, 1 + 1 + 4), (-4, 1 + 1 + 2)]
)
def test_each_stamina_die_adds_constitution_and_gives_at_least_one(constitution, stamina):
    assert sheet(dice=[1, 3, 6], constitution=constitution).stamina.total == stamina


def test_a_raised_constitution_reaches_dice_already_rolled():
    before = build(dice=[2, 5])
    after = Sheet(before.improved(Improvement(Choice("attribute", "constitution"), 3)))
    assert (after.stamina.total, after.life.total, after.saves["fortitude"].total) == (9, 6, 1)


def test_each_save_has_its_attribute_and_its_improvements():
    saves = sheet("save:will", "save:will", "save:reflex", constitution=3, dexterity=1, wisdom=-3).saves
    assert totals(saves) == {"fortitude": 3, "reflex": 2, "will": -1}


def test_the_cover_save_is_reflex_armour_and_defence_but_no_shield():
    guard = sheet("save:reflex", "defence", "defence", dexterity=1, using=["studded_leather", "small_shield"])
    assert guard.cover_save.total == (1 + 1) + 3 + 2


def test_bjornulf_has_seventeen_thirteen_to_touch_and_fifteen_from_behind():
    bjornulf = sheet("defence", "shield_training:medium", dexterity=2, using=["leather", "medium_shield"])
    assert totals(bjornulf.defence) == {"normal": 17, "touch": 13, "behind": 15}


@pytest.mark.parametrize(
    ("training", "using", "defence"),
    [
        ([], ["small_shield"], 11),
        ([], ["medium_shield"], 10),
        (["shield_training:medium"], ["large_shield"], 10),
        (["shield_training:medium", "shield_training:large"], ["large_shield"], 14),
        ([], ["small_shield", "staff"], 10),
        ([], ["small_shield", "shortbow"], 10),
        ([], ["small_shield", "staff", "dagger"], 11),
    ],
)
def test_a_shield_counts_only_with_training_and_a_free_hand(training, using, defence):
    normal = sheet(*training, using=using).defence["normal"]
    assert normal.total == defence
    assert bool(normal.notes) == (defence == 10)


def test_gear_that_is_only_carried_changes_no_number():
    packed = [
        gear(key, equipped=False, bonuses={"life": 1}) for key in ("full_plate", "small_shield", "rope")
    ]
    assert totals(sheet(using=packed).numbers) == totals(sheet().numbers)


def test_untrained_armour_protects_in_full_and_hampers_only_attacks_and_marked_actions():
    clad, bare = sheet(using=["chainmail", "dagger"]), totals(sheet().numbers)
    assert {key: total - bare[key] for key, total in totals(clad.numbers).items() if total != bare[key]} == {
        "defence.normal": 5,
        "defence.behind": 5,
        "cover_save": 5,
        **{f"action.{key}": -5 for key in HAMPERED},
    }
    assert attacks(clad) == {("dagger", "melee"): (-5, "1t4"), ("dagger", "thrown"): (-5, "1t4")}
    noted = {key for key, number in clad.attributes.items() if number.notes}
    assert noted == {"strength", "constitution", "dexterity"}


@pytest.mark.parametrize(
    ("training", "armour", "penalty"),
    [
        ([], "studded_leather", 0),
        ([], "scale", -4),
        (["armour_training:medium"], "scale", 0),
        (["armour_training:medium"], "banded", -6),
        (["armour_training:medium", "armour_training:heavy"], "full_plate", 0),
    ],
)
def test_each_weight_of_armour_needs_its_own_training(training, armour, penalty):
    assert sheet(*training, using=[armour]).actions["climb"].total == penalty


def test_each_action_follows_its_attribute_and_its_improvements():
    values = {
        "strength": 1,
        "constitution": 2,
        "dexterity": 3,
        "intelligence": 4,
        "wisdom": -1,
        "charisma": -2,
    }
    assert totals(sheet("action:spot", **values).actions) == {
        **dict.fromkeys(["climb", "jump"], 1),
        "concentration": 2,
        **dict.fromkeys(["balance", "escape", "hide"], 3),
        **dict.fromkeys(["appraise", "decipher", "forge", "search"], 4),
        "heal": -1,
        "spot": 0,
        **dict.fromkeys(["bluff", "disguise", "intimidate", "diplomacy", "gather_information"], -2),
    }


def test_strength_aims_in_melee_dexterity_at_range_and_only_missiles_lack_strength_damage():
    hunter = sheet("combat_value", strength=2, dexterity=-1, using=["shortspear", "sling"])
    assert attacks(hunter) == {
        ("shortspear", "melee"): (3, "1t6+2"),
        ("shortspear", "thrown"): (0, "1t6+2"),
        ("sling", "missile"): (0, "1t4"),
    }


def test_a_martial_weapon_costs_four_without_its_own_training():
    assert attacks(sheet("weapon_training:longsword", strength=-1, using=["longsword", "greatsword"])) == {
        ("longsword", "melee"): (-1, "1t8-1"),
        ("greatsword", "melee"): (-5, "2t6-1"),
    }


def test_penalties_for_weapon_and_armour_add_up():
    assert attacks(sheet(using=["banded", "longbow"])) == {("longbow", "missile"): (-10, "1t8")}


def test_the_weapon_in_hand_comes_first():
    assert [each.weapon.key for each in sheet(using=["staff", "sling"]).attacks] == ["sling", "staff"]


def test_enchantment_adds_to_protection_attack_and_damage_but_not_to_the_armour_penalty():
    using = [gear("scale", enchantment=2), gear("small_shield", enchantment=1), gear("sling", enchantment=3)]
    hero = sheet(using=using)
    assert totals(hero.defence) == {"normal": 18, "touch": 10, "behind": 16}
    assert attacks(hero) == {("sling", "missile"): (3 - 4, "1t4+3")}


def test_initiative_is_dexterity_and_four_more_with_the_feat():
    assert sheet(dexterity=2).initiative.total == 2
    assert sheet("feat:improved_initiative", dexterity=2).initiative.total == 6


def test_improved_critical_widens_one_weapon_and_sleeps_without_its_prerequisites():
    def perfect_from(combat_value):
        bought = ["feat:improved_critical/staff", *["combat_value"] * combat_value]
        return {
            each.weapon.key: each.perfect_from for each in sheet(*bought, using=["staff", "sling"]).attacks
        }

    assert perfect_from(8) == {"staff": 19, "sling": 20}
    assert perfect_from(7) == {"staff": 20, "sling": 20}


def test_grade_three_gives_caster_level_six_and_dc_sixteen():
    for caster in (sheet("read_spells", *["spell_grade"] * 3), sheet(*["miracle_grade"] * 3)):
        casting = caster.casting
        assert (casting.grade.total, casting.caster_level.total, casting.save_dc.total) == (3, 6, 16)


@pytest.mark.parametrize(("intelligence", "bought", "points"), [(3, 2, 5), (-2, 2, 2), (3, 0, 3)])
def test_only_a_positive_intelligence_adds_to_spell_points(intelligence, bought, points):
    mage = sheet("read_spells", *["spell_point"] * bought, intelligence=intelligence)
    assert mage.spells.effect_points.total == points


def test_miracle_points_are_only_those_bought():
    priest = sheet("miracle_grade", "miracle_point", intelligence=3, wisdom=3)
    assert (priest.miracles.effect_points.total, priest.spells) == (1, None)


def test_the_first_turning_gives_nothing_more_than_wisdom():
    assert sheet("turning", wisdom=2).turning.total == 2


def test_turning_plus_one_with_wisdom_plus_one_adds_two_to_the_die():
    assert sheet("turning", "turning", wisdom=1).turning.total == 2


def test_what_is_drained_gives_nothing():
    lost = [Improvement(Choice("defence"), 1, lost=True), Improvement(Choice("stamina"), 1, die=6, lost=True)]
    drained = Sheet(build("attribute_loss:strength", strength=2).improved(*lost))
    assert (drained.defence["touch"].total, drained.stamina.total, drained.actions["jump"].total) == (
        10,
        0,
        1,
    )


def test_a_bonus_on_an_attribute_reaches_all_that_builds_on_it():
    strong = sheet(using=["staff", gear("belt_pouch", bonuses={"attribute.strength": 2})])
    assert (strong.actions["climb"].total, attacks(strong)) == (2, {("staff", "melee"): (2, "1t6+2")})


def test_a_bonus_on_all_saves_counts_once_in_the_cover_save():
    blessed = sheet(bonuses=[bonus("save", 2), bonus("save.will", 1)])
    assert totals(blessed.saves) == {"fortitude": 2, "reflex": 2, "will": 3}
    assert blessed.cover_save.total == 2


def test_a_number_names_what_it_is_made_of():
    normal = sheet("defence", dexterity=-1, using=["leather"], bonuses=[bonus("defence", 4)]).defence[
        "normal"
    ]
    assert [(part.label.sv, part.amount) for part in normal.parts] == [
        ("Grund", 10),
        ("Händighet", -1),
        ("Förbättringar", 1),
        ("Läder", 2),
        ("Blessing", 4),
    ]


def test_a_stated_number_replaces_its_parts_but_still_takes_bonuses():
    cube = replace(build(dexterity=-4), stated={"defence.normal": 12}, bonuses=(bonus("defence", -5),))
    assert Sheet(cube).defence["normal"].total == 7


_GOODS = [*BOOK.armour, *BOOK.shields, *BOOK.weapons]
_COMMON = [
    choice.code for choice in all_choices(BOOK) if choice.key != "stamina" and "/" not in choice.target
]
_BUILDS = st.builds(
    lambda codes, dice, using, attributes, bonuses: replace(
        build(*codes, dice=dice, using=using, **attributes), bonuses=tuple(bonuses)
    ),
    st.lists(st.sampled_from(_COMMON), max_size=30),
    st.lists(st.integers(1, 6), max_size=4),
    st.lists(st.builds(gear, st.sampled_from(_GOODS), enchantment=st.integers(-2, 3)), max_size=5),
    st.fixed_dictionaries(dict.fromkeys(ATTRIBUTES, st.integers(-4, 4))),
    st.lists(st.builds(bonus, st.sampled_from(list(BOOK.numbers)), st.integers(-20, 20)), max_size=5),
)


def every_number(of):
    return [*of.numbers.values(), *(n for each in of.attacks for n in (each.bonus, each.damage_bonus))]


@seeded
@given(_BUILDS)
def test_the_parts_of_a_number_always_sum_to_it(anyone):
    for number in every_number(Sheet(anyone)):
        assert sum(part.amount for part in number.parts) == number.total, number.key


@seeded
@given(_BUILDS, st.data())
def test_the_order_of_purchase_never_changes_the_sheet(anyone, data):
    shuffled = replace(anyone, improvements=tuple(data.draw(st.permutations(anyone.improvements))))
    first, second = ([(n.key, n.total) for n in every_number(Sheet(each))] for each in (anyone, shuffled))
    assert first == second
