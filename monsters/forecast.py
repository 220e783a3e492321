"""Who would fight in a prepared encounter, read from the database once."""

from collections.abc import Collection

from django.db.models import Prefetch

from campaign.models import Member
from characters.models import Creature
from characters.models.magic import KnownSpell
from monsters.access import individuals_of, party_characters
from monsters.models import PreparedEncounter
from rules.forecast.bodies import Combatant
from rules.play.fighters import Fighter
from rules.play.questions import Who
from rules.text import Text


def party_combatants(gm: Member) -> list[Combatant]:
    known = Prefetch("known_spells", KnownSpell.objects.filter(void=False))
    characters = party_characters(gm).select_related("campaign").prefetch_related(known)
    return [
        _combatant(each, [spell.key for spell in each.known_spells.all()])
        for each in characters
        if not each.vitals.is_dead
    ]


def foe_combatants(gm: Member, encounter: PreparedEncounter) -> list[Combatant]:
    """As at the table, those of one sort form a band, and an NPC acts alone."""
    individuals = individuals_of(gm).filter(prepared_encounters=encounter).order_by("id")
    return [
        _combatant(each, each.block.spells, "" if each.is_npc else each.ref)
        for each in individuals
        if not each.vitals.is_dead
    ]


def _combatant(creature: Creature, spells: Collection[str], band: str = "") -> Combatant:
    who = Who(str(creature.uid), Text.same(creature.name), creature.is_monster)
    return Combatant(Fighter(who, creature.sheet, creature.vitals, creature.lastings), spells, band)
