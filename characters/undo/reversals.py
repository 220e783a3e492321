"""Undoing a log entry: a player's slip, or anything by the GM. Nothing is erased; a reversal is added."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.apps import apps
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.change import CampaignChange, FormToken, change
from campaign.models import Consequence, LogEntry, LogKind, Member, Undo
from characters.access import load
from characters.advancement import ledger
from characters.advancement.hero_points import settle_hero_points
from characters.loaders import characters_of
from characters.models import Character, Currency, Improvement
from characters.vitals.history import last_played, notify, record
from characters.vitals.replay import creatures_changed_by, replay
from rules.character.prerequisites import check_nothing_breaks
from rules.text import Refused, Text

SLIP_WINDOW = timedelta(minutes=10)


@dataclass(frozen=True)
class Slip:
    """The entry that a player could undo next, and why not, if they cannot."""

    entry: LogEntry
    obstacle: Text | None

    @property
    def is_recent(self) -> bool:
        return _is_recent(self.entry)


def _is_recent(entry: LogEntry) -> bool:
    return timezone.now() - entry.created_at <= SLIP_WINDOW


def latest_slip(member: Member, character: Character) -> Slip | None:
    entry = character.history.seen_by(member).filter(undo=Undo.AUTHOR, reversal=None).first()
    return Slip(entry, _slip_obstacle(member, character, entry)) if entry else None


def latest_step(member: Member, character: Character) -> Slip | None:
    """As `latest_slip`, but one just undone keeps its place, so that a second tap finds nothing to undo."""
    entry = character.history.seen_by(member).filter(undo=Undo.AUTHOR).select_related("reversal").first()
    if not entry or (entry.is_reversed and not _is_recent(entry.reversal)):
        return None
    return Slip(entry, None if entry.is_reversed else _slip_obstacle(member, character, entry))


def undoable_archetype(member: Member, character: Character) -> LogEntry | None:
    """While play has not begun, whatever has been bought since."""
    entry = character.history.seen_by(member).filter(kind=LogKind.ARCHETYPE, reversal=None).first()
    if not entry or not (member.is_gm or entry.actor_id == member.pk):
        return None
    return None if _has_begun(character, entry) else entry


def _has_begun(character: Character, archetype: LogEntry) -> bool:
    awards = character.ledger.filter(currency=Currency.IMPROVEMENT, is_award=True, entry__gt=archetype)
    return bool(last_played(character)) or awards.filter(reverses=None, reversal=None).exists()


def _slip_obstacle(member: Member, character: Character, entry: LogEntry) -> Text | None:
    if entry.actor_id != member.pk:
        return Text("Someone else did this. Ask the GM.", "Det var någon annan som gjorde det. Fråga SL.")
    if entry.kind == LogKind.ARCHETYPE:
        if _has_begun(character, entry):
            return Text(
                "Play has begun, so only the GM can undo it.", "Spelet har börjat, så bara SL kan ångra det."
            )
        return None
    if Improvement.objects.filter(entry=entry, die__isnull=False).exists():
        return Text(
            "A die was rolled, so only the GM can undo it.", "En tärning är slagen, så bara SL kan ångra det."
        )
    if last_played(character) > entry.pk:
        return Text("It has been used in play. Ask the GM.", "Det har använts i spel. Fråga SL.")
    if not _is_recent(entry):
        return Text(
            "More than ten minutes have passed. Ask the GM.", "Det har gått mer än tio minuter. Fråga SL."
        )
    return None


def undo_entry(
    actor: Member, character: Character, entry_id: int, reason: str = "", token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character)
        entry = get_object_or_404(character.history.seen_by(changing.actor), pk=entry_id)
        if not changing.actor.is_gm and not entry.is_reversed:
            _check_is_slip(changing.actor, character, entry)
        return reverse(changing, entry, reason)


def _check_is_slip(member: Member, character: Character, entry: LogEntry) -> None:
    slip = latest_slip(member, character)
    if not slip or entry.undo != Undo.AUTHOR:
        raise Refused(Text("Only the GM can undo this.", "Bara SL kan ångra det här."))
    if slip.entry != entry and entry.kind != LogKind.ARCHETYPE:
        raise Refused(
            Text("Undo the latest first: {what}", "Ångra det senaste först: {what}").format(
                what=slip.entry.text
            )
        )
    if obstacle := _slip_obstacle(member, character, entry):
        raise Refused(obstacle)


def reverse(changing: CampaignChange, entry: LogEntry, reason: str = "") -> LogEntry:
    """Take back all that the entry did, or refuse if that would overdraw or break a prerequisite."""
    if entry.is_reversed:
        raise Refused(Text("That is already undone.", "Det är redan ångrat."))
    if entry.undo == Undo.NOBODY:
        raise Refused(Text("This entry cannot be undone.", "Den här händelsen går inte att ångra."))
    for consequence in _consequences_of(entry):
        reverse_what_rests_on(changing, consequence)
    concerned = characters_of(changing.campaign, retired_too=True).filter(history=entry)
    before = {character.pk: character.own_build for character in concerned.all()}
    text = Text("Undid: {what}", "Ångrade: {what}").format(what=entry.text)
    reversal = record(
        changing,
        entry.creatures.all(),
        LogKind.REVERSAL,
        text,
        reason=reason,
        at_table=entry.at_table,
        secret=entry.secret,
        confidant=entry.confidant,
        reverses=entry,
    )
    _pay_back(entry, reversal)
    undone = []
    for consequence in _consequences_of(entry):
        consequence.undo()
        undone.append(consequence)
    for consequence in undone:
        consequence.after_undo(changing)
    for creature in creatures_changed_by(entry):
        replay(creature, entry)
        notify(changing, creature)
    for character in concerned.all():
        check_nothing_breaks(before[character.pk], character.own_build, changing.campaign.book)
        _settle_level(changing, character)
    return reversal


def _consequences_of(entry: LogEntry) -> Iterator[Consequence]:
    for model in apps.get_models():
        if issubclass(model, Consequence):
            for row in model._default_manager.filter(entry=entry, void=False).order_by("-id"):
                row.entry = entry
                yield row


def reverse_what_rests_on(changing: CampaignChange, consequence: Consequence) -> None:
    for later in consequence.resting_entries():
        reverse(changing, later)
        consequence.refresh_from_db()


def _pay_back(entry: LogEntry, reversal: LogEntry) -> None:
    overdrafts = []
    for line in entry.ledger_entries.select_related("creature"):
        try:
            ledger.post(
                line.creature, reversal, line.currency, -line.amount, is_award=line.is_award, reverses=line
            )
        except Refused as refusal:
            overdrafts.append(refusal.reason)
    if overdrafts:
        advice = Text("Undo what they were spent on first.", "Ångra först det som de användes till.")
        raise Refused(Text.join([*overdrafts, advice], " "))


def _settle_level(changing: CampaignChange, character: Character) -> None:
    level = character.build.level
    character.seen_level = min(character.seen_level, level)
    character.save(update_fields=["seen_level"])
    settle_hero_points(changing, character, level)
