"""Damage and healing."""

from campaign.change import Deed, FormToken, change
from campaign.models import LogEntry, Member, Undo
from characters.access import Right, load
from characters.models import Character, Creature
from characters.vitals.history import befall, record
from rules.character.vitals import NOT_DYING, NOTHING_TO_HEAL, Event, Kind, apply
from rules.text import Refused, Text


def record_damage(
    actor: Member, character: Character, amount: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as deed:
        return deal_damage(deed, load(deed, character), amount, reason, Undo.AUTHOR)


def heal(
    actor: Member, character: Character, amount: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as deed:
        return give_healing(deed, load(deed, character, Right.OVERRULE), amount, reason)


def stabilise(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as deed:
        text = Text("First aid saved {name}", "Första hjälpen räddade {name}")
        return _bring_about(
            deed, load(deed, character, Right.OVERRULE), Event(Kind.STABILISE), text, NOT_DYING
        )


def revive(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as deed:
        text = Text("{name} was brought back to life", "{name} väcktes till liv")
        useless = Text("{name} is already awake.", "{name} är redan vaken.")
        return _bring_about(deed, load(deed, character, Right.OVERRULE), Event(Kind.REVIVE), text, useless)


def deal_damage(
    deed: Deed, creature: Creature, amount: int, reason: str = "", undo: Undo = Undo.GM
) -> LogEntry:
    text = Text("{name} took {amount} damage", "{name} tog {amount} i skada")
    useless = Text("{name} is dead.", "{name} är död.")
    return _bring_about(deed, creature, Event(Kind.DAMAGE, amount), text, useless, reason, undo)


def give_healing(deed: Deed, creature: Creature, amount: int, reason: str = "") -> LogEntry:
    text = Text("{name} was healed for {amount}", "{name} läktes med {amount}")
    return _bring_about(deed, creature, Event(Kind.HEAL, amount), text, NOTHING_TO_HEAL, reason)


def _bring_about(
    deed: Deed,
    creature: Creature,
    event: Event,
    text: Text,
    useless: Text,
    reason: str = "",
    undo: Undo = Undo.GM,
) -> LogEntry:
    """An event that would change nothing is refused as `useless`, so that the log tells no lie."""
    vitals = creature.vitals
    if apply(vitals, event) == vitals:
        raise Refused(useless.format(name=creature.name))
    text = text.format(name=creature.name, amount=event.amount)
    entry = record(deed, creature, event.kind, text, reason=reason, undo=undo, in_play=True, same_sheet=True)
    befall(creature, entry, event)
    return entry
