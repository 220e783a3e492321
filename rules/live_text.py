"""The words in a GM's prose that can be acted on: a test and its DC, dice, coins and a table's name."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Literal, NamedTuple

from rules import dice
from rules.gear import money
from rules.play.fighters import is_test
from rules.tables.book import Rulebook
from rules.text import Refused

_DIE = r"(?:[0-9]{1,3}[tTdD]|[td])[0-9]{1,4}"
_SUM = rf"{_DIE}(?:(?: ?\+ ?|[−–-])(?:{_DIE}|[0-9]{{1,6}})){{0,9}}"
_TIMES = r" ?[×x*] ?[0-9]{1,6}"
DICE = rf"(?:\({_SUM}\){_TIMES}|{_SUM}(?:{_TIMES})?)"
_COIN = (
    r"(?i:[pgsck]p|(?:platina|guld|silver|koppar)(?:mynt|pengar|peng)"
    r"|(?:platinum|gold|silver|copper) (?:pieces?|coins?))"
)
_NUMBER = r"(?:[0-9]{1,3}(?:[ ,\xa0][0-9]{3})+|[0-9]{1,9})"
_DC = r"(?:SG|DC)[:\s]?\s?"
_OTHER_NAMES = {
    "save.will": ("viljeslag", "wisdom save", "wisdom saving throw"),
    "save.fortitude": ("tålighetsslag", "constitution save", "constitution saving throw"),
    "save.reflex": ("reflexslag", "reflexer", "dexterity save", "dexterity saving throw"),
    "action.appraise": ("värdesätta",),
    "action.balance": ("dexterity (acrobatics)", "acrobatics"),
    "action.bluff": ("charisma (deception)", "deception"),
    "action.diplomacy": ("charisma (persuasion)", "persuasion"),
    "action.heal": ("wisdom (medicine)", "medicine"),
    "action.hide": ("gömma", "dexterity (stealth)", "stealth"),
    "action.intimidate": ("charisma (intimidation)", "intimidation"),
    "action.search": ("intelligence (investigation)", "investigation"),
    "action.spot": ("wisdom (perception)", "perception"),
}
"""With those of the 5th edition, in which many adventures are written."""


class Cue(NamedTuple):
    kind: Literal["test", "dice", "coins", "table"]
    what: str
    """The key of a number or a table, or dice. Those for coins give copper."""
    dc: int = 0


def names_of_tests(book: Rulebook) -> dict[str, str]:
    """Their keys, by their names in lower case."""
    named = {
        word.casefold(): key
        for key, name in book.numbers.items()
        if is_test(key) and key not in ("save", "action", "initiative")
        for word in (name.en, name.sv)
    }
    return {word: key for key, words in _OTHER_NAMES.items() for word in words} | named


def _any_of(words: tuple[str, ...]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


@lru_cache(maxsize=64)
def _pattern(tests: tuple[str, ...], tables: tuple[str, ...]) -> re.Pattern[str]:
    test, roll = _any_of(tests), r"(?:-?slag|-?test| save| check| test)?"
    return re.compile(
        rf"(?<![\w.,])(?:(?i:(?P<test>{test}){roll},? (?:mot |against |vs\.? )?"
        rf"(?P<bracket>\()?{_DC}(?P<dc>[0-9]{{1,3}})(?(bracket)\)))"
        rf"|(?i:{_DC}(?P<dc_first>[0-9]{{1,3}}) (?P<test_last>{test}){roll})"
        rf"|(?P<table>{_any_of(tables)})(?: {_DIE})?"
        rf"|(?P<rolled>{DICE})(?: ?(?P<coin>{_COIN}))?"
        rf"|(?P<money>{_NUMBER} ?{_COIN}(?: {_NUMBER} ?{_COIN}){{0,3}}))(?!\w)"
    )


def cues_in(text: str, tests: Mapping[str, str], tables: Mapping[str, str]) -> Iterator[tuple[str, Cue]]:
    """Each with its words. `tables` are keys by name, which counts only as it is spelt."""
    for match in _pattern(tuple(tests), tuple(tables)).finditer(text):
        with suppress(Refused, KeyError):
            yield match[0], _cue(match, tests, tables)


def _cue(match: re.Match[str], tests: Mapping[str, str], tables: Mapping[str, str]) -> Cue:
    if name := match["test"] or match["test_last"]:
        return Cue("test", tests[name.casefold()], int(match["dc"] or match["dc_first"]))
    if match["table"]:
        return Cue("table", tables[match["table"]])
    if match["money"]:
        return Cue("coins", str(dice.parse(str(money.parse(re.sub(",(?=[0-9])", "", match["money"]))))))
    rolled = dice.parse(match["rolled"])
    if match["coin"]:
        return Cue("coins", str(dice.parse(str(rolled.times(money.coin_called(match["coin"]).worth)))))
    return Cue("dice", str(rolled))
