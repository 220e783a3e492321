"""Making an ordinary creature out of a bestiary entry."""

from collections.abc import Sequence

from campaign.change import CampaignChange
from campaign.models import LogEntry, LogKind
from characters.advancement import ledger
from characters.models import Adjustment, Currency, Improvement, Item
from characters.vitals.history import record
from monsters.access import Entry
from monsters.models import Individual
from rolls.actions import Throw, throw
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
    made = []
    for number in numbers:
        life = throw(changing, hit_dice) if hit_dice else None
        stamina = [throw(changing, D6) for _ in range(stamina_dice)]
        build = build_of(
            block, book, life=life.total if life else None, stamina_dice=[die.total for die in stamina]
        )
        suffix = f" {number}"
        individual = Individual.objects.create(
            campaign=changing.campaign,
            name=npc_name or str(block.name)[: MAX_NAME - len(suffix)] + suffix,
            is_monster=True,
            attributes=build.attributes,
            stated=build.stated,
            ref=entry.ref,
            stored_block=block.model_dump(mode="json"),
            number=number,
            is_npc=bool(npc_name),
        )
        made.append((individual, build, life, stamina))
    individuals = [individual for individual, *_ in made]
    text = Text("Prepared {names}", "Förberedde {names}").format(names=", ".join(map(str, individuals)))
    logged = record(changing, individuals, LogKind.SPAWN, text)
    points = min(worth_of(block, book).points, ledger.MAX_POINTS)
    for individual, build, life, stamina in made:
        if life:
            life.keep(logged, "hit_dice")
        _equip(individual, logged, build, stamina)
        # Its level follows from FP received, as anyone's does; all of them are spent.
        ledger.post(individual, logged, Currency.IMPROVEMENT, points, is_award=True)
        ledger.post(individual, logged, Currency.IMPROVEMENT, -points)
        ledger.post(individual, logged, Currency.HERO, block.hero_points)
    return individuals


def _equip(individual: Individual, logged: LogEntry, build: Build, stamina: list[Throw]) -> None:
    rolls = (die.keep(logged, "stamina") for die in stamina)
    Improvement.objects.bulk_create(
        Improvement(
            creature=individual,
            entry=logged,
            key=each.choice.key,
            target=each.choice.target,
            paid=each.paid,
            die=each.die,
            roll=next(rolls, None) if each.die else None,
        )
        for each in build.improvements
    )
    Item.objects.bulk_create(
        Item(creature=individual, table=g.table, key=g.key, equipped=g.equipped, enchantment=g.enchantment)
        for g in build.gear
    )
    Adjustment.objects.bulk_create(
        Adjustment(creature=individual, entry=logged, number=b.number, amount=b.amount, label=str(b.label))
        for b in build.bonuses
    )
