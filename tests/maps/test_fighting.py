"""Who is in sight of a fight on a map, and what the map tells an attack."""

from math import cos, sin

import pytest
from django.http import Http404
from django.urls import reverse

from campaign.warnings import warnings_to
from maps.actions import marking
from monsters.actions import encounters
from sessions.models import GameSession
from sessions.play import fights, gm_overrides, placing, scenes
from sessions.play.feed import feed_for
from sessions.play.spacing import spacing
from sessions.wrap_up.recap import suggested_recap
from table.actions.maps import Stroke
from tests.cast import client_of, refusal
from tests.effects.steps import cast_on, lay
from tests.effects.steps import mage as any_mage
from tests.exchange import archives
from tests.exchange.api.bots import Bot
from tests.maps import files
from tests.maps.dungeon import Dungeon, metres
from tests.table.watching import Browser


@pytest.fixture
def dungeon(evening):
    made = Dungeon(
        evening, files.uvtt(files.picture(side=8)), using=["shortbow", "pike", "dagger"], stamina=[6] * 5
    )
    made.door()
    return made


def ambush(dungeon, *squares):
    """Gives the goblins, in the order of their numbers."""
    prepared = encounters.add_monsters(dungeon.gm, None, "vatte", len(squares), roll_life=False)
    goblins = list(prepared.individuals.order_by("number"))
    for each, square in zip(goblins, squares, strict=True):
        dungeon.put(each, *square)
    return goblins


def test_those_who_come_into_sight_are_numbered_from_one_whatever_lurks(dungeon):
    dungeon.door(False)
    ambush(dungeon, (11, 8), (12, 3.5), (11, 1.5), (13, 3.5))
    ambush(dungeon, (2, 8), (12, 8))
    dungeon.door()
    assert dungeon.in_sight() == ["Goblin 1", "Goblin 2"]
    dungeon.walk(10.5, 3.5)
    assert dungeon.in_sight() == [f"Goblin {number}" for number in range(1, 6)]


def test_an_encounter_is_placed_within_one_room(dungeon):
    prepared = encounters.add_monsters(dungeon.gm, None, "vatte", 6, roll_life=False)
    placing.place_encounter(dungeon.gm, dungeon.id, prepared.pk, metres(2.2, 7.2))
    squares = {dungeon.square_of(each) for each in prepared.individuals.all()}
    assert squares == {(x + 0.5, y + 0.5) for x in (1, 2, 3) for y in (7, 8)}


def test_one_tap_starts_the_fight_with_those_in_sight_and_another_adds_the_next(dungeon):
    evening, goblins = dungeon.evening, ambush(dungeon, (12, 3.5), (13, 3.5), (11, 8))
    evening.rolling([20, 5], placing.fight_those_in_sight, dungeon.gm)
    assert dungeon.order() == dungeon.order(dungeon.gm) == ["Tyra", "Goblin ×2"]
    dungeon.put(goblins[2], 11, 3.5)
    evening.rolling([1], placing.fight_those_in_sight, dungeon.gm)
    assert dungeon.order() == ["Tyra", "Goblin ×2", "Goblin 3"]


def test_those_who_are_left_in_peace_are_not_drawn_into_the_next_fight(dungeon):
    goblins = ambush(dungeon, (12, 3.5), (11, 8))
    placing.leave_in_peace(dungeon.gm)
    assert "No new foe" in refusal(placing.fight_those_in_sight, dungeon.gm)
    assert suggested_recap(GameSession(campaign=dungeon.gm.campaign)) == "- A meeting without a fight: Goblin"
    form = client_of(dungeon.gm).get(reverse("table:start_fight", args=[dungeon.gm.campaign_id])).text
    assert [str(each.uid) in form for each in goblins] == [True, False]
    dungeon.put(goblins[1], 11, 3.5)
    dungeon.evening.rolling([20, 5], placing.fight_those_in_sight, dungeon.gm)
    assert (dungeon.order(), len(dungeon.in_sight())) == (["Tyra", "Goblin 2"], 2)


