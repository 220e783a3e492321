"""Whether what is stored about creatures agrees with what follows from their history. It writes nothing."""

from collections import defaultdict
from collections.abc import Iterator

from campaign.models import Campaign
from characters.models import Character, Creature, Currency, DeathSave, LedgerEntry, VitalEvent
from rules.character.vitals import Kind, Vitals, apply, decided
from rules.character_file import summary
from rules.text import Refused, Text

_LEDGER = Text(
    "{name}: the ledger does not add up at line {line} of {currency}.",
    "{name}: bokföringen går inte ihop på rad {line} för {currency}.",
)
_CURRENCIES = {
    Currency.IMPROVEMENT.value: Text("FP", "FP"),
    Currency.FATE.value: Text("fate points", "ödespoäng"),
    Currency.HERO.value: Text("hero points", "hjältepoäng"),
    Currency.COPPER.value: Text("coins", "mynt"),
}
_POINTS = Text(
    "{name}: the improvements do not agree with the FP spent.",
    "{name}: förbättringarna stämmer inte med de FP som har lagts ut.",
)
_SHEET = Text("{name}: the sheet cannot be worked out.", "{name}: bladet går inte att räkna ut.")
_VITALS = Text(
    "{name}: life and stamina do not follow from the history.",
    "{name}: liv och uthållighet följer inte av historiken.",
)
_CHECKPOINT = Text(
    "{name}: life and stamina at the checkpoint do not follow from the history.",
    "{name}: liv och uthållighet vid kontrollpunkten följer inte av historiken.",
)
_UNREADABLE = Text(
    "{name}: life and stamina, or their history, cannot be read.",
    "{name}: liv och uthållighet, eller deras historik, går inte att läsa.",
)


def discrepancies(campaign: Campaign) -> Iterator[Text]:
    """If people may be playing, call it under the campaign's lock or in one snapshot."""
    creatures = {each.pk: each for each in Creature._base_manager.filter(campaign=campaign)}
    unspent: dict[int, int] = defaultdict(int)
    for row in _wrong_lines(campaign, unspent):
        currency = _CURRENCIES.get(row.currency, row.currency)
        yield _LEDGER.format(name=creatures[row.creature_id].called, line=row.sequence, currency=currency)
    for character in (
        Character.with_deleted.with_sheets().filter(campaign=campaign).select_related("campaign")
    ):
        if problem := sheet_problem(character):
            yield problem
        elif character.own_build.points_unspent != unspent[character.pk]:
            yield _POINTS.format(name=character.name)
    events, saves = _events(campaign), _saves(campaign)
    for pk, creature in creatures.items():
        try:
            vitals, at_checkpoint = _replayed(events[pk], saves, creature.checkpoint_before)
            if vitals != creature.vitals:
                yield _VITALS.format(name=creature.called)
            if at_checkpoint != creature.checkpoint_vitals:
                yield _CHECKPOINT.format(name=creature.called)
        except ValueError:
            yield _UNREADABLE.format(name=creature.called)


def sheet_problem(creature: Creature) -> Text | None:
    """For a creature loaded `with_sheets`."""
    try:
        summary(creature.sheet)
    except (LookupError, ValueError, AttributeError, Refused):
        return _SHEET.format(name=creature.called)
    return None


def _wrong_lines(campaign: Campaign, unspent: dict[int, int]) -> Iterator[LedgerEntry]:
    """Each is judged by the line before it. Also fills in each creature's balance of FP."""
    rows = LedgerEntry.objects.filter(creature__campaign=campaign).order_by("sequence", "id")
    standing: dict[tuple[int, str], tuple[int, int, int]] = {}
    opposites: dict[int, tuple[int, str, int, bool]] = {}
    for row in rows.iterator():
        account = row.creature_id, row.currency
        sequence, balance, received = standing.get(account, (0, 0, 0))
        due = sequence + 1, balance + row.amount, received + row.amount * row.is_award
        standing[account] = row.sequence, row.balance_after, row.received_after
        mirrors = not row.reverses_id or opposites.get(row.reverses_id) == (
            *account,
            row.amount,
            row.is_award,
        )
        if standing[account] != due or not mirrors:
            yield row
        opposites[row.pk] = (*account, -row.amount, row.is_award)
        if row.currency == Currency.IMPROVEMENT:
            unspent[row.creature_id] = row.balance_after


def _events(campaign: Campaign) -> dict[int, list[VitalEvent]]:
    """Those that stand, by creature."""
    events = defaultdict(list)
    for row in VitalEvent.objects.filter(creature__campaign=campaign, void=False).iterator():
        events[row.creature_id].append(row)
    return events


def _saves(campaign: Campaign) -> dict[int, DeathSave]:
    """Those that stand, by wound."""
    saves = DeathSave.objects.filter(wound__creature__campaign=campaign, roll__void=False)
    return {save.wound_id: save for save in saves.select_related("roll").prefetch_related("roll__attempts")}


def _replayed(
    events: list[VitalEvent], saves: dict[int, DeathSave], checkpoint: int
) -> tuple[Vitals, Vitals]:
    """From birth: the vitals now, and before the entry with the id `checkpoint`."""
    vitals = at_checkpoint = Vitals()
    for row in events:
        due_before, vitals = len(vitals.saves_due), apply(vitals, row.as_rule())
        save = saves.get(row.pk) if len(vitals.saves_due) > due_before else None
        if save and (result := save.roll.result):
            vitals = apply(vitals, decided(Kind(save.kind), bool(result.success)))
        if row.entry_id < checkpoint:
            at_checkpoint = vitals
    return vitals, at_checkpoint
