"""What these particular combatants have that a forecast does not play."""

from collections.abc import Iterator, Sequence

from rules.character import abilities
from rules.character.choices import feat_of
from rules.forecast.combatants import Combatant
from rules.forecast.plans import is_played, routines_of
from rules.magic.casts import repertoire
from rules.magic.judging import left_of_trait
from rules.monsters.terms import MOVEMENTS
from rules.play.fighters import Fighter
from rules.tables.book import BOOK
from rules.text import Text

_MOST_EFFECTS_NAMED = 6


def left_out(combatants: Sequence[Combatant]) -> list[tuple[Text, list[Text]]]:
    """A name, and what is left out. Those of one sort of monster are named once, by their sort."""
    found: dict[Text, dict[Text, None]] = {}
    for each in combatants:
        fighter = each.fighter
        name = fighter.block.name if fighter.block and each.band else fighter.who.name
        things = [
            *_effects(each),
            *_feats(fighter),
            *(one.name for one in abilities.held(fighter.sheet)),
            *_powers(fighter),
        ]
        found.setdefault(name, {}).update(dict.fromkeys(things))
    return [(name, list(things)) for name, things in found.items() if things]


def unarmed(combatants: Sequence[Combatant]) -> list[Text]:
    """Those who have nothing to strike with."""
    return [each.fighter.who.name for each in combatants if not routines_of(each.fighter)]


def _effects(combatant: Combatant) -> Iterator[Text]:
    """Those that are left to the GM."""
    known = repertoire(combatant.fighter.sheet, combatant.spells)
    effects = [each for each in known if not any(map(is_played, each.ways.values()))]
    rest = len(effects) - _MOST_EFFECTS_NAMED
    yield from (each.name for each in (effects[:_MOST_EFFECTS_NAMED] if rest > 1 else effects))
    if rest > 1:
        yield Text("{count} more effects", "{count} effekter till").format(count=rest)


def _feats(fighter: Fighter) -> Iterator[Text]:
    """A house feat that is only words."""
    for choice in fighter.sheet.feats:
        feat, _target = feat_of(choice, fighter.sheet.book)
        if not feat.bonuses and feat.key not in BOOK.feats:
            yield feat.name


def _powers(fighter: Fighter) -> Iterator[Text]:
    if not (block := fighter.block):
        return
    for trait in filter(left_of_trait, block.traits):
        yield (
            Text("part of {name}", "en del av {name}").format(name=trait.name)
            if trait.does.acts
            else trait.name
        )
    if "fly" in block.speeds:
        yield MOVEMENTS["fly"]
    for attack in block.attacks:
        if attack.note:
            yield Text("the note on {attack}", "anteckningen om {attack}").format(attack=attack.name)
