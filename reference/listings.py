"""The rows of the engine's tables, as articles."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from reference.articles import Article, Fact, Passage
from rules import terms
from rules.character import archetypes, choices
from rules.character.build import Build
from rules.character.sheet import Sheet
from rules.dice import parse
from rules.gear import money
from rules.magic.effects import Effect, Variant
from rules.magic.figures import consequences, figures, metres_text
from rules.magic.judging import left_of_trait, reminder
from rules.monsters.bestiary import bestiary
from rules.monsters.block import StatBlock
from rules.monsters.creature import build_of, life_dice
from rules.monsters.terms import MORALES, RIDERS
from rules.options import Options
from rules.tables.book import BOOK
from rules.tables.entries import Entry, Goods
from rules.tables.facts import needs
from rules.text import Text, signed

_POINTS = Text.same("{n} FP")


def _article(table: str, entry: Entry, *tags: Text | None, **more: Any) -> Article:
    lines = (Passage("text", entry.description), Passage("ruling", entry.ruling))
    if isinstance(entry, Goods):
        more["price"] = money.written(entry.price)
    return Article(
        f"{table}.{entry.key}",
        entry.name,
        tuple(line for line in lines if line.text),
        tags=tuple(tag for tag in tags if tag),
        **more,
    )


def _improvements() -> Iterator[Article]:
    for kind in BOOK.improvements.values():
        yield _article("improvements", kind, price=_POINTS.format(n=kind.price))


def _archetypes() -> Iterator[Article]:
    options = Options()
    beginner = Build(dict.fromkeys(terms.ATTRIBUTES, 0), options.starting_points)
    for archetype in archetypes.ARCHETYPES.values():
        paid = sum(each.paid for each in archetypes.purchases(archetype, {}, beginner, BOOK, options))
        extras = (choices.name_of(choice, BOOK) for choice in archetypes.alternatives("extra", BOOK))
        facts = (Fact(archetypes.PICKS["extra"], Text.join(extras, " / ")),) * ("extra" in archetype.picks)
        yield _article("archetypes", archetype, price=_POINTS.format(n=paid), facts=facts)


def _actions() -> Iterator[Article]:
    for action in BOOK.actions.values():
        hampered = Text("armour penalty", "pansarnackdel") if action.armour_penalty else None
        attribute = terms.ATTRIBUTES[action.attribute]
        yield _article("actions", action, attribute, hampered, terms=(f"action.{action.key}",))


def _protection(bonus: int) -> Text:
    return Text("defence {n}", "försvar {n}").format(n=signed(bonus))


def _armour() -> Iterator[Article]:
    for armour in BOOK.armour.values():
        yield _article("armour", armour, _protection(armour.bonus), terms.ARMOUR_WEIGHTS[armour.weight])


def _shields() -> Iterator[Article]:
    return (_article("shields", shield, _protection(shield.bonus)) for shield in BOOK.shields.values())


def _weapons() -> Iterator[Article]:
    for weapon in BOOK.weapons.values():
        increment = Text("increment {m}", "avståndssteg {m}").format(m=metres_text(weapon.increment or 0))
        yield _article(
            "weapons",
            weapon,
            weapon.dice.text,
            terms.DAMAGE_KINDS.get(weapon.deals or ""),
            Text("martial", "stridsvapen") if weapon.martial else Text("light", "lätt vapen"),
            Text("two-handed", "tvåhands") if weapon.hands == 2 else None,
            Text.join(terms.WEAPON_USES[use] for use in weapon.uses),
            increment if weapon.increment else None,
        )


def _items() -> Iterator[Article]:
    return (_article("items", item) for item in BOOK.items.values())


def _figures(way: Effect | Variant) -> tuple[Fact, ...]:
    return tuple(
        Fact(figure.label, figure.value) for figure in (*figures(way, BOOK), *consequences(way, BOOK))
    )


def _effects() -> Iterator[Article]:
    for effect in sorted(BOOK.effects.values(), key=lambda each: (each.grade, not each.spell, each.miracle)):
        tags = (
            Text("grade {n}", "grad {n}").format(n=effect.grade),
            *[Text("spell", "trollformel")] * effect.spell,
            *[Text("miracle", "mirakel")] * effect.miracle,
        )
        yield _article("effects", effect, *tags, facts=_figures(effect))
        for key, variant in effect.variants.items():
            reverse = Text("{name}, reversed", "{name}, omvänd").format(name=effect.name)
            yield Article(
                f"effects.{effect.key}.{key}",
                variant.name,
                (Passage("text", variant.description),),
                tags=(*tags, *[reverse] * variant.is_reverse),
                facts=_figures(variant),
            )


def _feats() -> Iterator[Article]:
    for feat in BOOK.feats.values():
        facts = (
            Fact(Text("Requires", "Kräver"), needs(feat)),
            Fact(Text("Hero point", "Hjältepoäng"), feat.boost),
        )
        yield _article("feats", feat, facts=tuple(fact for fact in facts if fact.value))


def _monster_facts(block: StatBlock) -> Iterator[Fact]:
    sheet = Sheet(build_of(block))
    life = life_dice(block)
    yield Fact(sheet.life.label, life.text if life else Text.same(sheet.life.shown))
    for number in (sheet.defence["normal"], sheet.combat_value, sheet.speed):
        yield Fact(number.label, Text.same(number.shown))
    for attack in sheet.attacks:
        yield Fact(attack.bonus.label, attack.damage.text)
    for stated in block.attacks:
        damage = [parse(stated.damage).text] if stated.damage else []
        yield Fact(stated.name, Text.join([*damage, *(RIDERS[rider] for rider in stated.riders)]))
    if block.paralysis:
        yield Fact(RIDERS["paralysis"], Text("DC {n}", "SG {n}").format(n=block.paralysis.dc))
    for number in (sheet.casting.grade, sheet.casting.effect_points) if sheet.casting else ():
        yield Fact(number.label, Text.same(number.shown))
    if block.evil_value:
        yield Fact(Text("Evil value", "Ondskevärde"), Text.same(str(block.evil_value)))
    yield Fact(Text("Morale", "Moral"), MORALES[block.morale])


def _monsters() -> Iterator[Article]:
    """Only those that anyone can read about in the book. The rest are the GM's surprises."""
    for entry in bestiary().values():
        if entry.from_book:
            block = entry.block
            traits = (Text.join([trait.name, trait.description], ": ") for trait in block.traits)
            judged = (reminder(trait.name, left) for trait in block.traits if (left := left_of_trait(trait)))
            lines = tuple(Passage("text", text) for text in (block.description, *traits, *judged))
            yield Article(f"monsters.{entry.key}", block.name, lines, facts=tuple(_monster_facts(block)))


LISTINGS: dict[str, Callable[[], Iterable[Article]]] = {
    "improvements": _improvements,
    "archetypes": _archetypes,
    "actions": _actions,
    "armour": _armour,
    "shields": _shields,
    "weapons": _weapons,
    "items": _items,
    "effects": _effects,
    "feats": _feats,
    "monsters": _monsters,
}
