import pytest

from rules.character import abilities
from rules.character.build import Faith
from rules.character.sheet import Sheet
from rules.character.vitals import Condition, Event, Kind, Vitals, fold
from rules.magic import learning, turning
from rules.magic.casts import Cast, repertoire, unlisted_miracle
from rules.tables.book import BOOK
from rules.text import Refused
from tests.rules.casters import build_with, cast, mage, priest, shown

FRESH = Vitals()
EVERY = BOOK.effects.keys()
METAMAGIC = ("feat:extend", "feat:empower", "feat:maximise", "feat:heighten")


def test_highest_grade_3_gives_caster_level_6_and_dc_16():
    casting = cast(mage(3), "sleep")
    assert (casting.caster_level, casting.save_dc.total, casting.metres, casting.rounds) == (6, 16, 48, 60)


def test_ten_points_pay_for_grades_1_4_2_2_and_1_and_no_more():
    sheet, vitals = priest(4, points=10), FRESH
    for grade in (1, 4, 2, 2, 1):
        casting = Cast(sheet, unlisted_miracle("Regn", grade))
        casting.check(vitals, ())
        vitals = fold([Event(Kind.SPEND_EFFECT_POINTS, casting.cost)], vitals)
    assert cast(sheet, "light").obstacle(vitals, ()).en == "Costs 1 EP, and 0 remain today."
    assert cast(sheet, "light").obstacle(fold([Event(Kind.NEW_DAY)], vitals), ()) is None


@pytest.mark.parametrize(
    ("casting", "known", "reason"),
    [
        (cast(mage(), "sleep"), (), "must be learnt"),
        (cast(mage(), "web"), EVERY, "Grade 2 is above your highest, 1"),
        (cast(priest(), "bless"), (), "Grade 2 is above your highest, 1"),
        (cast(priest(), "sleep"), EVERY, "not among the known miracles"),
        (cast(priest(faith=Faith.SUSPENDED), "light"), (), "suspended"),
        (cast(mage(3), "sleep", "extend"), EVERY, "Requires the feat Extend"),
        (cast(mage(3), "sleep", boost="extend"), EVERY, "Requires the feat Extend"),
        (cast(mage(3), "sleep", boost="spell_focus"), EVERY, "Requires the feat Spell focus"),
        (cast(mage(1, *METAMAGIC), "sleep", "extend"), EVERY, "Grade 2 is above"),
        (cast(mage(3, *METAMAGIC), "knock", "extend"), EVERY, "does nothing"),
        (cast(mage(3, *METAMAGIC), "sleep", "empower"), EVERY, "does nothing"),
    ],
)
def test_a_refusal_says_why(casting, known, reason):
    with pytest.raises(Refused, match=reason):
        casting.check(FRESH, known)


def test_the_unconscious_cannot_cast():
    assert "Unconscious" in cast(priest(), "light").obstacle(Vitals(condition=Condition.UNCONSCIOUS), ()).en


def test_a_lapse_that_does_not_suspend_leaves_the_remaining_miracles():
    assert cast(priest(faith=Faith.LAPSED), "light").obstacle(FRESH, ()) is None


def test_one_without_magic_has_nothing_to_cast_with():
    with pytest.raises(Refused, match="Requires spells or miracles"):
        cast(Sheet(build_with()), "light")


@pytest.mark.parametrize("manner", [{"variant": "x"}, {"boost": "x"}, {"heighten_by": -1}])
def test_an_unknown_manner_is_refused(manner):
    with pytest.raises(Refused, match="in that way"):
        cast(mage(), "light", **manner)


@pytest.mark.parametrize(("grade", "needs"), [(3, "both"), (4, "either"), (6, "either"), (7, "neither")])
def test_three_grades_below_needs_words_or_gestures_and_six_neither(grade, needs):
    assert cast(mage(grade), "sleep").performance == needs
    assert cast(priest(grade), "light").performance == "prayer"


def test_metamagic_counts_towards_words_and_gestures():
    assert cast(mage(4, *METAMAGIC), "sleep", "extend").performance == "both"


def test_spell_focus_raises_the_dc_of_its_own_effect_only_and_a_hero_point_doubles_it():
    sheet = mage(1, "feat:spell_focus/sleep")
    assert [part.amount for part in cast(sheet, "sleep").save_dc.parts] == [10, 2, 1]
    assert cast(sheet, "sleep").save_dc.total == 13
    assert cast(sheet, "charm_person").save_dc.total == 12
    assert cast(sheet, "sleep", boost="spell_focus").save_dc.total == 14


def test_spell_penetration_adds_2_or_with_a_hero_point_4():
    sheet = mage(2, "feat:spell_penetration")
    assert cast(mage(2), "sleep").penetration.total == 4
    assert cast(sheet, "sleep").penetration.total == 6
    assert cast(sheet, "sleep", boost="spell_penetration").penetration.total == 8


def test_extend_doubles_the_duration_for_one_grade_more():
    casting = cast(mage(2, *METAMAGIC), "shield", "extend")
    assert (casting.cost, casting.rounds, shown(casting)["duration"]) == (2, 180, "18 min")


def test_empower_adds_half_rounded_down_for_two_grades_more():
    casting = cast(priest(3, *METAMAGIC), "cure_light_wounds", "empower")
    assert (casting.cost, casting.outcome(casting.way.healing, 9)) == (3, 13)
    assert shown(casting, "sv")["healing"] == "(1t8+6) × 1,5"


def test_maximise_needs_no_dice_for_three_grades_more():
    casting = cast(priest(4, *METAMAGIC), "cure_light_wounds", "maximise")
    assert (casting.cost, str(casting.dice(casting.way.healing))) == (4, "16")
    assert shown(casting)["healing"] == "16"


