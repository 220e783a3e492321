"""Conditions that the GM lays by hand."""

from functools import cache

from rules.character.build import Bonus
from rules.magic.effects import Variant
from rules.magic.judging import ALL_OF_IT
from rules.play.effect_states import EffectState
from rules.tables.book import read_table
from rules.text import NO_TEXT, Text


@cache
def known_conditions() -> dict[str, Variant]:
    return {key: Variant.model_validate(row) for key, row in read_table("conditions").items()}


def condition(
    key: str, name: Text, rounds: int | None, bonus: tuple[str, int] | None, *, helpless: bool
) -> EffectState:
    """One of `known_conditions`, or with no `key` only what the other arguments say."""
    known = known_conditions()[key] if key else Variant(name=name)
    name = known.name if key else name
    return EffectState(
        name,
        f"condition.{key}" if key else "",
        rounds,
        bonuses=(Bonus(*bonus, name),) if bonus else (),
        helpless=helpless or known.helpless,
        does=known.does,
        tags=known.tags,
        judged=NO_TEXT if key or bonus or helpless else ALL_OF_IT,
    )
