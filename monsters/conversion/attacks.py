"""Attack lines: "2 claws +6 melee (1d4+2) and bite +1 melee (1d6+1); or sling +3 ranged (1d4)"."""

import re
from dataclasses import replace

from rules.text import Text

from .cleaning import is_dash, masked, split_outside_parentheses
from .damage import added_in, type_at_start
from .figures import dice_expression, to_int
from .model import Attack, Block
from .warnings import Warnings

_NO_BONUS = Text("“{name}” has no attack bonus in the source.", "”{name}” saknar attackbonus i källan.")
NO_DAMAGE = Text(
    "No damage could be read for “{name}”.", "Det gick inte att utläsa någon skada för ”{name}”."
)
_ATTRIBUTE_DAMAGE = Text(
    "“{name}” harms an attribute and not life: {text}.",
    "”{name}” skadar en egenskap och inte livspoäng: {text}.",
)
_MODE = r"(?:melee|ranged|touch|incorporeal|attacks?|each|närstrid|avstånd|beröring)"
_DICE = r"\d{0,3}[dt]\d{1,3}(?: ?[-+] ?\d{1,4}(?![\ddt]))?"
# The figures of one attack. What stands between two of these is a conjunction and the next one's name.
_FIGURES = re.compile(
    rf"(?<![\d/])(?P<bonuses>[-+—] ?\d{{1,3}}(?: ?/ ?[-+]? ?\d{{1,3}}){{0,9}})(?!\d)\*?"
    rf"(?= ?(?:{_MODE}|[(,;.]|$|(?:and|or|och|eller|plus)\b|{_DICE}))"
    rf"(?P<mode>(?: ?{_MODE}\b\*?){{0,4}})(?: ?\((?P<inside>_*)\)?|[,:]? (?P<bare>{_DICE}))?"
    r"|\((?P<alone>_+)\)(?= ?(?:[,;.]|$|(?:and|or|och|eller)\b))",
    re.I,
)
_DAMAGE = re.compile(rf"(?:{_DICE}|\d{{1,3}})(?![\ddt]|-\d|[.,]\d)", re.I)
_NAMED_DAMAGE = re.compile(
    rf"(?:or )?(?:\d+ (?=[a-z]{{2}}))?(?P<name>\D*?)(?P<dice>{_DICE}|\d{{1,3}}\b)(?P<note>.*)", re.I
)
_CONJUNCTION = re.compile(r"(?:[\s,;.*]|\b(?:and|or|plus|och|eller)\b)*", re.I)
_RIDER = re.compile(r" ?plus [^,;]*?(?=[,;]| and | or )")
_COUNT = re.compile(
    r"(\d{1,2}) ?[x×]? (?=\S)|(two|three|four|five|six|seven|eight) (?!handed|bladed)", re.I | re.A
)
_COUNT_WORDS = ("two", "three", "four", "five", "six", "seven", "eight")
_ATTRIBUTE = re.compile(r"(?:Str|Dex|Con|Int|Wis|Cha)(?:ength|terity|stitution|elligence|dom|risma)?\b")


def read_attacks(block: Block) -> list[Attack] | None:
    values, warnings = block.values, block.warnings
    if block.attacks is not None:
        return block.attacks
    lines = {key: values[key] for key in ("full_attack", "melee", "ranged", "attack") if values.get(key)}
    if not lines:
        warnings.missing("attacks")
        return None
    attacks: list[Attack] = []
    for key, line in lines.items():
        found = _read_line(line, key == "ranged", warnings)
        if key == "attack":  # mostly the full attack's first blow over again
            known = {(attack.bonus, attack.damage, attack.ranged) for attack in attacks}
            found = [each for each in found if (each.bonus, each.damage, each.ranged) not in known]
        numbers = sorted({attack.routine for attack in found})
        first = attacks[-1].routine + 1 if attacks else 0
        attacks += [replace(attack, routine=first + numbers.index(attack.routine)) for attack in found]
    if values.get("damage"):
        attacks = _with_damage_line(attacks, values["damage"], warnings)
    attacks = list(map(_with_extra_damage, attacks))
    for attack in attacks:
        if attack.bonus is None:
            warnings.add("attacks", _NO_BONUS, name=attack.name)
        if attack.damage is None:
            warnings.add("attacks", NO_DAMAGE, name=attack.name)
        elif _ATTRIBUTE.match(attack.note):
            warnings.add(
                "attacks", _ATTRIBUTE_DAMAGE, name=attack.name, text=f"{attack.damage} {attack.note}"
            )
    if attacks or all(map(is_dash, lines.values())):
        return attacks
    if not warnings.has("attacks"):
        warnings.unreadable("attacks", " ".join(lines.values()))
    return None


