"""Readers of single figures: life, hit dice, defences, attributes, saves and speeds."""

import re

from rules import dice
from rules.monsters import d20
from rules.terms import ATTRIBUTES, SAVES
from rules.text import Refused, Text

from .cleaning import is_dash, masked, split_outside_parentheses
from .model import Block
from .warnings import Warnings

_NONE = Text("The creature has none in the source (—).", "Varelsen saknar detta värde i källan (—).")
_PARTIAL_DIE = Text("“{text}” is rolled as {dice}.", "”{text}” slås som {dice}.")
_TOUCH_WORKED_OUT = Text(
    "{value} is worked out from the parts of its Armor Class.",
    "{value} är uträknat från delarna i dess Armor Class.",
)
_SHIELD_UNKNOWN = Text(
    "The source does not say whether a shield is counted, so none is subtracted.",
    "Källan anger inte om någon sköld är medräknad, så inget dras av.",
)

# A whole number that stands alone: not the start of 1d8, 2.5, 1 200, 3-5 or a number too long to be meant.
_NUMBER = r"([-+—]? ?\d{1,5})(?:[.,]0+)?(?![\da-zA-Z]|[.,/]\d|-| \d{3}\b)"
_LEADING_NUMBER = re.compile(_NUMBER)
_THOUSANDS = re.compile(r"(?<![\d,])(\d{1,2})[, ](\d{3})(?=$| ?hp| \()")
_STATED_LIFE = re.compile(r"(?<![\d.,])(\d{1,5}) ?(?:hp|hit points)\b|\((\d{1,5})\)|\bhp:? (\d{1,5})\b", re.I)
_DICE_TERM = re.compile(
    r"(?<![\w/])(?:1/([2-8]) ?|(\d{1,4}) ?)?[dt](\d{1,3})(?!\d)((?: ?[-+] ?\d{1,5}(?![\ddt]| [dt]\d))*)", re.I
)
_TOUCH = re.compile(rf"\b(?:touch|beröring)(?: AC)?:? ?{_NUMBER}", re.I)
_PART = re.compile(r"(?<![\w+-])([-+] ?\d{1,3}) ?((?:[-+]\d+ )?[^-+,;()]*(?:-[a-z][^-+,;()]*)*)")
_SHIELD = re.compile(r"shield(?! of faith)|buckler|sköld|two-weapon defen", re.I)
_CONDITIONAL = re.compile(r"\b(?:with|without|vs|against|when|if)\b", re.I)
_COUNTS_ON_TOUCH = re.compile(r"dex|size|dodge|deflect|protection|insight|luck|sacred|profane|wis|monk", re.I)
_WAYS = {
    "fly": r"fl[yi]",
    "swim": r"sw\b|swim|sim",
    "climb": r"cl\b|climb|klättr",
    "burrow": r"bur|gräv",
    "foot": r"$|(?:base )?(?:land|speed|walk|foot|on foot|till fots|fots|gång|gå|mark)(?: speed)?$",
}
_NEXT_SPEED = r",(?!\d{1,2}\b(?! ?ft))| (?:and|och) |(?<=[t.)]) (?=(?i:fly|swim|climb|burrow) \d)"
_SPEED = re.compile(
    r"(\D*?)(\d{1,4}(?:[.,]\d{1,2})?)(?![\d.,]\d|\d) ?-?"
    r"(ft|feet|foot|fot\b|'|m\b|met(?:er|re)s?|squares?)?\.?(.*)",
    re.I,
)


def to_int(text: str) -> int:
    return int(text.replace(" ", "").replace("—", "-"))


def read_number(text: str, field: str, warnings: Warnings) -> int | None:
    """The number that a value begins with, as the +3 of "+3 (+7 against poison)"."""
    if number := _LEADING_NUMBER.match(_THOUSANDS.sub(r"\1\2", text)):
        if re.match(r" ?(?:or|eller) [-+\d]", text[number.end() :]):
            warnings.partly_read(field, text)
        return to_int(number[1])
    if is_dash(text.partition(" ")[0]):
        warnings.add(field, _NONE)
    else:
        warnings.unreadable(field, text)
    return None


