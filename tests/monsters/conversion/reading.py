from pathlib import Path

import pytest

from monsters.conversion import convert
from rules.text import Refused

SAMPLES = Path(__file__).parent / "samples"
CASES = SAMPLES.with_name("cases")
WORKBOOKS = SAMPLES.with_name("workbooks")


def case(number):
    return next(CASES.glob(f"m{number:02}-*")).read_text(encoding="utf-8")


def sample(name):
    return (SAMPLES / name).read_text(encoding="utf-8")


def one(data):
    (monster,) = convert(data)
    return monster


def figures(monster):
    """Life, combat value; normal, touch, behind; Str, Con, Dex, Int, Wis, Cha; Fortitude, Reflex, Will."""
    groups = (monster.defence, monster.attributes, monster.saves)
    return (monster.life, monster.combat_value, *(tuple(group.values()) for group in groups))


def routines(monster):
    return [
        [(each.count, each.name, each.bonus, each.damage) for each in group] for group in monster.routines
    ]


def warned(converted):
    return {warning.field for warning in converted.warnings}


def refusal(data, read=convert):
    with pytest.raises(Refused) as refused:
        read(data)
    assert refused.value.reason.sv != refused.value.reason.en
    return str(refused.value.reason)