def test_the_unseen_part_of_a_band_is_hidden_until_it_is_seen_and_then_joins_the_rest(dungeon):
    evening, goblins = dungeon.evening, ambush(dungeon, (12, 3.5), (13, 3.5), (11, 8), (2, 8))
    evening.fight(dungeon.tyra, *goblins, dice=[20, 5])
    assert dungeon.order() == ["Tyra", "Goblin ×2"]
    with pytest.raises(Http404):
        evening.attack(dungeon.tyra, goblins[2])
    dungeon.walk(10.5, 3.5)
    assert dungeon.order() == ["Tyra", "Goblin ×3"]
    assert len(dungeon.order(dungeon.gm)) == 3


def test_one_who_has_been_seen_keeps_its_place_but_tells_nothing_of_how_it_fares(dungeon):
    evening, troll = dungeon.evening, dungeon.evening.foe()
    dungeon.put(troll, 12, 3.5), evening.fight(dungeon.tyra, troll), dungeon.put(troll, 11, 8)
    gm_overrides.hurt_or_heal(dungeon.gm, troll.uid, 15)
    [_own, place] = Bot(dungeon.anna).get("fight")["order"]
    assert (place["name"], place["creatures"][0]["state"], dungeon.in_sight()) == ("Troll 1", "unseen", [])
    # Against the unseen there is a miss chance of 50%, and no range that would tell where it is.
    # The bow is untrained.
    entry = evening.attack(dungeon.tyra, troll, 20, 50)
    assert [(each.purpose, each.modifier) for each in evening.rolls(entry)] == [
        ("attack", -4),
        ("miss_chance", 0),
    ]


def test_an_attacker_out_of_sight_is_something(dungeon):
    evening, [goblin, _other] = dungeon.evening, ambush(dungeon, (16, 3.5), (11, 8))[::-1]
    dungeon.change(light="dark"), dungeon.put(goblin, 15, 3.5)
    evening.fight(dungeon.tyra, goblin)
    evening.attack(goblin, dungeon.tyra, 19, 3)
    got = Browser(dungeon.anna).html + Bot(dungeon.anna).send("GET", "feed").text
    assert "Something hits Tyra" in got
    assert "Something attacks Tyra" in got
    assert str(goblin.uid) not in got
    assert (dungeon.order(), dungeon.in_sight()) == (["Tyra"], [])


def test_a_combatant_without_a_piece_is_in_sight_unless_the_gm_hides_it(dungeon):
    evening, troll = dungeon.evening, dungeon.evening.foe()
    evening.fight(dungeon.tyra, troll)
    assert f'id="loose-{troll.uid}"' in Browser(dungeon.anna).html
    fights.set_hidden(dungeon.gm, troll.uid, True)
    dungeon.put(troll, 4.5, 3.5)
    assert str(troll.uid) not in Browser(dungeon.anna).html
    evening.attack(troll, dungeon.tyra, 1)
    assert (dungeon.order(), dungeon.in_sight()) == (["Tyra", "Troll 1"], ["Troll 1"])
    fights.set_hidden(dungeon.gm, troll.uid, True)
    assert (dungeon.order(), dungeon.in_sight()) == (["Tyra"], [])


def test_a_blank_field_has_the_party_and_the_fight_on_it(evening):
    tyra, troll, lurker = evening.hero(), evening.foe(), evening.foe("Smygvätte")
    evening.fight(tyra, troll)
    evening.rolling([5], fights.join_fight, evening.gm, fights.Arrivals([lurker.uid], hidden=True))
    placing.open_field(evening.gm)
    [field] = Bot(evening.anna).get("maps")["items"]
    assert sorted(each["name"] for each in field["pieces"]) == ["Aslaug", "Troll 1", "Tyra"]


def routine(dungeon, use, weapon):
    return next(
        key for key in dungeon.evening.now(dungeon.tyra).fighter.routines if key.startswith(f"{use}/{weapon}")
    )


