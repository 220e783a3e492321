"""Casters for the cast's campaign, played by its `owner`."""

from campaign.actions.house_rules import add_house_rule
from campaign.change import gm_change
from characters.advancement.improvements import buy_improvement
from characters.creation.actions import create_character
from characters.magic.spells import choose_starting_spells
from rules.character.build import Choice
from tests.cast import attributes

FIRST_SPELLS = ["sleep", "shield", "magic_missile", "light"]


def make_mage(cast, spells=FIRST_SPELLS):
    """Ärla: Intelligence +3, highest grade 1, 5 EP."""
    mage = _approved(cast, "Ärla", attributes(intelligence=3), "mage")
    if spells:
        choose_starting_spells(cast.owner, mage, spells)
    return mage


def make_priest(cast):
    """Örjan: Wisdom +3, highest grade 1, 2 EP, turning +0."""
    return _approved(cast, "Örjan", attributes(wisdom=3), "priest")


def _approved(cast, name, values, archetype):
    character = create_character(cast.owner, name, values, archetype=archetype)
    character.approved = True
    character.save(update_fields=["approved"])
    return character


def give_rage(cast, uses=1):
    with gm_change(cast.gm) as changing:
        add_house_rule(
            changing, "abilities", {"name": {"en": "Rage", "sv": "Raseri"}, "uses_per_day": uses}, "rage"
        )
    buy_improvement(cast.gm, cast.character, Choice("ability", "rage"), gift=True)
