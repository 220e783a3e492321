"""The warrior, the mage and the priest."""

from collections.abc import Mapping

from rules.character.advancement import purchase
from rules.character.build import Build, Choice, Improvement
from rules.options import Options
from rules.tables.book import Rulebook, read_table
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
    """All of the archetype's improvements, still without dice. Raises `Refused`."""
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
    for choice in wanted:
        build = build.improved(purchase(choice, build, book, options))
    for code in archetype.free:
        build = build.improved(purchase(Choice.parse(code), build, book, options, gift=True))
    return list(build.improvements)
