"""Times the forecast, and checks the bestiary's FP against played fights.

    python -m benchmarks.forecast

Times are of the processor, and include working out every sheet.
The figures are in docs/performance.md and docs/monsters.md.
"""

import time
from collections.abc import Callable
from statistics import median, quantiles

from rules.character import archetypes
from rules.character.build import Build, Choice, Improvement
from rules.character.sheet import Sheet
from rules.forecast.combatants import Combatant
from rules.forecast.outlook import Outlook, forecast
from rules.forecast.simulated_fight import Assumptions
from rules.gear import kits
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import MonsterSheet
from rules.monsters.worth import worth_of
from rules.options import Options
from rules.tables.book import BOOK
from rules.terms import ATTRIBUTES, POINTS_PER_LEVEL
from rules.underworld.tuning import combatant

PARTY = (
    ("warrior", {"strength": 2, "constitution": 1}),
    ("warrior", {"strength": 1, "constitution": 1, "dexterity": 1}),
    ("warrior", {"strength": 1, "constitution": 2}),
    ("priest", {"strength": 1, "constitution": 1, "wisdom": 1}),
    ("mage", {"dexterity": 1, "intelligence": 2}),
)
EACH_LEVEL = {
    "warrior": ("stamina", "stamina", "combat_value", "combat_value", "defence", "save:fortitude"),
    "priest": ("stamina", "stamina", "combat_value", "defence", "miracle_point", "miracle_point"),
    "mage": ("stamina", "defence", "spell_grade", "spell_point", "spell_point"),
}
COPPER = 10_500
RUNS = 9
MOST_FOES = 30


def party(level: int) -> list[Combatant]:
    """The archetypes with the kits that the mean starting money buys. Every stamina die shows 4 or 3."""
    made = []
    for place, (key, attributes) in enumerate(PARTY):
        build = Build(dict.fromkeys(ATTRIBUTES, 0) | attributes, POINTS_PER_LEVEL * level)
        first = archetypes.purchases(archetypes.ARCHETYPES[key], {}, build, BOOK, Options())
        for choice in [*(each.choice for each in first), *map(Choice.parse, EACH_LEVEL[key] * (level - 1))]:
            die = 4 - len(build.stamina_dice) % 2 if choice.key == "stamina" else None
            build = build.improved(Improvement(choice, 0, die))
        sheet = Sheet(kits.outfit(build, COPPER, BOOK).worn_by(build))
        made.append(combatant(f"{key} {place}", sheet, ("magic_missile",)))
    return made


def foes(key: str, count: int) -> list[Combatant]:
    block = bestiary()[key].block
    return [combatant(f"{key} {n}", MonsterSheet(block), block.spells, key) for n in range(count)]


def report_time(name: str, run: Callable[[], Outlook]) -> None:
    times, played = [], 0
    for _ in range(RUNS):
        start = time.process_time()
        played = run().fights
        times.append((time.process_time() - start) * 1000)
    print(f"{name}: {played} fights, median {median(times):.0f} ms, slowest {max(times):.0f} ms")


def report_even_matches(level: int) -> None:
    """Each sort of monster, in the number that comes nearest the party's FP, if that is an even match."""
    points, won = len(PARTY) * POINTS_PER_LEVEL * level, {}
    for key, entry in bestiary().items():
        each = worth_of(entry.block).points
        count = round(points / each)
        if count <= MOST_FOES and 0.8 <= count * each / points <= 1.25:
            outlooks = (
                forecast(party(level), foes(key, count), Options(), Assumptions(to_the_death=ruthless))
                for ruthless in (False, True)
            )
            won[key, count] = [round(100 * outlook.won.share) for outlook in outlooks]
    print(f"Level {level}, {points} FP, {len(won)} even matches. Percent won, with morale and without:")
    print("  " + ", ".join(f"{count} {key} {shares}" for (key, count), shares in won.items()))
    for name, counts in ("all", range(MOST_FOES + 1)), ("1-2", (1, 2)), ("5+", range(5, MOST_FOES + 1)):
        shares = [both for (_key, count), both in won.items() if count in counts]
        if len(shares) > 1:
            quartiles = [quantiles(column, method="inclusive") for column in zip(*shares, strict=True)]
            print(f"  {name} foes, {len(shares)} matches: quartiles {quartiles}")


def main() -> None:
    report_time("Five against six goblins", lambda: forecast(party(1), foes("vatte", 6), Options()))
    report_time("Five of level 5 against six trolls", lambda: forecast(party(5), foes("troll", 6), Options()))
    report_time("Five of level 10 against 100", lambda: forecast(party(10), foes("skeleton", 100), Options()))
    for level in 1, 3:
        report_even_matches(level)


if __name__ == "__main__":
    main()
