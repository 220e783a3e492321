"""A receipt offers Undo to whoever may undo what it tells of."""

import pytest
from django.contrib.messages import get_messages
from django.urls import reverse

from tests.cast import client_of, text_of


def receipt_of(client, route, argument, **typed):
    [receipt] = get_messages(client.post(reverse(route, args=[argument]), typed).wsgi_request)
    return receipt


@pytest.mark.parametrize("who", ["owner", "gm"])
def test_a_purchase_is_undone_from_its_receipt(cast, who):
    client = client_of(getattr(cast, who))
    receipt = receipt_of(client, "characters:buy", cast.character.pk, choice="life")
    assert client.post(receipt.extra_tags).status_code == 303
    assert cast.fresh().build.points_unspent == 6
    again = client.post(receipt.extra_tags)
    assert (again.status_code, "That is already undone." in text_of(again)) == (422, True)


@pytest.mark.parametrize(("who", "is_offered"), [("owner", False), ("gm", True)])
def test_a_receipt_offers_a_player_nothing_that_only_the_gm_may_undo(cast, who, is_offered):
    gold = receipt_of(client_of(getattr(cast, who)), "characters:roll_gold", cast.character.pk)
    assert bool(gold.extra_tags) == is_offered


def test_what_nobody_can_undo_has_a_plain_receipt(cast):
    assert not receipt_of(client_of(cast.gm), "characters:rename", cast.character.pk, name="Åsa").extra_tags


def test_a_player_is_offered_no_undo_of_a_rolled_die(cast):
    assert not receipt_of(
        client_of(cast.owner), "characters:buy", cast.character.pk, choice="stamina"
    ).extra_tags
