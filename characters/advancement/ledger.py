"""Points and coins change hands only here."""

from collections.abc import Iterable
from typing import NamedTuple

from campaign.models import LogEntry
from characters.models import Creature, Currency, LedgerEntry
from common import statements
from rules.gear import money
from rules.tables.entries import MAX_COPPER
from rules.text import Refused, Text

MAX_POINTS = 5_000

_UNITS: dict[str, Text] = {
    Currency.IMPROVEMENT: Text("FP", "FP"),
    Currency.FATE: Text("fate point", "ödespoäng"),
    Currency.HERO: Text("hero point", "hjältepoäng"),
}
_LAST_LINES = """
    SELECT last.* FROM unnest($1::bigint[], $2::text[]) AS wanted (creature_id, currency), LATERAL (
        SELECT creature_id, currency, sequence, balance_after, received_after FROM characters_ledgerentry
        WHERE creature_id = wanted.creature_id AND currency = wanted.currency ORDER BY sequence DESC LIMIT 1
    ) AS last
"""


def amount_text(amount: int, currency: str) -> Text:
    if currency == Currency.COPPER:
        return money.written(amount)
    unit = _UNITS[currency]
    plural = "s" if amount != 1 and currency != Currency.IMPROVEMENT else ""
    return Text(f"{amount} {unit.en}{plural}", f"{amount} {unit.sv}")


class Posting(NamedTuple):
    creature: Creature
    entry: LogEntry
    currency: str
    amount: int
    is_award: bool = False
    reverses: LedgerEntry | None = None


class _Account(NamedTuple):
    sequence: int = 0
    balance: int = 0
    received: int = 0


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
    post_all([Posting(creature, entry, currency, amount, is_award, reverses)])


def post_all(postings: Iterable[Posting]) -> None:
    """As `post`, in two queries however many there are."""
    postings = [posting for posting in postings if posting.amount]
    if not postings:
        return
    wanted = [each.creature.pk for each in postings], [str(each.currency) for each in postings]
    accounts = {row[:2]: _Account(*row[2:]) for row in statements.run(_LAST_LINES, *wanted)}
    lines = []
    for posting in postings:
        key = posting.creature.pk, posting.currency
        line = _next_line(accounts.get(key, _Account()), posting)
        accounts[key] = _Account(line.sequence, line.balance_after, line.received_after)
        lines.append(line)
    statements.insert(lines)


def _next_line(account: _Account, posting: Posting) -> LedgerEntry:
    creature, entry, currency, amount, is_award, reverses = posting
    sequence, balance, received = account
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
    return LedgerEntry(
        creature_id=creature.pk,
        entry_id=entry.pk,
        currency=currency,
        sequence=sequence + 1,
        amount=amount,
        balance_after=balance + amount,
        is_award=is_award,
        received_after=received + (amount if is_award else 0),
        reverses=reverses,
    )
