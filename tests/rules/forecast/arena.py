"""Combatants whose every number is stated, so that odds can be worked out on paper."""

from dataclasses import replace
from itertools import count
from math import sqrt

import pytest

from rules.character.vitals import Vitals
from rules.forecast.combatants import Combatant
from rules.forecast.outlook import forecast
from rules.forecast.simulated_fight import Assumptions
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet
from rules.options import Options
from rules.play.fighters import Fighter
from rules.play.questions import Who
from rules.tables.book import BOOK
from rules.text import Text

_UIDS = count()
FIGHTS = 2000
FIRST, LAST = {"initiative": 50}, {"initiative": -50}
SURE = 90
"""An attack bonus that misses only on a 1, or a defence that only a 20 hits."""


def attack(bonus, damage, **more):
    return {"name": Text.same("Hugg"), "bonus": bonus, "damage": damage, **more}


def breath(damage, **more):
    return {"name": Text.same("Eld"), "damage": damage, **more}


def someone(*attacks, name="Någon", life=1, stamina=0, defence=10, stated=(), now=(), book=BOOK, **fields):
    band, effects = fields.pop("band", ""), fields.pop("effects", ())
    numbers = {"life": life, "stamina": stamina, "defence.normal": defence, **dict(stated)}
    block = StatBlock(
        name=Text.same(name), attacks=attacks, stated=numbers, **{"morale": "fearless"} | fields
    )
    vitals = replace(Vitals(life, stamina, life, stamina), **dict(now))
    fighter = Fighter(Who(str(next(_UIDS)), Text.same(name)), MonsterSheet(block, book), vitals, effects)
    return Combatant(fighter, block.spells, band)


def mage(points=1, grade=1, spells=("magic_missile",), stated=FIRST, **fields):
    bought = {"read_spells": 1, "spell_grade": grade, "spell_point": points}
    return someone(improvements=bought, spells=spells, stated=stated, **fields)


def priest(points=1, stated=FIRST, **fields):
    return someone(improvements={"miracle_grade": 1, "miracle_point": points}, stated=stated, **fields)


def played(party, foes, *, dying=False, doubles=False, **assumptions):
    options = Options(dying=dying, perfect_doubles_damage=doubles)
    outlook = forecast(party, foes, options, Assumptions(**assumptions), fights=FIGHTS, steps=10**8)
    assert outlook.fights == FIGHTS
    return outlook


def about(exact):
    """Within three and a half standard errors."""
    return pytest.approx(exact, abs=3.5 * sqrt(exact * (1 - exact) / FIGHTS))


def over_by(outlook, number):
    return sum(rounds <= number for rounds in outlook.rounds) / outlook.fights
