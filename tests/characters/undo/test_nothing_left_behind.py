"""What an undo takes with it."""

import pytest
from django.urls import reverse

from campaign.change import change
from characters.advancement import ledger
from characters.advancement.improvements import take_archetype
from characters.magic import spells
from characters.models import Currency
from characters.vitals import rests, wounds
from characters.vitals.history import record
from rules.text import Text
from sessions.models import Play
from sessions.play import casting, gm_overrides
from tests.cast import client_of, text_of
from tests.characters.gear.helpers import buy, carried, fill_purse, undo
from tests.characters.saves import make_death_save
from tests.characters.undo.test_undoing import aged

MINUTE = 10


def page(cast, name, who="owner"):
    return text_of(client_of(getattr(cast, who)).get(reverse(f"characters:{name}", args=[cast.character.pk])))


@pytest.mark.parametrize("spent", [0, 9])
def test_the_news_names_no_level_that_an_undone_award_had_brought(cast, spent):
    cast.set_options(hero_points=True)
    award = cast.give(fp=6)
    assert "Level 2 brings Aslaug 6 hero points" in page(cast, "sheet")
    with change(cast.owner) as changing:
        ledger.post(
            cast.character, record(changing, cast.character, "test", Text.same("")), Currency.HERO, -spent
        )
    undo(cast, award)
    assert "Level 2" not in page(cast, "sheet")


def death_line(character):
    return character.history.unfiltered().get(kind="death_save").text_en


def test_the_history_does_not_say_dead_when_fate_has_undone_the_death(evening):
    tyra = evening.hero(fate=1)
    gm_overrides.hurt_or_heal(evening.gm, tyra.uid, 5)
    save = evening.waiting()[0]
    evening.answer(2)
    assert death_line(tyra) == "Save against death for Tyra (1d20: 2): Dead"
    evening.reroll(tyra, save, 19)
    assert death_line(tyra) == "Save against death for Tyra (1d20: 19): Unconscious"


def test_the_history_does_not_say_dead_when_the_blow_turns_out_to_miss(evening):
    tyra, troll = evening.hero(fate=1), evening.foe()
    evening.fight(troll, tyra)
    blow = evening.attack(troll, tyra, 15, 6)
    evening.answer(2)
    evening.reroll(tyra, evening.roll(blow, "attack"), 2)
    assert death_line(tyra).endswith("No longer needed")


def test_the_history_does_not_say_dead_when_the_wound_is_undone(cast):
    wound = wounds.record_damage(cast.gm, cast.character, 7)
    make_death_save(cast.gm, cast.character, 1)
    undo(cast, wound)
    assert "Dead" not in page(cast, "history")


def test_a_spell_cast_after_undone_time_has_as_long_left_as_it_had(evening):
    arla = evening.mage("shield")
    hours = rests.let_time_pass(evening.gm, 8 * 60 * MINUTE)
    casting.cast_effect(evening.anna, arla.uid, "shield")
    gm_overrides.undo(evening.gm, hours.pk)
    assert Play.objects.get().at_round == 0
    rests.let_time_pass(evening.gm, 7 * MINUTE - 1)
    assert evening.defence(arla) == 14
    rests.let_time_pass(evening.gm, 1)
    assert evening.defence(arla) == 10


def test_a_study_that_failed_on_an_undone_day_failed_today(evening):
    arla = evening.mage()
    night = rests.new_day(evening.gm)
    entry = spells.provide_spell(evening.gm, arla, "sleep")
    arla.failed_studies.create(entry=entry, key="sleep", day=2)
    gm_overrides.undo(evening.gm, night.pk)
    assert spells.failed_today(evening.now(arla)) == {"sleep"}


def test_an_archetype_can_be_undone_whatever_has_been_bought_since(cast):
    archetype = aged(take_archetype(cast.owner, cast.character, "priest", {}), hours=2)
    fill_purse(cast, 10)
    aged(buy(cast, "dagger"), hours=1)
    action = reverse("characters:undo", args=[cast.character.pk, archetype.pk])
    assert action in page(cast, "improve")
    assert action in page(cast, "history")
    undo(cast, archetype, cast.owner)
    assert (cast.fresh().bought, carried(cast)) == ([], {"dagger": 1})


def test_an_undone_archetype_takes_along_what_rests_on_it_and_nothing_else(cast):
    cast.give(fp=3)
    archetype = take_archetype(cast.owner, cast.character, "mage", {})
    spells.choose_starting_spells(cast.owner, cast.character, ["shield"])
    aged(cast.buy("spell_point"), hours=1)
    aged(cast.buy("life"), hours=1)
    undo(cast, archetype, cast.owner)
    aslaug = cast.fresh()
    assert ([row.key for row in aslaug.bought], spells.known_spells(aslaug)) == (["life"], {})
    assert aslaug.build.points_unspent == 6 + 3 - 1
