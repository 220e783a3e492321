"""From the fallen or a hoard to the party's packs and purses."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from django.db.models import Sum
from django.urls import reverse

from adventures.actions import loot, mapping, running
from adventures.loot_cards import shown_cards
from campaign.models import Campaign, Undo
from characters.gear import carrying
from characters.models import Item
from dunkel.verify import discrepancies
from home.undoing import undo_whole
from journal.stage import shown_in
from monsters.actions import encounters
from rules.text import Refused
from sessions.play import fights, gm_overrides, scenes
from sessions.stash.actions import move_item, stash_of
from tests.adventures.tower import Tower, held_by, line_of, shown_loot, stashed
from tests.cast import Cast, at_once, client_of, refusal, text_of
from tests.characters.gear.helpers import friend_of
from tests.exchange.api.bots import Bot
from tests.maps.dungeon import Dungeon, metres
from tests.sessions.steps import page
from tests.table.watching import Browser, Room


def cards(member):
    return [[line["name"] for line in each["lines"]] for each in Bot(member).get("loot")["items"]]


def test_a_fights_end_rolls_the_treasure_of_the_fallen_alone_and_only_once(evening, cast):
    evening.dice.extend([4] * 2)
    foes = list(encounters.add_monsters(cast.gm, None, "vatte", 2).individuals.order_by("id"))
    evening.fight(cast.character, *foes, dice=[20, 1])
    gm_overrides.set_values(cast.gm, foes[0].uid, life=-10)
    evening.rolling([3, 4], loot.end_fight, cast.gm)

    assert cast.campaign.loot.get().copper == 70
    assert len(cards(cast.gm)[0]) == foes[0].items.count() > 0
    assert cards(cast.owner) == []
    evening.rolling([20, 1], fights.start_fight, cast.gm, fights.Arrivals([cast.character.uid, foes[1].uid]))
    loot.end_fight(cast.gm)
    assert cast.campaign.loot.count() == 1


def test_what_is_shown_is_split_claimed_or_left_in_the_stash(evening, cast):
    friend, chest = friend_of(cast), evening.rolling([4, 4], Tower, cast.gm).chest
    card = evening.rolling([5], loot.find_hoard, cast.gm, chest.pk)
    assert "already found" in refusal(loot.find_hoard, cast.gm, chest.pk)
    loot.show_loot(cast.gm, card.pk, copper=501)
    assert (cast.fresh().copper, cast.fresh(friend).copper, stash_of(cast.campaign).purse) == (250, 250, 1)
    assert cards(cast.spectator) == [["Dagger +1", "Torch"]]

    loot.claim(cast.owner, card.pk, line_of(card).pk, cast.character.uid)
    loot.set_loot_open(cast.gm, card.pk, False)
    assert (held_by(cast.character), stashed(cast.campaign)) == ({"Torch": 1}, {"Dagger +1": 1, "Torch": 1})
    assert cards(cast.owner) == []


def test_a_line_that_the_gm_trims_away_reaches_nobody(cast):
    card = loot.make_loot(cast.gm, "Dolk\nKronan")
    loot.show_loot(cast.gm, card.pk, line_ids=[card.lines.first().pk], more="Fackla")
    assert stashed(cast.campaign) == {"Dagger": 1, "Torch": 1}


def test_unticking_every_line_on_the_page_keeps_none(cast):
    card = loot.make_loot(cast.gm, "Dolk\n5 gp")
    address = reverse("table:show_loot", args=[cast.campaign.pk, card.pk])
    client_of(cast.gm).post(address, {"copper": "3 gp"})
    assert (stashed(cast.campaign), cast.fresh().copper) == ({}, 300)


def test_a_claim_takes_no_more_than_was_found_of_what_the_stash_already_held(cast):
    shown_loot(cast.gm, "3 facklor")
    card = shown_loot(cast.gm, "Fackla")
    claim = loot.claim, cast.owner, card.pk, line_of(card).pk, cast.character.uid
    claim[0](*claim[1:])
    assert refusal(*claim) == "Someone else was quicker."


@pytest.mark.django_db(transaction=True)
def test_two_taps_at_once_give_one_thing_to_one_player():
    cast = Cast()
    heroes, card = (cast.character, friend_of(cast)), shown_loot(cast.gm, "Dolk +1")
    line = line_of(card).pk
    results = at_once(*(lambda each=each: loot.claim(each.owner, card.pk, line, each.uid) for each in heroes))
    assert sorted(isinstance(each, Refused) for each in results) == [False, True]
    assert sorted(len(held_by(each)) for each in heroes) == [0, 1]
    assert stashed(cast.campaign) == {}


def test_undoing_the_showing_takes_back_coins_and_claims_and_it_can_be_shown_again(cast):
    card = loot.make_loot(cast.gm, "Dolk\n5 gp")
    shown = loot.show_loot(cast.gm, card.pk)
    loot.claim(cast.owner, card.pk, line_of(card).pk, cast.character.uid)
    undo_whole(cast.gm, shown.pk)
    assert (cast.fresh().copper, held_by(cast.character), stashed(cast.campaign)) == (0, {}, {})
    assert (cards(cast.gm), cards(cast.owner)) == ([["Dagger"]], [])
    loot.show_loot(cast.gm, card.pk)
    assert (cast.fresh().copper, stashed(cast.campaign)) == (500, {"Dagger": 1})


def test_a_card_takes_the_stage_from_a_handout_and_an_older_card_and_leaves_with_the_party(cast):
    tower = Tower(cast.gm)
    shown_loot(cast.gm, "Fackla")
    running.show_place(cast.gm, tower.gate.pk)
    shown_loot(cast.gm, "Dolk")
    assert (cards(cast.owner), shown_in(cast.campaign.pk)) == ([["Dagger"]], None)
    running.open_place(cast.gm, tower.hall.pk, arrives=True)
    assert (cards(cast.owner), stashed(cast.campaign)) == ([], {"Torch": 1, "Dagger": 1})


def test_a_card_goes_when_the_party_walks_on_or_the_session_ends(evening, cast):
    evening.dice.extend([4, 4])
    tower, dungeon = Tower(cast.gm), Dungeon(evening)
    running.run_adventure(cast.gm, tower.adventure.pk)
    mapping.put_spot(cast.gm, dungeon.id, metres(12, 3.5), place_id=tower.cellar.pk)
    scenes.start_session(cast.gm)
    for moving_on in (
        lambda: mapping.bring_party_to_place(cast.gm, tower.cellar.pk),
        lambda: scenes.end_session(cast.gm),
    ):
        shown_loot(cast.gm)
        assert cards(cast.owner) == [["Dagger"]]
        moving_on()
        assert cards(cast.owner) == []
    assert stashed(cast.campaign) == {"Dagger": 2}


def test_only_the_latest_unshown_card_is_unfolded_and_none_in_a_fight(evening):
    def unfolded():
        drafts = page(evening.gm, reverse("table:table", args=[evening.gm.campaign_id])).css("details.loot")
        return {"Dagger" in each.text(): "open" in each.attributes for each in drafts}

    for text in "Fackla", "Dolk":
        loot.make_loot(evening.gm, text)
    assert unfolded() == {False: False, True: True}
    evening.fight(evening.hero(), evening.foe("Vätte"))
    assert unfolded() == {False: False, True: False}


def test_a_misspelt_true_name_is_not_handed_out_as_a_plain_thing(cast):
    assert "Did you mean oathbreaker?" in refusal(loot.make_loot, cast.gm, "Oathbraker")


def test_the_wrap_up_lists_what_was_found_and_taken(cast):
    card = shown_loot(cast.gm, "Dolk +1\n5 gp")
    loot.claim(cast.owner, card.pk, line_of(card).pk, cast.character.uid)
    page = text_of(client_of(cast.gm).get(reverse("sessions:wrap_up_unplanned", args=[cast.campaign.pk])))
    assert "Already handed out at the table" in page
    assert "Aslaug takes Dagger +1" in page


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_shown_claimed_moved_or_undone_no_coin_or_thing_is_made_or_lost(cast, seed):
    chance, heroes, log = Random(seed), (cast.character, friend_of(cast)), cast.campaign.log.unfiltered()
    first, worths = log.first().pk, {}

    def show():
        copper, count = chance.randrange(1000), chance.randint(1, 3)
        card = loot.make_loot(cast.gm, f"{copper} kp\n{count} x Fackla\nSeeing stone")
        worths[card.pk] = copper, count + 1
        loot.show_loot(cast.gm, card.pk)

    def claim():
        for card in chance.sample(found := shown_cards(cast.campaign, list(worths)), min(1, len(found))):
            hero = chance.choice(heroes)
            loot.claim(hero.owner, card.id, chance.choice(card.lines).id, hero.uid)

    def move():
        hero, holder = chance.choice(heroes), chance.choice([*heroes, stash_of(cast.campaign)])
        if item := Item.objects.filter(creature=holder.pk, quantity__gt=0).first():
            if holder in heroes and holder != hero:
                carrying.give_item(cast.gm, holder, item.pk, hero.pk)
            else:
                move_item(cast.gm, hero, item.pk, 1, take=holder != hero)

    def undo():
        standing = log.filter(pk__gt=first, reversal=None, reverses=None).exclude(undo=Undo.NOBODY)
        if entries := list(standing):
            undo_whole(cast.gm, chance.choice(entries).pk)

    for step in [show, *chance.choices([show, claim, claim, move, undo], k=25)]:
        with suppress(Refused), transaction.atomic():
            step()
        shown = [worths[pk] for pk in cast.campaign.loot.filter(is_shown=True).values_list("pk", flat=True)]
        copper = stash_of(cast.campaign).purse + sum(cast.fresh(each).copper for each in heroes)
        things = Item.objects.aggregate(all=Sum("quantity", default=0))["all"]
        assert (copper, things) == (sum(each[0] for each in shown), sum(each[1] for each in shown))
    assert list(discrepancies(Campaign.objects.get(pk=cast.campaign.pk))) == []


def test_the_tv_shows_what_is_left_of_shown_loot(cast):
    tv = Browser(cast.gm, "table:display")
    with Room(cast.campaign, tv).hearing() as room:
        card = loot.make_loot(cast.gm, "Silverbägare\nDolk")
        room.push()
        assert not tv.frames
        loot.show_loot(cast.gm, card.pk)
        room.assert_all_are_as_fresh_pages()
        assert "Silverbägare · Dagger" in tv.html
        loot.claim(cast.owner, card.pk, line_of(card).pk, cast.character.uid)
        room.assert_all_are_as_fresh_pages()
        assert ("Silverbägare" in tv.html, "Dagger" in tv.html) == (True, False)
