"""From a Block of labelled texts to a monster in the game's own terms."""

import re
from fractions import Fraction

from rules import dice
from rules.text import Text

from . import figures
from .attacks import read_attacks
from .cleaning import is_dash, split_outside_parentheses
from .labels import KIND_LINE
from .limits import MAX_FIELD_LENGTH, MAX_NAME_LENGTH, MAX_PROSE_LENGTH
from .model import Ability, Block, ConvertedMonster
from .warnings import FIELDS

UNNAMED = "?"
_SEVERAL_CASTER_LEVELS = Text(
    "The source has several caster levels ({levels}); the highest is used.",
    "Källan anger flera utförargrader ({levels}); den högsta används.",
)
_LIFE_DISAGREES = Text(
    "Its life is {life}, but its hit dice, {dice}, give about {mean}, and each individual rolls them. "
    "Correct the hit dice, or empty them.",
    "Den har {life} livspoäng, men livstärningarna, {dice}, ger ungefär {mean}, och varje individ slår dem. "
    "Rätta livstärningarna eller töm fältet.",
)
_A_DATE = Text(
    "“{text}” is a date, which is what a spreadsheet makes of a fraction. It is read as {rating}.",
    "”{text}” är ett datum, vilket kalkylprogram gör av bråk. Det tolkas som {rating}.",
)
_ANY_DATE = Text(
    "“{text}” is a date, which is what a spreadsheet makes of a fraction. Format the column as text.",
    "”{text}” är ett datum, vilket kalkylprogram gör av bråk. Formatera kolumnen som text.",
)
_LIFE_OFF_BY, _LIFE_OFF_BY_SHARE = 3, 0.3
_MONTHS: tuple[str | tuple[str, str], ...] = (
    "jan",
    "feb",
    "mar",
    "apr",
    ("may", "maj"),
    "jun",
    "jul",
    "aug",
    "sep",
    ("oct", "okt"),
    "nov",
    "dec",
)
_DATE = re.compile(
    r"\d{4}-(\d\d)-(\d\d)(?: [\d:]+)?|(\d\d?)[./](\d\d?)[./]\d{2,4}"
    r"|(\d\d?)[-. /]+([a-z]{3,9})\.?(?:[- ]\d{2,4})?|([a-z]{3,9})[-. ]+(\d\d?)",
    re.I,
)
_LISTS_OF_ABILITIES = ("special_attacks", "special_qualities", "defensive_abilities")
# Named as in the source, since their text stays in its language.
_SINGLE_ABILITIES = {
    "senses": "Senses",
    "aura": "Aura",
    "damage_reduction": "Damage reduction",
    "immune": "Immune",
    "resist": "Resist",
    "weaknesses": "Weaknesses",
    "spell_like_abilities": "Spell-like abilities",
    "spells": "Spells",
}
_DETAILED = re.compile(r"([^(\d+]+) (?:\(([^()]+)\)|([-+(\d].*))")
_GOES_ON = re.compile(
    r"and |(?:acid|cold|electricity|fire|sonic|poison|petrification|paralysis|sleep|disease)(?: \d| and |$)"
)
_RESISTANCE = re.compile(r"\b(?:spell resistance|SR) \(?(\d{1,3})\b", re.I)
_CASTER_LEVEL = re.compile(
    r"\b(?:[Cc]aster level|CL) (\d{1,2})(?!\d)"
    r"|\b(\d{1,2})(?:st|nd|rd|th)-level (?:spellcaster|sorcerer|cleric|wizard|druid|bard)"
)
_RATING = re.compile(r"\d{1,3}(?:/[1-9]\d?|[.,]\d{1,3})?(?![\d/])")


def build(block: Block) -> ConvertedMonster:
    values, warnings = block.values, block.warnings
    for key, text in values.items():
        limit = {"name": MAX_NAME_LENGTH, "description": MAX_PROSE_LENGTH}.get(key, MAX_FIELD_LENGTH)
        values[key] = warnings.shortened(key if key in FIELDS else "original", text, limit)
    if not values.get("name"):
        warnings.missing("name")
    abilities = _abilities(block)
    kind = KIND_LINE.match(values.get("kind", ""))
    gear = (values.get(key, "") for key in ("treasure", "combat_gear", "gear", "other_gear"))
    life, hit_dice = figures.read_life(block), figures.read_hit_dice(block)
    if life and hit_dice:
        _compare(life, dice.parse(hit_dice), block)
    return ConvertedMonster(
        name=values.get("name") or UNNAMED,
        life=life,
        hit_dice=hit_dice,
        combat_value=figures.read_number(
            re.sub(r"(?<=\d)/.*", "", values.get("combat_value", "")), "combat_value", warnings
        ),
        defence=figures.read_defence(block),
        attributes=figures.read_attributes(block),
        saves=figures.read_saves(block),
        speed=figures.read_speed(block),
        attacks=read_attacks(block),
        initiative=_optional_number(block, "initiative"),
        kind=(kind[2] if kind else values.get("kind", "")).lower().replace(" )", ")") or None,
        size=(kind[1] if kind else values.get("size", "")).lower() or None,
        abilities=abilities,
        feats=_feats(block),
        spell_resistance=_spell_resistance(block),
        caster_level=_caster_level(block, abilities),
        challenge_rating=_challenge_rating(block),
        treasure="; ".join(text for text in gear if text and not is_dash(text)),
        description=values.get("description", ""),
        original=block.original,
        warnings=warnings.as_list(),
    )


