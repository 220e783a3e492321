"""How one sheet differs from another: what a purchase would do."""

from dataclasses import dataclass

from rules.character.sheet import Sheet
from rules.text import Text

_ABSENT = Text.same("–")


@dataclass(frozen=True)
class Change:
    key: str
    label: Text
    before: Text
    after: Text


def changes(before: Sheet, after: Sheet) -> list[Change]:
    old, new = _shown(before), _shown(after)
    found = []
    for identity, (key, label, _) in (old | new).items():
        was, becomes = (values[identity][2] if identity in values else _ABSENT for values in (old, new))
        if was != becomes:
            found.append(Change(key, label, was, becomes))
    return found


def _shown(sheet: Sheet) -> dict[object, tuple[str, Text, Text]]:
    shown: dict[object, tuple[str, Text, Text]] = {
        key: (key, number.label, Text.same(number.shown)) for key, number in sheet.numbers.items()
    }
    for attack in sheet.attacks:
        shown[attack.bonus.label] = attack.bonus.key, attack.bonus.label, Text.same(attack.bonus.shown)
        shown[attack.damage_bonus.label] = "damage", attack.damage_bonus.label, attack.damage.text
    return shown
