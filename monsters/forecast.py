"""Who would fight in a prepared encounter, read from the database once."""

from dataclasses import replace

from django.db.models import Prefetch

from campaign.models import Member
from characters.gear.hidden import true_sheet
from characters.models import Creature
from characters.models.magic import KnownSpell
from monsters.access import individuals_of, party_characters
from monsters.models import PreparedEncounter
from rules.forecast.combatants import Combatant
from rules.play.fighters import Fighter


def party_combatants(gm: Member) -> list[Combatant]:
    known = Prefetch("known_spells", KnownSpell.objects.filter(void=False))
    characters = party_characters(gm).select_related("campaign").prefetch_related(known)
    return [
        Combatant(_with_points(each), [spell.key for spell in each.known_spells.all()])
        for each in characters
        if not each.vitals.is_dead
    ]


def foe_combatants(gm: Member, encounter: PreparedEncounter) -> list[Combatant]:
    """As at the table, those of one sort form a band, and an NPC acts alone."""
    individuals = individuals_of(gm).filter(prepared_encounters=encounter).order_by("id")
    return [
        Combatant(
            replace(each.fighter, sheet=each.shared_sheet.having_received(each.points)),
            each.block.spells,
            "" if each.is_npc else each.ref,
        )
        for each in individuals
        if not each.vitals.is_dead
    ]


def _with_points(creature: Creature) -> Fighter:
    return replace(creature.fighter, sheet=true_sheet(creature))
