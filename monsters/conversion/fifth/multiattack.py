"""A Multiattack: "makes three attacks: one with its bite and two with its claws"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from rules.text import Text

from ..limits import MAX_FIELD_LENGTH
from ..model import Attack
from ..warnings import Warnings
from .actions import Entry

_UNREAD = Text(
    "The Multiattack could not be made into a routine; its text is among the abilities.",
    "Multiattack gick inte att göra om till en attackserie; texten finns bland förmågorna.",
)
_SOMETIMES_MORE = Text(
    "The Multiattack sometimes has a further attack, which is not in the routine.",
    "Multiattack ger ibland ytterligare ett anfall, som inte ingår i attackserien.",
)
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {"a": 1, "once": 1, "twice": 2, "thrice": 3} | {
    word: number for number, own in enumerate(_WORDS, 1) for word in (own, str(number))
}
_COUNT = re.compile(rf"\b(?:{'|'.join(_NUMBERS)})\b")
_VERB = re.compile(r"\b(?:makes?|attacks(?= (?:once|twice|with|\w+ times)))\b")
_ALTERNATIVE = re.compile(rf"[,-]* ?\bor (?=it |makes |uses |casts |the |(?:{'|'.join(_WORDS)}) )")
_CLAUSE = re.compile(r",|\band\b|\bthen\b|  ")
_CHOICE = re.compile(r"\b(?:using|either with)\b.*")
_ONLY_ONE = re.compile(r"only one of which(.*)")
_UNCOUNTED = re.compile(r"as many|\dd\d|a number of|in place of|instead|replace|^if ")
_FURTHER = re.compile(r"\. If [^.]{0,200} can (?:also )?make (?:a|one) [^.]{0,60}attack")
_MOST_ATTACKS = 50


def bare_name(name: str) -> str:
    """ "Claws (Hybrid Form Only)" is called "Claw" in the Multiattack."""
    return name.partition("(")[0].strip().lower().removesuffix("s")


def in_routines(attacks: Sequence[Attack], multiattack: Entry | None, warnings: Warnings) -> list[Attack]:
    """The Multiattack is the first routine, and each other attack one of its own."""
    counts, *others = (_counts(attacks[:_MOST_ATTACKS], multiattack) if multiattack else []) or [{}]
    instead = {name: count for each in others if len(each) == 1 for name, count in each.items()}
    if multiattack and not counts:
        warnings.add("attacks", _UNREAD)
    elif multiattack and not multiattack.counts and _FURTHER.search(multiattack.text[:MAX_FIELD_LENGTH]):
        warnings.add("attacks", _SOMETIMES_MORE)
    placed, alone = [], int(bool(counts))
    for attack in attacks:
        if count := counts.pop(bare_name(attack.name), 0):
            placed.append(replace(attack, count=count))
        else:
            count = instead.get(bare_name(attack.name), attack.count)
            placed.append(replace(attack, routine=alone, count=count))
            alone += 1
    return placed


def _counts(attacks: Sequence[Attack], multiattack: Entry) -> list[dict[str, int]]:
    """By bare name, for each choice that adds up."""
    names = {bare_name(each.name) for each in attacks} - {""}
    stated = {
        bare_name(name): count for name, count in multiattack.counts.items() if bare_name(name) in names
    }
    is_stated = stated and all(re.fullmatch("[1-9]", each) for each in stated.values())
    found = [{name: int(count) for name, count in stated.items()}] if is_stated else []
    choices = (
        choice
        for sentence in multiattack.text[:MAX_FIELD_LENGTH].lower().split(". ")
        if (verb := _VERB.search(sentence)) and not _UNCOUNTED.search(sentence)
        for choice in _choices(sentence[verb.end() :])
    )
    for total, which in choices:
        if counts := _of_a_choice(total, which, names, attacks):
            found += [counts, *_of_the_other_weapons(which or total, counts, names)]
    return found


def _of_the_other_weapons(words: str, counts: dict[str, int], names: set[str]) -> list[dict[str, int]]:
    """ "Three attacks, using Hammer or Bolt in any combination" may be three of the Bolt."""
    choice = _CHOICE.search(words)
    weapons = [_named(each, names) for each in re.split(r",|\bor\b", choice[0])] if choice else []
    return [{each: counts[weapons[0]]} for each in weapons[1:] if each and weapons[0] in counts]


def _choices(words: str) -> list[tuple[str, str]]:
    """Each is how many attacks there are in all, and then perhaps which."""
    first, *others = _ALTERNATIVE.split(words)
    total, which = [*re.split(r":|--|—", first, maxsplit=1), ""][:2]
    return [(total, which), *((total, each) if which else (each, "") for each in others)]


def _of_a_choice(total: str, which: str, names: set[str], attacks: Sequence[Attack]) -> dict[str, int]:
    if limited := _ONLY_ONE.search(total):
        return _with_one_of(_named(limited[1], names), total, attacks)
    counts = _by_clause(which or total, names)
    if counts == {} and not which:
        return _unnamed(total, attacks)
    return counts if counts and (not which or sum(counts.values()) == _count(total)) else {}


def _count(words: str) -> int:
    found = _COUNT.search(words)
    return _NUMBERS[found[0]] if found else 0


def _named(words: str, names: set[str]) -> str:
    """The first attack that the words name, in full or else by its last word."""
    for spellings in {each: each for each in names}, {each: each.rpartition(" ")[2] for each in names}:
        found = (
            (match.start(), -len(name), name)
            for name, spelling in spellings.items()
            if (match := re.search(rf"\b{re.escape(spelling)}(?:e?s)?\b", words))
        )
        if first := min(found, default=None):
            return first[2]
    return ""


def _by_clause(words: str, names: set[str]) -> dict[str, int] | None:
    """None if a clause makes an attack that the monster lacks."""
    counts: dict[str, int] = {}
    words = _CHOICE.sub(lambda choice: _named(choice[0], names), words).replace("attacks, ", "attacks ")
    for clause in _CLAUSE.split(words):
        is_a_use = re.search(r"\b(?:uses?|casts?)\b", clause)
        name = _named(clause, names)
        if name and (not is_a_use or re.search(rf"uses? (?:its )?{re.escape(name)}", clause)):
            counts[name] = counts.get(name, 0) + (_count(clause) or 1)
        elif counts and _count(clause) and not is_a_use:
            return None
    return counts


def _fitting(words: str, attacks: Sequence[Attack]) -> list[str]:
    return [bare_name(each.name) for each in attacks if each.damage and each.ranged == ("ranged" in words)]


def _unnamed(words: str, attacks: Sequence[Attack]) -> dict[str, int]:
    """ "Three melee attacks"."""
    count, fitting = _count(words), _fitting(words, attacks)
    if not (count and fitting and re.match(r" \w+ (?:melee |ranged )?(?:weapon )?attacks", words)):
        return {}
    if "different" in words:
        return dict.fromkeys(fitting[:count], 1) if len(fitting) >= count else {}
    return {fitting[0]: count}


def _with_one_of(limited: str, total: str, attacks: Sequence[Attack]) -> dict[str, int]:
    count, others = _count(total), [each for each in _fitting("", attacks) if each != limited]
    if not limited:
        return _unnamed(total, attacks)
    return {others[0]: count - 1, limited: 1} if others and count > 1 else {}
