"""5th edition SRD monsters as JSON, in the layouts of 5e-database (new and old) and of Open5e."""

import re
from dataclasses import replace

from rules.monsters import d20
from rules.terms import ATTRIBUTES, SAVE_ATTRIBUTES
from rules.text import Text

from .attacks import NO_DAMAGE
from .figures import dice_expression, read_number
from .model import Ability, Attack, Block
from .records import Record, line_of, record_of, records_of, text_of
from .warnings import Warnings

_OTHER_ARMOUR_CLASSES = Text(
    "The source lists several Armor Classes ({values}); {used} is used.",
    "Källan anger flera värden för Armor Class ({values}); {used} används.",
)
_SHIELD_UNKNOWN = Text(
    "The source does not say what the Armor Class is made of, so no shield is subtracted.",
    "Källan anger inte vad Armor Class består av, så ingen sköld dras av.",
)
_ROUTINE_UNREAD = Text(
    "The Multiattack could not be made into a routine; its text is among the abilities.",
    "Multiattack gick inte att göra om till en attackserie; texten finns bland förmågorna.",
)
_TRAIT_LISTS = ("special_abilities", "actions", "bonus_actions", "reactions", "legendary_actions")
_DEFENSIVE_LISTS = (
    "damage_vulnerabilities",
    "damage_resistances",
    "damage_immunities",
    "condition_immunities",
)
_TO_HIT = re.compile(r"([-+]\d{1,2}) to hit|Attack Roll: ([-+]\d{1,2})")
_HIT = re.compile(r"Hit: (?:\d{1,4} \((\d{1,3}d\d{1,3}(?: ?[-+] ?\d{1,3})?)\)|(\d{1,3})(?= \w+ damage))")


def is_monster(record: Record) -> bool:
    return "hit_points" in record or "armor_class" in record


def block_of(record: Record, original: str) -> Block:
    block = Block({}, original)
    kind, subtype = line_of(record.get("type")), line_of(record.get("subtype"))
    block.values |= {
        "name": line_of(record.get("name")),
        "life": line_of(record.get("hit_points")),
        "hit_dice": line_of(record.get("hit_points_roll") or record.get("hit_dice")),
        "kind": f"{kind} ({subtype})" if kind and subtype else kind,
        "size": line_of(record.get("size")),
        "challenge_rating": line_of(record.get("challenge_rating", record.get("challenge"))),
        "description": text_of(record.get("desc") or record.get("description")),
        "senses": _senses(record.get("senses")),
        **{key: line_of(record.get(key, record.get(key[:3]))) for key in ATTRIBUTES},
    }
    block.values["combat_value"] = line_of(record.get("proficiency_bonus")) or _proficiency_by_rating(block)
    _add_speed(block, record.get("speed"))
    _add_defence(block, record)
    _add_saves(block, record)
    if "hit_points_roll" not in record:
        _add_constitution_to_hit_dice(block)
    _add_attacks(block, record.get("actions"))
    _add_abilities(block, record)
    return block


def _attribute(block: Block, key: str) -> int | None:
    score = read_number(block.values[key], f"attributes.{key}", Warnings())  # reported when it is built
    return None if score is None else d20.attribute_from_score(score)


def _proficiency_by_rating(block: Block) -> str:
    rating = re.match(r"\d{1,2}(?!\d)", block.values["challenge_rating"])
    return str(d20.proficiency_bonus_5e(int(rating[0]))) if rating else ""


def _add_constitution_to_hit_dice(block: Block) -> None:
    bare = re.fullmatch(r"(\d{1,3})d\d+", block.values["hit_dice"])
    if bare and (constitution := _attribute(block, "constitution")):
        block.values["hit_dice"] += f"{int(bare[1]) * constitution:+}"


def _senses(senses: object) -> str:
    if not isinstance(senses, dict):
        return line_of(senses)
    return ", ".join(
        f"{line_of(sense).replace('_', ' ')} {line_of(reach)}" for sense, reach in senses.items()
    )


def _add_speed(block: Block, speed: object) -> None:
    if not isinstance(speed, dict):
        block.values["speed"] = line_of(speed)
        return
    ways = {way: line_of(reach) for way, reach in record_of(speed).items() if way not in ("hover", "unit")}
    block.values["speed"] = ", ".join(f"{line_of(way)} {reach}" for way, reach in ways.items())


def _add_defence(block: Block, record: Record) -> None:
    stated = record.get("armor_class")
    entries = records_of(stated)
    if entries:
        # Some list their natural armour and then the total with a shield; the book prints the latter.
        chosen = next((entry for entry in entries if _has_shield(entry)), entries[0])
        value, has_shield = line_of(chosen.get("value")), _has_shield(chosen)
        if len(entries) > 1:
            listed = ", ".join(line_of(entry.get("value")) for entry in entries)
            block.warnings.add("defence.normal", _OTHER_ARMOUR_CLASSES, values=listed, used=value)
    else:
        value = line_of(stated)
        has_shield = "shield" in f"{value} {line_of(record.get('armor_desc'))}".lower()
        if value.isdigit() and "armor_desc" not in record:
            block.warnings.add("defence.behind", _SHIELD_UNKNOWN)
    block.values |= {"armour_class": value, "shield": str(d20.SHIELD_BONUS_5E if has_shield else 0)}
    if (dexterity := _attribute(block, "dexterity")) is not None:
        block.values |= {"touch": str(d20.touch_defence_5e(dexterity)), "initiative": str(dexterity)}


