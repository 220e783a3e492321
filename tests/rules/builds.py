"""Short ways to write a character in a test."""

from dataclasses import replace

import pytest
from hypothesis import settings

from rules.character import archetypes
from rules.character.build import Build, Choice, Gear, Improvement
from rules.character.sheet import Sheet
from rules.options import Options
from rules.play.questions import judge
from rules.tables.book import BOOK, GOODS_TABLES
from rules.terms import ATTRIBUTES
from rules.text import Refused

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def gear(key, *, equipped=True, **more):
    table = next(table for table in GOODS_TABLES if key in BOOK.goods(table))
    return Gear(table, key, equipped=equipped, **more)


def build(*codes, dice=(), using=(), points=0, **attributes):
    """Has the improvements `codes` and the stamina `dice` for free, and `points` FP to spend."""
    assert attributes.keys() <= ATTRIBUTES.keys()
    improvements = [Improvement(Choice.parse(code), 0) for code in codes]
    improvements += [Improvement(Choice("stamina"), 0, die) for die in dice]
    made = Build(dict.fromkeys(ATTRIBUTES, 0) | attributes, points, tuple(improvements))
    for each in using:
        made = made.carrying(gear(each) if isinstance(each, str) else each)
    return made


def sheet(*codes, book=BOOK, bonuses=(), **details):
    return Sheet(replace(build(*codes, **details), bonuses=tuple(bonuses)), book)


def archetype(key, **picked):
    blank = build(points=6)
    return blank.improved(*archetypes.purchases(archetypes.ARCHETYPES[key], picked, blank, BOOK, Options()))


def shown(changes):
    """Changes as {English label: (before, after)}."""
    return {change.label.en: (change.before.en, change.after.en) for change in changes}


def refusal(function, *arguments, **keywords):
    """The reason that the call is refused, which must be there in both languages."""
    with pytest.raises(Refused) as caught:
        function(*arguments, **keywords)
    reason = caught.value.reason
    assert reason.en != reason.sv
    return reason


def judged(question, faces):
    """What the table makes of these faces as the answer to a script's question."""
    modifier = sum(part.amount for part in question.parts)
    return judge(
        question.dice,
        faces,
        modifier,
        question.dc,
        is_test=question.is_test,
        perfect_from=question.perfect_from,
    )
