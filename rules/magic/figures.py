"""An effect's figures in words: for one caster level, or as the rule that gives them."""

from collections.abc import Callable
from typing import NamedTuple

from rules.character.vitals import MINUTES_PER_DAY, ROUNDS_PER_MINUTE
from rules.magic.effects import EffectBonus, Figures, Rolled, Scaled
from rules.magic.judging import LEFT_TO_THE_GM, left_to_the_gm
from rules.magic.workings_in_words import endings_text, ends_text, whom_text, workings_text
from rules.tables.book import Rulebook
from rules.terms import SAVES, TAGS
from rules.text import Text, signed

_WORDS = {
    "self": Text("Yourself", "Du själv"),
    "touch": Text("Touch", "Beröring"),
    "instant": Text("Instant", "Omedelbar"),
    "concentration": Text("While you concentrate", "Så länge du koncentrerar dig"),
    "permanent": Text("Until it is ended", "Tills vidare"),
}
_UNITS = (
    (MINUTES_PER_DAY * ROUNDS_PER_MINUTE, Text("day", "dygn"), Text("days", "dygn")),
    (60 * ROUNDS_PER_MINUTE, Text("h", "tim"), Text("h", "tim")),
    (ROUNDS_PER_MINUTE, Text("min", "min"), Text("min", "min")),
    (1, Text("round", "runda"), Text("rounds", "rundor")),
)
_PER_LEVEL = Text("{amount} per caster level", "{amount} per utförargrad")
_PER_LEVELS = Text("{amount} per {every} caster levels", "{amount} per {every} utförargrader")
_AFTER = Text("{rule} above {after}", "{rule} över {after}")
_AT_MOST = Text("{rule}, at most {most}", "{rule}, högst {most}")


class Figure(NamedTuple):
    key: str
    label: Text
    value: Text


def number_text(value: float) -> Text:
    digits = f"{value:.2f}".rstrip("0").rstrip(".").replace("-", "−")
    return Text(digits, digits.replace(".", ","))


def metres_text(metres: float) -> Text:
    return Text.same("{n} m").format(n=number_text(metres))


def duration_text(rounds: float) -> Text:
    parts: list[Text] = []
    left = max(0, int(rounds))
    for size, one, many in _UNITS:
        count, left = divmod(left, size)
        if count or (size == 1 and not parts):
            parts.append(Text.join([Text.same(str(count)), one if count == 1 else many], " "))
    return Text.join(parts, " ")


def time_left_text(rounds: int) -> Text:
    """As a GM would say it: ten minutes or more in whole minutes, rounded up."""
    minutes = -(-rounds // ROUNDS_PER_MINUTE)
    if minutes < 10:
        return duration_text(rounds)
    return Text.same(f"{minutes} min") if minutes < 120 else duration_text(minutes * ROUNDS_PER_MINUTE)


def scaled_text(scaled: Scaled, level: int | None, unit: Callable[[float], Text] = number_text) -> Text:
    if level is not None or not scaled.per_level:
        return unit(scaled.at(level or 0))
    rule = (_PER_LEVEL if scaled.every == 1 else _PER_LEVELS).format(
        amount=unit(scaled.per_level), every=scaled.every
    )
    if scaled.after:
        rule = _AFTER.format(rule=rule, after=scaled.after)
    if scaled.base:
        rule = Text.join([unit(scaled.base), rule], " + ")
    return rule if scaled.at_most is None else _AT_MOST.format(rule=rule, most=unit(scaled.at_most))


def rolled_text(rolled: Rolled, level: int | None) -> Text:
    if level is not None or not (rolled.times.per_level or rolled.plus.per_level):
        text = rolled.at(level or 0).text
    else:
        text = Rolled(dice=rolled.dice).at(0).text
        if rolled.times != Scaled(base=1):
            text = Text.same("{dice} × ({times})").format(dice=text, times=scaled_text(rolled.times, None))
        if rolled.plus != Scaled():
            pattern = "{dice} + {plus}" if rolled.plus.at_most is None else "{dice} + ({plus})"
            text = Text.same(pattern).format(dice=text, plus=scaled_text(rolled.plus, None))
    return text if rolled.at_most is None else _AT_MOST.format(rule=text, most=rolled.at_most)


def _save_text(way: Figures, dc: int | None) -> Text:
    text = (
        Text("{save} halves", "{save} halverar")
        if way.save_halves
        else Text("{save} negates", "{save} avvärjer")
    )
    parts = [text.format(save=SAVES[way.save])]
    if dc is not None:
        parts.append(Text("DC {dc}", "SG {dc}").format(dc=dc))
    if way.harmless:
        parts.append(Text("if unwilling", "om mottagaren är ovillig"))
    if way.threat_bonus:
        parts.append(
            Text("{bonus} if threatened", "{bonus} om den hotas").format(bonus=signed(way.threat_bonus))
        )
    return Text.join(parts)


def _bonus_figure(bonus: EffectBonus, book: Rulebook, level: int | None) -> Figure:
    amount = scaled_text(bonus.amount, level, lambda value: Text.same(signed(int(value))))
    label = book.numbers.get(bonus.number, Text.same(bonus.number))
    return Figure(f"bonus.{bonus.number}", label, Text.join(filter(None, [amount, bonus.only]), " "))


def figures(way: Figures, book: Rulebook, level: int | None = None, dc: int | None = None) -> list[Figure]:
    """With no caster `level`, each figure is given as its rule: "30 m + 3 m per caster level"."""

    def measure(value: str | Scaled, unit: Callable[[float], Text]) -> Text:
        return _WORDS[value] if isinstance(value, str) else scaled_text(value, level, unit)

    damage = Text("Damage each", "Skada per styck") if way.missiles else Text("Damage", "Skada")
    found = [
        ("range", Text("Range", "Räckvidd"), way.range and measure(way.range, metres_text)),
        ("area", Text("Area", "Område"), way.area),
        ("duration", Text("Duration", "Varaktighet"), way.duration and measure(way.duration, duration_text)),
        ("healing", Text("Heals", "Läker"), way.healing and rolled_text(way.healing, level)),
        ("missiles", Text("Missiles", "Pilar"), way.missiles and scaled_text(way.missiles, level)),
        ("damage", damage, way.damage and rolled_text(way.damage, level)),
        ("count", way.counted or Text("Number", "Antal"), way.count and rolled_text(way.count, level)),
        *(_bonus_figure(bonus, book, level) for bonus in way.bonuses),
        ("save", Text("Save", "Räddningsslag"), way.save != "none" and _save_text(way, dc)),
    ]
    return [Figure(key, label, value) for key, label, value in found if value]


def consequences(way: Figures, book: Rulebook) -> list[Figure]:
    """What the table makes of it besides its `figures`, and what it leaves to the GM."""
    found = [
        ("tags", Text("Counts as", "Räknas som"), Text.join(TAGS[tag] for tag in way.tags)),
        ("affects", Text("Affects", "Biter på"), whom_text(way.affects)),
        ("does", Text("Its target", "Mottagaren"), workings_text(way.does, book)),
        ("ends", Text("Ends", "Bryter"), ends_text(way, book)),
        ("ended_by", Text("Ended by", "Bryts av"), endings_text(way.workings)),
        ("judged", LEFT_TO_THE_GM, Text.join(left_to_the_gm(way), " ")),
    ]
    return [Figure(key, label, value) for key, label, value in found if value]
