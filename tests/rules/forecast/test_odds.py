"""Fights whose odds follow from the rulebook by arithmetic that shares no code with the forecast."""

from functools import cache
from typing import NamedTuple

import pytest

from rules.character.vitals import Condition
from rules.play.effect_states import EffectState
from rules.tables.book import BOOK
from rules.text import Text
from tests.rules.forecast.arena import (
    FIRST,
    LAST,
    SURE,
    about,
    attack,
    breath,
    mage,
    over_by,
    played,
    priest,
    someone,
)

D20 = range(1, 21)


def chance(modifier, dc):
    return sum(face == 20 or (face > 1 and face + modifier >= dc) for face in D20) / 20


class Duellist(NamedTuple):
    bonus: int
    die: int
    plus: int
    defence: int
    life: int
    stamina: int
    dexterity: int
    fortitude: int

    def combatant(self):
        return someone(
            attack(self.bonus, f"1t{self.die}{self.plus:+d}"),
            life=self.life,
            stamina=self.stamina,
            defence=self.defence,
            stated={"save.fortitude": self.fortitude},
            attributes={"dexterity": self.dexterity},
        )

    def wounds(self):
        return [max(1, face + self.plus) for face in range(1, self.die + 1)]


def exact_duel(hero, foe, *, lost):
    """The mean of `lost(the hero's life at the end)` over all duels, with 0 for one that is won."""
    p, q = chance(hero.bonus, foe.defence), chance(foe.bonus, hero.defence)

    @cache
    def value(mine, theirs):
        """With the hero to act, and with the foe."""
        if mine <= 0 or theirs <= 0:
            return (lost(mine) if mine <= 0 else 0,) * 2
        i_hit = sum(value(mine, theirs - wound)[1] for wound in hero.wounds()) / hero.die
        it_hits = sum(value(mine - wound, theirs)[0] for wound in foe.wounds()) / foe.die
        my_turn = (p * i_hit + (1 - p) * q * it_hits) / (1 - (1 - p) * (1 - q))
        return my_turn, q * it_hits + (1 - q) * my_turn

    ranks = [
        ((a + hero.dexterity, hero.dexterity), (b + foe.dexterity, foe.dexterity)) for a in D20 for b in D20
    ]
    first = sum((mine > theirs) + (mine == theirs) / 2 for mine, theirs in ranks) / 400
    mine, theirs = value(hero.life + hero.stamina, foe.life + foe.stamina)
    return first * mine + (1 - first) * theirs


@pytest.mark.parametrize(
    ("hero", "foe"),
    [
        (Duellist(3, 8, 2, 15, 7, 5, 0, 3), Duellist(4, 6, 0, 13, 11, 0, 0, 0)),
        (Duellist(0, 4, -2, 12, 4, 0, 2, -1), Duellist(1, 12, 3, 11, 2, 0, 0, 0)),
        (Duellist(SURE, 6, 9, 10, 5, 0, -1, 5), Duellist(SURE, 6, 4, 10, 5, 0, 4, 0)),
    ],
)
def test_a_duel_has_its_exact_odds(hero, foe):
    outlook = played([hero.combatant()], [foe.combatant()])
    falls = exact_duel(hero, foe, lost=lambda life: 1)
    dies = exact_duel(hero, foe, lost=lambda life: 1 - chance(hero.fortitude + life, 10))
    assert outlook.won.share == about(1 - falls)
    assert outlook.lost.share == outlook.risks[0].falls.share == about(falls)
    assert outlook.someone_dies.share == outlook.risks[0].dies.share == about(dies)


def test_rounds_until_the_first_hit_are_geometric():
    outlook = played([someone(attack(0, "1"))], [someone(defence=16)])
    for number in 1, 3, 8:
        assert over_by(outlook, number) == about(1 - 0.75**number)
    assert outlook.rounds_within(50) == 3


def test_a_perfect_hit_rolls_twice_only_under_the_option():
    sides = [someone(attack(0, "1t2"))], [someone(life=3, defence=SURE)]
    assert over_by(played(*sides), 1) == 0
    assert over_by(played(*sides, doubles=True), 1) == about(0.05 * 3 / 4)


def test_a_routine_goes_on_to_the_next_target_and_the_best_attack_is_chosen():
    claws = someone(attack(-9, "1"), attack(SURE, "1", count=2))
    assert over_by(played([claws], [someone(), someone()]), 1) == about(0.95**2)


def test_foes_spread_their_blows_unless_they_gang_up():
    party = [someone(attack(SURE, "9", count=9), life=2, stated=LAST) for _ in range(2)]
    foes = [someone(attack(SURE, "1"), stated=FIRST) for _ in range(2)]
    for gang_up, falls in (False, 0.95**2 / 4), (True, 0.95**2 / 2):
        assert played(party, foes, gang_up=gang_up).risks[0].falls.share == about(falls)


def test_a_band_shares_its_initiative():
    hero = someone(attack(SURE, "1", count=9))
    for band, goes_first in ("", 1 / 3), ("wolves", 1 / 2):
        foes = [someone(attack(SURE, "1", count=9), band=band) for _ in range(2)]
        assert played([hero], foes).won.share == about(goes_first)


