import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from hypothesis import given
from hypothesis import strategies as st

from characters.gear import carrying, purse
from characters.models import Creature
from characters.vitals import rests
from rules.gear import loot
from rules.gear.loot import Find
from rules.tables.book import BOOK
from rules.text import Refused
from sessions.play import fights
from sessions.play.scenes import start_session
from sessions.stash.actions import move_coins, move_item, stash_of
from sessions.wrap_up.actions import undo_wrap_up
from tests.cast import Cast, at_once, client_of, refusal
from tests.sessions.steps import hero, settle


@given(st.integers(0, 10**12), st.integers(1, 40))
def test_a_split_loses_no_copper_and_leaves_too_little_for_another_round(copper, sharers):
    each, remainder = loot.split(copper, sharers)
    assert each * sharers + remainder == copper
    assert 0 <= remainder < sharers


@pytest.mark.parametrize(
    "line",
    ["3 x Torch", "3x torch", "3×FACKLA", "- 3 st  fackla ", "Fackla x3", "Torch (×3)", "3 Fackla\r\n\r\n"],
)
def test_a_find_is_read_however_its_count_is_written(line):
    assert loot.read_finds(line, BOOK) == [Find(3, "items", "torch", "", "")]


def test_what_the_book_does_not_sell_keeps_its_own_words():
    assert loot.read_finds("10 meter kedja\n2 x Xorntand: vass: akta\nOnyx 2\nDolk", BOOK) == [
        Find(1, "items", "", "10 meter kedja", ""),
        Find(2, "items", "", "Xorntand", "vass: akta"),
        Find(1, "items", "", "Onyx 2", ""),
        Find(1, "weapons", "dagger", "", ""),
    ]
    assert "at most 50" in refusal(loot.read_finds, "Sten\n" * 51, BOOK)
    assert "is too long" in refusal(loot.read_finds, "a" * 201, BOOK)


def test_a_thing_passes_through_the_stash_unchanged(cast):
    bjornulf = hero(cast.other)
    carrying.add_item(
        cast.gm, cast.character, {"table": "weapons", "key": "dagger", "name": "Sticka", "enchantment": 2}
    )
    dagger = cast.character.items.get()
    carrying.equip(cast.owner, cast.character, dagger.pk)
    move_item(cast.owner, cast.character, dagger.pk, take=False)
    move_item(cast.other, bjornulf, stash_of(cast.campaign).items.get().pk, take=True)
    [received] = cast.fresh(bjornulf).carried
    assert (received.likeness, received.equipped, cast.fresh().carried) == (dagger.likeness, False, [])


def test_only_ones_own_approved_character_moves_only_what_is_there(cast):
    purse.set_purse(cast.gm, cast.character, 100)
    move_coins(cast.owner, cast.character, 70, take=False)
    second, bjornulf = hero(cast.owner, "Ärla"), hero(cast.other)
    for take in (True, False):
        assert "once the GM has approved" in refusal(move_coins, cast.owner, second, 1, take=take)
        assert "at least 1 cp" in refusal(move_coins, cast.owner, cast.character, -5, take=take)
    assert "holds only 7\xa0sp" in refusal(move_coins, cast.owner, cast.character, 71, take=True)
    assert "Aslaug has 3\xa0sp" in refusal(move_coins, cast.owner, cast.character, 31, take=False)
    with pytest.raises(PermissionDenied):
        move_coins(cast.other, cast.character, 1, take=False)
    carrying.add_item(cast.other, bjornulf, {"name": "Ring"})
    with pytest.raises(Http404):
        move_item(cast.owner, cast.character, bjornulf.items.get().pk, take=True)
    assert (cast.fresh().copper, stash_of(cast.campaign).purse) == (30, 70)


@pytest.mark.django_db(transaction=True)
def test_of_two_who_reach_for_the_last_of_it_one_gets_it():
    cast = Cast()
    takers = [(cast.owner, cast.character), (cast.other, hero(cast.other))]
    settle(cast, copper=100, finds="Dolk")
    dagger = stash_of(cast.campaign).items.get().pk
    results = at_once(
        *(lambda who=who: move_item(*who, dagger, take=True) for who in takers),
        *(lambda who=who: move_coins(*who, 60, take=True) for who in takers),
    )
    assert sum(isinstance(result, Refused) for result in results) == 2
    after = [cast.fresh(character) for _player, character in takers]
    assert sorted(each.copper for each in after) == [0, 60]
    assert (sum(len(each.carried) for each in after), stash_of(cast.campaign).purse) == (1, 40)


def test_the_stash_is_never_taken_for_a_creature(cast):
    undo_wrap_up(cast.gm, settle(cast, cast.character, copper=1, finds="Dolk").pk)
    start_session(cast.gm)
    rests.new_day(cast.gm)
    held = stash_of(cast.campaign)
    assert (
        held.cached_vitals,
        held.checkpoint_before,
        held.history.unfiltered().filter(kind="new_day").count(),
    ) == (
        {},
        0,
        0,
    )
    for found in (Creature.objects, cast.campaign.creatures, held.history.unfiltered().last().creatures):
        assert [each.name for each in found.all()] == ["Aslaug"]
    with pytest.raises(Http404):
        fights.start_fight(cast.gm, fights.Arrivals([held.uid]))
    assert client_of(cast.gm).get(f"/characters/{held.pk}/").status_code == 404
