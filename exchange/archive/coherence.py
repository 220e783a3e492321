"""What must hold between the rows of an imported campaign, beyond what the database sees to."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from django.db.models import Q, QuerySet

from campaign.models import Campaign
from characters.models import Creature, Improvement, Item, VitalEvent
from characters.models.magic import AvailableSpell, KnownSpell
from characters.verify import discrepancies, sheet_problem
from exchange.archive.container import damaged, in_file
from exchange.archive.format import file_of
from monsters.models import Individual
from rolls.models import Attempt
from rules import dice
from rules.character.build import Choice
from rules.character.vitals import Condition, Kind
from rules.character_file.house_rules import book_with
from rules.character_file.improvements import check_known
from rules.reading.problems import check_among
from rules.text import Refused, Text
from sessions.models import Slot


def check_coherence(campaign: Campaign) -> None:
    """In this order, since each relies on those before it."""
    for table, check in (
        ("house_rules", _check_house_rules),
        ("creatures", _check_creatures),
        ("improvements", _check_improvements),
        ("items", _check_items),
        ("magic_things", _check_things),
        ("known_spells", _check_spells),
        ("vital_events", _check_events),
        ("attempts", _check_faces),
        ("slots", _check_slots),
        ("maps", _check_maps),
    ):
        try:
            check(campaign)
        except Refused as refusal:
            raise in_file(file_of(table), refusal.reason) from refusal
    if problem := next(_problems(campaign), None):
        raise damaged(problem)


def _problems(campaign: Campaign) -> Iterator[Text]:
    yield from discrepancies(campaign)
    monsters = Individual.objects.with_sheets().filter(campaign=campaign, removed=False)
    yield from filter(None, map(sheet_problem, monsters.select_related("campaign").iterator(200)))


def _distinct(rows: QuerySet[Any], *columns: str) -> Iterable[tuple[Any, ...]]:
    return rows.order_by().values_list(*columns).distinct()


def _check_house_rules(campaign: Campaign) -> None:
    definitions: dict[str, dict[str, Any]] = {}
    for table, key, fields in campaign.house_rules.order_by("id").values_list("table", "key", "fields"):
        definitions.setdefault(table, {})[key] = fields
    unknown: list[str] = []
    book_with(definitions, unknown)
    for key in unknown:
        check_among(key, ())


def _check_creatures(campaign: Campaign) -> None:
    is_character = Q(character__isnull=False, individual=None, is_monster=False, is_stash=False)
    is_monster = Q(character=None, individual__isnull=False, is_monster=True, is_stash=False)
    is_stash = Q(character=None, individual=None, is_monster=False, is_stash=True)
    if (
        odd := Creature._base_manager.filter(campaign=campaign)
        .exclude(is_character | is_monster | is_stash)
        .first()
    ):
        reason = Text("{name} is neither a character nor a monster.", "{name} är varken figur eller monster.")
        raise Refused(reason.format(name=odd.name))


def _check_improvements(campaign: Campaign) -> None:
    for key, target in _distinct(Improvement.objects.filter(creature__campaign=campaign), "key", "target"):
        check_known(Choice(key, target), campaign.book, dormant=True)


def _check_items(campaign: Campaign) -> None:
    items = Item.objects.filter(creature__campaign=campaign, quantity__gt=0)
    for table, key in _distinct(items.exclude(table="items", key="", name__gt=""), "table", "key"):
        check_among(key, campaign.book.goods(table))


def _check_things(campaign: Campaign) -> None:
    for row in campaign.magic_things.iterator():
        row.thing.checked(campaign.book)


def _check_spells(campaign: Campaign) -> None:
    for spells in (KnownSpell.objects.all(), AvailableSpell.objects.all()):
        for (key,) in _distinct(spells.filter(creature__campaign=campaign), "key"):
            check_among(key, campaign.book.effects)


def _check_events(campaign: Campaign) -> None:
    for (key,) in _distinct(
        VitalEvent.objects.filter(creature__campaign=campaign, kind=Kind.SET_CONDITION), "key"
    ):
        check_among(key, [each.value for each in Condition])


def _check_faces(campaign: Campaign) -> None:
    attempts = Attempt.objects.filter(roll__entry__campaign=campaign, roll__void=False)
    latest = attempts.order_by("roll_id", "-id").distinct("roll_id")
    parse = lru_cache(dice.parse)
    for notation, faces, is_test in latest.values_list("roll__dice", "faces", "roll__is_test").iterator():
        parse(notation).total(faces)
        if is_test and not faces:
            raise Refused(Text("a test has no die.", "ett prov saknar tärning."))


def _check_slots(campaign: Campaign) -> None:
    if Slot.objects.filter(fight__campaign=campaign, combatants=None).exists():
        raise Refused(Text("a place in the fight has nobody in it.", "en plats i striden är tom."))


def _check_maps(campaign: Campaign) -> None:
    if campaign.maps.filter(Q(pixels_across=0) ^ Q(pixels_down=0)).exists():
        raise Refused(Text("a picture lacks one of its sides.", "en bild saknar en av sina sidor."))
