"""Coins. Every amount is a whole number of coppers."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from rules import dice
from rules.tables.entries import MAX_COPPER
from rules.text import Refused, Text

MAX_LENGTH = 100
STARTING_GOLD = dice.parse("3t6×10")


class Coin(NamedTuple):
    worth: int
    short: Text
    name: Text
    spellings: str


PLATINUM = Coin(1000, Text.same("pp"), Text("platinum", "platina"), "pp|platin(?:um|a)")
GOLD = Coin(100, Text.same("gp"), Text("gold", "guld"), "gp?|gold|guld")
SILVER = Coin(10, Text.same("sp"), Text("silver", "silver"), "sp?|silvers?")
COPPER = Coin(1, Text("cp", "kp"), Text("copper", "koppar"), "[ck]p?|coppers?|koppar")
COINS = (PLATINUM, GOLD, SILVER, COPPER)

_NO_BREAK = "\N{NO-BREAK SPACE}"
_PIECES = "(?:pieces?|coins?|peng(?:ar)?|mynt)"
_TERM = re.compile(
    rf"(?P<number>[.,]?[0-9]+(?:[ .,][0-9]+)*) ?(?P<coin>[^\W\d]+(?: {_PIECES})?)?"
    r"(?:\.|:-)?(?: ?(?:[,;+&]|and|och))* ?"
)
_DECIMAL = re.compile(r"(?P<whole>[0-9]*|[0-9]{1,3}(?: [0-9]{3})+)(?:[.,](?P<fraction>[0-9]+))?")
_GROUPED = re.compile(
    r"(?P<whole>[1-9][0-9]{0,2}(?P<mark>[.,])[0-9]{3}(?:(?P=mark)[0-9]{3})*)"
    r"(?:(?!(?P=mark))[.,](?P<fraction>[0-9]+))?"
)

_UNREADABLE = Text(
    "“{text}” cannot be read as money. Write it like 12 gp 5 sp.",
    "”{text}” går inte att läsa som pengar. Skriv till exempel 12 gp 5 sp.",
)


def coins(copper: int, kinds: tuple[Coin, ...] = COINS) -> list[tuple[int, Coin]]:
    """The amount in as few coins as possible: a count for each kind, zeros included."""
    counts = []
    for coin in kinds:
        count, copper = divmod(copper, coin.worth)
        counts.append((count, coin))
    return counts


def written(copper: int) -> Text:
    """Such as `1 500 gp 5 sp`. The book prices everything in gold, so platinum is not used."""
    held = [each for each in coins(abs(copper), (GOLD, SILVER, COPPER)) if each[0]] or [(0, GOLD)]
    terms = (Text.join([Text.same(f"{n:,}".replace(",", _NO_BREAK)), c.short], _NO_BREAK) for n, c in held)
    return Text.join([Text.same("−" if copper < 0 else ""), Text.join(terms, " ")], "")


def sale_price(price: int, percent: int, quantity: int = 1) -> int:
    """Rounded down for each piece, so that selling in lots changes nothing."""
    return price * percent // 100 * quantity


class Lot(NamedTuple):
    """Pieces that were bought together."""

    quantity: int
    paid: int
    """For each."""


def unused_lots(moves: Iterable[tuple[int, int | None]]) -> list[Lot]:
    """What remains of the purchases among (quantity, price paid) moves. What leaves is the latest bought."""
    lots: list[Lot] = []
    for quantity, paid in moves:
        if paid is not None:
            lots.append(Lot(quantity, paid))
        while quantity < 0 and lots:
            latest = lots.pop()
            quantity += latest.quantity
            if quantity > 0:
                lots.append(Lot(quantity, latest.paid))
    return lots


def latest_lots(quantity: int, lots: Iterable[Lot]) -> list[Lot]:
    """Those that leave when `quantity` pieces do, oldest first."""
    leaving: list[Lot] = []
    for lot in reversed(list(lots)):
        if taken := min(quantity, lot.quantity):
            leaving.insert(0, Lot(taken, lot.paid))
            quantity -= taken
    return leaving


def proceeds(quantity: int, returnable: Iterable[Lot], price: int, percent: int) -> int:
    """Pieces not yet taken into play go back for what was paid, latest first. The rest are sold."""
    returned = latest_lots(quantity, returnable)
    sold = quantity - sum(lot.quantity for lot in returned)
    return sum(lot.quantity * lot.paid for lot in returned) + sale_price(price, percent, sold)


def check_affordable(price: int, purse: int) -> None:
    if price > purse:
        reason = Text("Costs {price}: {missing} more needed.", "Kostar {price}: det fattas {missing}.")
        raise Refused(reason.format(price=written(price), missing=written(price - purse)))


def parse(text: str) -> int:
    """Read `12 gp 5 sp`, `3 guld` or `1 500`, where a bare number is gold. Raises `Refused`."""
    if len(text) > MAX_LENGTH:
        reason = Text(
            "An amount may have at most {limit} characters.", "Ett belopp får ha högst {limit} tecken."
        )
        raise Refused(reason.format(limit=MAX_LENGTH))
    terms = _terms(text.strip())
    if len(terms) > 1 and (bare := next((number for number, coin in terms if not coin), None)):
        reason = Text(
            "Which coin is {number}? Add pp, gp, sp or cp.",
            "Vilket mynt är {number}? Lägg till pp, gp, sp eller kp.",
        )
        raise Refused(reason.format(number=bare))
    copper = sum(_number(number) * (coin_called(coin) if coin else GOLD).worth for number, coin in terms)
    if copper.denominator != 1:
        reason = Text("“{text}” is finer than a copper piece.", "”{text}” går inte jämnt upp i kopparpengar.")
        raise Refused(reason.format(text=text.strip()))
    if copper > MAX_COPPER:
        reason = Text("An amount may be at most {limit}.", "Ett belopp får vara högst {limit}.")
        raise Refused(reason.format(limit=written(MAX_COPPER)))
    return int(copper)


def _terms(text: str) -> list[tuple[str, str | None]]:
    rest = " ".join(text.lower().split())
    if not rest:
        raise Refused(
            Text("Write an amount, such as 12 gp 5 sp.", "Skriv ett belopp, till exempel 12 gp 5 sp.")
        )
    if rest[0] in "-−–":
        raise Refused(Text("Write the amount without a minus sign.", "Skriv beloppet utan minustecken."))
    rest = rest.removeprefix("+").lstrip()
    terms = []
    while match := _TERM.match(rest):
        terms.append((match["number"], match["coin"]))
        rest = rest[match.end() :]
    if rest or not terms:
        raise Refused(_UNREADABLE.format(text=text))
    return terms


def _number(text: str) -> Fraction:
    decimal, grouped = _DECIMAL.fullmatch(text), _GROUPED.fullmatch(text)
    if decimal and grouped:
        reason = Text(
            "“{text}” can mean two things. Write {thousands}, or give the coins like 1 gp 5 sp.",
            "”{text}” kan betyda två saker. Skriv {thousands}, eller ange mynten som i 1 gp 5 sp.",
        )
        raise Refused(reason.format(text=text, thousands=text.replace(grouped["mark"], _NO_BREAK)))
    if not (match := decimal or grouped):
        raise Refused(_UNREADABLE.format(text=text))
    return Fraction(f"0{re.sub('[ .,]', '', match['whole'])}.{match['fraction'] or 0}")


def coin_called(word: str) -> Coin:
    for coin in COINS:
        if re.fullmatch(f"(?:{coin.spellings})(?: ?{_PIECES})?", word.lower()):
            return coin
    reason = Text(
        "There is no coin “{word}”. Use pp, gp, sp or cp.",
        "Det finns inget mynt ”{word}”. Använd pp, gp, sp eller kp.",
    )
    raise Refused(reason.format(word=word))
