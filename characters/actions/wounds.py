"""Damage and healing."""

from campaign.change import FormToken, change
from campaign.models import LogEntry, Member, Undo
from characters.access import Right, load
from characters.actions.history import befall, record
from characters.models import Character
from rules.text import Refused, Text
from rules.vitals import NOT_DYING, Event, Kind, apply

HURT = Text("{name} took {amount} damage", "{name} tog {amount} i skada")
HEALED = Text("{name} was healed for {amount}", "{name} läktes med {amount}")


def record_damage(
    actor: Member, character: Character, amount: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as deed:
        character = load(deed, character)
        _check_alive(character)
        text = HURT.format(name=character.name, amount=amount)
        entry = record(
            deed, character, "damage", text, reason=reason, undo=Undo.AUTHOR, in_play=True, same_sheet=True
        )
        befall(character, entry, Event(Kind.DAMAGE, amount))
        return entry


def heal(
    actor: Member, character: Character, amount: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    useless = Text("{name} has no wounds that can be healed.", "{name} har inga sår som går att läka.")
    return _tend(actor, character, Event(Kind.HEAL, amount), HEALED, useless, reason, token)


def stabilise(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    text = Text("First aid saved {name}", "Första hjälpen räddade {name}")
    useless = NOT_DYING
    return _tend(actor, character, Event(Kind.STABILISE), text, useless, "", token)


def revive(actor: Member, character: Character, token: FormToken = None) -> LogEntry:
    text = Text("{name} was brought back to life", "{name} väcktes till liv")
    useless = Text("{name} is already awake.", "{name} är redan vaken.")
    return _tend(actor, character, Event(Kind.REVIVE), text, useless, "", token)


def _tend(
    actor: Member,
    character: Character,
    event: Event,
    text: Text,
    useless: Text,
    reason: str,
    token: FormToken,
) -> LogEntry:
    with change(actor, token) as deed:
        character = load(deed, character, Right.OVERRULE)
        vitals = character.vitals
        if apply(vitals, event) == vitals:
            raise Refused(useless.format(name=character.name))
        text = text.format(name=character.name, amount=event.amount)
        entry = record(
            deed, character, event.kind, text, reason=reason, undo=Undo.GM, in_play=True, same_sheet=True
        )
        befall(character, entry, event)
        return entry


def _check_alive(character: Character) -> None:
    if character.vitals.is_dead:
        raise Refused(Text("{name} is dead.", "{name} är död.").format(name=character.name))
