"""An award to several is one undo."""

import pytest
from django.urls import reverse

from characters.advancement import awards
from characters.models import Currency
from home.undoing import undo_whole
from tests.cast import client_of, refusal, text_of
from tests.characters.gear.helpers import friend_of, undo
from tests.characters.undo.test_receipts import receipt_of
from tests.exchange.api.bots import Bot


@pytest.fixture
def party(cast):
    return [cast.character, friend_of(cast)]


def award(cast, party):
    return awards.award(cast.gm, [each.pk for each in party], {Currency.IMPROVEMENT: 3})


def received(cast, party):
    return [cast.fresh(each).points_received for each in party]


def test_the_receipt_undoes_that_award_for_all_and_no_other(cast, party):
    award(cast, party)
    gm, ids = client_of(cast.gm), [each.pk for each in party]
    gm.post(receipt_of(gm, "home:award", cast.campaign.pk, characters=ids, improvement=2).extra_tags)
    assert received(cast, party) == [9, 9]


def test_one_share_can_be_undone_alone_and_then_the_rest(cast, party):
    first, _second = award(cast, party)
    undo(cast, first)
    assert received(cast, party) == [6, 9]
    history = text_of(client_of(cast.gm).get(reverse("characters:history", args=[cast.character.pk])))
    assert reverse("home:undo", args=[cast.campaign.pk, first.pk]) in history
    undo_whole(cast.gm, first.pk)
    assert received(cast, party) == [6, 6]
    assert refusal(undo_whole, cast.gm, first.pk) == "That is already undone."


def test_nobody_loses_the_award_if_one_has_spent_it(cast, party):
    entries = award(cast, party)
    cast.buy("attribute:wisdom", "attribute:wisdom", "attribute:charisma")
    assert "Aslaug has 0 FP" in refusal(undo_whole, cast.gm, entries[0].pk)
    assert received(cast, party) == [9, 9]


def test_the_api_undoes_one_share_from_a_history_and_all_from_the_log(cast, party):
    bot = Bot(cast.gm)
    for each, entry in zip(party, award(cast, party), strict=True):
        bot.post(f"characters/{each.uid}/history/{entry.pk}/undo")
    undone = bot.post(f"log/{award(cast, party)[0].pk}/undo", reason="Fel kväll")["entries"]
    assert [each["reason"] for each in undone] == ["Fel kväll"] * 2
    assert received(cast, party) == [6, 6]


def test_the_undoing_of_an_entry_on_an_older_page_has_a_row_on_the_first(cast):
    oldest = cast.give(fp=1)
    latest = [cast.give(fate=1) for _ in range(50)][-1]
    far, near = undo(cast, oldest), undo(cast, latest)
    page = text_of(client_of(cast.gm).get(reverse("home:log", args=[cast.campaign.pk])))
    assert (f'id="entry-{far.pk}"' in page, f'id="entry-{near.pk}"' in page) == (True, False)
