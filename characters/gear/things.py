"""Writing magic things, giving them away, and learning what they are."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaign.access import require_gm
from campaign.change import CampaignChange, FormToken, gm_change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.gear import stacks
from characters.gear.library import Library
from characters.loaders import characters_of
from characters.models import Creature, Item, MagicThing
from characters.models.things import Identification
from characters.vitals.history import WAS_GIVEN, record, sheet_changed
from rules.gear import money
from rules.gear.loot import Find
from rules.gear.things import Thing
from rules.text import Refused, Text

MAX_THINGS = 500
TOPIC = "things"


def thing_of(gm: Member, thing_id: int) -> MagicThing:
    return get_object_or_404(require_gm(gm).campaign.magic_things, pk=thing_id)


def in_the_partys_hands(campaign_id: int) -> QuerySet[Item]:
    """Magic things and valuables, with the characters in play and in the stash."""
    held = Item.objects.filter(thing__campaign=campaign_id, quantity__gt=0)
    return held.filter(creature__retired_at=None, creature__deleted_at=None).select_related(
        "thing", "creature"
    )


def add_to_library(changing: CampaignChange, thing: Thing) -> MagicThing:
    if changing.campaign.magic_things.filter(in_library=True, removed=False).count() >= MAX_THINGS:
        reason = Text(
            "The library holds at most {limit} things.", "Biblioteket rymmer högst {limit} föremål."
        )
        raise Refused(reason.format(limit=MAX_THINGS))
    row = MagicThing(campaign=changing.campaign, in_library=True).hold(thing.checked(changing.campaign.book))
    row.save()
    _log(changing, row, Text("Made the magic thing {name}", "Skapade det magiska föremålet {name}"))
    return row


def create_thing(actor: Member, thing: Thing, token: FormToken = None) -> MagicThing:
    with gm_change(actor, token) as changing:
        return add_to_library(changing, thing)


def change_thing(actor: Member, thing_id: int, thing: Thing, token: FormToken = None) -> LogEntry:
    """One in the library leaves those that are already handed out as they are."""
    with gm_change(actor, token) as changing:
        row = thing_of(changing.actor, thing_id)
        known = row.known_fields, row.identified and row.thing.description
        if not row.in_library and (thing.table, thing.key) != (row.thing.table, row.thing.key):
            reason = Text(
                "A thing that is handed out stays the sort that it is.",
                "Ett föremål som är utdelat förblir av samma sort.",
            )
            raise Refused(reason)
        row.hold(thing.checked(changing.campaign.book)).save(update_fields=["stored"])
        entry = _log(
            changing, row, Text("Changed the magic thing {name}", "Ändrade det magiska föremålet {name}")
        )
        if known != (row.known_fields, row.identified and thing.description):
            row.dress_items()
            tell_the_holders(changing, row)
        return entry


def set_thing_removed(actor: Member, thing_id: int, removed: bool, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        row = get_object_or_404(changing.campaign.magic_things, pk=thing_id, in_library=True)
        row.removed = removed
        row.save(update_fields=["removed"])
        text = (
            Text("Removed {name}", "Tog bort {name}")
            if removed
            else Text("Restored {name}", "Återställde {name}")
        )
        return _log(changing, row, text)


def _log(changing: CampaignChange, row: MagicThing, text: Text) -> LogEntry:
    changing.notify(TOPIC, "journal", secret=True)
    return changing.log(LogKind.THING, text.format(name=row.thing.name), secret=True)


def give_thing(actor: Member, ref: str, character_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        campaign = changing.campaign
        character = get_object_or_404(characters_of(campaign), pk=character_id)
        [item] = Library(campaign).items_of(changing, Find(1, "items", "", "", "", thing=ref))
        text = WAS_GIVEN.format(name=character.name, what=item.label(campaign.book))
        is_told = campaign.in_session and campaign.options.open_sheets
        entry = record(changing, character, LogKind.GEAR, text, undo=Undo.GM, at_table=is_told)
        stacks.add(character, entry, item, 1)
        return entry


def identify_thing(actor: Member, thing_id: int, token: FormToken = None) -> LogEntry:
    with gm_change(actor, token) as changing:
        row = thing_of(changing.actor, thing_id)
        held = in_the_partys_hands(changing.campaign.pk).filter(thing=row, thing__identified=False)
        if entry := identify(changing, held):
            return entry
        raise Refused(
            Text("It is already known, or nobody has it.", "Det är redan känt, eller så har ingen det.")
        )


def identify(changing: CampaignChange, items: Iterable[Item]) -> LogEntry | None:
    """In one entry, which tells everyone at the table."""
    book, held = changing.campaign.book, [(each, each.thing) for each in items if each.thing]
    if not held:
        return None
    told = {}
    for item, row in held:
        wording = Text("{looks} is {name}", "{looks} är {name}")
        if not row.thing.magic:
            wording = Text("{looks} is worth {worth}", "{looks} har ett värde av {worth}")
        truth = row.thing.gear.label(book) if row.thing.enchantment else row.thing.name
        told[row] = wording.format(looks=item.label(book), name=truth, worth=money.written(row.thing.worth))
    holders = {item.creature for item, _row in held}
    text = Text.join(told.values(), ". ")
    entry = record(changing, holders, LogKind.IDENTIFIED, text, undo=Undo.GM, at_table=True)
    for row in told:
        Identification.objects.create(entry=entry, thing=row)
        row.set_identified(True)
    return entry


def tell_the_holders(changing: CampaignChange, thing: MagicThing, **_signal: object) -> None:
    sheet_changed(
        changing, list(Creature.objects.filter(items__thing=thing, items__quantity__gt=0).distinct())
    )
    changing.notify("party")
