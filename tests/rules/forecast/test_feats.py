"""The feats that call for a choice, and energy drain, against odds worked out on paper."""

from tests.rules.forecast.arena import FIRST, LAST, SURE, about, attack, over_by, played, someone


def warrior(*attacks, feat, stated=FIRST, **fields):
    able = {"strength": 1, "dexterity": 1, "intelligence": 1}
    return someone(
        *attacks,
        improvements={"combat_value": 3, f"feat:{feat}": 1},
        attributes=able,
        stated=stated,
        **fields,
    )


def test_power_attack_takes_all_the_combat_value_when_the_hit_is_sure():
    hero = warrior(attack(SURE, "1"), feat="power_attack")
    assert over_by(played([hero], [someone(life=4)]), 1) == about(0.95)


def test_power_attack_takes_nothing_when_the_damage_is_not_worth_the_miss():
    hero = warrior(attack(0, "30"), feat="power_attack")
    assert over_by(played([hero], [someone(defence=16)]), 1) == about(0.25)


def test_one_dodges_the_foe_that_one_goes_for():
    hero, foe = warrior(attack(0, "1"), feat="dodge"), someone(attack(0, "9"), life=999, stated=LAST)
    assert over_by(played([hero], [foe]), 1) == about(0.5)  # It needs 11 and not 10.


def test_combat_expertise_is_used_against_one_who_hits_harder():
    hero = warrior(attack(SURE, "1"), feat="combat_expertise")
    plain = hero.fighter.sheet.numbers["defence.normal"].total
    foe = someone(attack(plain - 10, "9"), life=999, stated=LAST)
    assert over_by(played([hero], [foe]), 1) == about(0.4)  # It needs 13 and not 10.


def test_a_caster_with_the_points_for_it_maximises():
    bought = {"read_spells": 1, "spell_grade": 4, "spell_point": 9, "feat:maximise": 1}
    caster = someone(improvements=bought, spells=["magic_missile"], stated=FIRST)
    missiles = (caster.fighter.sheet.casting.caster_level.total + 1) // 2
    assert over_by(played([caster], [someone(life=5 * missiles)]), 1) == 1  # Each is 1t4+1.


def test_a_drained_caster_has_no_point_left_to_cast_with():
    bought = {"read_spells": 1, "spell_grade": 1, "spell_point": 1}
    caster = someone(improvements=bought, spells=["magic_missile"], stated=LAST, life=999)
    touch = attack(SURE, "1", riders=["energy_drain"])
    mare = someone(touch, energy_drain={"takes": "effect_points"}, stated=FIRST)
    assert played([caster], [mare]).won.count / 2000 == about(0.05)
