from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.change import AlreadyDone, gm_change
from characters.models import Creature
from characters.vitals.history import apply_vital_events, record
from monsters.access import individual_of, individuals_of
from monsters.actions import bestiary as entries
from monsters.actions import encounters
from rolls.models import Attempt
from rules.character.vitals import Event, Kind
from rules.monsters.bestiary import bestiary
from rules.monsters.creature import MonsterSheet
from rules.monsters.worth import worth_of
from rules.text import Refused, Text
from tests.cast import client_of
from tests.monsters.foes import block, monster, texts, url


def lives(encounter):
    return {each.name: each.vitals.life for each in encounter.individuals.all()}


def test_individuals_are_numbered_and_roll_their_own_life(cast, dice):
    dice += [8, 1, 5, 2, 3, 4, 6]
    ambush = encounters.add_monsters(cast.gm, None, "vatte", 3)
    encounters.add_monsters(cast.gm, ambush.pk, "illvatte", 1)
    assert lives(ambush) == {"Goblin 1": 8, "Goblin 2": 1, "Goblin 3": 5, "Hobgoblin 1": 15}
    assert list(Attempt.objects.order_by("id").values_list("faces", flat=True)) == [
        [8],
        [1],
        [5],
        [2, 3, 4, 6],
    ]


def test_numbering_goes_on_after_the_highest(cast, dice):
    ambush = encounters.add_monsters(cast.gm, None, "vatte", 2, roll_life=False)
    encounters.take_out(cast.gm, ambush.pk, ambush.individuals.get(number=1).pk)
    encounters.add_monsters(cast.gm, ambush.pk, "vatte", 1, roll_life=False)
    assert lives(ambush) == {"Goblin 2": 4, "Goblin 3": 4}


def test_a_spawned_monster_is_an_ordinary_creature_with_its_entrys_numbers(cast):
    for key in "vatte_champion", "troll", "tomte", "zealot", "draug", "drake":
        entry = bestiary()[key].block
        spawned = encounters.add_monsters(cast.gm, None, key, 1, roll_life=False).individuals.get()
        creature = Creature.objects.with_sheets().get(pk=spawned.pk)
        expected = MonsterSheet(entry)
        assert {k: n.total for k, n in creature.sheet.numbers.items()} == {
            k: n.total for k, n in expected.numbers.items()
        }
        assert (creature.vitals.life, creature.vitals.stamina) == (
            expected.life.total,
            expected.stamina.total,
        )
        assert (creature.build.level, creature.hero_points) == (worth_of(entry).level, entry.hero_points)
        assert individual_of(cast.gm, spawned.pk).sheet.routines == expected.routines


def test_changing_an_entry_leaves_its_individuals_alone(cast):
    wolf = monster(cast, stated={"defence.normal": 14})
    encounters.add_monsters(cast.gm, None, str(wolf.pk), 1)
    entries.change_monster(cast.gm, wolf.pk, 1, block(stated={"defence.normal": 19}))
    assert individuals_of(cast.gm).get().sheet.defence["normal"].total == 14


def test_a_named_one_keeps_its_wounds_from_one_encounter_to_the_next(cast):
    first = encounters.add_monsters(cast.gm, None, "illvatte", 1, roll_life=False)
    boss = first.individuals.get()
    with gm_change(cast.gm) as changing:
        apply_vital_events(boss, record(changing, boss, "damage", Text.same("")), Event(Kind.DAMAGE, 5))
    encounters.change_individual(cast.gm, boss.pk, name="Grymnäbb", life=20, notes="")
    encounters.take_out(cast.gm, first.pk, boss.pk)
    encounters.set_encounter_removed(cast.gm, first.pk, True)
    second = encounters.create_encounter(cast.gm, "Revanschen")
    encounters.add_npc(cast.gm, second.pk, boss.pk)
    assert lives(second) == {"Grymnäbb": 15}


def test_a_double_tap_adds_the_band_once(cast):
    ambush, token = encounters.create_encounter(cast.gm, "Bakhållet"), uuid4()
    encounters.add_monsters(cast.gm, ambush.pk, "vatte", 6, token)
    with pytest.raises(AlreadyDone):
        encounters.add_monsters(cast.gm, ambush.pk, "vatte", 6, token)
    assert ambush.individuals.count() == 6


def test_an_encounter_has_a_stated_limit(cast):
    ambush = encounters.add_monsters(cast.gm, None, "vatte", 1)
    with pytest.raises(Refused, match="at most 100"):
        encounters.add_monsters(cast.gm, ambush.pk, "vatte", 100)


def test_a_long_name_still_gets_its_number(cast):
    ambush = encounters.add_monsters(cast.gm, None, str(monster(cast, "x" * 100).pk), 1)
    assert ambush.individuals.get().name == "x" * 98 + " 1"


def test_the_pages_queries_do_not_grow_with_the_foes(cast):
    ambush, client = encounters.add_monsters(cast.gm, None, "vatte", 1), client_of(cast.gm)

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(url(cast, "encounters"))
            page = client.get(ambush.get_absolute_url())
        return len(made), texts(page, "#foes h2")

    few, _ = queries()
    encounters.add_monsters(cast.gm, ambush.pk, "illvatte", 4)
    encounters.add_monsters(cast.gm, None, "troll", 2)
    assert queries() == (few, ["5 creatures · 50 FP"])
