"""Whether what is stored about creatures agrees with what follows from their history. It writes nothing."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.models import Campaign
from characters.models import Character, Creature, Currency, DeathSave, LedgerEntry, VitalEvent
from rules.character_file import summary
from rules.text import Refused, Text
from rules.vitals import Event, Kind, Vitals, apply, decided

_LEDGER = Text("{name}: the ledger does not add up.", "{name}: bokföringen går inte ihop.")
_POINTS = Text(
    "{name}: the improvements do not agree with the FP spent.",
    "{name}: förbättringarna stämmer inte med de FP som har lagts ut.",
)
_SHEET = Text("{name}: the sheet cannot be worked out.", "{name}: bladet går inte att räkna ut.")
_VITALS = Text(
    "{name}: life and stamina do not follow from the history.",
    "{name}: liv och uthållighet följer inte av historiken.",
)


def discrepancies(campaign: Campaign) -> Iterator[Text]:
    """If people may be playing, call it under the campaign's lock or in one snapshot."""
    creatures = {each.pk: each for each in Creature._base_manager.filter(campaign=campaign)}
    unspent: dict[int, int] = defaultdict(int)
    for pk in sorted(_with_broken_ledgers(campaign, unspent)):
        yield _LEDGER.format(name=creatures[pk].called)
    for character in (
        Character.with_deleted.with_sheets().filter(campaign=campaign).select_related("campaign")
    ):
        if problem := sheet_problem(character):
            yield problem
        elif character.own_build.points_unspent != unspent[character.pk]:
            yield _POINTS.format(name=character.name)
    events, saves = _events(campaign), _saves(campaign)
    for pk, creature in creatures.items():
        if not _vitals_follow(creature, events[pk], saves):
            yield _VITALS.format(name=creature.called)


def sheet_problem(creature: Creature) -> Text | None:
    """For a creature loaded `with_sheets`."""
    try:
        summary(creature.sheet)
    except (LookupError, ValueError, AttributeError, Refused):
        return _SHEET.format(name=creature.called)
    return None


def _with_broken_ledgers(campaign: Campaign, unspent: dict[int, int]) -> set[int]:
    """Also fills in each creature's balance of FP."""
    rows = LedgerEntry.objects.filter(creature__campaign=campaign).order_by("sequence")
    standing: dict[tuple[int, str], tuple[int, int, int]] = {}
    opposites: dict[int, tuple[int, str, int]] = {}
    broken = set()
    for row in rows.iterator():
        account = row.creature_id, row.currency
        sequence, balance, received = standing.get(account, (0, 0, 0))
        due = sequence + 1, balance + row.amount, received + row.amount * row.is_award
        standing[account] = row.sequence, row.balance_after, row.received_after
        is_false_reversal = row.reverses_id and opposites.get(row.reverses_id) != (*account, row.amount)
        if standing[account] != due or is_false_reversal:
            broken.add(row.creature_id)
        opposites[row.pk] = (*account, -row.amount)
        if row.currency == Currency.IMPROVEMENT:
            unspent[row.creature_id] = row.balance_after
    return broken


def _events(campaign: Campaign) -> dict[int, list[tuple[int, int, Event]]]:
    """By creature: each standing event, after its id and its entry's."""
    events = defaultdict(list)
    for row in VitalEvent.objects.filter(creature__campaign=campaign, void=False).iterator():
        events[row.creature_id].append((row.pk, row.entry_id, row.as_rule()))
    return events


def _saves(campaign: Campaign) -> dict[int, Event]:
    """The death saves that have been rolled, by wound."""
    saves = DeathSave.objects.filter(wound__creature__campaign=campaign, roll__void=False)
    return {
        save.wound_id: decided(Kind(save.kind), bool(result.success))
        for save in saves.select_related("roll").prefetch_related("roll__attempts")
        if (result := save.roll.result)
    }


def _vitals_follow(creature: Creature, events: list[tuple[int, int, Event]], saves: dict[int, Event]) -> bool:
    vitals = at_checkpoint = Vitals()
    for pk, entry_id, event in events:
        due_before, vitals = len(vitals.saves_due), apply(vitals, event)
        if len(vitals.saves_due) > due_before and pk in saves:
            vitals = apply(vitals, saves[pk])
        if entry_id < creature.checkpoint_before:
            at_checkpoint = vitals
    return (vitals, at_checkpoint) == (creature.vitals, creature.checkpoint_vitals)
