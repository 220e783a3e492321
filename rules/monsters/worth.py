"""A monster's FP total: what it has bought, and an estimate of what a character would pay for the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import floor

from rules import dice
from rules.character import choices
from rules.character.build import level_of
from rules.character.sheet import Sheet
from rules.monsters import terms
from rules.monsters.block import StatBlock
from rules.monsters.creature import MonsterSheet, Strike
from rules.numbers import Part
from rules.options import Options
from rules.tables.book import BOOK, Rulebook
from rules.terms import BASE_DC, PHYSICAL_ATTRIBUTES
from rules.text import Text

LEAST_POINTS = 1
_FREE_ATTRIBUTE_SUM = Options().attribute_sum
_LOWEST_WITS = -1
_FREE_ARMOUR = 3
_FREE_WEAPON = dice.parse("1t8")
_DAMAGE_PER_POINT = 2
_INITIATIVE_PER_POINT = 4
_BREATH_DAMAGE_PER_POINT = dice.D6.mean
_FLIGHT = 2
_PARALYSIS = 3
_BLOOD_DRAIN = 1
_ENERGY_DRAIN = 4

Estimate = Iterator[tuple[Text, float]]


@dataclass(frozen=True)
class Worth:
    bought: tuple[Part, ...]
    estimated: tuple[Part, ...]

    @property
    def points(self) -> int:
        return sum(part.amount for part in (*self.bought, *self.estimated))

    @property
    def level(self) -> int:
        return level_of(self.points)


def worth_of(block: StatBlock, book: Rulebook = BOOK) -> Worth:
    sheet = MonsterSheet(block, book)
    plain = Sheet(replace(sheet.build, stated={}, bonuses=()), book)
    bought = tuple(
        Part(_counted(choices.name_of(choice, book), count), count * choices.list_price(choice, book))
        for choice, count in sheet.build.held.items()
    )
    estimates = (
        *_attributes(sheet),
        *_toughness(sheet, plain),
        *_stated_numbers(sheet, plain),
        *_attacks(sheet),
        *_powers(block),
    )
    worth = Worth(bought, tuple(Part(label, n) for label, amount in estimates if (n := floor(amount + 0.5))))
    if worth.points < LEAST_POINTS:
        least = Part(Text("Any foe counts", "Varje fiende räknas"), LEAST_POINTS - worth.points)
        return replace(worth, estimated=(*worth.estimated, least))
    return worth


def _counted(name: Text, count: int) -> Text:
    return Text.join([name, Text.same(f"×{count}")], " ") if count > 1 else name


def _attributes(sheet: Sheet) -> Estimate:
    # A beast is no less dangerous for being stupid, so low wits pay for little.
    total = sum(
        value if key in PHYSICAL_ATTRIBUTES else max(_LOWEST_WITS, value)
        for key, value in sheet.build.attributes.items()
    )
    surplus = total - _FREE_ATTRIBUTE_SUM
    price = sheet.book.improvements["attribute"].price if surplus > 0 else 1
    yield Text("Attributes", "Egenskaper"), surplus * price


def _toughness(sheet: Sheet, plain: Sheet) -> Estimate:
    stamina_die = max(1, dice.D6.mean + sheet.attributes["constitution"].total)
    yield sheet.life.label, (sheet.life.total - plain.life.total) / stamina_die
    yield sheet.stamina.label, (sheet.stamina.total - plain.stamina.total) / stamina_die
    touch, usual_touch = sheet.defence["touch"].total, plain.defence["touch"].total
    armour, worn = sheet.defence["normal"].total - touch, plain.defence["normal"].total - usual_touch
    yield sheet.defence["normal"].label, touch - usual_touch + max(0, armour - max(worn, _FREE_ARMOUR))


def _stated_numbers(sheet: Sheet, plain: Sheet) -> Estimate:
    prices: dict[str, float] = {
        "combat_value": 1,
        "save": 1,
        "action": 1,
        "initiative": 1 / _INITIATIVE_PER_POINT,
        "grade": sheet.book.improvements["spell_grade"].price,
        "effect_points": 1,
    }
    for key in sheet.build.stated:
        if (price := prices.get(key.partition(".")[0])) and (number := sheet.numbers.get(key)):
            yield number.label, (number.total - plain.numbers[key].total) * price


def _attacks(sheet: MonsterSheet) -> Estimate:
    """The dearest stated action. Weapons of the tables are bought with gold, and cost no FP.

    A poor one takes nothing off, since the monster need not use it.
    """
    strength = sheet.attributes["strength"].total

    def price(routine: tuple[Strike, ...]) -> float:
        damage = sum(strike.count * strike.mean_damage for strike in routine)
        aim = max(
            strike.bonus.total - sum(part.amount for part in sheet.usual_attack_bonus(strike.use))
            for strike in routine
        )
        return aim + max(0, damage - max(1, _FREE_WEAPON.mean + strength)) / _DAMAGE_PER_POINT

    yield Text("Attacks", "Anfall"), max([0, *map(price, sheet.stated_routines)])


def _powers(block: StatBlock) -> Estimate:
    if block.speeds.get("fly"):
        yield Text("Flight", "Flygförmåga"), _FLIGHT
    if breath := block.breath:
        at_will = 1 if breath.uses_per_day or breath.every else 2
        yield breath.name, max(1, at_will * dice.parse(breath.damage).mean / _BREATH_DAMAGE_PER_POINT)
    can_strike = block.attacks or block.weapons
    if block.paralysis and can_strike:
        yield terms.RIDERS["paralysis"], max(1, _PARALYSIS + (block.paralysis.dc - BASE_DC) / 2)
    if block.blood_drain and can_strike:
        yield terms.RIDERS["blood_drain"], _BLOOD_DRAIN + block.blood_drain.life_per_minute / 2
    if block.energy_drain and can_strike:
        yield terms.RIDERS["energy_drain"], _ENERGY_DRAIN
    if block.spell_resistance:
        yield terms.SPELL_RESISTANCE, max(1, (block.spell_resistance - BASE_DC) / 2)
    yield from ((trait.name, trait.points) for trait in block.traits)


_MATCHES = (
    (0.5, Text("Much weaker than the party", "Mycket svagare än sällskapet")),
    (0.8, Text("Weaker than the party", "Svagare än sällskapet")),
    (1.25, Text("An even match", "Jämn match")),
    (2, Text("Stronger than the party", "Starkare än sällskapet")),
    (float("inf"), Text("Much stronger than the party", "Mycket starkare än sällskapet")),
)


def match(foes: int, party: int) -> Text:
    """The book's comparison of two FP totals, in words."""
    return next(words for limit, words in _MATCHES if foes < limit * max(1, party))