@pytest.mark.parametrize(("morale", "hits"), [("timid", 2), ("steady", 3), ("fearless", 5)])
def test_morale_decides_how_many_hits_a_foe_stays_for(morale, hits):
    sides = [someone(attack(SURE, "1"), stated=FIRST)], [someone(life=4, stamina=1, morale=morale)]
    outlook = played(*sides)
    assert (outlook.rounds[0], over_by(outlook, hits)) == (hits, about(0.95**hits))
    assert played(*sides, to_the_death=True).rounds[0] == 5


def test_a_band_flees_when_half_of_it_is_gone():
    outlook = played([someone(attack(SURE, "1"), stated=FIRST)], [someone(morale="band") for _ in range(6)])
    assert (outlook.rounds[0], outlook.won.share) == (3, 1)


def test_a_breath_catches_half_the_party_and_runs_out():
    party = [someone(attack(SURE, "1"), stated={"cover_save": 2} | LAST) for _ in range(4)]
    for shape, caught in ("cone", 2 / 4), ("ray", 1 / 4):
        dragon = someone(life=9, breath=breath("6", dc=15, uses_per_day=1, shape=shape))
        assert played(party, [dragon]).risks[2].falls.share == about(caught * 0.6)


def test_the_paralysed_are_out_of_the_fight_but_not_dead():
    hero = someone(attack(SURE, "1", count=9), life=9, stated={"save.fortitude": 1})
    cube = someone(attack(0, "1", riders=["paralysis"]), paralysis={"dc": 14}, stated=FIRST)
    outlook = played([hero], [cube])
    assert outlook.lost.share == outlook.risks[0].falls.share == about(0.55 * 0.6)
    assert outlook.someone_dies.count == 0


def test_one_who_is_held_fights_on_when_it_wears_off():
    held = someone(attack(SURE, "1"), effects=[EffectState(Text.same("Sover"), rounds=3, helpless=True)])
    assert played([held, someone()], [someone()]).rounds[0] == 4


def test_a_mage_casts_for_as_long_as_the_points_last():
    foe = someone(life=8)  # Two missiles of 1d4+1: 6 of 16 pairs make 8.
    assert played([mage(points=2, life=1)], [foe]).won.share == about(6 / 16)


def test_spent_points_return_only_with_rest():
    sides = [mage(now={"effect_points_spent": 1})], [someone()]
    assert played(*sides).undecided.share == played(*sides, rested=True).won.share == 1


def test_a_house_spell_with_an_area_is_played():
    fire = {"name": Text.same("Eldklot"), "grade": 1, "targets": "several", "damage": {"dice": "4"}}
    book = BOOK.amended([("effects", "fire", fire | {"spell": True, "save": "reflex"})])
    foes = [someone(morale="band") for _ in range(4)]  # Two are caught; if both fail DC 12, the rest flee.
    assert over_by(played([mage(spells=["fire"], book=book)], foes), 1) == about(0.55**2)


def test_a_healer_raises_the_fallen_who_then_fight():
    down = someone(attack(SURE, "1"), life=9, now={"life": -6, "condition": Condition.UNCONSCIOUS})
    outlook = played([priest(), down], [someone()])  # 1d8+2 must make 7.
    assert outlook.won.share == about(4 / 8)
    assert outlook.risks[1].falls.share == 1


def test_turning_is_tried_only_with_a_fair_chance():
    cleric = someone(improvements={"turning": 1})
    assert over_by(played([cleric], [someone(evil_value=6)]), 1) == about(5 / 20)
    assert played([cleric], [someone(evil_value=7)]).won.count == 0


def test_the_dying_die_unless_first_aid_comes_in_time():
    victim = someone(life=1, now={"life": -8, "condition": Condition.UNCONSCIOUS, "saves_due": (-8,)})
    friend, fails = mage(), 1 - chance(-8, 10)
    assert played([victim, friend], [someone()]).risks[0].dies.share == about(fails)
    # Two minutes are left, so two tries against DC 10.
    assert played([victim, friend], [someone()], dying=True).risks[0].dies.share == about(fails * 0.45**2)
    assert played([victim], [someone()], dying=True).risks[0].dies.share == about(fails)


def test_the_dying_lose_a_life_every_ten_rounds_of_fighting():
    victim = someone(now={"life": -9, "condition": Condition.DYING})
    friend = someone(attack(SURE, "1", count=9), stated={"action.heal": SURE})
    assert played([victim, friend], [someone(life=20)], dying=True).risks[0].dies.share == about(0.05)
    assert played([victim, friend], [someone(life=100)], dying=True).risks[0].dies.share == 1


def test_a_mage_puts_a_lone_foe_to_sleep_unless_it_saves():
    """DC 12 against Will +0. Awake, the foe kills on all but a 1, and the mage has one EP and no weapon."""
    outlook = played(
        [mage(spells=["sleep"])], [someone(attack(SURE, "99"), life=9, hit_dice="1t8", stated=LAST)]
    )
    assert outlook.won.share == about(0.55)


def test_sleep_is_not_wasted_on_the_undead():
    bones = someone(attack(SURE, "99"), kind="undead", stated=LAST)
    assert played([mage(spells=["sleep", "magic_missile"])], [bones]).won.share == 1