def _read_line(line: str, is_ranged: bool, warnings: Warnings) -> list[Attack]:
    if is_dash(line):
        return []
    attacks: list[Attack] = []
    position, routine = 0, 0
    for figures in _FIGURES.finditer(masked(line)):
        before = line[position : figures.start()]
        if attacks and (rider := _RIDER.match(before)):
            attacks[-1] = replace(attacks[-1], note=f"{attacks[-1].note}{rider[0]}".strip())
            before = before[rider.end() :]
        conjunction = before[: _end_of(_CONJUNCTION, before)]
        if attacks and re.search(r"\b(?:or|eller)\b", conjunction, re.I):
            routine += 1
        name = before[len(conjunction) :].strip(" ,:*")
        group = next((key for key in ("inside", "bare", "alone") if figures[key]), None)
        effect = line[figures.start(group) : figures.end(group)].strip() if group else ""
        position = figures.end()
        if not name and ", " in effect:  # the short form of adventures: "+2 melee (1d6, club)"
            effect, _, name = effect.rpartition(", ")
        if name:
            attacks.append(replace(_attack(name, figures, effect, is_ranged), routine=routine))
        else:
            warnings.unreadable("attacks", line[figures.start() : position])
    rest = line[position:]
    rest = rest[_end_of(_CONJUNCTION, rest) :]
    if any(map(str.isalpha, rest)) or (rest and not attacks):
        warnings.unreadable("attacks", rest)
    return attacks


def _end_of(pattern: re.Pattern[str], text: str) -> int:
    found = pattern.match(text)
    return found.end() if found else 0


def _attack(name: str, figures: re.Match[str], effect: str, is_ranged: bool) -> Attack:
    count = 1
    if counted := _COUNT.match(name):
        count = int(counted[1]) if counted[1] else _COUNT_WORDS.index(counted[2].casefold()) + 2
        name = name[counted.end() :]
    bonuses = [to_int(bonus) for bonus in figures["bonuses"].split("/")] if figures["bonuses"] else []
    mode = (figures["mode"] or "").lower()
    end = _end_of(_DAMAGE, effect)
    damage = dice_expression(effect[:end]) if end else None
    return Attack(
        name=name,
        bonus=bonuses[0] if bonuses else None,
        damage=damage,
        count=max(count, 1),
        ranged=is_ranged or "ranged" in mode or "avstånd" in mode,
        touch="touch" in mode or "beröring" in mode or (name.lower().endswith("touch") and bool(bonuses)),
        further_bonuses=tuple(bonuses[1:]),
        note=effect[end if damage else 0 :].strip(" /,;"),
    )


def _with_extra_damage(attack: Attack) -> Attack:
    return replace(attack, damage_type=type_at_start(attack.note), extra_damage=added_in(attack.note))


def _with_damage_line(attacks: list[Attack], line: str, warnings: Warnings) -> list[Attack]:
    """d20 3.0 has the damage on a line of its own: "Claw 1d4+3, bite 1d6+1 and poison"."""
    pieces = split_outside_parentheses(line, r"(?:[,;]|\bor\b)(?= ?(?:or )?[^,;]*\d)")
    parts = [found for each in pieces if (found := _NAMED_DAMAGE.match(each))]
    paired = []
    for place, attack in enumerate(attacks):
        named = [each for each in parts if _stem(each["name"]) and _stem(each["name"]) in attack.name.lower()]
        own = next(iter(named or parts[place : place + 1] * (len(parts) == len(attacks))), None)
        if own and attack.damage is None:
            attack = replace(attack, damage=dice_expression(own["dice"]), note=own["note"].strip(" /"))
        paired.append(attack)
    if len(parts) < len(pieces) or paired == attacks:
        warnings.unreadable("attacks", line)
    return paired


def _stem(name: str) -> str:
    return name.strip().lower().rpartition(" ")[2].removesuffix("s")
