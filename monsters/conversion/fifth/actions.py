"""A trait or an action: its name, and the attack that its text may state."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules.text import Text

from ..attacks import NO_DAMAGE
from ..cleaning import joined
from ..damage import DICE, TYPES
from ..figures import dice_expression, read_number
from ..limits import MAX_FIELD_LENGTH, MAX_PROSE_LENGTH
from ..model import Attack, ExtraDamage
from ..warnings import Warnings

_OTHER_SAVE = Text(
    "“{name}” has more damage against a {save} save. It is in the ability's text, and is not rolled.",
    "”{name}” gör mer skada mot ett räddningsslag ({save}). Det står i förmågans text, och slås inte.",
)
_NOT_ROLLED = Text(
    "“{name}” also has “{words}”. It is in the ability's text, and is not rolled.",
    "”{name}” har också ”{words}”. Det står i förmågans text, och slås inte.",
)
_ATTACK = r"(?:Melee|Ranged)(?: or (?:Melee|Ranged))?(?: (?:Weapon|Spell|Magical|or)){0,3} Attack(?: Roll)?"
_TO_HIT = re.compile(
    rf"(?P<kind>{_ATTACK}) ?[:.,]? ?(?P<bonus>[-+] ?\d{{1,2}})(?!\d)"
    r"|^(?:(?:Weapon|Spell) Attack: )?(?P<alone>[-+] ?\d{1,2}) to hit",
    re.I,
)
AMOUNT = (
    rf"(?:\d{{1,4}} ?\( ?(?P<dice>{DICE}) ?\)|\(?(?P<bare>{DICE})\)?"
    rf"|(?P<flat>\d{{1,3}})(?= (?:(?:magical )?(?:{TYPES})\b|damage)))"
    rf"(?>(?: (?:points of |magical )?(?P<type>{TYPES})\b(?: or (?:{TYPES}))?)?(?: damage)?)"
)
_FIRST = re.compile(rf"(?:(?:the )?(?:target|creature) takes )?{AMOUNT}", re.I)
_UNLABELLED = re.compile(rf"(?<![\d/+-]){AMOUNT}", re.I)
_CONDITION = r" (?:if|when|while|against|at the|on a|for each|every|per|to (?:a|all|each|any)|in \w+ form)\b"
_ADDED = re.compile(
    rf"(?:\bplus|\band(?: (?:it |the (?:target|creature) )?(?:also )?takes)?|\+)"
    rf" (?:an additional |an extra )?{AMOUNT}(?!{_CONDITION})",
    re.I,
)
_SURE_DAMAGE = re.compile(rf"\({DICE}\) (?:{TYPES}) damage", re.I)
_UNSURE = re.compile(rf"{_CONDITION}|\b(?:or|if|until|instead|each)\b", re.I)
SAVE = re.compile(
    r"DC (?P<dc>\d{1,2}) (?P<ability>Str|Dex|Con|Int|Wis|Cha)[a-z]* sav(?:e|ing throw)"
    r"|(?P<named>Str|Dex|Con|Int|Wis|Cha)[a-z]* Saving Throw: DC (?P<stated>\d{1,2})",
    re.I,
)
ON_FAILURE = re.compile(
    r"(?:[^.]{0,200}?\b(?:taking|or (?:it )?takes?)"
    r"|[^.]{0,200}\. (?:Failure:|On a fail\w+(?: save)?,? [\w ]{1,20} takes))"
    rf" {AMOUNT}(?! (?:at the|every|per)\b)",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?: |$)|\n")
_WORD = r"[A-ZÅÄÖ\d][\w'’/!?-]*,?"
_SMALL = "a|an|and|as|at|by|for|from|in|into|of|on|or|the|to|with|&"
_NAME = rf"{_WORD}(?: (?:{_WORD}|(?:{_SMALL})(?= ))){{0,7}}(?: ?\([^()]{{1,120}}\)){{0,2}}"
_NAMED = re.compile(rf"(?P<name>{_NAME})(?:\.(?: |$)|: (?=Melee|Ranged|The ))")
_NAMED_ATTACK = re.compile(rf"(?P<name>[^.:]{{1,80}}?)[.:]? (?={_ATTACK} ?[:.,])", re.I)
_IN_BOLD = re.compile(r"[\s>-]*+(?:\*\*|__|_\*\*)[*_]?(?P<name>[^*_]{1,150}?)[.:]?[*_]{2}")
_RUN_IN = re.compile(rf"(?<=[a-z)]\.) (?={_NAME}\. {_ATTACK})")
_PARTS_OF_A_TEXT = re.compile(
    r"(?:Hit|Miss|Trigger|Response|(?:\w+ )?(?:Failure|Success)|At Will|\d/Day)\b", re.I
)
_MOST_ENTRIES = 200


@dataclass
class Entry:
    section: str
    """One of "trait", "action", "bonus", "reaction", "legendary" and "lair", or empty if none is named."""
    name: str
    text: str
    limit: str = ""
    # What some JSON states beside the text, which counts only where the text does not say.
    bonus: str = ""
    damage: list[tuple[str, str]] = field(default_factory=list)
    counts: dict[str, str] = field(default_factory=dict)

    @property
    def is_multiattack(self) -> bool:
        return self.name.lower().replace("-", "").replace(" ", "").startswith("multiattack")


def name_at_start(text: str, original: str = "") -> tuple[str, str] | None:
    """The name of the entry that a line begins, and the rest of the line."""
    bold = _IN_BOLD.match(original)
    if bold and text.startswith(name := " ".join(bold["name"].replace("–", "-").split())):
        rest = text[len(name) :].lstrip(".: ")
    elif found := _NAMED.match(text[:400]) or _NAMED_ATTACK.match(text[:200]):
        name, rest = found["name"], text[found.end() :]
    else:
        return None
    return None if _PARTS_OF_A_TEXT.fullmatch(name.removesuffix(" Each")) else (name, rest)


def entries_in(lines: Iterable[tuple[str, str, bool]], section: str) -> list[Entry]:
    """Each line comes as its text, its original and whether a paragraph begins with it."""
    entries: list[Entry] = []
    for text, original, is_apart in _split(lines):
        last = entries[-1] if entries else None
        may_begin = is_apart or not last or last.text.endswith((".", ":", ")", "”", '"')) or not last.text
        named = name_at_start(text, original)
        if (
            named
            and len(entries) < _MOST_ENTRIES
            and (may_begin or _TO_HIT.match(named[1]) or "**" in original)
        ):
            entries.append(Entry(section, *named))
        elif last and len(last.text) < MAX_PROSE_LENGTH:
            is_wrapped = not is_apart or text[:1].islower() or not last.text.endswith((".", ":"))
            last.text = joined(last.text, text) if is_wrapped else f"{last.text}\n{text}"
    return entries


def _split(lines: Iterable[tuple[str, str, bool]]) -> Iterator[tuple[str, str, bool]]:
    """A copy may have run several attacks into one line."""
    for text, original, is_apart in lines:
        first, *rest = _RUN_IN.split(text[:MAX_PROSE_LENGTH])
        yield first, original, is_apart
        yield from ((each, "", True) for each in rest)


def dice_of(amount: re.Match[str]) -> str | None:
    return dice_expression(amount["dice"] or amount["bare"] or amount["flat"])


def _hit(text: str, start: int) -> str:
    """What a hit does. An abridged text has no "Hit:" before it."""
    if label := re.search(r"\bHit ?[:.] ?", text[start:]):
        return text[start + label.end() :]
    amount = _UNLABELLED.search(text, start)
    return text[amount.start() :] if amount else ""


def attack_in(entry: Entry, warnings: Warnings) -> Attack | None:
    text = " ".join(entry.text[:MAX_FIELD_LENGTH].split())
    to_hit = _TO_HIT.search(text)
    # Older files give every action a bonus of 0, attack or not.
    if entry.is_multiattack or not (to_hit or (entry.bonus and (entry.bonus != "0" or not text))):
        if re.search(_ATTACK + ":", text):
            warnings.unreadable("attacks", f"{entry.name}. {text}")
        return None
    hit = _hit(text, to_hit.end() if to_hit else 0)
    if first := _FIRST.match(hit):
        sentence = re.split(r"\bmust\b|\bDC\b", _SENTENCE_END.split(hit)[0])[0]
        amounts = [first, *_ADDED.finditer(sentence, first.end())]
        rolled = [(dice_of(each), each["type"] or "") for each in amounts]
        rest = _ADDED.sub("", sentence[first.end() :])
        if (more_dice := _SURE_DAMAGE.search(rest)) and not _UNSURE.search(rest):
            warnings.add("attacks", _NOT_ROLLED, name=entry.name, words=more_dice[0])
        if not hit[first.end() :].strip(" ."):
            rolled += [(dice_expression(dice), kind) for dice, kind in entry.damage[1:]]
    else:
        rolled = [(dice_expression(dice), kind) for dice, kind in entry.damage if not hit]
    (damage, kind), *more = rolled or [(None, "")]
    extras = [ExtraDamage(dice, kind.lower()) for dice, kind in more if dice]
    note = " ".join(f"plus {each.damage.replace('t', 'd')} {each.type}".strip() for each in extras)
    extras += _against_a_save(entry.name, hit, warnings)
    if damage is None and not extras:
        warnings.add("attacks", NO_DAMAGE, name=entry.name)
    reach = text[: len(text) - len(hit)].lower()
    return Attack(
        name=entry.name,
        bonus=read_number(
            (to_hit["bonus"] or to_hit["alone"]) if to_hit else entry.bonus, "attacks", warnings
        ),
        damage=damage,
        ranged="reach" not in reach and bool(re.search(r"^ranged|\brange \d", reach)),
        thrown="reach" in reach and bool(re.search(r"\brange \d", reach)),
        note=note,
        damage_type=kind.lower(),
        extra_damage=tuple(extras),
    )


def _against_a_save(name: str, hit: str, warnings: Warnings) -> list[ExtraDamage]:
    save = SAVE.search(hit)
    failure = save and ON_FAILURE.match(hit, save.end())
    if not (save and failure and (dice := dice_of(failure))):
        return []
    if (ability := (save["ability"] or save["named"]).title()) != "Con":
        warnings.add("attacks", _OTHER_SAVE, name=name, save=ability)
        return []
    is_halved = "half" in hit[failure.end() :][:80].lower()
    return [ExtraDamage(dice, (failure["type"] or "").lower(), int(save["dc"] or save["stated"]), is_halved)]


def is_told_in_full(entry: Entry) -> bool:
    """By its line among the attacks."""
    hit = _hit(entry.text[:MAX_FIELD_LENGTH], 0)
    first = _FIRST.match(hit)
    return not entry.text or bool(first and not _ADDED.sub("", hit[first.end() :]).strip(" .,"))