def _compare(life: int, rolled: dice.Dice, block: Block) -> None:
    if abs(life - rolled.mean) > max(_LIFE_OFF_BY, rolled.mean * _LIFE_OFF_BY_SHARE):
        block.warnings.add("hit_dice", _LIFE_DISAGREES, life=life, dice=rolled.text, mean=int(rolled.mean))


def _optional_number(block: Block, key: str) -> int | None:
    text = block.values.get(key, "")
    if not text or is_dash(text):
        return None
    return figures.read_number(re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text), key, block.warnings)


def _abilities(block: Block) -> list[Ability]:
    """Those that the stat block lists, each with its explanation, and those that are only explained."""
    found: dict[str, Ability] = {}

    def add(name: str, text: str) -> None:
        name = name[:MAX_NAME_LENGTH]
        earlier = found.get(name.lower(), Ability(name, ""))
        whole = "\n\n".join(filter(None, (earlier.text, text)))
        found[name.lower()] = Ability(
            name[:1].upper() + name[1:], block.warnings.shortened("abilities", whole, MAX_PROSE_LENGTH)
        )

    for key in _LISTS_OF_ABILITIES:
        for item in _items(block.values.get(key, "")):
            detailed = _DETAILED.fullmatch(item)
            add(*((detailed[1], detailed[2] or detailed[3]) if detailed else (item, "")))
    for key, name in _SINGLE_ABILITIES.items():
        if block.values.get(key):
            add(name, block.values[key])
    for item in split_outside_parentheses(block.values.get("life", ""), ";")[1:]:
        add(item, "")  # "hp 30 (4d10+8); fast healing 2"
    for ability in block.abilities:
        add(ability.name, ability.text)
    return list(found.values())


def _items(text: str) -> list[str]:
    """A list's items, with "immunity to acid, cold, and poison" kept as one."""
    items: list[str] = []
    for item in split_outside_parentheses(text):
        if items and _GOES_ON.match(item) and re.match("immun|resist|vulner", items[-1], re.I):
            items[-1] += f", {item}"
        elif not is_dash(item):
            items.append(item)
    return items


def _feats(block: Block) -> list[str]:
    text = f"{block.values.get('feats', '')}, {block.values.get('epic_feats', '')}"
    # A raised B marks a bonus feat; a copy sets it on the line.
    feats = (
        re.sub(r"(?<=[a-z)]) ?(?:B|\(B\))(?= \(|$)", "", feat) for feat in split_outside_parentheses(text)
    )
    return [feat.removeprefix("and ").rstrip(".") for feat in feats if not is_dash(feat)]


def _spell_resistance(block: Block) -> int | None:
    if block.values.get("spell_resistance"):
        return _optional_number(block, "spell_resistance")
    found = _RESISTANCE.search(" ".join(block.values.get(key, "") for key in _LISTS_OF_ABILITIES))
    return int(found[1]) if found else None


def _caster_level(block: Block, abilities: list[Ability]) -> int | None:
    if "caster_level" in block.values:
        return _optional_number(block, "caster_level")
    magic = (each.text for each in abilities if re.search("spell|psionic", each.name, re.I))
    levels = sorted({int(found[1] or found[2]) for text in magic for found in _CASTER_LEVEL.finditer(text)})
    if len(levels) > 1:
        block.warnings.add("caster_level", _SEVERAL_CASTER_LEVELS, levels=", ".join(map(str, levels)))
    return levels[-1] if levels else None


def _day_and_month(text: str) -> list[int]:
    """In either order. Empty for what is no date."""
    date = _DATE.fullmatch(text)
    parts = [
        int(each)
        if each.isdecimal()
        else next((n for n, name in enumerate(_MONTHS, 1) if each.lower().startswith(name)), 0)
        for each in filter(None, date.groups() if date else ())
    ]
    return parts if all(parts) else []


def _challenge_rating(block: Block) -> str | None:
    text = block.values.get("challenge_rating", "")
    if not text or is_dash(text):
        return None
    if parts := _day_and_month(text):
        is_fraction = min(parts) == 1 < max(parts) <= 10
        block.warnings.add(
            "challenge_rating", _A_DATE if is_fraction else _ANY_DATE, text=text, rating=f"1/{max(parts)}"
        )
        return f"1/{max(parts)}" if is_fraction else None
    rating = _RATING.match(text)
    if not rating:
        block.warnings.unreadable("challenge_rating", text)
        return None
    if any(map(str.isdigit, text[rating.end() :])) and "XP" not in text:
        block.warnings.partly_read("challenge_rating", text)
    return str(Fraction(rating[0].replace(",", ".")).limit_denominator(10))
