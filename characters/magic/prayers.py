"""Praying for a miracle that is not listed."""

from campaign.change import FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.models import Character
from characters.models.magic import Prayer
from characters.vitals.history import apply_vital_events, record
from rules.character.vitals import Event, Kind
from rules.magic import casts
from rules.magic.casts import Cast
from rules.text import Refused, Text


def pray(actor: Member, character: Character, wish: str, token: FormToken = None) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character)
        if reason := casts.prayer_obstacle(character.sheet, character.vitals):
            raise Refused(reason)
        if character.prayers.open().exists():
            raise Refused(Text("A prayer already awaits its answer.", "En bön väntar redan på svar."))
        text = Text("{name} prayed for a miracle: {wish}", "{name} bad om ett mirakel: {wish}")
        entry = record(
            changing,
            character,
            LogKind.PRAYER,
            text.format(name=character.name, wish=wish),
            at_table=True,
            same_sheet=True,
        )
        character.prayers.create(entry=entry, wish=wish)
        return entry


def grant_prayer(
    actor: Member, character: Character, prayer_id: int, grade: int, token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE)
        prayer = _open_prayer(character, prayer_id)
        miracle = Cast(character.sheet, casts.unlisted_miracle(prayer.wish, grade))
        miracle.check(character.vitals, ())
        text = Text(
            "The prayer of {name} was granted ({cost} EP): {wish}", "{name} blev bönhörd ({cost} EP): {wish}"
        )
        text = text.format(name=character.name, cost=miracle.cost, wish=prayer.wish)
        entry = record(
            changing,
            character,
            LogKind.PRAYER_GRANTED,
            text,
            undo=Undo.GM,
            in_play=True,
            at_table=True,
            same_sheet=True,
        )
        apply_vital_events(character, entry, Event(Kind.SPEND_EFFECT_POINTS, miracle.cost))
        prayer.settle(entry)
        return entry


def drop_prayer(actor: Member, character: Character, prayer_id: int, token: FormToken = None) -> LogEntry:
    """The GM declines it, or the player takes it back. It costs nothing."""
    with change(actor, token) as changing:
        character = load(changing, character)
        prayer = _open_prayer(character, prayer_id)
        text = (
            Text("The prayer of {name} went unanswered: {wish}", "{name} fick inget svar på sin bön: {wish}")
            if changing.actor.is_gm
            else Text("{name} took back the prayer: {wish}", "{name} tog tillbaka sin bön: {wish}")
        )
        entry = record(
            changing,
            character,
            LogKind.PRAYER,
            text.format(name=character.name, wish=prayer.wish),
            undo=Undo.GM,
            at_table=True,
            same_sheet=True,
        )
        prayer.settle(entry)
        return entry


def _open_prayer(character: Character, prayer_id: int) -> Prayer:
    if prayer := character.prayers.open().filter(pk=prayer_id).first():
        return prayer
    raise Refused(Text("That prayer no longer awaits an answer.", "Den bönen väntar inte längre på svar."))
