"""The rows that a sheet is made of, fetched with their creature as one JSON text for each table.

The text is also the key under which the rules' view of those rows is remembered, so that can never be stale.
"""

from functools import cache, lru_cache
from typing import Any

from django.db import models

from campaign.prepared import RowsOf, rows_in
from characters.models.adjustments import Adjustment
from characters.models.gear import Item
from characters.models.improvements import Improvement
from characters.models.ledger import Currency
from characters.models.ongoing import Ongoing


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
        "_affected": RowsOf(Ongoing.objects.active(), "creature"),
    }


@lru_cache(maxsize=2048)
def as_rules(model: type[Improvement | Item | Adjustment], text: str) -> tuple[Any, ...]:
    return tuple(row.as_rule() for row in rows_in(model, text))
