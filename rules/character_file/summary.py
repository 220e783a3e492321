"""A sheet's numbers as plain data, as `manage.py sheet` prints them."""

from collections.abc import Mapping
from typing import Any

from rules.character.sheet import Casting, Sheet
from rules.numbers import Number


def summary(sheet: Sheet) -> dict[str, Any]:
    return {
        "level": sheet.build.level,
        "points_unspent": sheet.build.points_unspent,
        "attributes": _totals(sheet.attributes),
        "life": sheet.life.total,
        "stamina": sheet.stamina.total,
        "saves": _totals(sheet.saves),
        "cover_save": sheet.cover_save.total,
        "defence": _totals(sheet.defence),
        "initiative": sheet.initiative.total,
        "speed": sheet.speed.total,
        "combat_value": sheet.combat_value.total,
        "armour_penalty": sheet.armour_penalty.amount,
        "actions": _totals(sheet.actions),
        "attacks": _attacks(sheet),
        "spells": _casting(sheet.spells),
        "miracles": _casting(sheet.miracles),
        "turning": sheet.turning.total if sheet.turning else None,
        "feats": sorted(feat.target for feat in sheet.feats),
    }


def _totals(numbers: Mapping[str, Number]) -> dict[str, int]:
    return {key: number.total for key, number in numbers.items()}


def _casting(casting: Casting | None) -> dict[str, int] | None:
    return {number.key: number.total for number in casting.numbers} if casting else None


def _attacks(sheet: Sheet) -> dict[str, Any]:
    """By weapon. A second one of a kind, with other numbers, is `dagger#2`."""
    by_gear: dict[int, tuple[str, dict[str, Any]]] = {}
    for attack in sheet.attacks:
        _, uses = by_gear.setdefault(id(attack.gear), (attack.weapon.key, {}))
        uses[attack.use] = {"bonus": attack.bonus.total, "damage": str(attack.damage)}
    kinds: dict[str, list[dict[str, Any]]] = {}
    for key, uses in by_gear.values():
        if uses not in kinds.setdefault(key, []):
            kinds[key].append(uses)
    return {
        f"{key}#{count}" if count > 1 else key: uses
        for key, variants in kinds.items()
        for count, uses in enumerate(variants, 1)
    }
