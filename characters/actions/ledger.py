"""Points and coins change hands only here."""

from campaign.models import LogEntry
from characters.models import Creature, Currency, LedgerEntry
from rules import money
from rules.entries import MAX_COPPER
from rules.text import Refused, Text

MAX_POINTS = 5_000

_UNITS: dict[str, Text] = {
    Currency.IMPROVEMENT: Text("FP", "FP"),
    Currency.FATE: Text("fate point", "ödespoäng"),
    Currency.HERO: Text("hero point", "hjältepoäng"),
}


def amount_text(amount: int, currency: str) -> Text:
    if currency == Currency.COPPER:
        return money.written(amount)
    unit = _UNITS[currency]
    plural = "s" if amount != 1 and currency != Currency.IMPROVEMENT else ""
    return Text(f"{amount} {unit.en}{plural}", f"{amount} {unit.sv}")


def post(
    creature: Creature,
    entry: LogEntry,
    currency: str,
    amount: int,
    *,
    is_award: bool = False,
    reverses: LedgerEntry | None = None,
) -> None:
    """Add `amount`, which is negative for a payment. Refuses an overdraft."""
    if not amount:
        return
    last = LedgerEntry.objects.filter(creature=creature, currency=currency).last()
    sequence, balance, received = (
        (last.sequence, last.balance_after, last.received_after) if last else (0, 0, 0)
    )
    if balance + amount < 0:
        reason = Text(
            "It takes {needed}, but {name} has {balance}.", "Det krävs {needed}, men {name} har {balance}."
        )
        needed, left = amount_text(-amount, currency), amount_text(balance, currency)
        raise Refused(reason.format(name=creature.called, needed=needed, balance=left))
    limit = MAX_COPPER if currency == Currency.COPPER else MAX_POINTS
    if (received if is_award and currency == Currency.IMPROVEMENT else balance) + amount > limit:
        reason = Text("{name} cannot get more than {limit}.", "{name} kan inte få mer än {limit}.")
        raise Refused(reason.format(name=creature.called, limit=amount_text(limit, currency)))
    LedgerEntry.objects.create(
        creature=creature,
        entry=entry,
        currency=currency,
        sequence=sequence + 1,
        amount=amount,
        balance_after=balance + amount,
        is_award=is_award,
        received_after=received + (amount if is_award else 0),
        reverses=reverses,
    )
