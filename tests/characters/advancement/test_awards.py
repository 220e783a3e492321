"""Awards, their news, fate points and the hero pool."""

import pytest
from django.urls import reverse

from campaign.change import change
from characters.advancement import awards, ledger
from characters.creation import actions as creation
from characters.models import Currency
from characters.undo.reversals import undo_entry
from characters.vitals.history import record
from rules.text import Text
from tests.cast import BJORNULF, client_of, refusal, text_of

LEVEL_TWO = "Aslaug has reached level 2!"


def party_page(cast, who="owner"):
    return text_of(client_of(getattr(cast, who)).get(cast.campaign.get_absolute_url()))


def reverse_award(cast, entry):
    undo_entry(cast.gm, cast.character, entry.pk)


def test_the_gm_awards_some_and_not_others(cast):
    bjornulf = creation.create_character(cast.other, "Björnulf", BJORNULF)
    typed = {"characters": [bjornulf.pk], "improvement": 2, "fate": 1, "reason": "Smög förbi"}
    client_of(cast.gm).post(reverse("home:award", args=[cast.campaign.pk]), typed)
    points = [(each.build.points_unspent, each.fate_points) for each in (cast.fresh(), cast.fresh(bjornulf))]
    assert points == [(6, 0), (8, 1)]
    assert "Smög förbi" in party_page(cast, "other")
    assert "Smög förbi" not in party_page(cast)


@pytest.mark.parametrize("amounts", [{}, {"fp": -1}, {"fp": 2, "fate": -1}])
def test_an_award_takes_nothing_away(cast, amounts):
    assert refusal(cast.give, **amounts) == "Give at least one point."


def test_the_starting_points_are_no_news(cast):
    assert "received" not in party_page(cast)


def test_a_level_is_announced_at_every_sixth_point_until_the_player_has_seen_it(cast):
    cast.give(fp=5)
    assert "Aslaug received 5 FP" in party_page(cast)
    assert "has reached" not in party_page(cast)
    last = cast.give(fp=1)
    assert LEVEL_TWO in party_page(cast)
    awards.dismiss_news(cast.owner, cast.character, last.pk)
    assert "received" not in party_page(cast)
    cast.give(fp=1)
    assert "has reached" not in party_page(cast)


def test_dismissing_older_news_hides_no_level_that_came_meanwhile(cast):
    shown = cast.give(fp=1)
    cast.give(fp=5)
    awards.dismiss_news(cast.owner, cast.character, shown.pk)
    assert LEVEL_TWO in party_page(cast)


def test_a_stale_tab_brings_no_old_news_back(cast):
    first, second = cast.give(fp=1), cast.give(fp=5)
    awards.dismiss_news(cast.owner, cast.character, second.pk)
    awards.dismiss_news(cast.owner, cast.character, first.pk)
    assert "received" not in party_page(cast)


def test_a_reversed_award_is_no_news_and_its_level_is_news_again_when_regained(cast):
    mistake = cast.give(fp=6)
    awards.dismiss_news(cast.owner, cast.character, mistake.pk)
    reverse_award(cast, mistake)
    reverse_award(cast, cast.give(fp=1))
    assert "received" not in party_page(cast)
    cast.give(fp=6)
    assert LEVEL_TWO in party_page(cast)


def test_a_level_is_news_although_a_reversed_award_once_reached_it(cast):
    mistake, small = cast.give(fp=6), cast.give(fp=1)
    reverse_award(cast, mistake)
    awards.dismiss_news(cast.owner, cast.character, small.pk)
    cast.give(fp=5)
    assert LEVEL_TWO in party_page(cast)


def test_a_fate_point_is_spent_with_a_note_and_only_the_gm_gives_it_back(cast):
    cast.give(fate=1)
    spent = awards.spend_fate_point(cast.owner, cast.character, "Trollets hugg")
    assert (cast.fresh().fate_points, spent.reason) == (0, "Trollets hugg")
    reason = refusal(awards.spend_fate_point, cast.owner, cast.character)
    assert reason == "It takes 1 fate point, but Aslaug has 0 fate points."
    assert refusal(undo_entry, cast.owner, cast.character, spent.pk) == "Only the GM can undo this."
    undo_entry(cast.gm, cast.character, spent.pk)
    assert cast.fresh().fate_points == 1


def test_there_are_no_hero_points_unless_the_campaign_has_them(cast):
    cast.give(fp=6)
    assert cast.fresh().hero_points == 0
    assert refusal(cast.give, hero=1) == "Hero points are switched off."


@pytest.mark.parametrize("steps", [[6, 6, 6], [18], [5, 8, 5]])
def test_from_6_to_24_fp_the_hero_pool_is_5_6_6_7(cast, steps):
    cast.set_options(hero_points=True)
    for fp in steps:
        cast.give(fp=fp)
    assert [line.amount for line in cast.character.ledger.filter(currency=Currency.HERO)] == [5, 6, 6, 7]


@pytest.mark.parametrize(("fp", "pool"), [(0, 5), (6, 5), (24, 7)])
def test_a_new_character_starts_with_five_and_half_its_level(cast, fp, pool):
    cast.set_options(hero_points=True, starting_points=fp)
    assert cast.fresh(creation.create_character(cast.other, "Björnulf", BJORNULF)).hero_points == pool


def test_switched_on_later_the_pool_starts_at_todays_level_and_only_once(cast):
    cast.give(fp=18)
    for on in (True, True, False, True):
        cast.set_options(hero_points=on)
    assert cast.fresh().hero_points == 5 + 4 // 2


def test_an_award_reversed_and_given_again_grants_its_levels_once(cast):
    cast.set_options(hero_points=True)
    reverse_award(cast, cast.give(fp=12))
    assert cast.fresh().hero_points == 5
    cast.give(fp=12)
    assert cast.fresh().hero_points == 5 + 6 + 6


def test_a_levels_grant_that_was_spent_is_neither_taken_back_nor_given_again(cast):
    cast.set_options(hero_points=True)
    award = cast.give(fp=6)
    with change(cast.owner) as changing:
        ledger.post(
            cast.character, record(changing, cast.character, "test", Text.same("")), Currency.HERO, -9
        )
    reverse_award(cast, award)
    cast.give(fp=6)
    assert cast.fresh().hero_points == 5 + 6 - 9


def test_the_gm_grants_hero_points(cast):
    cast.set_options(hero_points=True)
    cast.give(hero=2)
    assert (cast.fresh().hero_points, cast.fresh().build.points_received) == (5 + 2, 6)
