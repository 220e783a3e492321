"""What any form of a 5th-edition stat block says, and how that becomes a `Block`."""

import re
from dataclasses import dataclass, field

from rules.monsters import d20
from rules.terms import ATTRIBUTES, SAVE_ATTRIBUTES
from rules.text import Text

from ..figures import read_number
from ..model import Ability, Block
from ..warnings import Warnings
from .actions import Entry, attack_in, is_told_in_full
from .multiattack import in_routines

_OTHER_ARMOUR_CLASSES = Text(
    "The source lists several Armor Classes ({values}); {used} is used.",
    "Källan anger flera värden för Armor Class ({values}); {used} används.",
)
_SHIELD_UNKNOWN = Text(
    "The source does not say what the Armor Class is made of, so no shield is subtracted.",
    "Källan anger inte vad Armor Class består av, så ingen sköld dras av.",
)
_NO_ACTIONS = Text(
    "No actions were found with this stat block.", "Inga handlingar hittades vid det här värdeblocket."
)
_ANOTHER_CLASS = re.compile(r"(?:[(,;] ?|\bor )\d{1,2}\b[^,;)]*")
_SAVE = re.compile(r"\b(str|dex|con|int|wis|cha)[a-z]*[.:]? ?([-+]? ?\d{1,2})\b", re.I)
_MARKS = {"bonus": "bonus action", "reaction": "reaction", "legendary": "legendary", "lair": "lair"}
_FOLLOWS_FROM = {
    "combat_value": ("combat_value", "challenge_rating"),
    **{save: (f"saves.{save}", f"attributes.{key}") for save, key in SAVE_ATTRIBUTES.items()},
}
DEFENCES = ("damage vulnerabilities", "damage resistances", "damage immunities", "condition immunities")


@dataclass
class Statistics:
    """Each figure is still in the source's words, and empty if it has none."""

    original: str
    name: str = ""
    size: str = ""
    kind: str = ""
    armour_classes: list[str] = field(default_factory=list)
    """Each with what it is made of. The first is used."""
    gear: str = ""
    tells_of_shields: bool = True
    life: str = ""
    hit_dice: str = ""
    speed: str = ""
    initiative: str = ""
    scores: dict[str, str] = field(default_factory=dict)
    saves: dict[str, str] = field(default_factory=dict)
    """By the first three letters of the attribute."""
    rating: str = ""
    proficiency: str = ""
    senses: str = ""
    description: str = ""
    lists: dict[str, str] = field(default_factory=dict)
    """Its `DEFENCES`, skills and languages."""
    entries: list[Entry] = field(default_factory=list)
    tells_of_actions: bool = True
    warnings: Warnings = field(default_factory=Warnings)


def saves_in(line: str) -> dict[str, str]:
    return {name.lower(): bonus for name, bonus in _SAVE.findall(line)}


def block_of(stated: Statistics) -> Block:
    block = Block({}, stated.original, warnings=stated.warnings)
    scores = {key: stated.scores.get(key[:3], "") for key in ATTRIBUTES}
    attributes = {key: _attribute(score) for key, score in scores.items()}
    block.values |= {
        **{
            key: getattr(stated, key)
            for key in ("name", "size", "kind", "life", "speed", "senses", "description")
        },
        **scores,
        **{
            save: stated.saves.get(key[:3]) or _written(attributes[key])
            for save, key in SAVE_ATTRIBUTES.items()
        },
        "hit_dice": _with_constitution(stated, attributes["constitution"]),
        "initiative": stated.initiative or _written(attributes["dexterity"]),
        "challenge_rating": stated.rating,
        "combat_value": stated.proficiency or _proficiency_by(stated.rating),
        "gear": stated.gear,
    }
    for key, (own, other) in _FOLLOWS_FROM.items():
        if not block.values[key]:
            block.warnings.follows_from(own, other)
    _add_defence(block, stated, attributes["dexterity"])
    _add_actions(block, stated)
    return block


def _written(number: int | None) -> str:
    return "" if number is None else str(number)


def _attribute(score: str) -> int | None:
    number = read_number(score, "original", Warnings())  # reported when it is built
    return None if number is None or number < 0 else d20.attribute_from_score(number)


def _proficiency_by(rating: str) -> str:
    whole = re.match(r"\d{1,2}(?!\d)", rating)
    return str(d20.proficiency_bonus_5e(int(whole[0]))) if whole else ""


def _with_constitution(stated: Statistics, constitution: int | None) -> str:
    """Some collections leave it out of the hit dice."""
    bare = re.fullmatch(r"(\d{1,3})d\d+", stated.hit_dice)
    return f"{stated.hit_dice}{int(bare[1]) * constitution:+}" if bare and constitution else stated.hit_dice


def _add_defence(block: Block, stated: Statistics, dexterity: int | None) -> None:
    used, *others = stated.armour_classes or [""]
    value = re.match(r"\d{1,3}(?![\d.,]\d|\d)", used)
    block.values["armour_class"] = value[0] if value else used
    if value and (others or _ANOTHER_CLASS.search(used)):
        listed = "; ".join(stated.armour_classes)
        block.warnings.add("defence.normal", _OTHER_ARMOUR_CLASSES, values=listed, used=value[0])
    has_shield = re.search(
        r"\bshields?\b(?! of faith)", f"{_ANOTHER_CLASS.sub('', used)} {stated.gear}", re.I
    )
    block.values["shield"] = str(d20.SHIELD_BONUS_5E if has_shield else 0)
    if used.isdigit() and not (stated.tells_of_shields or has_shield):
        block.warnings.add("defence.behind", _SHIELD_UNKNOWN)
    if dexterity is not None:
        block.values["touch"] = str(d20.touch_defence_5e(dexterity))
    else:
        block.warnings.follows_from("defence.touch", "attributes.dexterity")


def _add_actions(block: Block, stated: Statistics) -> None:
    block.abilities += [Ability(name, text) for name, text in stated.lists.items() if text]
    attacks = []
    for entry in stated.entries:
        attack = attack_in(entry, block.warnings) if entry.section in ("", "action") else None
        attacks += [attack] if attack else []
        if not (attack and is_told_in_full(entry)):
            marks = ", ".join(filter(None, (entry.limit, _MARKS.get(entry.section))))
            block.abilities.append(Ability(f"{entry.name} ({marks})" if marks else entry.name, entry.text))
    if attacks or stated.tells_of_actions:
        multiattack = next((each for each in stated.entries if each.is_multiattack), None)
        block.attacks = in_routines(attacks, multiattack, block.warnings)
    else:
        block.warnings.add("attacks", _NO_ACTIONS)
