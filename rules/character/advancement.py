"""Creating a character and spending its improvement points."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.character import choices
from rules.character.build import Build, Choice, Faith, Gear, Improvement
from rules.character.changes import Change, changes
from rules.character.prerequisites import unmet
from rules.character.sheet import Sheet
from rules.dice import Dice, parse
from rules.options import Options
from rules.tables.book import Rulebook
from rules.tables.entries import Entry
from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES
from rules.text import Refused, Text, signed


def check_creation_values(attributes: Mapping[str, int], attribute_sum: int | None) -> None:
    """With `attribute_sum` None, as when the GM overrules, any sum will do."""
    for key, name in ATTRIBUTES.items():
        if abs(attributes[key]) > ATTRIBUTE_LIMIT:
            reason = Text(
                "{name} is {value}, but must be from −{limit} to +{limit}.",
                "{name} är {value} men ska ligga mellan −{limit} och +{limit}.",
            )
            raise Refused(reason.format(name=name, value=signed(attributes[key]), limit=ATTRIBUTE_LIMIT))
    total = sum(attributes[key] for key in ATTRIBUTES)
    if attribute_sum is not None and total != attribute_sum:
        reason = Text(
            "The attributes sum to {total}, but must sum to {wanted}.",
            "Egenskapernas summa är {total} men ska vara {wanted}.",
        )
        raise Refused(reason.format(total=signed(total), wanted=signed(attribute_sum)))


def die_for(choice: Choice) -> Dice | None:
    die = choices.traits_of(choice).die
    return parse(die) if die else None


def obstacle(choice: Choice, build: Build, book: Rulebook, options: Options, price: int) -> Text | None:
    """Why `build` cannot get the known `choice` for `price`, if it cannot."""
    if choice.key in choices.ONCE_ONLY and build.count(*choice):
        return Text("Already learnt.", "Redan inlärt.")
    if choices.is_retired(choice, book):
        return Text("No longer available in this campaign.", "Finns inte längre att få i den här kampanjen.")
    if choices.is_pointless(choice, book):
        return Text("Nobody saves against that effect.", "Ingen slår räddningsslag mot den effekten.")
    if reason := unmet(choice, build, book):
        return reason
    if (
        choice.key == "attribute"
        and options.attribute_cap
        and build.attribute(choice.target) >= ATTRIBUTE_LIMIT
    ):
        reason = Text("An attribute stops at +{limit}.", "En egenskap kan bli högst +{limit}.")
        return reason.format(limit=ATTRIBUTE_LIMIT)
    if choice.key in choices.POWERS_OF_FAITH and build.faith is not Faith.GOOD:
        return Text("The GM must first accept an atonement.", "SL måste först godta en botgöring.")
    if price > build.points_unspent:
        reason = Text("Costs {price} FP: {missing} more needed.", "Kostar {price} FP: det fattas {missing}.")
        return reason.format(price=price, missing=price - build.points_unspent)
    return None


def purchase(
    choice: Choice, build: Build, book: Rulebook, options: Options, *, gift: bool = False
) -> Improvement:
    """The improvement to add, still without any die. Raises `Refused`."""
    choices.check_known(choice, book)
    price = 0 if gift else choices.list_price(choice, book)
    if not gift and is_gift_only(choice, book):
        raise Refused(Text("Only the GM can give this.", "Bara SL kan ge det här."))
    if reason := obstacle(choice, build, book, options, price):
        raise Refused(Text.join([choices.name_of(choice, book), reason], ": "))
    return Improvement(choice, price)


def is_gift_only(choice: Choice, book: Rulebook) -> bool:
    return choice.key == "ability" and book.abilities[choice.target].price is None


@dataclass(frozen=True)
class Offer:
    sheet: Sheet
    choice: Choice
    price: int
    obstacle: Text | None

    @property
    def name(self) -> Text:
        return choices.short_name(self.choice, self.sheet.book)

    @property
    def entry(self) -> Entry:
        return choices.entry_of(self.choice, self.sheet.book)

    @property
    def description(self) -> Text:
        return self.entry.description

    @property
    def subject(self) -> Entry | None:
        """The weapon or effect that a feat is offered for."""
        return choices.feat_of(self.choice, self.sheet.book)[1] if self.choice.key == "feat" else None

    @property
    def held(self) -> int:
        return self.sheet.build.count(*self.choice)

    @cached_property
    def changes(self) -> list[Change]:
        before, book = self.sheet, self.sheet.book
        if self.subject:
            return []
        if self.choice.key == "weapon_training":
            # Show the attack even if the weapon is yet to be found.
            before = Sheet(before.build.carrying(Gear("weapons", self.choice.target)), book)

        def after(die: int | None) -> list[Change]:
            return changes(before, Sheet(before.build.improved(Improvement(self.choice, 0, die)), book))

        if not (die := die_for(self.choice)):
            return after(None)
        worst = {change.key: change.after for change in after(die.minimum)}
        return [
            replace(best, after=Text.join(dict.fromkeys([worst.get(best.key, best.before), best.after]), "–"))
            for best in after(die.maximum)
        ]


def offers(sheet: Sheet, options: Options, *, gift: bool = False) -> dict[str, list[Offer]]:
    """All that is not yet learnt for good, by the sections of `choices.SECTIONS`."""
    build, book = sheet.build, sheet.book
    sections: dict[str, list[Offer]] = {key: [] for key in choices.SECTIONS}
    for choice in choices.all_choices(book):
        learnt = choice.key in choices.ONCE_ONLY and build.count(*choice)
        is_withheld = choices.is_retired(choice, book) or choices.is_pointless(choice, book)
        if learnt or is_withheld or (is_gift_only(choice, book) and not gift):
            continue
        price = 0 if gift else choices.list_price(choice, book)
        offer = Offer(sheet, choice, price, obstacle(choice, build, book, options, price))
        sections[choices.section_of(choice, book)].append(offer)
    return {key: found for key, found in sections.items() if found}