def dice_expression(text: str) -> str | None:
    try:
        return str(dice.parse(text))
    except Refused:
        return None


def read_life(block: Block) -> int | None:
    hit_dice = _THOUSANDS.sub(r"\1\2", block.values.get("hit_dice", ""))
    if stated := block.values.get("life"):
        life = read_number(stated, "life", block.warnings)
        if life is None or life > 0:
            return life
        block.warnings.unreadable("life", stated)
        return None
    found = [int(each[1] or each[2] or each[3]) for each in _STATED_LIFE.finditer(hit_dice)]
    if len(set(found)) > 1:
        block.warnings.partly_read("life", hit_dice)
    if not found:
        block.warnings.unreadable("life", hit_dice)
    return found[0] if found else None


def read_hit_dice(block: Block) -> str | None:
    stated = block.values.get("hit_dice", "")
    text = stated if _DICE_TERM.search(stated) else block.values.get("life", "")
    terms, added, partial = [], 0, False
    for term in _DICE_TERM.finditer(re.split(r"hp\)|\); ", text)[0]):
        divisor, count, sides, bonuses = term.groups()
        partial |= bool(divisor)
        terms.append(
            f"{count or 1}t{d20.sides_of_partial_die(int(sides), int(divisor)) if divisor else sides}"
        )
        added += sum(map(to_int, re.findall(r"[-+] ?\d+", bonuses)))
    if not terms and (count_only := re.fullmatch(r"(\d{1,3})(?: HD)?", stated)):
        terms = [f"{count_only[1]}t8"]  # the game's own hit die
    expression = dice_expression("+".join(terms) + (f"{added:+}" if added else "")) if terms else None
    if expression is None and (stated or terms):
        block.warnings.unreadable("hit_dice", stated or text)
    elif partial:
        block.warnings.add("hit_dice", _PARTIAL_DIE, text=text, dice=expression)
    return expression


def read_defence(block: Block) -> dict[str, int | None]:
    values, warnings = block.values, block.warnings
    text = values.get("armour_class", "").removeprefix("AC ")
    normal = read_number(re.sub(r"(?<=\d),(?=\D)", " ,", text), "defence.normal", warnings)
    alternative = re.search(r"(?:\bor|;) \d+ ?\(|\bor \d", masked(text))
    if alternative and normal is not None:
        warnings.partly_read("defence.normal", text)
    # An alternative with no parts of its own ("flat-footed 15 or 17") hides nothing that follows.
    first = text[: alternative.start()] if alternative and "(" in text[: alternative.start()] else text
    parts = [
        (to_int(bonus), source)
        for inside in re.findall(
            r"\(([^;]*?)(?:[;)]|$)", re.sub(r"(?<=[a-z]) ?\([^()]*\)(?=[,)])", "", first)
        )
        for bonus, source in _PART.findall(inside)
        if not _CONDITIONAL.search(source)
    ]

    touch = None
    if values.get("touch"):
        touch = read_number(values["touch"], "defence.touch", warnings)
    elif stated := _TOUCH.search(masked(text)) or _TOUCH.search(text):
        touch = to_int(stated[1])
    elif parts:
        touch = d20.touch_defence(bonus for bonus, source in parts if _COUNTS_ON_TOUCH.search(source))
        warnings.add("defence.touch", _TOUCH_WORKED_OUT, value=touch)
    else:
        warnings.missing("defence.touch")

    shield: int | None = None
    if values.get("behind"):
        return {
            "normal": normal,
            "touch": touch,
            "behind": read_number(values["behind"], "defence.behind", warnings),
        }
    if "shield" in values:
        has_none = not values["shield"] or is_dash(values["shield"])
        shield = 0 if has_none else read_number(values["shield"], "defence.behind", warnings)
    elif parts or (normal is not None and normal == touch):
        shield = sum(bonus for bonus, source in parts if _SHIELD.search(source))
        if not shield and _SHIELD.search(first):
            warnings.add("defence.behind", _SHIELD_UNKNOWN)
    elif normal is not None and _TOUCH.search(text):
        shield = 0
        warnings.add("defence.behind", _SHIELD_UNKNOWN)
    if normal is None:
        warnings.follows_from("defence.behind", "defence.normal")
    if normal is None or shield is None:
        warnings.missing("defence.behind")
        return {"normal": normal, "touch": touch, "behind": None}
    return {"normal": normal, "touch": touch, "behind": d20.defence_from_behind(normal, shield)}


