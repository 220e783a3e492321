"""Damage and healing."""

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.models import Character, Creature
from characters.vitals.history import apply_vital_events, record
from characters.vitals.signals import wounded
from rules.character.vitals import NOT_DYING, NOTHING_TO_HEAL, Event, Kind, apply
from rules.text import Refused, Text


def record_damage(
    actor: Member, character: Character, amount: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        return deal_damage(changing, load(changing, character), amount, reason, Undo.AUTHOR)


def heal(
    actor: Member, character: Character, amount: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        return give_healing(changing, load(changing, character, Right.OVERRULE), amount, reason)


def stabilise(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        text = Text("First aid saved {name}", "Första hjälpen räddade {name}")
        return _bring_about(
            changing, load(changing, character, Right.OVERRULE), Event(Kind.STABILISE), text, NOT_DYING
        )


def revive(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        text = Text("{name} was brought back to life", "{name} väcktes till liv")
        useless = Text("{name} is already awake.", "{name} är redan vaken.")
        return _bring_about(
            changing, load(changing, character, Right.OVERRULE), Event(Kind.REVIVE), text, useless
        )


def deal_damage(
    changing: CampaignChange, creature: Creature, amount: int, reason: str = "", undo: Undo = Undo.GM
) -> LogEntry:
    text = Text("{name} took {amount} damage", "{name} tog {amount} i skada")
    useless = Text("{name} is dead.", "{name} är död.")
    entry = _bring_about(changing, creature, Event(Kind.DAMAGE, amount), text, useless, reason, undo)
    wounded.send(Creature, changing=changing, entry=entry, creature=creature, amount=amount)
    return entry


def give_healing(changing: CampaignChange, creature: Creature, amount: int, reason: str = "") -> LogEntry:
    text = Text("{name} was healed for {amount}", "{name} får tillbaka {amount} livspoäng")
    return _bring_about(changing, creature, Event(Kind.HEAL, amount), text, NOTHING_TO_HEAL, reason)


def _bring_about(
    changing: CampaignChange,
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
    entry = record(
        changing, creature, LogKind(event.kind), text, reason=reason, undo=undo, in_play=True, same_sheet=True
    )
    apply_vital_events(creature, entry, event)
    return entry
