"""The rows that a sheet is made of, fetched with their creature as one JSON text for each table."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import Any

from django.db import models

from characters.models.adjustments import Adjustment
from characters.models.effects import ActiveEffect
from characters.models.gear import Item
from characters.models.improvements import Improvement
from characters.models.ledger import Currency
from common.json_rows import RowsOf, by_content, rows_in


class _Latest(models.Func):
    """A column of the last ledger entry."""

    template = (
        "COALESCE((SELECT %(column)s FROM characters_ledgerentry AS line WHERE"
        " line.creature_id = %(expressions)s AND line.currency = '%(currency)s'"
        " ORDER BY line.sequence DESC LIMIT 1), 0)"
    )
    output_field = models.BigIntegerField()

    def __init__(self, currency: Currency, column: str = "balance_after") -> None:
        super().__init__("pk", currency=currency.value, column=column)


def points_received() -> dict[str, models.Func]:
    return {"points_received": _Latest(Currency.IMPROVEMENT, "received_after")}


@cache
def annotations() -> dict[str, models.Func]:
    return {
        **points_received(),
        "fate_points": _Latest(Currency.FATE),
        "hero_points": _Latest(Currency.HERO),
        "copper": _Latest(Currency.COPPER),
        "_bought": RowsOf(Improvement.objects.filter(void=False), "creature"),
        "_carried": RowsOf(Item.objects.filter(quantity__gt=0), "creature"),
        "_adjusted": RowsOf(Adjustment.objects.filter(void=False), "creature"),
        "_affected": RowsOf(ActiveEffect.objects.active(), "creature"),
    }


@by_content(4096)
def as_rules(model: type[Improvement | Item | Adjustment], text: str) -> tuple[Any, ...]:
    return tuple(_one_for_all(row.as_rule()) for row in rows_in(model, text))


@lru_cache(maxsize=2048)
def _one_for_all(rule: Hashable) -> Hashable:
    """Most heroes have bought the same things, and carry the same."""
    return rule
