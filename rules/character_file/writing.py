"""Writing a character file, which says no more than it must."""

import json
from dataclasses import asdict
from typing import Any

from rules.character.build import Improvement
from rules.character.choices import list_price
from rules.character_file.equipment import short_keys
from rules.character_file.house_rules import definitions_of
from rules.character_file.improvements import is_dormant
from rules.character_file.portable import Portable
from rules.character_file.shape import FORMAT, VERSION, GearRow, ImprovementRow
from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES


def write(character: Portable) -> bytes:
    build = character.build
    attributes = {key: build.attributes[key] for key in ATTRIBUTES}
    above_cap = any(build.attribute(key) > ATTRIBUTE_LIMIT for key in ATTRIBUTES)
    optional = {
        "gear": [
            GearRow(**asdict(gear), quantity=quantity, note=note).model_dump(exclude_defaults=True)
            for gear, quantity, note in character.stacks
        ],
        "faith": None if build.faith == "good" else build.faith,
        "bonuses": [{"number": b.number, "amount": b.amount, "label": b.label.en} for b in build.bonuses],
        "options": {"attribute_cap": False} if above_cap else None,
        "house_rules": definitions_of(character),
    }
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": character.name,
        "attribute_sum": sum(attributes.values()),
        "attributes": attributes,
        "points_received": build.points_received,
        "improvements": [_improvement(each, character) for each in build.improvements],
        **short_keys(character.stacks),
        **{key: value for key, value in optional.items() if value},
        **character.details.model_dump(mode="json", exclude_defaults=True),
    }
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _improvement(improvement: Improvement, character: Portable) -> dict[str, Any]:
    choice, book = improvement.choice, character.book
    row = ImprovementRow(
        key=choice.key,
        target=choice.target,
        paid=None if improvement.paid == list_price(choice, book) else improvement.paid,
        die=improvement.die,
        lost=improvement.lost,
        dormant=is_dormant(improvement, character.build, book),
    )
    return row.model_dump(exclude_defaults=True)
