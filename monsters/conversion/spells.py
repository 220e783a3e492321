"""A pasted 3.5 spell, as the figures of a house effect."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.monsters import d20
from rules.text import Refused, Text

from .cleaning import joined
from .entries import SEVERAL, name_from, read_entry
from .markup import Line
from .prose import paragraphs
from .spell_figures import Area, SpellRoll, area_in, has_several_targets, rolls_in
from .warnings import FieldWarning, Warnings

_NOT_A_SPELL = Text(
    "No spell was found. It needs its name and lines such as “Level:”, “Range:” and “Duration:”.",
    "Ingen trollformel hittades. Den behöver sitt namn och rader som ”Level:”, ”Range:” och ”Duration:”.",
)
_SEVERAL_LEVELS = Text(
    "The level differs between classes ({text}); {grade} is used.",
    "Nivån skiljer sig mellan klasserna ({text}); {grade} används.",
)
_CANTRIP = Text(
    "This is a level 0 spell. The lowest grade is 1, so that is used.",
    "Formeln har nivå 0. Lägsta effektgrad är 1, så den används.",
)
_MORE_SAID = Text(
    "The source says “{text}”, which the figures do not fully capture.",
    "I källan står ”{text}”, vilket siffrorna inte helt fångar.",
)
_LABEL = re.compile(
    r"(Level|Components?|Casting Time|Range|Targets?(?:(?:,| or|, or|/| and) ?(?:Area|Effect|Targets))*"
    r"|Area(?: or Target)?|Effect|Duration|Saving Throw|Spell Resistance) ?(?:: ?|\t|$)",
    re.I,
)
_SCHOOL = re.compile(
    r"(?:School:? )?(?:Abjuration|Conjuration|Divination|Enchantment|Evocation|Illusion|Necromancy"
    r"|Transmutation|Universal)(?: ?[(\[].*)?$|[(\[]",
    re.I,
)
_ARCANE = {"sor/wiz", "wiz", "sor", "sorcerer/wizard", "wizard", "sorcerer", "brd", "bard", "asn", "assassin"}
_FULL_CASTERS = ("sor/wiz", "sorcerer/wizard", "wiz", "wizard", "clr", "cleric", "drd", "druid")
_NUMBER_WORDS = {
    "one": "1",
    "two": "2",
    "three": "3",
    "seven": "7",
    "ten": "10",
    "thirty": "30",
    "sixty": "60",
}
_FEET = {"ft": 1, "feet": 1, "foot": 1, "mile": d20.FEET_PER_MILE}
_ROUNDS = {**d20.ROUNDS_PER, "min": d20.ROUNDS_PER["minute"]}
# Feet, and feet for each caster level.
_NAMED_RANGES = {"close": (25, 2.5), "medium": (100, 10), "long": (400, 40)}
_TERM = re.compile(
    r"\+? ?(\d{1,5})[ -]?(ft|feet|foot|mile|round|minute|min|hour|day|week)s?\b\.?"
    r"( ?(?:/|per)? ?(?:([1-9]) )?(?:caster )?levels?)? ?"
)


@dataclass(frozen=True)
class Extent:
    """A range in metres or a duration in rounds: `base` plus `per_level` for each caster level."""

    kind: Literal["metres", "touch", "self", "rounds", "instant", "permanent"]
    base: float = 0
    per_level: float = 0


@dataclass(frozen=True)
class ConvertedSpell:
    name: str
    description: str
    grade: int | None
    is_spell: bool
    is_miracle: bool
    range: Extent | None
    duration: Extent | None
    save: str | None  # "fortitude", "reflex" or "will"; None when there is no save
    stated: dict[str, str]  # every labelled line as the source has it, under its label in lower case
    original: str
    warnings: list[FieldWarning]
    damage: SpellRoll | None = None
    healing: SpellRoll | None = None
    area: Area | None = None
    several_targets: bool = False
    save_halves: bool = False


def convert_spell(text: str) -> ConvertedSpell:
    entry, warnings = read_entry(text), Warnings()
    head, stated, body = _parts(entry.lines)
    if not stated.keys() & {"level", "range", "duration"}:
        raise Refused(_NOT_A_SPELL)
    if any(re.match(r"Level ?: \S+ \d", line.text) for line in body):
        raise Refused(SEVERAL)
    # The last line above the labels is the school, but a spell can be named like one.
    titles = [line.text for line in head if line is not head[-1] or not _SCHOOL.match(line.text)]
    name = name_from(titles[0] if titles else "", warnings)
    if not body:
        warnings.missing("description")
    levels = {
        caster.lower(): int(level)
        for caster, level in re.findall(r"\b([A-Za-z][A-Za-z/]{1,20}) (\d)\b", stated.get("level", ""))
    }
    if not levels:
        warnings.unreadable("tradition", stated.get("level", ""))
    reach = _range(stated.get("range", ""), warnings)
    is_personal = reach is not None and reach.kind == "self"  # such spells print no saving throw
    description = "\n\n".join(paragraph.text for paragraph in paragraphs(body))
    duration = _duration(stated.get("duration", ""), warnings)
    rolls = rolls_in(description, bool(duration and duration.kind == "instant"), warnings)
    return ConvertedSpell(
        name=name,
        description=description,
        grade=_grade(levels, stated.get("level", ""), warnings),
        is_spell=bool(levels.keys() & _ARCANE),
        is_miracle=bool(levels.keys() - _ARCANE),
        range=reach,
        duration=duration,
        save=_save(stated.get("saving throw", "none" if is_personal else ""), warnings),
        stated=stated,
        original=entry.original,
        warnings=warnings.as_list(),
        damage=rolls.get("damage"),
        healing=rolls.get("healing"),
        area=area_in(stated),
        several_targets=has_several_targets(stated),
        save_halves="half" in stated.get("saving throw", "").lower(),
    )


def _parts(lines: list[Line]) -> tuple[list[Line], dict[str, str], list[Line]]:
    """The lines above the labels, the labelled values, and the description."""
    stated: dict[str, str] = {}
    first, label = len(lines), ""
    for index, line in enumerate(lines):
        found = _LABEL.match("\t".join(line.filled))
        if found and found[1].lower() not in stated:
            first, label = min(first, index), found[1].lower()
            stated[label] = line.text[found.end() :].strip()
        elif label and (not stated[label] or _is_wrapped(line, stated[label], lines[index + 1 : index + 3])):
            stated[label] = joined(stated[label], line.text)
        elif label:
            return lines[:first], stated, lines[index:]
    return lines[:first], stated, []


def _is_wrapped(line: Line, value: str, following: list[Line]) -> bool:
    if line.after_blank:
        return False
    is_among_labels = any(_LABEL.match(each.text) for each in following) and not line.text.endswith(".")
    return is_among_labels or value.endswith(",") or not line.text[0].isupper()


def _grade(levels: dict[str, int], text: str, warnings: Warnings) -> int | None:
    if not levels:
        warnings.unreadable("grade", text)
        return None
    grade = next((levels[caster] for caster in _FULL_CASTERS if caster in levels), min(levels.values()))
    if len(set(levels.values())) > 1:
        warnings.add("grade", _SEVERAL_LEVELS, text=text, grade=grade)
    if grade == 0:
        warnings.add("grade", _CANTRIP)
    return max(grade, 1)


def _range(text: str, warnings: Warnings) -> Extent | None:
    lowered = text.lower()
    if named := re.match(r"(close|medium|long)\b(?: ?\([^()]*\))?", lowered):
        base, per_level = _NAMED_RANGES[named[1]]
        rest = lowered[named.end() :]
    elif word := re.match(r"(touch|personal)\b", lowered):
        _mind_rest("range", text, lowered[word.end() :], warnings)
        return Extent("touch" if word[1] == "touch" else "self")
    elif amount := _amount(lowered, _FEET):
        base, per_level, rest = amount
    else:
        warnings.unreadable("range", text)
        return None
    _mind_rest("range", text, rest, warnings)
    return Extent("metres", d20.metres_from_feet(base), d20.metres_from_feet(per_level))


def _duration(text: str, warnings: Warnings) -> Extent | None:
    lowered = text.lower()
    if word := re.match(r"(instantaneous|instant|permanent)\b", lowered):
        _mind_rest("duration", text, lowered[word.end() :], warnings)
        return Extent("permanent" if word[1] == "permanent" else "instant")
    condition = re.match(
        r"concentration,? \(?(?:up to|maximum) |concentration ?\+ ?|until \w+ or |no more than |", lowered
    )
    start = condition.end() if condition else 0
    if amount := _amount(lowered[start:], _ROUNDS):
        base, per_level, rest = amount
        _mind_rest("duration", text, lowered[:start] + rest, warnings)
        return Extent("rounds", base, per_level)
    warnings.unreadable("duration", text)
    return None


def _amount(text: str, units: dict[str, int]) -> tuple[int, float, str] | None:
    """The fixed part and the part for each level of "5 rounds + 1 round/level", and what follows them."""
    text = re.sub(
        r"[a-z]+",
        lambda word: _NUMBER_WORDS.get(word[0], word[0]),
        text.removeprefix("up to ").replace(" full ", " "),
    )
    base, per_level, position = 0, 0.0, 0
    while (term := _TERM.match(text, position)) and term[2] in units:
        amount = int(term[1]) * units[term[2]]
        if term[3]:
            per_level += amount / int(term[4] or 1)
        else:
            base += amount
        position = term.end()
    return (
        (base, int(per_level) if per_level.is_integer() else per_level, text[position:]) if position else None
    )


def _mind_rest(field: str, text: str, rest: str, warnings: Warnings) -> None:
    if any(map(str.isalnum, rest.replace("(d)", ""))):  # (D) only says that the caster may end it
        warnings.add(field, _MORE_SAID, text=text)


def _save(text: str, warnings: Warnings) -> str | None:
    saves = list(dict.fromkeys(re.findall(r"fortitude|reflex|will", text.lower())))
    says_none = bool(re.match(r"none?\b|no\b", text.lower()))
    if not saves and not says_none:
        warnings.unreadable("save", text)
    elif len(saves) + says_none > 1 or "see text" in text.lower():
        warnings.add("save", _MORE_SAID, text=text)
    return saves[0] if saves else None
