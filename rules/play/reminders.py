"""What the GM must be reminded to judge, and when."""

from collections.abc import Collection

from rules.magic.judging import ALL_OF_IT, left_of_trait, reminder
from rules.monsters.block import Trait
from rules.play.fighters import Fighter
from rules.text import Text, signed


def traits_at(fighter: Fighter, moment: str) -> list[Trait]:
    """Those that leave something to the GM at this `terms.Moment`."""
    traits = fighter.block.traits if fighter.block else ()
    return [each for each in traits if each.moment == moment and left_of_trait(each)]


def of_trait(trait: Trait) -> Text:
    return reminder(trait.name, left_of_trait(trait) or ALL_OF_IT, trait.description)


def at(fighter: Fighter, moment: str, strikes: Collection[Text] = ()) -> list[Text]:
    """A trait that has the name of an attack is told only with that among the `strikes`."""
    others = {each.name for each in (fighter.block.attacks if fighter.block else ())} - {*strikes}
    found = [
        of_trait(each)
        for each in traits_at(fighter, moment)
        if moment != "attacks" or each.name not in others
    ]
    if moment == "is_attacked":
        # What it wears for its own good may also keep an attack from it.
        worn = (each for each in fighter.effects if each.judged and not (each.save or each.is_placed))
        found += [reminder(each.name, each.judged) for each in worn]
    return found


def on_test(fighter: Fighter, key: str) -> list[Text]:
    """Bonuses that count only sometimes."""
    return [
        reminder(fighter.who.name, Text.join([bonus.label, Text.same(signed(bonus.amount))], " "))
        for each in fighter.effects
        for bonus in each.sometimes
        if bonus.number in (key, key.partition(".")[0])
    ]