@pytest.mark.parametrize(("x", "given", "penalty"), [(5.5, 0, 0), (5.6, 0, -2), (9.5, 0, -4), (9.5, 3, 0)])
def test_the_map_gives_the_range_unless_another_is_given(dungeon, x, given, penalty):
    """A dagger's increment is 3 m."""
    evening, troll = dungeon.evening, dungeon.evening.foe()
    dungeon.put(troll, x, 3.5), evening.fight(dungeon.tyra, troll)
    entry = evening.attack(dungeon.tyra, troll, 1, routine=routine(dungeon, "thrown", "dagger"), metres=given)
    assert evening.roll(entry).modifier == penalty


@pytest.mark.parametrize(
    ("weapon", "x", "is_warned"),
    [("dagger", 4.5, False), ("dagger", 5.5, True), ("pike", 5.5, False), ("pike", 6.5, True)],
)
def test_a_blow_that_does_not_reach_is_warned_of(dungeon, weapon, x, is_warned):
    evening, troll, warnings = dungeon.evening, dungeon.evening.foe(), []
    dungeon.put(troll, x, 4.5), evening.fight(dungeon.tyra, troll)
    with warnings_to(lambda warning, _insist_with: warnings.append(warning.en)):
        evening.attack(dungeon.tyra, troll, 1, routine=routine(dungeon, "melee", weapon))
    assert warnings == ["Tyra cannot get at Troll 1: out of reach. Move on the map first."] * is_warned


def test_the_second_of_two_on_opposite_sides_is_behind(dungeon):
    evening, troll, ally = dungeon.evening, dungeon.evening.foe(), dungeon.evening.hero("Örjan")
    dungeon.put(troll, 4.5, 3.5), dungeon.put(ally, 5.5, 3.5), evening.fight(dungeon.tyra, ally, troll)
    table = evening.seen_by(dungeon.anna)
    first, second, foe = table.load(each.uid for each in (dungeon.tyra, ally, troll))
    assert [spacing(table, each, foe).is_behind for each in (first, second)] == [False, True]


def test_an_area_finds_friends_and_foes_but_nobody_whom_the_caster_does_not_know_of(dungeon):
    evening, mage = dungeon.evening, dungeon.evening.mage("sleep")
    troll, lurker, walled_off = (evening.foe(each) for each in ("Troll", "Smygvätte", "Jätte"))
    for each, square in (
        (mage, (6.5, 1.5)),
        (troll, (3.5, 6.5)),
        (lurker, (2.5, 5.5)),
        (walled_off, (3.5, 7.2)),
    ):
        dungeon.put(each, *square)
    dungeon.put(dungeon.tyra, 3.5, 4.5)
    placing.change_piece(dungeon.gm, dungeon.id, lurker.uid, hidden=True)
    asked = f"maps/{dungeon.id}/pieces/{mage.uid}/area?x=5.25&y=8.25&key=sleep"
    for member, found in (dungeon.anna, [dungeon.tyra, troll]), (dungeon.gm, [dungeon.tyra, troll, lurker]):
        assert set(Bot(member).get(asked)["creature_ids"]) == {str(each.uid) for each in found}


@pytest.mark.parametrize("fog", ["sight", "none"])
def test_the_invisible_has_no_piece_for_the_party_until_one_of_them_can_see_it(dungeon, fog):
    evening, mage = dungeon.evening, any_mage(dungeon.evening)
    troll = evening.foe()
    dungeon.change(fog=fog), dungeon.put(troll, 5.5, 5.5), dungeon.put(mage, 2.5, 2.5)
    evening.fight(dungeon.tyra, troll)
    lay(evening, troll, "invisible")
    assert dungeon.in_sight() == []
    assert "Troll 1" in dungeon.order()
    cast_on(evening, mage, "see_invisibility")
    assert dungeon.in_sight() == ["Troll 1"]


def test_a_large_piece_is_seen_by_its_edge_but_not_through_a_wall(dungeon):
    dragon = dungeon.evening.foe("Drake")
    dungeon.put(dragon, 11.5, 4.5)
    assert dungeon.in_sight() == []
    placing.change_piece(dungeon.gm, dungeon.id, dragon.uid, squares=3)
    assert dungeon.in_sight() == ["Drake 1"]
    dungeon.put(dragon, 2.5, 7.5)
    assert dungeon.in_sight() == []


