"""An uploaded file is only a claim. This is what a GM needs to know before accepting it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from rules.character import choices
from rules.character.advancement import is_gift_only
from rules.character.archetypes import ARCHETYPES
from rules.character.build import ATTRIBUTE_LOSS, Faith, Improvement
from rules.character.changes import Change, changes
from rules.character.losses import CAUSES
from rules.character.sheet import Sheet
from rules.character.vitals import Event, Kind, Vitals, fold
from rules.character_file.effects import effect_state_of
from rules.character_file.house_rules import differing_fields, entries_used
from rules.character_file.improvements import is_dormant
from rules.character_file.portable import Portable
from rules.dice import D6
from rules.gear import money
from rules.magic.effects import Effect, Variant
from rules.magic.figures import Figure, number_text
from rules.magic.learning import starting_spells_left
from rules.options import Options
from rules.play.effect_states import EffectState, build_under, in_force
from rules.tables import facts
from rules.tables.book import Rulebook
from rules.tables.entries import Entry
from rules.terms import ATTRIBUTE_LIMIT, ATTRIBUTES
from rules.text import Text, signed


@dataclass(frozen=True)
class Definition:
    """An entry as the file has it, and as the campaign does."""

    table: str
    claimed: Entry
    here: Entry | None

    @property
    def fields(self) -> dict[str, Any]:
        return differing_fields(self.claimed, self.here)


@dataclass(frozen=True)
class Review:
    claim: Portable
    campaign_book: Rulebook
    options: Options

    @cached_property
    def _definitions(self) -> list[Definition]:
        found = (
            Definition(table, self.claim.book.table(table)[key], self.campaign_book.table(table).get(key))
            for table, key in entries_used(self.claim)
        )
        return [each for each in found if each.fields]

    @property
    def new_definitions(self) -> list[Definition]:
        """The campaign gets these, since the character cannot do without them."""
        return [each for each in self._definitions if not each.here]

    @property
    def overruled_definitions(self) -> list[Definition]:
        """The campaign's own figures go before the file's."""
        return [each for each in self._definitions if each.here and self.overruling(each)]

    def described(self, new: Definition) -> list[tuple[Entry | Variant, list[Figure]]]:
        """The entry with its figures, and for an effect each other way to cast it."""
        ways = new.claimed.ways.values() if isinstance(new.claimed, Effect) else [new.claimed]
        return [(way, facts.facts(way, self.claim.book)) for way in ways]

    def overruling(self, overruled: Definition) -> list[Change]:
        """From the file's figures to the campaign's."""
        assert overruled.here
        return facts.differences(overruled.claimed, overruled.here, self.sheet.book)

    @cached_property
    def sheet(self) -> Sheet:
        """The sheet that the character would have in the campaign."""
        added = ((each.table, each.claimed.key, each.fields) for each in self.new_definitions)
        return replace(self.claim, book=self.campaign_book.amended(added)).sheet

    @cached_property
    def changes(self) -> list[Change]:
        """From the file's numbers to the campaign's."""
        own = self.claim.sheet
        # An action that only the campaign has is no change to the character.
        return [
            change
            for change in changes(own, self.sheet)
            if change.key in own.numbers or not change.key.startswith("action.")
        ]

    @cached_property
    def effects(self) -> list[EffectState]:
        return [effect_state_of(row) for row in self.claim.details.running_effects]

    @cached_property
    def present_sheet(self) -> Sheet:
        """Under the effects that come with it."""
        return Sheet(build_under(self.sheet.build, in_force(self.effects)), self.sheet.book)

    @property
    def unhurt(self) -> Vitals:
        sheet = self.present_sheet
        return fold(
            [Event(Kind.MAXIMUM_LIFE, sheet.life.total), Event(Kind.MAXIMUM_STAMINA, sheet.stamina.total)]
        )

    @property
    def gear_worth(self) -> int:
        book = self.sheet.book
        return sum(
            book.goods(gear.table)[gear.key].price * count for gear, count, _ in self.claim.stacks if gear.key
        )

    @property
    def dice(self) -> Text | None:
        faces = self.sheet.build.stamina_dice
        if not faces:
            return None
        text = Text(
            "{faces} (sum {total}; on average {mean})", "{faces} (summa {total}, i snitt blir det {mean})"
        )
        return text.format(
            faces=", ".join(map(str, faces)), total=sum(faces), mean=number_text(D6.mean * len(faces))
        )

    @cached_property
    def gifts(self) -> list[Text]:
        """All that it got for less than the campaign's price, or that only a GM can give."""
        book, archetype = self.sheet.book, ARCHETYPES.get(self.claim.details.archetype)
        free = list(archetype.free) if archetype else []
        found = []
        for each in self._held:
            price = choices.list_price(each.choice, book)
            if each.choice.code in free and not each.paid:
                free.remove(each.choice.code)
                text = Text("{name}: free with the archetype", "{name}: ingår i arketypen")
            elif is_gift_only(each.choice, book):
                text = Text("{name}: only a GM can give it", "{name}: går bara att få av SL")
            elif each.paid < price:
                text = Text("{name}: paid {paid} of {price} FP", "{name}: betalade {paid} av {price} FP")
            else:
                continue
            found.append(text.format(name=choices.name_of(each.choice, book), paid=each.paid, price=price))
        return found

    @property
    def _held(self) -> list[Improvement]:
        return [each for each in self.sheet.build.improvements if not each.lost]

    @property
    def losses(self) -> list[Text]:
        lost = (e for e in self.sheet.build.improvements if e.lost != (e.choice.key == ATTRIBUTE_LOSS))
        return [choices.name_of(each.choice, self.sheet.book) for each in lost]

    @cached_property
    def differences(self) -> list[Text]:
        """Where the character is not as the campaign's options and rules would have made it."""
        build, book, details = self.sheet.build, self.sheet.book, self.claim.details
        found = []
        if (total := sum(build.attributes.values())) != self.options.attribute_sum:
            text = Text(
                "The starting attributes sum to {total}. In this campaign the sum is {wanted}.",
                "Startvärdenas summa är {total}. I den här kampanjen är den {wanted}.",
            )
            found.append(text.format(total=signed(total), wanted=signed(self.options.attribute_sum)))
        for key, name in ATTRIBUTES.items():
            if self.options.attribute_cap and build.attribute(key) > ATTRIBUTE_LIMIT:
                text = Text(
                    "{name} is {value}. In this campaign attributes stop at +{limit}.",
                    "{name} är {value}. I den här kampanjen är taket +{limit}.",
                )
                found.append(
                    text.format(name=name, value=signed(build.attribute(key)), limit=ATTRIBUTE_LIMIT)
                )
        if details.hero_points and not self.options.hero_points:
            found.append(
                Text(
                    "It has hero points, which are switched off here. They are kept, but not shown.",
                    "Figuren har hjältepoäng, som är avstängda här. De sparas men syns inte.",
                )
            )
        for each in {each.choice: each for each in self._held}.values():
            if is_dormant(each, build, book):
                text = Text("{name}: its prerequisites are not met.", "{name}: kraven är inte uppfyllda.")
                found.append(text.format(name=choices.name_of(each.choice, book)))
        for table, key in entries_used(self.claim):
            if (entry := self.campaign_book.table(table).get(key)) and entry.retired and table != "actions":
                text = Text("{name} can no longer be got here.", "{name} går inte längre att få här.")
                found.append(text.format(name=entry.name))
        return found

    @property
    def remarks(self) -> list[Text]:
        """What else comes with it."""
        details, found = self.claim.details, []
        if not details.starting_gold_rolled:
            text = Text(
                "It can still roll {dice} gp in starting gold.",
                "Figuren kan fortfarande slå {dice} gp i startpengar.",
            )
            found.append(text.format(dice=money.STARTING_GOLD.text))
        taken = (
            len(details.known_spells) if details.spells_from_master is None else details.spells_from_master
        )
        if left := starting_spells_left(self.sheet, taken):
            text = Text(
                "Starting spells that it can still choose: {left}.", "Startformler kvar att välja: {left}."
            )
            found.append(text.format(left=left))
        if self.claim.build.faith is not Faith.GOOD:
            found.append(Text("It has lapsed in its faith.", "Figuren har svikit sin tro."))
        if details.due_losses:
            text = Text(
                "Losses that are yet to be chosen: {causes}.", "Förluster som återstår att välja: {causes}."
            )
            found.append(text.format(causes=Text.join(CAUSES[each] for each in details.due_losses)))
        if details.open_prayer:
            text = Text("A prayer awaits its answer: {wish}", "En bön väntar på svar: {wish}")
            found.append(text.format(wish=details.open_prayer))
        if details.spell_studies:
            text = Text(
                "It has a text or a teacher for: {spells}.", "Figuren har text eller lärare för: {spells}."
            )
            names = (self.sheet.book.effects[row.key].name for row in details.spell_studies)
            found.append(text.format(spells=Text.join(names)))
        return found
