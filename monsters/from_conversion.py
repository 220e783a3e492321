"""From a converted monster to a stat block. What does not fit is named in a remark."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from monsters.conversion import FIELDS, ConvertedMonster
from monsters.remarks import Remark
from rules.monsters import terms
from rules.monsters.block import MAX_ATTACKS, MAX_NAME, MAX_PROSE, MAX_TRAITS, StatBlock
from rules.text import Text

_LEFT_OUT = Text(
    "{what} is outside the limits, and was left out.", "{what} ligger utanför gränserna och togs bort."
)
_TOO_MANY = Text(
    "Only the first {limit} were kept. The rest are in the original text.",
    "Bara de första {limit} kom med. Resten står i originaltexten.",
)
_ONLY_TEXT = Text(
    "“{name}” is kept as text. Give its figures under Special powers to have it counted.",
    "”{name}” sparas som text. Ange siffrorna under Särskilda krafter så räknas det med.",
)
_POWERS = re.compile(r"breath weapon|\w+ breath\b|paraly[sz]|blood drain|(energy|life) drain", re.I)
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

    attacks, traits = list(_attacks(monster)), list(_traits(monster))
    for field, found, limit in ("attacks", attacks, MAX_ATTACKS), ("abilities", traits, MAX_TRAITS):
        if len(found) > limit:
            remark(field, _TOO_MANY.format(limit=limit))
    for ability in monster.abilities:
        if _POWERS.match(ability.name):
            remark("abilities", _ONLY_TEXT.format(name=ability.name))
    fields = _figures(monster) | {"attacks": attacks[:MAX_ATTACKS], "traits": traits[:MAX_TRAITS]}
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


def _attacks(monster: ConvertedMonster) -> Iterator[dict[str, Any]]:
    """Each step of a "+11/+6/+1" becomes an attack of its own, in the same routine."""
    steps = [
        (attack, bonus)
        for attack in monster.attacks or ()
        for bonus in (attack.bonus, *attack.further_bonuses)
    ]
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
            "note": _prose(attack.note),
        }


def _traits(monster: ConvertedMonster) -> Iterator[dict[str, Text]]:
    """Feats stay words, since the stated numbers already include them."""
    facts = [
        (FIELDS["kind"], " ".join(filter(None, (monster.size, monster.kind)))),
        (FIELDS["challenge_rating"], monster.challenge_rating),
        (FIELDS["feats"], ", ".join(monster.feats)),
    ]
    for ability in monster.abilities:
        yield {"name": _name(ability.name), "description": _prose(ability.text)}
    yield from ({"name": name, "description": _prose(text)} for name, text in facts if text)


def _name(text: str) -> Text:
    return Text.same(" ".join(text.split())[:MAX_NAME] or "?")


def _prose(text: str) -> Text:
    return Text.same(text[:MAX_PROSE])