def test_an_area_reaches_those_out_of_sight_with_what_is_left_and_only_the_gm_is_told(dungeon):
    """Sleep has four hit dice, and a goblin one. One is seen, four lurk beside it and one behind a wall."""
    evening, mage = dungeon.evening, dungeon.evening.mage("sleep")
    dungeon.put(mage, 6.5, 1.5)
    squares = (3.5, 6.5), (2.5, 5.5), (2.5, 6.5), (4.5, 6.5), (3.5, 5.5), (3.5, 7.2)
    seen, *lurkers, walled_off = ambush(dungeon, *squares)
    for each in lurkers:
        placing.change_piece(dungeon.gm, dungeon.id, each.uid, hidden=True)

    def sleepers():
        return [each for each in (seen, *lurkers, walled_off) if evening.now(each).effects]

    entry = cast_on(evening, mage, "sleep", seen, dice=[1] * 4, aim=metres(3.5, 5.5))
    assert len(sleepers()) == 4
    assert seen in sleepers()
    assert walled_off not in sleepers()
    told = Browser(dungeon.anna).html + str(Bot(dungeon.anna).get("feed"))
    assert "also reaches" in Browser(dungeon.gm).html
    assert not [each for each in ("also reaches", *(str(each.uid) for each in lurkers)) if each in told]
    assert [len(each.lines) for each in feed_for(evening.seen_by(dungeon.anna)).cards[:1]] == [1]
    gm_overrides.undo(dungeon.gm, entry.pk)
    assert sleepers() == []


def test_those_who_fled_leave_the_map_when_the_fight_ends(dungeon):
    runner, stayer = ambush(dungeon, (5.5, 3.5), (5.5, 4.5))
    dungeon.evening.rolling([10, 5], placing.fight_those_in_sight, dungeon.gm)
    fights.set_fled(dungeon.gm, [runner.uid], True)
    scenes.end_fight(dungeon.gm)
    assert {each.creature_id for each in dungeon.known(dungeon.gm).pieces} == {dungeon.tyra.pk, stayer.pk}


@pytest.mark.parametrize("points", ["9" * 5000, "[" * 5000, "[[1, NaN]]"], ids=["long", "deep", "NaN"])
def test_points_that_cannot_be_read_get_a_message(dungeon, points):
    address = reverse("table:scribble", args=[dungeon.gm.campaign_id, dungeon.id])
    assert client_of(dungeon.gm).post(address, {"points": points}).status_code == 422


def test_a_length_too_small_to_work_with_counts_as_none_and_is_refused_in_an_archive(dungeon):
    assert Stroke(points=[(0, 5e-324), (5e-324, 0)]).points == [(0, 0), (0, 0)]
    speck = {"explored": "POLYGON ((0 5e-324, 5e-324 0, 1 1, 0 5e-324))"}
    changed = archives.with_row(archives.unzipped(archives.exported(dungeon.gm)), "map_sectors", speck)
    reason = refusal(archives.imported, dungeon.evening.cast.outsider, archives.zipped(changed))
    assert "tables/map_sectors.jsonl, row 1: explored" in reason


@pytest.mark.parametrize(
    "points",
    [[[2, 2], [3, 3]] * 501, [[5 + 3 * cos(3 * step), 5 + 3 * sin(3 * step)] for step in range(400)]],
    ids=["too long", "tangled"],
)
def test_an_archive_brings_no_scribble_that_could_not_have_been_drawn(dungeon, points):
    marking.scribble(dungeon.gm, dungeon.id, [(2, 2), (3, 3)])
    changed = archives.with_row(
        archives.unzipped(archives.exported(dungeon.gm)), "scribbles", {"points": points}
    )
    reason = refusal(archives.imported, dungeon.evening.cast.outsider, archives.zipped(changed))
    assert "tables/scribbles.jsonl, row 1: points" in reason