def read_attributes(block: Block) -> dict[str, int | None]:
    attributes: dict[str, int | None] = {}
    for key in ATTRIBUTES:
        field, text = f"attributes.{key}", _member(block, key, "attributes")
        number = read_number(text, field, block.warnings)
        if number is not None and block.has_scores:
            if text[0].isdigit():
                number = d20.attribute_from_score(number)
            else:
                block.warnings.unreadable(field, text)
                number = None
        attributes[key] = number
    return attributes


def read_saves(block: Block) -> dict[str, int | None]:
    return {key: read_number(_member(block, key, "saves"), f"saves.{key}", block.warnings) for key in SAVES}


def _member(block: Block, key: str, group: str) -> str:
    """One figure: under its own key, or out of a line such as "Str 10, Dex 12"."""
    if block.values.get(key):
        return block.values[key]
    line = block.values.get(group, "")
    name = rf"(?<![a-z])(?:{key}|{key[:4]}|{key[:3]})(?![a-z])[.:]? ?"
    if found := re.search(rf"{name}((?:[-+—] (?=\d))?[^ ,;]*(?: or [-+]?\d+)?)", masked(line), re.I):
        return line[found.start(1) : found.end(1)].rstrip(".")
    return "" if re.search(r"[a-z]{3} ?[-+\d]", line, re.I) else line


def read_speed(block: Block) -> dict[str, float] | None:
    text = block.values.get("speed", "")
    speeds: dict[str, float] = {}
    for clause in split_outside_parentheses(text, ";"):
        if speeds and re.search(r"\bbase\b|\bin\b", clause, re.I):
            continue  # the same creature in or out of its armour
        for piece in split_outside_parentheses(clause, _NEXT_SPEED):
            way, metres = _one_speed(piece, block.in_feet)
            if way and way not in speeds:
                speeds[way] = metres
                if masked(piece).count("ft") > 1:
                    block.warnings.partly_read("speed", piece)
            elif way:
                block.warnings.partly_read("speed", text)
            elif not is_dash(piece):
                block.warnings.unreadable("speed", piece)
    for way in _WAYS:
        if (stated := block.values.get(way)) and not is_dash(stated):
            understood, metres = _one_speed(stated, block.in_feet)
            if not understood:
                block.warnings.unreadable("speed", stated)
            elif metres:
                speeds[way] = metres
    if not speeds and not is_dash(text):
        block.warnings.unreadable("speed", text)
        return None
    return speeds


def _one_speed(text: str, in_feet: bool) -> tuple[str | None, float]:
    found = _SPEED.match(text)
    if not found or re.match(r"(?i)[dte]?[-+]?\d", found[4]):
        return None, 0
    before, number, unit, after = (part.strip(" .:").lower() for part in found.groups(""))
    if not before and any(re.match(_WAYS[way], after) for way in _WAYS if way != "foot"):
        before = after
    distance = float(number.replace(",", "."))
    if unit.startswith("sq"):
        distance *= d20.FEET_PER_SQUARE
    if unit.startswith("m") or not (unit or in_feet):
        metres = int(distance) if distance.is_integer() else distance
    else:
        metres = d20.metres_from_feet(distance)
    return next((way for way, words in _WAYS.items() if re.match(words, before)), None), metres
