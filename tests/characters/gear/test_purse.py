import pytest
from django.core.exceptions import PermissionDenied

from campaign.actions.campaigns import create_campaign
from characters.creation import actions as creation
from characters.gear import purse
from tests.cast import BJORNULF
from tests.characters.gear.helpers import fill_purse, friend_of, undo
from tests.rules.builds import refusal


def test_starting_gold_is_three_dice_times_ten_and_is_rolled_once(cast, dice):
    dice += [2, 3, 6]
    entry = purse.roll_starting_gold(cast.owner, cast.character)
    assert entry.rolls.get().attempts.get().faces == [2, 3, 6]
    assert "only once" in refusal(purse.roll_starting_gold, cast.owner, cast.character).en
    assert cast.fresh().copper == 11_000


def test_only_the_gm_can_grant_a_new_roll(cast):
    entry = purse.roll_starting_gold(cast.owner, cast.character, [1, 1, 1])
    assert "Only the GM" in refusal(undo, cast, entry, by=cast.owner).en
    undo(cast, entry)
    purse.roll_starting_gold(cast.owner, cast.character, [6, 6, 6])
    assert cast.fresh().copper == 18_000


def test_typed_dice_need_the_campaigns_leave(cast):
    cast.set_options(real_dice=False)
    assert "server" in refusal(purse.roll_starting_gold, cast.owner, cast.character, [6, 6, 6]).en


def test_a_purse_set_from_paper_takes_the_place_of_starting_gold(cast):
    fill_purse(cast, 70)
    fill_purse(cast, 0)
    assert cast.fresh().copper == 0
    assert "only once" in refusal(purse.roll_starting_gold, cast.owner, cast.character).en


def test_a_gift_from_the_gm_leaves_the_starting_gold_to_be_rolled(cast):
    purse.adjust_purse(cast.gm, cast.character, 5)
    purse.roll_starting_gold(cast.owner, cast.character, [1, 1, 1])
    assert cast.fresh().copper == 3005


@pytest.mark.parametrize("action", [purse.adjust_purse, purse.set_purse])
def test_a_player_cannot_make_money(cast, action):
    with pytest.raises(PermissionDenied):
        action(cast.owner, cast.character, 100)
    assert "at least" in refusal(purse.pay, cast.owner, cast.character, -100).en


def test_nobody_overdraws_not_even_the_gm(cast):
    fill_purse(cast, 1)
    assert "Aslaug has" in refusal(purse.pay, cast.owner, cast.character, 101).en
    assert "Aslaug has" in refusal(purse.adjust_purse, cast.gm, cast.character, -101).en
    purse.pay(cast.owner, cast.character, 100)
    assert cast.fresh().copper == 0


def test_given_coins_move_whole_and_stand_in_both_histories(cast):
    fill_purse(cast, 10)
    friend = friend_of(cast)
    entry = purse.give_coins(cast.owner, cast.character, friend.pk, 255)
    assert (cast.fresh().copper, cast.fresh(friend).copper) == (745, 255)
    assert cast.character.history.unfiltered().first() == friend.history.unfiltered().first() == entry
    assert "at least" in refusal(purse.give_coins, cast.owner, cast.character, friend.pk, -1).en
    undo(cast, entry)
    assert (cast.fresh().copper, cast.fresh(friend).copper) == (1000, 0)


def test_coins_go_only_to_another_character_of_the_campaign(cast):
    fill_purse(cast, 10)
    elsewhere = create_campaign(cast.outsider, "Annat").members.get()
    for recipient in (cast.character, creation.create_character(elsewhere, "Zloss", BJORNULF)):
        assert "another" in refusal(purse.give_coins, cast.owner, cast.character, recipient.pk, 1).en


def test_a_second_character_cannot_hand_over_its_gold_until_approved(cast):
    mule = creation.create_character(cast.owner, "Åke", BJORNULF)
    purse.roll_starting_gold(cast.owner, mule, [6, 6, 6])
    assert "approved" in refusal(purse.give_coins, cast.owner, mule, cast.character.pk, 100).en
    creation.approve(cast.gm, mule)
    purse.give_coins(cast.owner, mule, cast.character.pk, 100)
    assert cast.fresh().copper == 100
