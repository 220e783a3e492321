"""Whether all that a campaign stores agrees with its history. It writes nothing."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from django.apps import apps
from django.db.models import Count, Exists, F, OuterRef, Q, Sum

from campaign.models import Campaign, Consequence, LogEntry, LogKind, TimePassed, Undo
from characters import verify as creatures
from characters.models import Character, Creature, DeathSave, Item, LedgerEntry, VitalEvent
from characters.models.effects import ActiveEffect, has_ending
from characters.models.gear import ItemChange
from monsters.models import Individual
from rolls.models import State
from rules.character.vitals import Kind
from rules.text import Text
from sessions.models import GameSession

_TRANSFERS = (LogKind.COINS_GIVEN, LogKind.GEAR_GIVEN, LogKind.STASH, LogKind.INHERITANCE)
_NEW_MAXIMUM = Q(kind__in=(Kind.MAXIMUM_LIFE, Kind.MAXIMUM_STAMINA))

_NOT_PAID_BACK = Text(
    "is undone, but not all of its points and coins went back",
    "är ångrad, men alla dess poäng och mynt har inte gått tillbaka",
)
_STRAY_REVERSAL = Text(
    "takes back points or coins of an entry that it does not undo",
    "tar tillbaka poäng eller mynt från en händelse som den inte ångrar",
)
_STILL_STANDS = Text(
    "is undone, but some of what it did still stands", "är ångrad, men en del av det som den gjorde står kvar"
)
_UNEVEN = Text(
    "is a transfer in which what was given is not what was received",
    "är en överföring där det som gavs inte är det som togs emot",
)
_STACK = Text(
    "{name} has {quantity} of {thing}, but the history gives {due}.",
    "{name} har {quantity} av {thing}, men historiken ger {due}.",
)
_MAXIMA = Text(
    "{name}: maximum life and stamina are not the sheet's.",
    "{name}: högsta liv och uthållighet stämmer inte med bladet.",
)
_SAVES = Text(
    "{name}: the death saves that wait are not those that the wounds call for.",
    "{name}: tålighetsslagen som väntar är inte de som såren kräver.",
)
_ENDED = Text(
    "gave a condition that disagrees with its endings", "gav ett tillstånd som inte stämmer med sina avslut"
)
_CLOCK = Text(
    "The clock stands at round {now}, but the history gives {due}.",
    "Klockan står på runda {now}, men historiken ger {due}.",
)
_SESSION = Text(
    "The campaign and its game sessions disagree on whether one is running.",
    "Kampanjen och dess spelmöten är oense om huruvida ett pågår.",
)


def discrepancies(campaign: Campaign) -> Iterator[Text]:
    """If people may be playing, call it in one snapshot."""
    checks = _reversals, _transfers, _stacks, _sheets, _conditions, _death_saves, _time
    for check in (creatures.discrepancies, *checks):
        yield from check(campaign)


def _entries(ids: set[int], problem: Text) -> Iterator[Text]:
    line = Text("Log entry {id} ({what}) {problem}.", "Händelse {id} ({what}) {problem}.")
    for entry in LogEntry.objects.unfiltered().filter(pk__in=ids).order_by("id"):
        yield line.format(id=entry.pk, what=entry.text, problem=problem)


def _reversals(campaign: Campaign) -> Iterator[Text]:
    lines = LedgerEntry.objects.filter(entry__campaign=campaign).values_list("entry", flat=True)
    yield from _entries(set(lines.filter(entry__reversal__isnull=False, reversal=None)), _NOT_PAID_BACK)
    of_another = Q(entry__reverses=None) | ~Q(entry__reverses=F("reverses__entry"))
    yield from _entries(set(lines.filter(of_another, reverses__isnull=False)), _STRAY_REVERSAL)
    standing: set[int] = set()
    for model in apps.get_models():
        if issubclass(model, Consequence):
            rows = model._default_manager.filter(
                entry__campaign=campaign, entry__reversal__isnull=False, void=False
            )
            if issubclass(model, VitalEvent):  # See its `undo`.
                rows = rows.exclude(_NEW_MAXIMUM)
            standing.update(rows.values_list("entry", flat=True))
    yield from _entries(standing, _STILL_STANDS)


def _transfers(campaign: Campaign) -> Iterator[Text]:
    """One that nobody can undo has lost a side, when its character was erased."""
    entries = campaign.log.unfiltered().filter(kind__in=_TRANSFERS).exclude(undo=Undo.NOBODY)
    coins = LedgerEntry.objects.filter(entry__in=entries).values("entry").annotate(net=Sum("amount"))
    things = ItemChange.objects.filter(entry__in=entries).values("entry", "item__key", "item__name")
    sums = (*coins.exclude(net=0), *things.annotate(net=Sum("quantity")).exclude(net=0))
    yield from _entries({each["entry"] for each in sums}, _UNEVEN)


def _stacks(campaign: Campaign) -> Iterator[Text]:
    """What a monster was made with, or a character brought in a file, has no history."""
    came_by_file = LogEntry.objects.unfiltered().filter(creatures=OuterRef("creature"), kind=LogKind.UPLOADED)
    stacks = Item.objects.filter(creature__campaign=campaign).annotate(
        due=Sum("changes__quantity", filter=Q(changes__void=False), default=0),
        may_have_more=Q(creature__is_monster=True) | Exists(came_by_file),
    )
    wrong = Q(quantity__lt=F("due")) | Q(quantity__gt=F("due"), may_have_more=False)
    for item in stacks.filter(wrong).select_related("creature").order_by("id"):
        yield _STACK.format(name=item.creature.called, quantity=item.quantity, thing=str(item), due=item.due)


def _sheets(campaign: Campaign) -> Iterator[Text]:
    monsters = Individual.objects.with_sheets().filter(campaign=campaign, removed=False)
    yield from filter(None, map(creatures.sheet_problem, monsters.select_related("campaign").iterator(200)))
    for each in Character.objects.with_sheets().filter(campaign=campaign).select_related("campaign"):
        # What cannot be worked out or read has been named already.
        with suppress(ValueError):
            if not creatures.sheet_problem(each):
                cached = each.vitals.maximum_life, each.vitals.maximum_stamina
                if cached != (each.sheet.life.total, each.sheet.stamina.total):
                    yield _MAXIMA.format(name=each.name)


def _conditions(campaign: Campaign) -> Iterator[Text]:
    wrong = ActiveEffect.objects.filter(entry__campaign=campaign).exclude(ended=has_ending())
    yield from _entries(set(wrong.values_list("entry", flat=True)), _ENDED)


def _death_saves(campaign: Campaign) -> Iterator[Text]:
    saves = DeathSave.objects.filter(wound__creature__campaign=campaign, roll__void=False)
    unsettled = saves.exclude(roll__state=State.DONE).values_list("wound__creature").annotate(Count("id"))
    waiting = Counter(dict(unsettled))
    for creature in Creature.objects.filter(campaign=campaign).iterator():
        with suppress(ValueError):
            if len(creature.vitals.saves_due) != waiting[creature.pk]:
                yield _SAVES.format(name=creature.name)


def _time(campaign: Campaign) -> Iterator[Text]:
    passed = TimePassed.objects.filter(entry__campaign=campaign, void=False)
    due = passed.aggregate(rounds=Sum("rounds", default=0))["rounds"]
    if campaign.rounds_passed != due:
        yield _CLOCK.format(now=campaign.rounds_passed, due=due)
    if campaign.in_session != GameSession.objects.running().filter(campaign=campaign).exists():
        yield _SESSION
