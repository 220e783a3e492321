"""A "Vätte 3" in sight would tell the players of the two that are not."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q

from campaign.change import CampaignChange
from campaign.models import LogKind
from characters.models import Creature
from characters.vitals.history import record
from monsters.models import Individual
from rules.text import Text, reader_language
from sessions.play.table_access import TableAccess


def number_in_order_of_sight(
    changing: CampaignChange, table: TableAccess, appearing: Sequence[Creature]
) -> None:
    """Those who come into sight swap numbers with lurking namesakes, and one that is alone loses its
    number. A name that players know stays.
    """
    slots = table.fight.order if table.fight else []
    hidden = table.state.creatures(pk for slot in slots if slot.hidden for pk in slot.creature_ids)
    if lurking := [each for each in hidden if each not in appearing]:
        _swap_numbers(changing, appearing, lurking)
    seen = table.state.creatures(pk for slot in slots if not slot.hidden for pk in slot.creature_ids)
    in_sight = Counter(each.ref for each in (*seen, *appearing) if isinstance(each, Individual))
    alone = [each for each in appearing if isinstance(each, Individual) and in_sight[each.ref] == 1]
    for monster in _never_seen(alone) if alone else ():
        # Whatever lurks, or its number would tell of them.
        if sort := monster.sort:
            name = monster.name_without_number
            language = (
                "sv"
                if name != sort.block.name.en
                else "en"
                if name != sort.block.name.sv
                else reader_language.get()
            )
            _rename(changing, monster, monster.number, sort.alone.in_language(language), at_table=False)


def _swap_numbers(
    changing: CampaignChange, appearing: Sequence[Creature], lurking: Sequence[Creature]
) -> None:
    namesakes: dict[str, list[Individual]] = {}
    for each in _never_seen(appearing) + _never_seen(lurking):
        namesakes.setdefault(each.name_without_number, []).append(each)
    for name, monsters in namesakes.items():
        numbers = sorted(each.number for each in monsters)
        for monster, number in zip(monsters, numbers, strict=True):
            if number != monster.number:
                _rename(changing, monster, number, f"{name} {number}")


def _never_seen(creatures: Sequence[Creature]) -> list[Individual]:
    """Those that still go by their number, in its order."""
    by_name = Q(history__secret=False) & (Q(history__kind=LogKind.FIGHT) | Q(history__play__isnull=False))
    told = Creature.objects.filter(by_name, pk__in=[each.pk for each in creatures])
    seen = set(told.values_list("pk", flat=True))
    monsters = [each for each in creatures if isinstance(each, Individual) and each.pk not in seen]
    numbered = (each for each in monsters if not each.is_npc and each.is_numbered)
    return sorted(numbered, key=lambda each: each.number)


def _rename(
    changing: CampaignChange, monster: Individual, number: int, name: str, at_table: bool = True
) -> None:
    text = Text("{old} is now {new}", "{old} heter nu {new}").format(old=monster.name, new=name)
    monster.number, monster.name = number, name
    monster.save(update_fields=["number", "name"])
    record(changing, monster, LogKind.FIGHT, text, at_table=at_table, same_sheet=True)
