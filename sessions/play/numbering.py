"""A "Vätte 3" in sight would tell the players of the two that are not."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, count, islice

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
    slots, pieces = table.fight.order if table.fight else [], table.state.pieces
    known = {pk: not slot.hidden for slot in slots for pk in slot.creature_ids}
    known |= {pk: each.was_seen or known.get(pk, False) for pk, each in pieces.items() if each.is_monster}
    others = [each for each in table.state.creatures(known) if each not in appearing]
    seen, lurking = ([each for each in others if known[each.pk] == kind] for kind in (True, False))
    on_the_map = [each for each in seen if each.pk in pieces]
    if lurking or on_the_map:
        _swap_numbers(changing, appearing, lurking, on_the_map, at_table=bool(slots))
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
    changing: CampaignChange,
    appearing: Sequence[Creature],
    lurking: Sequence[Creature],
    seen: Sequence[Creature],
    at_table: bool,
) -> None:
    """Two encounters on one map may both have a number 1, so the numbers of the `seen` are passed over."""
    namesakes: dict[str, list[Individual]] = {}
    for each in _never_seen(appearing) + _never_seen(lurking):
        namesakes.setdefault(each.name_without_number, []).append(each)
    for name, monsters in namesakes.items():
        taken = {each.number for each in seen if isinstance(each, Individual) and each.ref == monsters[0].ref}
        own = sorted({each.number for each in monsters} - taken)
        numbers = chain(own, count(max([*own, *taken]) + 1))
        due = {each: next(numbers) for each in monsters if each in appearing}
        free = list(islice(numbers, len(monsters) - len(due)))
        for each in monsters:  # Those who lurk keep theirs if they can.
            if each not in due and each.number in free:
                free.remove(due.setdefault(each, each.number))
        for monster in monsters:
            if (number := due.get(monster) or free.pop(0)) != monster.number:
                _rename(changing, monster, number, f"{name} {number}", at_table)


def _never_seen(creatures: Sequence[Creature]) -> list[Individual]:
    """Those that still go by their number, in its order."""
    by_name = Q(history__secret=False) & (Q(history__kind=LogKind.FIGHT) | Q(history__play__unseen=[]))
    among = Creature.objects.filter(pk__in=[each.pk for each in creatures]).order_by()
    seen = {
        pk
        for how in (by_name, Q(pieces__was_seen=True))
        for pk in among.filter(how).values_list("pk", flat=True)
    }
    monsters = [each for each in creatures if isinstance(each, Individual) and each.pk not in seen]
    numbered = (each for each in monsters if not each.is_npc and each.is_numbered)
    return sorted(numbered, key=lambda each: each.number)


def _rename(changing: CampaignChange, monster: Individual, number: int, name: str, at_table: bool) -> None:
    text = Text("{old} is now {new}", "{old} heter nu {new}").format(old=monster.name, new=name)
    monster.number, monster.name = number, name
    monster.save(update_fields=["number", "name"])
    record(changing, monster, LogKind.FIGHT, text, at_table=at_table, same_sheet=True)