def _has_shield(entry: Record) -> bool:
    return "shield" in f"{line_of(entry.get('armor'))} {line_of(entry.get('desc'))}".lower()


def _add_saves(block: Block, record: Record) -> None:
    proficient = {
        line_of(entry.get("proficiency") or entry.get("name")).lower(): entry.get("value")
        for entry in records_of(record.get("proficiencies"))
    }
    printed = line_of(record.get("saving_throws")).lower()
    for save, key in SAVE_ATTRIBUTES.items():
        in_print = re.search(rf"\b{key[:3]}\w*\W{{1,3}}?([-+]?\d+)", printed)
        sources = (
            proficient.get(f"saving throw: {key[:3]}"),
            record.get(f"{key}_save"),
            in_print[1] if in_print else None,
            _attribute(block, key),
        )
        block.values[save] = line_of(next((source for source in sources if source is not None), None))


def _add_attacks(block: Block, stated: object) -> None:
    actions = records_of(stated)
    if stated and not actions:
        block.values["attack"] = ""
        block.warnings.unreadable("attacks", line_of(stated))
        return
    attacks = [attack for action in actions if (attack := _attack(action, block.warnings))]
    multiattack = next(
        (each for each in actions if line_of(each.get("name")).startswith("Multiattack")), None
    )
    counts = _counts(multiattack) if multiattack else {}
    names = {_bare_name(attack.name) for attack in attacks}
    routine = {
        name: int(count) for name, count in counts.items() if name in names and re.fullmatch("[1-9]", count)
    }
    if multiattack and (not routine or any(name in names and name not in routine for name in counts)):
        block.warnings.add("attacks", _ROUTINE_UNREAD)
    block.attacks, alone = [], int(bool(routine))
    for attack in attacks:
        if count := routine.pop(_bare_name(attack.name), 0):
            block.attacks.append(replace(attack, count=count))
        else:
            block.attacks.append(replace(attack, routine=alone))
            alone += 1


def _bare_name(name: str) -> str:
    """ "Claws (Hybrid Form Only)" is called "Claw" in the Multiattack."""
    return name.partition(" (")[0].lower().removesuffix("s")


def _counts(multiattack: Record) -> dict[str, str]:
    """How often each action is taken. Of several choices the first is used; the ability's text has all."""
    items = records_of(multiattack.get("actions"))
    choices = record_of(record_of(multiattack.get("action_options")).get("from"))
    for option in records_of(choices.get("options"))[:1]:
        items += records_of(option.get("items")) or [option]
    return {_bare_name(line_of(item.get("action_name"))): line_of(item.get("count")) for item in items}


def _attack(action: Record, warnings: Warnings) -> Attack | None:
    name, text = line_of(action.get("name")), line_of(action.get("desc"))
    to_hit = _TO_HIT.search(text)
    # Older files give every action a bonus of 0, attack or not.
    if not to_hit and (action.get("attack_bonus") is None or (text and not action["attack_bonus"])):
        return None
    bonus = (
        line_of(action.get("attack_bonus"))
        if action.get("attack_bonus") or not to_hit
        else to_hit[1] or to_hit[2]
    )
    first, *added = records_of(action.get("damage")) or [action]
    first = next(iter(records_of(record_of(first.get("from")).get("options") or first.get("from"))), first)
    hit = _HIT.search(text)
    damage = dice_expression(_damage(first) or (hit[1] or hit[2] if hit else ""))
    if damage is None:
        warnings.add("attacks", NO_DAMAGE, name=name)
    riders = (
        f"plus {_damage(each)} {line_of(each.get('damage_type')).lower()}" for each in added if _damage(each)
    )
    return Attack(
        name=name,
        bonus=read_number(bonus, "attacks", warnings),
        damage=damage,
        ranged=text.lstrip("_*").startswith("Ranged"),
        note=" ".join(riders).strip(),
    )


def _damage(entry: Record) -> str:
    dice, bonus = line_of(entry.get("damage_dice")), line_of(entry.get("damage_bonus"))
    return f"{dice}+{bonus}" if dice and bonus else dice


def _add_abilities(block: Block, record: Record) -> None:
    for key in _DEFENSIVE_LISTS:
        if text := line_of(record.get(key)):
            block.abilities.append(Ability(key.replace("_", " "), text))
    for key in _TRAIT_LISTS:
        for trait in records_of(record.get(key)):
            name, text = line_of(trait.get("name")), text_of(trait.get("desc"))
            if (
                key == "actions"
                and _TO_HIT.search(text)
                and text.endswith("damage.")
                and text.count(". ") < 3
            ):
                continue  # a plain attack, which the list of attacks tells in full
            usage = record_of(trait.get("usage"))
            limit = " ".join(line_of(usage[part]) for part in ("times", "type", "min_value") if part in usage)
            marks = ", ".join(filter(None, (limit, "legendary" if key == "legendary_actions" else "")))
            block.abilities.append(Ability(f"{name} ({marks})" if marks else name, text))
