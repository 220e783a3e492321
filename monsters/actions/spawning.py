"""Making an ordinary creature out of a bestiary entry."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind
from characters.advancement import ledger
from characters.models import Adjustment, Currency, Improvement, Item
from characters.vitals.history import record
from common import statements
from monsters.access import Entry
from monsters.models import Individual
from rolls.actions import Throw, keep_all, throw
from rolls.models import Roll
from rules.character.build import Build
from rules.dice import D6
from rules.monsters.block import MAX_NAME
from rules.monsters.creature import build_of, life_dice
from rules.monsters.worth import worth_of
from rules.text import Refused, Text


def spawn(
    changing: CampaignChange,
    entry: Entry,
    numbers: Sequence[int],
    *,
    roll_life: bool = True,
    npc_name: str = "",
) -> list[Individual]:
    """One individual for each number, named in the actor's language, with its own life and stamina."""
    if not entry.in_bestiary:
        reason = Text("{name} is not in the bestiary.", "{name} finns inte i bestiariet.")
        raise Refused(reason.format(name=entry.block.name))
    block, book = entry.block, changing.campaign.book
    hit_dice = life_dice(block) if roll_life else None
    stamina_dice = block.improvements.get("stamina", 0) if roll_life else 0
    thrown = [
        _Thrown(
            throw(changing, hit_dice) if hit_dice else None,
            [throw(changing, D6) for _ in range(stamina_dice)],
        )
        for _number in numbers
    ]
    builds = [
        build_of(block, book, life=life.total if life else None, stamina_dice=[die.total for die in stamina])
        for life, stamina in thrown
    ]
    stored_block = block.model_dump(mode="json")
    individuals = statements.insert(
        Individual(
            campaign=changing.campaign,
            name=npc_name or str(block.name)[: MAX_NAME - len(f" {number}")] + f" {number}",
            is_monster=True,
            attributes=build.attributes,
            stated=build.stated,
            ref=entry.ref,
            stored_block=stored_block,
            number=number,
            is_npc=bool(npc_name),
        )
        for number, build in zip(numbers, builds, strict=True)
    )
    text = Text("Prepared {names}", "Förberedde {names}").format(names=", ".join(map(str, individuals)))
    logged = record(changing, individuals, LogKind.SPAWN, text)
    keep_all(logged, "hit_dice", [life for life, _stamina in thrown if life])
    stamina_rolls = keep_all(logged, "stamina", [die for _life, stamina in thrown for die in stamina])
    _equip(list(zip(individuals, builds, strict=True)), logged, iter(stamina_rolls))
    # Its level follows from FP received, as anyone's does; all of them are spent.
    points = min(worth_of(block, book).points, ledger.MAX_POINTS)
    ledger.post_all(
        posting
        for individual in individuals
        for posting in (
            ledger.Posting(individual, logged, Currency.IMPROVEMENT, points, is_award=True),
            ledger.Posting(individual, logged, Currency.IMPROVEMENT, -points),
            ledger.Posting(individual, logged, Currency.HERO, block.hero_points),
        )
    )
    return individuals


class _Thrown(NamedTuple):
    life: Throw | None
    stamina: list[Throw]


def _equip(made: list[tuple[Individual, Build]], logged: LogEntry, stamina_rolls: Iterator[Roll]) -> None:
    statements.insert(
        Improvement(
            creature=individual,
            entry=logged,
            key=each.choice.key,
            target=each.choice.target,
            paid=each.paid,
            die=each.die,
            roll=next(stamina_rolls, None) if each.die else None,
        )
        for individual, build in made
        for each in build.improvements
    )
    Item.objects.bulk_create(
        Item(creature=individual, table=g.table, key=g.key, equipped=g.equipped, enchantment=g.enchantment)
        for individual, build in made
        for g in build.gear
    )
    Adjustment.objects.bulk_create(
        Adjustment(creature=individual, entry=logged, number=b.number, amount=b.amount, label=str(b.label))
        for individual, build in made
        for b in build.bonuses
    )
