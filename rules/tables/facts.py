"""Any entry's figures in words, and how two versions of an entry differ."""

from collections.abc import Iterator

from rules import terms
from rules.character.build import Build
from rules.character.changes import Change
from rules.character.prerequisites import feat_requirements
from rules.gear import money
from rules.magic.effects import Effect, Figures
from rules.magic.figures import Figure, consequences, figures, metres_text
from rules.magic.judging import ALL_OF_IT, LEFT_TO_THE_GM, left_of_feat
from rules.magic.workings_in_words import COUNTS
from rules.tables.book import Rulebook
from rules.tables.entries import Ability, Action, Armour, Entry, Feat, Goods, ImprovementKind, Shield, Weapon
from rules.text import NO_TEXT, Text, signed

TARGETS = {
    "none": Text("No creature", "Ingen varelse"),
    "one": Text("One creature", "En varelse"),
    "several": Text("Several creatures", "Flera varelser"),
}
SUBJECTS = {
    "weapon": Text("One weapon at a time", "Ett vapen i taget"),
    "effect": Text("One effect at a time", "En effekt i taget"),
}
_YES = Text("yes", "ja")
_ABSENT = Text.same("–")
_PRICE = Text("Price", "Pris")
_KIND = Text("Kind", "Sort")
_POINTS = Text.same("{n} FP")
_NOBODY = Build(dict.fromkeys(terms.ATTRIBUTES, 0))

_Facts = Iterator[tuple[Text, Text]]


def needs(feat: Feat) -> Text:
    found = [need for need, _ in feat_requirements(feat, _NOBODY)]
    if feat.applies_to == "weapon":
        found.append(Text("training in the weapon", "träning i vapnet"))
    return Text.join(found)


def _goods(entry: Goods) -> _Facts:
    yield _PRICE, money.written(entry.price)
    if isinstance(entry, Armour | Shield):
        kind = (
            terms.ARMOUR_WEIGHTS[entry.weight]
            if isinstance(entry, Armour)
            else terms.SHIELD_SIZES[entry.size]
        )
        yield _KIND, kind
        yield terms.DEFENCES["normal"], Text.same(signed(entry.bonus))
    if isinstance(entry, Weapon):
        yield Text("Damage", "Skada"), entry.dice.text
        yield Text("Kind of damage", "Sorts skada"), terms.DAMAGE_KINDS.get(entry.deals or "", NO_TEXT)
        yield _KIND, Text("martial", "stridsvapen") if entry.martial else Text("light", "lätt vapen")
        yield Text("Hands", "Händer"), Text.same(str(entry.hands))
        yield Text("Use", "Används till"), Text.join(terms.WEAPON_USES[use] for use in entry.uses)
        if entry.increment:
            yield Text("Range increment", "Avståndssteg"), metres_text(entry.increment)


def _feat(feat: Feat, book: Rulebook) -> _Facts:
    yield Text("Mighty", "Mäktigt"), _YES if feat.mighty else NO_TEXT
    yield Text("Bought for", "Köps för"), SUBJECTS[feat.applies_to] if feat.applies_to else NO_TEXT
    yield Text("Requires", "Kräver"), needs(feat)
    yield from ((book.numbers[key], Text.same(signed(amount))) for key, amount in feat.bonuses.items())
    yield Text("Hero point", "Hjältepoäng"), feat.boost
    yield LEFT_TO_THE_GM, left_of_feat(feat) or NO_TEXT


def _effect(way: Figures, book: Rulebook) -> _Facts:
    if isinstance(way, Effect):
        yield Text("Grade", "Grad"), Text.same(str(way.grade))
        kinds = [Text("spell", "trollformel")] * way.spell + [Text("miracle", "mirakel")] * way.miracle
        yield _KIND, Text.join(kinds)
    yield Text("Cast on", "Läggs på"), TARGETS[way.targets]
    yield from ((figure.label, figure.value) for figure in figures(way, book))
    yield Text("Needs an attack roll", "Kräver anfallsslag"), _YES if way.strikes else NO_TEXT
    yield Text("Leaves its target", "Mottagaren blir"), way.condition
    yield Text("Unable to act", "Kan inte agera"), _YES if way.helpless else NO_TEXT
    stopped = (book.effects[key].name for key in way.stops if key in book.effects)
    yield Text("Stops", "Stoppar"), Text.join(stopped)
    yield Text("The number is", "Antalet är"), COUNTS.get(way.counts, NO_TEXT)
    yield from ((figure.label, figure.value) for figure in consequences(way, book))


def _facts(entry: Entry | Figures, book: Rulebook) -> _Facts:
    match entry:
        case Goods():
            yield from _goods(entry)
        case Feat():
            yield from _feat(entry, book)
        case Figures():
            yield from _effect(entry, book)
        case Action():
            yield Text("Attribute", "Egenskap"), terms.ATTRIBUTES[entry.attribute]
            yield Text("Armour penalty", "Pansarnackdel"), _YES if entry.armour_penalty else NO_TEXT
        case ImprovementKind():
            yield _PRICE, _POINTS.format(n=entry.price)
        case Ability():
            gift = Text("only the GM gives it", "ges bara av SL")
            yield _PRICE, gift if entry.price is None else _POINTS.format(n=entry.price)
            uses = entry.uses_per_day
            at_will = Text("at will", "obegränsat")
            yield Text("Uses a day", "Gånger per dygn"), at_will if uses is None else Text.same(str(uses))
            yield LEFT_TO_THE_GM, ALL_OF_IT


def facts(entry: Entry | Figures, book: Rulebook) -> list[Figure]:
    return [Figure(label.en, label, value) for label, value in _facts(entry, book) if value]


def _everything(entry: Entry, book: Rulebook) -> dict[Text, Text]:
    found: dict[Text, Text] = {}
    for key, way in entry.ways.items() if isinstance(entry, Effect) else [("", entry)]:
        words = [(Text("Name", "Namn"), way.name), (Text("Description", "Beskrivning"), way.description)]
        for label, value in (*words, *_facts(way, book)):
            heading = Text.join([way.name, label], ": ") if key else label
            found[heading] = Text.join(filter(None, [found.get(heading), value]))
    return found


def differences(before: Entry, after: Entry, book: Rulebook) -> list[Change]:
    old, new = _everything(before, book), _everything(after, book)
    pairs = ((label, old.get(label) or _ABSENT, new.get(label) or _ABSENT) for label in old | new)
    return [Change(label.en, label, was, now) for label, was, now in pairs if was != now]
