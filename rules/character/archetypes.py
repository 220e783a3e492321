"""The warrior, the mage and the priest."""

from collections.abc import Mapping

from rules.character.advancement import obstacle, purchase
from rules.character.build import Build, Choice, Improvement
from rules.character.choices import is_retired, list_price
from rules.options import Options
from rules.tables.book import BOOK, Rulebook, read_table
from rules.tables.entries import Entry
from rules.text import Refused, Text

PICKS = {
    "melee": Text("Melee weapon", "Närstridsvapen"),
    "ranged": Text("Ranged weapon", "Avståndsvapen"),
    "extra": Text("The last point", "Sista poänget"),
}


class Archetype(Entry):
    improvements: tuple[str, ...]
    picks: dict[str, str] = {}
    """What the player chooses, each with its default."""
    free: tuple[str, ...] = ()


ARCHETYPES = {key: Archetype(key=key, **row) for key, row in read_table("archetypes").items()}


def alternatives(pick: str, book: Rulebook) -> list[Choice]:
    if pick == "extra":
        return [Choice("save", "fortitude"), Choice("save", "reflex"), Choice("shield_training", "medium")]
    return [
        Choice("weapon_training", weapon.key)
        for weapon in book.weapons.values()
        if weapon.martial and not weapon.retired
        if ("melee" in weapon.uses if pick == "melee" else weapon.ranged)
    ]


def purchases(
    archetype: Archetype, picked: Mapping[str, str], build: Build, book: Rulebook, options: Options
) -> list[Improvement]:
    """The archetype's improvements, still without dice. Raises `Refused`.

    Where house rules have put some out of reach, it takes the rest, the most important first.
    """
    if build.improvements:
        raise Refused(
            Text("An archetype must be the first thing bought.", "En arketyp måste vara det första som köps.")
        )
    wanted = [Choice.parse(code) for code in archetype.improvements]
    for pick, default in archetype.picks.items():
        allowed, choice = alternatives(pick, book), Choice.parse(picked.get(pick) or default)
        if allowed and choice not in allowed and not picked.get(pick):
            choice = allowed[0]  # The campaign has retired the default.
        if choice not in allowed:
            reason = Text("{pick}: choose one from the list.", "{pick}: välj något ur listan.")
            raise Refused(reason.format(pick=PICKS[pick]))
        wanted.append(choice)
    price, usual = (sum(list_price(choice, each) for choice in wanted) for each in (book, BOOK))
    if min(price, usual) > build.points_unspent:
        reason = Text(
            "{name} costs {price} FP, and there are {left}.",
            "{name} kostar {price} FP, och det finns {left}.",
        )
        raise Refused(reason.format(name=archetype.name, price=price, left=build.points_unspent))
    is_out_of_reach = price > build.points_unspent or any(is_retired(choice, book) for choice in wanted)
    for choice in wanted:
        if not (is_out_of_reach and obstacle(choice, build, book, options, list_price(choice, book))):
            build = build.improved(purchase(choice, build, book, options))
    for code in archetype.free:
        build = build.improved(purchase(Choice.parse(code), build, book, options, gift=True))
    return list(build.improvements)
