"""Prepared encounters, the individuals in them, and named NPCs."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max
from django.shortcuts import get_object_or_404

from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member
from characters.vitals.history import record
from monsters.access import encounter_of, entry_of, individual_of, npcs_of
from monsters.actions.bestiary import log, log_removal
from monsters.actions.spawning import spawn
from monsters.faces import PEOPLE
from monsters.models import Individual, PreparedEncounter
from rolls.actions import throw
from rules.dice import Dice, Group
from rules.random_tables import TableRoller, included_tables
from rules.text import Refused, Text

MAX_INDIVIDUALS = 100
_JOINED = Text("{name} joined {encounter}", "{name} lades till i {encounter}")


def create_encounter(actor: Member, name: str, token: FormToken = None) -> PreparedEncounter:
    with gm_change(actor, token) as changing:
        return _create(changing, name)


def _create(changing: CampaignChange, name: str) -> PreparedEncounter:
    log(
        changing,
        LogKind.ENCOUNTER,
        Text("Prepared the encounter {name}", "Förberedde drabbningen {name}"),
        name=name,
    )
    return PreparedEncounter.objects.create(campaign=changing.campaign, name=name)


def change_encounter(
    actor: Member, encounter_id: int, token: FormToken = None, *, name: str, notes: str
) -> LogEntry:
    with gm_change(actor, token) as changing:
        encounter = encounter_of(changing.actor, encounter_id)
        encounter.name, encounter.notes = name, notes
        encounter.save(update_fields=["name", "notes"])
        return log(
            changing,
            LogKind.ENCOUNTER,
            Text("Changed the encounter {name}", "Ändrade drabbningen {name}"),
            name=name,
        )


def set_encounter_removed(
    actor: Member, encounter_id: int, removed: bool, token: FormToken = None
) -> LogEntry:
    with gm_change(actor, token) as changing:
        encounter = encounter_of(changing.actor, encounter_id)
        encounter.removed = removed
        encounter.save(update_fields=["removed"])
        return log_removal(changing, encounter.name, removed)


def add_monsters(
    actor: Member,
    encounter_id: int | None,
    ref: str,
    count: int,
    token: FormToken = None,
    *,
    roll_life: bool = True,
) -> PreparedEncounter:
    """With no `encounter_id`, to a new encounter named after the monster."""
    with gm_change(actor, token) as changing:
        entry = entry_of(changing.actor, ref)
        encounter = (
            encounter_of(changing.actor, encounter_id)
            if encounter_id
            else _create(changing, str(entry.block.name))
        )
        _check_room(encounter, count)
        # By name and not by entry, so that a copy's individuals are told from the original's too.
        namesakes = encounter.individuals.filter(stored_block__name__sv=entry.block.name.sv)
        first = namesakes.aggregate(last=Max("number", default=0))["last"] + 1
        encounter.individuals.add(*spawn(changing, entry, range(first, first + count), roll_life=roll_life))
        return encounter


def _check_room(encounter: PreparedEncounter, count: int) -> None:
    if encounter.individuals.count() + count > MAX_INDIVIDUALS:
        reason = Text(
            "An encounter holds at most {limit} creatures.", "En drabbning rymmer högst {limit} varelser."
        )
        raise Refused(reason.format(limit=MAX_INDIVIDUALS))


def create_npc(actor: Member, ref: str, name: str, token: FormToken = None) -> Individual:
    with gm_change(actor, token) as changing:
        return spawn(changing, entry_of(changing.actor, ref), [0], npc_name=name)[0]


def invent_npc(actor: Member, token: FormToken = None) -> Individual:
    """A villager with a name, a face, a manner and a motive from the random tables."""
    with gm_change(actor, token) as changing:
        tables, roller = included_tables(), TableRoller(lambda dice: throw(changing, dice).total)

        def one_of(choices: Sequence[str]) -> str:
            return choices[throw(changing, Dice((Group(1, len(choices)),))).total - 1]

        sort, villager = one_of([*PEOPLE]), entry_of(changing.actor, "villager")
        name = " ".join(str(roller.roll(tables[key])) for key in (sort, "bynames"))
        manner, motive = roller.roll(tables["manners"]), roller.roll(tables["wishes"])
        wish = Text("{manner} Wish: {motive}", "{manner} Önskan: {motive}")
        block = villager.block.changed(description=manner, motive=motive)
        [npc] = spawn(changing, replace(villager, block=block), [0], npc_name=name)
        npc.emblem, npc.notes = one_of(PEOPLE[sort]), str(wish.format(manner=manner, motive=motive))
        npc.save(update_fields=["emblem", "notes"])
        text = Text.same("{name}. {manner} {motive}").format(name=name, manner=manner, motive=motive)
        changing.log(LogKind.INDIVIDUAL, text, secret=True, at_table=True)
        return npc


def add_npc(actor: Member, encounter_id: int, individual_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        encounter = encounter_of(changing.actor, encounter_id)
        npcs = npcs_of(changing.actor)
        npc = get_object_or_404(npcs, pk=individual_id)
        _check_room(encounter, 1)
        encounter.individuals.add(npc)
        return log(changing, LogKind.ENCOUNTER, _JOINED, name=npc.name, encounter=encounter.name)


def take_out(actor: Member, encounter_id: int, individual_id: int, token: FormToken = None) -> LogEntry:
    """An NPC lives on outside the encounter."""
    with gm_change(actor, token) as changing:
        encounter = encounter_of(changing.actor, encounter_id)
        individual = get_object_or_404(encounter.individuals, pk=individual_id)
        encounter.individuals.remove(individual)
        if not individual.is_npc:
            individual.removed = True
            individual.save(update_fields=["removed"])
        text = Text("Took {name} out of {encounter}", "Tog bort {name} från {encounter}")
        return log(changing, LogKind.ENCOUNTER, text, name=individual.name, encounter=encounter.name)


def change_individual(
    actor: Member, individual_id: int, token: FormToken = None, *, name: str, life: int, notes: str
) -> LogEntry:
    """`life` is its full life. Being given a name makes it an NPC."""
    with gm_change(actor, token) as changing:
        individual = individual_of(changing.actor, individual_id)
        if life != individual.sheet.life.total:
            bonuses = sum(each.amount for each in individual.build.bonuses if each.number == "life")
            individual.stated["life"] = life - bonuses
        individual.is_npc |= name != individual.name
        individual.name, individual.notes = name, notes
        individual.save(update_fields=["name", "notes", "is_npc", "stated"])
        return record(
            changing,
            individual,
            LogKind.INDIVIDUAL,
            Text("Changed {name}", "Ändrade {name}").format(name=name),
        )


def set_individual_removed(
    actor: Member, individual_id: int, removed: bool, token: FormToken = None
) -> LogEntry:
    """A removed NPC leaves its encounters. Whoever is restored comes back as an NPC, having none."""
    with gm_change(actor, token) as changing:
        individual = individual_of(changing.actor, individual_id)
        individual.removed = removed
        individual.is_npc |= not removed
        individual.save(update_fields=["removed", "is_npc"])
        if removed:
            individual.prepared_encounters.clear()
        return log_removal(changing, individual.name, removed)
