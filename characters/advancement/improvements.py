"""Spending improvement points."""

from collections.abc import Mapping, Sequence

from django.shortcuts import get_object_or_404

from campaign.change import CampaignChange, FormToken, change
from campaign.models import LogEntry, LogKind, Member, Undo
from characters.access import Right, load
from characters.advancement import ledger
from characters.models import Character, Currency, Improvement
from characters.vitals.history import WAS_GIVEN, last_played, record
from rolls.actions import Throw, throw
from rolls.models import Attempt
from rules.character import advancement, archetypes, build
from rules.character.choices import name_of
from rules.dice import D6
from rules.text import Refused, Text


def buy_improvement(
    actor: Member,
    character: Character,
    choice: build.Choice,
    token: FormToken = None,
    *,
    gift: bool = False,
    die: int | None = None,
) -> LogEntry:
    """Only the GM may make it a `gift`, or state the `die`, as from a paper sheet."""
    with change(actor, token) as changing:
        character = load(changing, character, Right.OVERRULE if gift or die else Right.OWN)
        book = changing.campaign.book
        bought = advancement.purchase(choice, character.own_build, book, changing.campaign.options, gift=gift)
        wording = WAS_GIVEN if gift else Text("{name} bought {what}", "{name} köpte {what}")
        text = wording.format(name=character.name, what=name_of(choice, book))
        return _add(changing, character, LogKind.GIFT if gift else LogKind.PURCHASE, text, [bought], die)


def take_archetype(
    actor: Member, character: Character, key: str, picks: Mapping[str, str], token: FormToken = None
) -> LogEntry:
    with change(actor, token) as changing:
        return add_archetype(changing, load(changing, character, Right.OWN), key, picks)


def add_archetype(
    changing: CampaignChange, character: Character, key: str, picks: Mapping[str, str], die: int | None = None
) -> LogEntry:
    if last_played(character):
        raise Refused(Text("An archetype is taken before play.", "En arketyp väljs innan spelet börjar."))
    archetype, book = archetypes.ARCHETYPES[key], changing.campaign.book
    bought = archetypes.purchases(archetype, picks, character.own_build, book, changing.campaign.options)
    character.archetype = key
    character.save(update_fields=["archetype"])
    names = Text.join(name_of(each.choice, book) for each in bought)
    text = Text("{name} took the archetype {archetype}: {what}", "{name} valde arketypen {archetype}: {what}")
    text = text.format(name=character.name, archetype=archetype.name, what=names)
    return _add(changing, character, LogKind.ARCHETYPE, text, bought, die)


def _add(
    changing: CampaignChange,
    character: Character,
    kind: LogKind,
    text: Text,
    bought: Sequence[build.Improvement],
    stated_die: int | None = None,
) -> LogEntry:
    rows = [
        Improvement(creature=character, key=each.choice.key, target=each.choice.target, paid=each.paid)
        for each in bought
    ]
    price = sum(row.paid for row in rows)
    notes = [ledger.amount_text(price, Currency.IMPROVEMENT)] if price else []
    throws: list[tuple[Improvement, Throw]] = []
    for row in rows:
        if not (dice := advancement.die_for(row.choice)):
            continue
        if not stated_die and (undone := _undone_die(character)):
            row.die, row.roll_id = undone.die, undone.roll_id
            notes.append(
                Text("the same die as before: {die}", "samma tärning som förut: {die}").format(die=row.die)
            )
        else:
            thrown = throw(changing, dice, [stated_die] if stated_die else ())
            row.die = thrown.total
            throws.append((row, thrown))
            notes.append(thrown.text)
    if notes:
        text = Text.same("{text} ({notes})").format(text=text, notes=Text.join(notes, "; "))
    entry = record(changing, character, kind, text, undo=Undo.GM if kind == "gift" else Undo.AUTHOR)
    ledger.post(character, entry, Currency.IMPROVEMENT, -price)
    for row, thrown in throws:
        row.roll = thrown.keep(entry, row.key)
    for row in rows:
        row.entry = entry
    Improvement.objects.bulk_create(rows)
    return entry


def open_stamina_die(character: Character) -> Improvement | None:
    """The latest stamina die, while fate may still have it rolled again: until the next purchase."""
    dice = [row for row in character.bought if row.key == "stamina"]
    if not dice or not dice[-1].roll_id or dice[-1].lost_in_id:
        return None
    since = (row for row in character.bought if row.entry_id > dice[-1].entry_id)
    return None if any(row.paid for row in since) else dice[-1]


def reroll_stamina(
    actor: Member, character: Character, attempt_seen: int, token: FormToken = None
) -> LogEntry:
    """`attempt_seen` is the id of the attempt that the player wants replaced, so that a stale tap is free."""
    with change(actor, token) as changing:
        character = load(changing, character)
        get_object_or_404(Attempt, pk=attempt_seen, roll__entry__creatures=character)
        row = open_stamina_die(character)
        roll = row.roll if row else None
        if not (row and roll and roll.latest and roll.latest.pk == attempt_seen):
            raise Refused(
                Text(
                    "That die is no longer open to fate. No point was spent.",
                    "Ödespoäng kan inte längre användas på den tärningen. Inget poäng gick åt.",
                )
            )
        thrown = throw(changing, D6)
        text = Text(
            "{name} spent a fate point on the stamina die: {old} became {new}",
            "{name} offrade ett ödespoäng på uthållighetstärningen: {old} blev {new}",
        )
        entry = record(
            changing, character, LogKind.FATE, text.format(name=character.name, old=row.die, new=thrown.total)
        )
        ledger.post(character, entry, Currency.FATE, -1)
        Attempt.objects.create(roll=roll, faces=thrown.faces, by=changing.actor)
        # Undone purchases of the same die too, or buying it again would bring the old face back.
        character.improvements.filter(roll=roll).update(die=thrown.total)
        return entry


def _undone_die(character: Character) -> Improvement | None:
    """The oldest die that the server rolled for a purchase since undone, so that undoing is no re-roll."""
    in_use = [row.roll_id for row in character.bought if row.roll_id]
    undone = character.improvements.filter(void=True, roll__attempts__typed=False)
    return undone.exclude(roll__in=in_use).first()
