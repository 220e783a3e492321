"""Coming to know spells."""

from collections.abc import Collection

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters import loaders
from characters.access import Right, load
from characters.models import Character, Creature
from characters.vitals.history import record
from rules.character.vitals import helpless
from rules.magic import learning
from rules.magic.effects import Effect
from rules.text import Refused, Text


def known_spells(creature: Creature) -> dict[str, bool]:
    """The key of each, and whether it came from the master."""
    return dict(loaders.known_spells(creature.pk))


def failed_today(creature: Creature) -> set[str]:
    failures = creature.failed_studies.filter(void=False, day=creature.campaign.day)
    return set(failures.values_list("key", flat=True))


def effect_named(changing: CampaignChange, key: str) -> Effect:
    if effect := changing.campaign.book.effects.get(key):
        return effect
    raise Refused(Text("There is no effect “{key}”.", "Det finns ingen effekt ”{key}”.").format(key=key))


def choose_starting_spells(
    actor: Member, character: Character, keys: Collection[str], token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character)
        chosen, known = [effect_named(changing, key) for key in dict.fromkeys(keys)], known_spells(character)
        if not chosen:
            raise Refused(Text("Choose at least one spell.", "Välj minst en formel."))
        learning.check_starting_spells(character.sheet, chosen, known, sum(known.values()))
        text = Text("{name} learnt from a master: {spells}", "{name} lärde sig av sin mästare: {spells}")
        text = text.format(name=character.name, spells=Text.join(effect.name for effect in chosen))
        entry = record(changing, character, LogKind.STARTING_SPELLS, text, undo=Undo.AUTHOR, same_sheet=True)
        for effect in chosen:
            _come_to_know(character, effect, entry, from_master=True)
        return entry


def provide_spell(
    actor: Member,
    character: Character,
    key: str,
    source: str = "",
    token: FormToken = None,
    *,
    outright: bool = False,
) -> LogEntry:
    """The GM lets the character try to learn a spell, or `outright` know it. It may be above its grade."""
    with change(actor, token) as changing:
        character, effect = load(changing, character, Right.OVERRULE), effect_named(changing, key)
        if reason := learning.never(character.sheet, effect, known_spells(character)):
            raise Refused(Text.join([effect.name, reason], ": "))
        if not outright and character.available_spells.open().filter(key=key).exists():
            raise Refused(Text("That spell is already available.", "Den formeln är redan tillgänglig."))
        text = (
            Text("{name} now knows {spell}", "{name} kan nu {spell}")
            if outright
            else Text("{name} may try to learn {spell}", "{name} får försöka lära sig {spell}")
        ).format(name=character.name, spell=effect.name)
        entry = record(
            changing, character, LogKind.SPELL_PROVIDED, text, reason=source, undo=Undo.GM, same_sheet=True
        )
        if outright:
            is_a_first = (
                character.from_paper and sum(known_spells(character).values()) < learning.STARTING_SPELLS
            )
            _come_to_know(character, effect, entry, from_master=is_a_first)
        else:
            character.available_spells.create(entry=entry, key=key)
        return entry


def withdraw_spell(actor: Member, character: Character, key: str, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character, effect = load(changing, character, Right.OVERRULE), effect_named(changing, key)
        _check_available(character, key)
        text = Text("{name} can no longer study {spell}", "{name} kan inte längre studera {spell}")
        text = text.format(name=character.name, spell=effect.name)
        entry = record(changing, character, LogKind.SPELL_WITHDRAWN, text, undo=Undo.GM, same_sheet=True)
        character.available_spells.open().filter(key=key).update(settled_in=entry)
        return entry


def check_may_study(mage: Creature, effect: Effect) -> None:
    learning.check(mage.sheet, effect, known_spells(mage), failed_today=effect.key in failed_today(mage))
    _check_available(mage, effect.key)
    if reason := helpless(mage.vitals):
        raise Refused(reason)


def _check_available(character: Creature, key: str) -> None:
    if not character.available_spells.open().filter(key=key).exists():
        reason = Text(
            "There is no text or teacher for that spell. Ask the GM.",
            "Det finns varken text eller lärare för den formeln. Fråga SL.",
        )
        raise Refused(reason)


def _come_to_know(
    character: Character, effect: Effect, entry: LogEntry, *, from_master: bool = False
) -> None:
    character.known_spells.create(entry=entry, key=effect.key, from_master=from_master)
    character.available_spells.open().filter(key=effect.key).update(settled_in=entry)
