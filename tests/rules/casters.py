"""Builds for the tests of magic and losses."""

from rules.character.build import Build, Choice, Faith, Improvement
from rules.character.sheet import Sheet
from rules.magic.casts import Cast, Manner
from rules.tables.book import BOOK
from rules.terms import ATTRIBUTES


def build_with(*codes, faith=Faith.GOOD, **attributes):
    improvements = tuple(Improvement(Choice.parse(code), 1) for code in codes)
    return Build(dict.fromkeys(ATTRIBUTES, 0) | attributes, len(codes), improvements, faith=faith)


def mage(grade=1, *codes, points=2, **attributes):
    bought = ["read_spells", *["spell_grade"] * grade, *["spell_point"] * points, *codes]
    return Sheet(build_with(*bought, **attributes))


def priest(grade=1, *codes, points=2, **attributes):
    return Sheet(build_with(*["miracle_grade"] * grade, *["miracle_point"] * points, *codes, **attributes))


def cast(sheet, key, *metamagic, **manner):
    return Cast(sheet, BOOK.effects[key], Manner(metamagic=frozenset(metamagic), **manner))


def shown(casting, language="en"):
    return {figure.key: figure.value.in_language(language) for figure in casting.figures}
