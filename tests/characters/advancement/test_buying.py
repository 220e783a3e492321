import pytest
from django.urls import reverse
from selectolax.lexbor import LexborHTMLParser

from characters.advancement.improvements import buy_improvement, take_archetype
from characters.undo.reversals import undo_entry
from characters.vitals.wounds import record_damage
from rules.character.build import Choice
from rules.text import Refused
from tests.cast import Cast, at_once, client_of, refusal


def offer(cast, code):
    page = client_of(cast.owner).get(reverse("characters:improve", args=[cast.character.pk])).content
    row = LexborHTMLParser(page).css_first(f'[id="offer-{code}"]')
    return " ".join(row.text().split()), "disabled" not in row.css_first("button").attributes


def test_an_offer_shows_its_price_and_what_it_would_change(cast):
    words, in_reach = offer(cast, "defence")
    assert "Defence 10 → 11" in words
    assert "1 FP" in words
    assert in_reach


def test_an_offer_out_of_reach_says_why(cast):
    cast.buy("attribute:wisdom", "life")
    for code, why in [("armour_training:heavy", "medium armour"), ("attribute:wisdom", "1 more needed")]:
        words, in_reach = offer(cast, code)
        assert why in words
        assert not in_reach


def test_spending_costs_the_books_prices_and_leaves_the_level(cast):
    cast.buy("attribute:dexterity", "miracle_grade", "defence")
    aslaug = cast.fresh()
    assert (aslaug.build.points_unspent, aslaug.build.level) == (6 - 3 - 2 - 1, 1)
    assert aslaug.sheet.defence["normal"].total == 10 + 1 + 1
    assert "1 more needed" in refusal(cast.buy, "life")


@pytest.mark.parametrize(
    "code",
    [
        "",
        "wings",
        "save:cover",
        "save",
        "life:x",
        "weapon_training:dagger",
        "feat:x/y",
        "attribute_loss:wisdom",
    ],
)
def test_what_is_not_for_sale_is_refused(cast, code):
    assert refusal(cast.buy, code)
    assert not cast.fresh().bought


def test_the_server_rolls_stamina_and_a_later_constitution_raises_every_die(cast, dice):
    dice.extend([1, 5])
    entry = cast.buy("stamina", "stamina")
    assert "1t6: 5" in entry.text.sv
    assert cast.fresh().vitals.stamina == (1 + 2) + (5 + 2)
    cast.buy("attribute:constitution")
    assert (cast.fresh().vitals.stamina, cast.fresh().vitals.life) == ((1 + 3) + (5 + 3), 5 + 3)


def test_a_player_cannot_post_their_own_die_or_a_gift(cast, dice):
    dice.append(1)
    client, url = client_of(cast.owner), reverse("characters:buy", args=[cast.character.pk])
    client.post(url, {"choice": "stamina", "die": 6})
    assert client.post(url, {"choice": "life", "gift": 1}).status_code == 403
    assert [(row.key, row.die) for row in cast.fresh().bought] == [("stamina", 1)]


def test_the_gm_copies_a_die_from_paper(cast, dice):
    buy_improvement(cast.gm, cast.character, Choice("stamina"), die=6)
    assert cast.fresh().vitals.stamina == 6 + 2


def test_undone_stamina_dice_come_back_in_order_before_any_new_is_rolled(cast, dice):
    dice.extend([1, 2, 6])
    for entry in [cast.buy("stamina"), cast.buy("stamina")][::-1]:
        undo_entry(cast.gm, cast.character, entry.pk)
    undo_entry(cast.gm, cast.character, cast.buy("stamina").pk)
    cast.buy("stamina", "stamina", "stamina")
    assert cast.fresh().build.stamina_dice == [1, 2, 6]


def test_undoing_the_warrior_is_no_way_to_roll_its_die_again(cast, dice):
    dice.append(1)
    for _ in range(2):
        undo_entry(cast.owner, cast.character, take_archetype(cast.owner, cast.character, "warrior", {}).pk)
    cast.buy("stamina")
    assert cast.fresh().build.stamina_dice == [1]


def test_a_gift_is_free_keeps_its_prerequisites_and_refunds_nothing(cast):
    heavy = Choice("armour_training", "heavy")
    assert "medium armour" in refusal(buy_improvement, cast.gm, cast.character, heavy, gift=True)
    gift = buy_improvement(cast.gm, cast.character, Choice("attribute", "strength"), gift=True)
    assert (cast.fresh().build.attribute("strength"), cast.fresh().build.points_unspent) == (3, 6)
    undo_entry(cast.gm, cast.character, gift.pk)
    assert (cast.fresh().build.attribute("strength"), cast.fresh().build.points_unspent) == (2, 6)


def test_an_archetype_is_taken_first_and_before_play(cast):
    purchase = cast.buy("life")
    assert "the first thing bought" in refusal(take_archetype, cast.owner, cast.character, "priest", {})
    undo_entry(cast.owner, cast.character, purchase.pk)
    record_damage(cast.owner, cast.character, 1)
    assert "before play" in refusal(take_archetype, cast.owner, cast.character, "priest", {})


@pytest.mark.django_db(transaction=True)
def test_of_twenty_attempts_at_the_last_point_exactly_one_succeeds():
    cast = Cast()
    cast.buy(*["life"] * 5)
    results = at_once(*[lambda: cast.buy("defence")] * 20)
    assert sum(isinstance(result, Refused) for result in results) == 19
    aslaug = cast.fresh()
    assert aslaug.build.count("defence") == 1
    assert [line.balance_after for line in aslaug.ledger.all()] == [6, 5, 4, 3, 2, 1, 0]
