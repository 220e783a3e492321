"""Pathfinder 1e creatures as JSON. Their values are the lines of the printed stat block."""

from collections.abc import Iterator

from rules.terms import ATTRIBUTES, SAVES

from .labels import fields_of
from .markup import Line
from .model import Ability, Block
from .records import Record, line_of, records_of, text_of

_SAME_KEY = (
    *ATTRIBUTES,
    *SAVES,
    "name",
    "size",
    "speed",
    "melee",
    "ranged",
    "special_attacks",
    "special_qualities",
    "defensive_abilities",
    "senses",
    "aura",
    "immune",
    "resist",
    "weaknesses",
    "feats",
    "treasure",
    "gear",
    "combat_gear",
    "other_gear",
)
_KEYS = {
    **{key: key for key in _SAME_KEY},
    **{key[:3]: key for key in ATTRIBUTES},
    "fort": "fortitude",
    "ref": "reflex",
    "hp": "life",
    "hd": "hit_dice",
    "hit_dice": "hit_dice",
    "ac": "armour_class",
    "base_attack": "combat_value",
    "base_atk": "combat_value",
    "bab": "combat_value",
    "init": "initiative",
    "cr": "challenge_rating",
    "sr": "spell_resistance",
    "dr": "damage_reduction",
    "sq": "special_qualities",
}
_TELLING = {"hp", "ac", "base_attack", "fortitude", "cmd"}
_NOT_ITS_OWN = ("race", "animal_companion", "creature", "table")


def is_monster(record: Record) -> bool:
    """A family's entry has none of these keys, and an animal companion's only `ac`."""
    return len(_TELLING & record.keys()) >= 2 and "hit_points" not in record


def block_of(record: Record, original: str) -> Block:
    block = Block({}, original)
    values = block.values
    for source, key in _KEYS.items():
        text, *more = text_of(record.get(source)).split("\n")
        while more and text.endswith((" or", " and", ",")):
            text += f" {more.pop(0)}"
        if text:
            values[key] = text
        for paragraph in more:  # the next lines of the stat block, caught in this value
            fields = fields_of(Line([paragraph], paragraph))
            if not fields:
                block.warnings.unreadable("original", paragraph)
            for field in fields:
                values.setdefault(field.key, field.values[0])
    if not values.keys() & {"melee", "ranged"}:
        block.attacks = []  # the line is left out for a creature that has none
    kind, subtype = line_of(record.get("creature_type")), line_of(record.get("creature_subtype"))
    values["kind"] = f"{kind} ({subtype})" if kind and subtype else kind

    for spells in records_of(record.get("spells")):
        block.abilities += [
            Ability(line_of(name).replace("_like", "-like").replace("_", " "), text_of(text))
            for name, text in spells.items()
        ]
    description = [text_of(record.get("description")), text_of(record.get("body"))]
    for section in _sections(record):
        if section.get("type") == "ability":
            block.abilities.append(Ability(line_of(section.get("name")), _explanation(section)))
        elif section.get("body"):
            description += [line_of(section.get("name")), text_of(section["body"])]
    values["description"] = "\n".join(filter(None, description)).replace("\n", "\n\n")
    return block


def _sections(record: Record) -> Iterator[Record]:
    for section in records_of(record.get("sections")):
        if section.get("type") not in _NOT_ITS_OWN and not is_monster(section):
            yield section
            if section.get("type") != "ability":
                yield from _sections(section)


def _explanation(section: Record) -> str:
    """An ability's text, with the poison or disease that it carries."""
    details = (
        "contracted",
        "save",
        "onset",
        "frequency",
        "effect",
        "initial_effect",
        "secondary_effect",
        "cure",
    )
    facts = "; ".join(f"{key.replace('_', ' ')} {line_of(section[key])}" for key in details if key in section)
    parts = [text_of(section.get("body")), facts]
    for child in records_of(section.get("sections")):
        parts.append(": ".join(filter(None, (line_of(child.get("name")), _explanation(child)))))
    return "\n".join(filter(None, parts))
