"""From a converted monster to a stat block. What does not fit is named in a remark."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import ValidationError

from monsters.conversion import FIELDS, Ability, ConvertedMonster
from monsters.conversion.damage import ADDED
from monsters.converted_powers import Powers, power_in
from monsters.converted_protections import kind_of, protections_in
from monsters.remarks import Remark
from rules.magic.judging import THE_REST
from rules.monsters import terms
from rules.monsters.block import MAX_ATTACKS, MAX_EXTRAS, MAX_NAME, MAX_PROSE, MAX_TRAITS, StatBlock
from rules.text import NO_TEXT, Text

_LEFT_OUT = Text(
    "{what} is outside the limits, and was left out.", "{what} ligger utanför gränserna och togs bort."
)
_TOO_MANY = Text(
    "Only the first {limit} were kept. The rest are in the original text.",
    "Bara de första {limit} kom med. Resten står i originaltexten.",
)
_DOUBLED = Text(
    "“{name}” is half as much again in the source. Here it is double.",
    "”{name}” ger 50 % mer skada i källan. Här blir skadan dubbel.",
)
_OF_FEATS = Text("All that is not in its numbers.", "Allt som inte ingår i dess värden.")
_OF_A_MULTIATTACK = Text("All that is not among its attacks.", "Allt som inte står bland dess anfall.")
_MERE_FACTS = re.compile(r"senses|skills|languages|\w*vision|scent|amphibious|hold breath", re.I)
_PLAIN_TEXT = 330  # characters, in which a power's own figures fit
_KINDS = {
    "goblinoid|orc|troll": "trollfolk",
    "monstrous": "other",
    "humanoid|människa": "human",
    "animal|beast|vermin": "beast",
    "fey|outsider|elemental|celestial|fiend": "spirit",
    **{f"{key}|{name.en}|{name.sv}".lower(): key for key, name in terms.KINDS.items()},
}


def adopt(monster: ConvertedMonster) -> tuple[StatBlock, list[Remark]]:
    remarks = [Remark(each.field, FIELDS[each.field], each.message) for each in monster.warnings]

    def remark(field: str, message: Text) -> None:
        remarks.append(Remark(field, FIELDS[field], message))

    powers = Powers(monster, partial(remark, "abilities")).read()
    attacks, traits = list(_attacks(monster, powers)), list(_traits(monster, powers))
    for field, found, limit in ("attacks", attacks, MAX_ATTACKS), ("abilities", traits, MAX_TRAITS):
        if len(found) > limit:
            remark(field, _TOO_MANY.format(limit=limit))
    fields = (
        _figures(monster) | powers.fields | {"attacks": attacks[:MAX_ATTACKS], "traits": traits[:MAX_TRAITS]}
    )
    try:
        return StatBlock.model_validate(fields), remarks
    except ValidationError as error:
        for path in {problem["loc"] for problem in error.errors()}:
            holder: Any = fields
            for step in path[:-1]:
                holder = holder[step]
            remark(_source_field(path), _LEFT_OUT.format(what=holder.pop(path[-1])))
    return StatBlock.model_validate(fields), remarks


def _source_field(path: tuple[int | str, ...]) -> str:
    match path:
        case ("stated", str(key)):
            return key.replace("save.", "saves.")
        case ("attributes", key):
            return f"attributes.{key}"
        case ("speeds", _):
            return "speed"
        case (str(key), *_) if key not in FIELDS:
            return "abilities"
    return str(path[0])


def _figures(monster: ConvertedMonster) -> dict[str, Any]:
    stated = {
        "life": monster.life,
        "combat_value": monster.combat_value,
        "initiative": monster.initiative,
        "caster_level": monster.caster_level,
        **{f"defence.{key}": value for key, value in monster.defence.items()},
        **{f"save.{key}": value for key, value in monster.saves.items()},
    }
    return {
        "name": _name(monster.name),
        "description": _prose(monster.description),
        "kind": next((key for words, key in _KINDS.items() if re.search(words, monster.kind or "")), "other"),
        "attributes": dict(monster.attributes),
        "stated": {key: value for key, value in stated.items() if value is not None},
        "hit_dice": monster.hit_dice,
        "treasure": _prose(monster.treasure),
        "spell_resistance": monster.spell_resistance or 0,
        **({} if monster.speed is None else {"speeds": dict(monster.speed)}),
    }


def _attacks(monster: ConvertedMonster, powers: Powers) -> Iterator[dict[str, Any]]:
    """Each step of a "+11/+6/+1" becomes an attack of its own, in the same routine."""
    steps = [
        (attack, bonus)
        for attack in sorted(monster.attacks or (), key=lambda each: each.routine)
        for bonus in (attack.bonus, *attack.further_bonuses)
    ]
    thrown = dict.fromkeys(each.name for each in monster.attacks or () if each.thrown)
    for number, name in enumerate(thrown, 1):
        held = next(attack for attack, _bonus in steps if attack.name == name)
        steps.append((missile := replace(held, ranged=True, count=1, routine=-number), held.bonus))
        powers.riders[missile] = powers.riders.get(held, [])
    sizes = Counter(attack.routine for attack, _ in steps)
    numbers = {routine: n for n, routine in enumerate((r for r, size in sizes.items() if size > 1), 1)}
    for attack, bonus in steps:
        yield {
            "name": _name(attack.name[:1].upper() + attack.name[1:]),
            "use": "missile" if attack.ranged else "melee",
            "count": attack.count,
            "bonus": bonus,
            "damage": attack.damage,
            "routine": numbers.get(attack.routine),
            "touch": attack.touch,
            "riders": powers.riders.get(attack, ()),
            "deals": kind_of(attack.damage_type),
            "extras": [
                {"damage": each.damage, "deals": kind_of(each.type), "dc": each.dc, "half_on_save": each.half}
                for each in attack.extra_damage[:MAX_EXTRAS]
            ],
            "note": _prose(ADDED.sub("", attack.note).strip()),
        }


def _traits(monster: ConvertedMonster, powers: Powers) -> Iterator[dict[str, Any]]:
    """Feats stay words, since the stated numbers already include them."""
    facts = [
        (FIELDS["kind"], " ".join(filter(None, (monster.size, monster.kind))), NO_TEXT),
        (FIELDS["challenge_rating"], monster.challenge_rating, NO_TEXT),
        (FIELDS["feats"], ", ".join(monster.feats), _OF_FEATS),
    ]
    for ability in monster.abilities:
        yield from _traits_of(ability, monster, powers)
    for name, text, judged in facts:
        if text:
            yield {"name": name, "description": _prose(text), "moment": "never", "judged": judged}


def _traits_of(ability: Ability, monster: ConvertedMonster, powers: Powers) -> Iterator[dict[str, Any]]:
    """The GM is reminded of it when it matters, and never of what is only a fact or already counted."""
    trait: dict[str, Any] = {"name": _name(ability.name), "description": _prose(ability.text)}
    is_an_attack = any(each.name.lower() == ability.name.lower() for each in monster.attacks or ())
    if protections := protections_in(ability):
        if "doubles" in protections[0] and not ability.name.lower().startswith("damage"):
            powers.remark(_DOUBLED.format(name=ability.name))
        yield from (trait | {"does": each} for each in protections)
    elif ability in powers.counted:
        is_plain = len(ability.text) < _PLAIN_TEXT
        yield trait | {"judged": THE_REST, "moment": "never" if is_plain else "attacks"}
    elif power := power_in(ability):
        yield trait | {"powers": [power]}
    elif is_an_attack:
        yield trait | {"judged": THE_REST, "moment": "attacks"}
    elif ability.name.lower().startswith("multiattack"):
        yield trait | {"judged": _OF_A_MULTIATTACK, "moment": "never"}
    elif not (ability.name.lower() == "spell resistance" and ability.text == str(monster.spell_resistance)):
        yield trait | {"moment": "never" if _MERE_FACTS.match(ability.name) else "turn"}


def _name(text: str) -> Text:
    return Text.same(" ".join(text.split())[:MAX_NAME] or "?")


def _prose(text: str) -> Text:
    return Text.same(text[:MAX_PROSE])