def test_heighten_is_paid_at_the_chosen_grade():
    casting = cast(mage(4, *METAMAGIC), "sleep", "heighten", heighten_by=2)
    assert (casting.grade, casting.cost) == (3, 3)


def test_only_metamagic_that_would_do_something_is_offered():
    assert cast(mage(1, *METAMAGIC), "shield").usable_metamagic == ["extend"]
    assert cast(mage(1, "feat:extend", "feat:empower"), "magic_missile").usable_metamagic == ["empower"]


def test_a_hero_point_pays_for_one_metamagic_feat():
    casting = cast(mage(1, *METAMAGIC), "shield", boost="extend")
    assert (casting.cost, casting.rounds, casting.obstacle(FRESH, EVERY)) == (1, 140, None)


def test_a_hero_point_heightens_a_grade_1_spell_to_the_highest_grade_4_at_its_own_cost():
    casting = cast(mage(4, *METAMAGIC), "sleep", boost="heighten")
    assert (casting.grade, casting.cost) == (4, 1)


def test_a_hero_point_adds_two_caster_levels_and_so_raises_the_dc():
    casting = cast(mage(), "magic_missile", boost="caster_level")
    assert (casting.caster_level, casting.save_dc.total, casting.missiles) == (4, 14, 2)


def test_a_hero_point_casts_without_effect_points():
    assert cast(mage(points=0), "sleep", boost="no_cost").obstacle(FRESH, EVERY) is None


def test_there_are_never_more_than_eight_mirror_images():
    casting = cast(mage(9), "mirror_image")
    assert casting.outcome(casting.way.count, 4 + 6) == 8


def test_the_hammer_strikes_with_combat_value_and_wisdom():
    assert cast(priest(2, "combat_value", wisdom=2), "spiritual_hammer").strike_bonus == 3


def test_a_believer_has_every_miracle_within_the_grade_and_a_mage_only_what_is_learnt():
    assert [len(repertoire(priest(grade), ())) for grade in (0, 1, 2)] == [0, 8, 16]
    assert [effect.key for effect in repertoire(mage(), {"web", "sleep"})] == ["sleep", "web"]
    assert repertoire(Sheet(build_with()), {"sleep"}) == []


def test_a_retired_spell_stays_with_those_who_know_it_but_cannot_be_learnt():
    book = BOOK.amended([("effects", "sleep", {"retired": True})])
    sheet = Sheet(mage().build, book)
    assert Cast(sheet, book.effects["sleep"]).obstacle(FRESH, {"sleep"}) is None
    assert learning.obstacle(sheet, book.effects["sleep"], ())


def test_learning_is_intelligence_and_highest_grade_against_10_plus_the_grade():
    assert learning.modifier(mage(3, intelligence=-1)).total == 2
    assert learning.dc(BOOK.effects["web"]) == 12


@pytest.mark.parametrize(
    ("sheet", "key", "failed", "reason"),
    [
        (priest(), "light", False, "reads spells"),
        (mage(), "cure_light_wounds", False, "not known as a spell"),
        (mage(), "shield", False, "Already learnt"),
        (mage(), "web", False, "Requires highest grade 2"),
        (mage(), "sleep", True, "next game day"),
    ],
)
def test_what_cannot_be_learnt(sheet, key, failed, reason):
    with pytest.raises(Refused, match=reason):
        learning.check(sheet, BOOK.effects[key], {"shield"}, failed_today=failed)


def test_the_first_spell_grade_brings_four_spells_once():
    assert [learning.starting_spells_left(mage(grade), 0) for grade in (0, 1, 2)] == [0, 4, 4]
    assert learning.starting_spells_left(mage(2), 4) == 0
    choices = learning.starting_choices(mage(2), {"sleep"})
    assert len(choices) == 12
    learning.check_starting_spells(mage(), choices[:3], {"sleep"}, 1)
    with pytest.raises(Refused, match="You chose 4, but the master has 3"):
        learning.check_starting_spells(mage(), choices[:4], {"sleep"}, 1)
    with pytest.raises(Refused, match="of grade 1"):
        learning.check_starting_spells(mage(2), [BOOK.effects["web"]], (), 0)


def test_a_12_with_turning_1_and_wisdom_1_drives_off_two_mummies():
    pool = turning.pool(12 + priest(1, "turning", "turning", wisdom=1).turning.total)
    assert (pool, turning.driven_off(pool, [2, 2, 2])) == (4, [0, 1])


def test_turning_drives_off_only_whole_evil_creatures_and_never_less_than_none():
    assert turning.driven_off(3, [4, 0, 2, 2, 1]) == [2, 4]
    assert turning.pool(3) == 0


def test_turning_needs_the_power_and_standing_faith():
    assert turning.obstacle(priest(1, "turning"), FRESH) is None
    assert "Requires turning" in turning.obstacle(priest(), FRESH).en
    assert "suspended" in turning.obstacle(priest(1, "turning", faith=Faith.SUSPENDED), FRESH).en


def test_an_ability_runs_out_and_returns_with_the_new_day():
    book = BOOK.amended([("abilities", "rage", {"name": {"en": "Rage", "sv": "Raseri"}, "uses_per_day": 2})])
    sheet = Sheet(build_with("ability:rage"), book)
    (rage,) = abilities.held(sheet)
    spent = fold([Event(Kind.USE_ABILITY, 1, key="rage")] * 2)
    with pytest.raises(Refused, match="No uses left"):
        abilities.usable(sheet, "rage", spent)
    assert abilities.usable(sheet, "rage", spent, boosted=True) == rage
    assert abilities.uses_left(rage, fold([Event(Kind.NEW_DAY)], spent)) == 2
    assert abilities.uses_left(rage.model_copy(update={"uses_per_day": None}), spent) is None
