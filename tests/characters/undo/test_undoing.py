"""Players' slips, the GM's reversals, and the ledger under both."""

from contextlib import suppress
from datetime import timedelta
from itertools import accumulate

import pytest
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaign.models import LogEntry
from characters.advancement.awards import spend_fate_point
from characters.advancement.improvements import buy_improvement, take_archetype
from characters.models import Currency
from characters.undo.reversals import undo_entry
from characters.vitals.wounds import record_damage
from rules.character.build import Choice
from rules.text import Refused
from tests.cast import client_of, refusal, text_of


def undo(cast, entry, by="owner", reason=""):
    return undo_entry(getattr(cast, by), cast.character, entry.pk, reason)


def aged(entry, **age):
    LogEntry.objects.unfiltered().filter(pk=entry.pk).update(created_at=timezone.now() - timedelta(**age))
    return entry


def test_a_player_undoes_slips_latest_first(cast):
    first, second = cast.buy("life"), cast.buy("attribute:strength")
    assert refusal(undo, cast, first) == f"Undo the latest first: {second.text.en}"
    undo(cast, second)
    undo(cast, first)
    aslaug = cast.fresh()
    assert (aslaug.build.points_unspent, aslaug.build.level, aslaug.bought) == (6, 1, [])
    assert (aslaug.vitals.life, aslaug.vitals.maximum_life) == (7, 7)


def test_a_slip_can_be_undone_for_ten_minutes(cast):
    undo(cast, aged(cast.buy("life"), minutes=9))
    late = aged(cast.buy("life"), minutes=10, seconds=1)
    assert refusal(undo, cast, late) == "More than ten minutes have passed. Ask the GM."
    undo(cast, late, "gm")
    assert cast.fresh().build.points_unspent == 6


def test_a_purchase_with_a_die_is_no_slip(cast):
    assert refusal(undo, cast, cast.buy("stamina")) == "A die was rolled, so only the GM can undo it."


def test_a_purchase_that_has_been_used_is_no_slip(cast):
    cast.give(fate=1)
    purchase = cast.buy("defence")
    spend_fate_point(cast.owner, cast.character)
    assert refusal(undo, cast, purchase) == "It has been used in play. Ask the GM."


def test_a_player_undoes_nothing_that_the_gm_did(cast):
    assert refusal(undo, cast, cast.give(fp=1)) == "Only the GM can undo this."
    assert "Someone else" in refusal(undo, cast, buy_improvement(cast.gm, cast.character, Choice("life")))
    assert "Someone else" in refusal(undo, cast, record_damage(cast.gm, cast.character, 3))


def test_an_archetype_is_undone_whole_however_late_if_play_has_not_begun(cast):
    undo(cast, aged(take_archetype(cast.owner, cast.character, "priest", {}), days=3))
    aslaug = cast.fresh()
    assert (aslaug.bought, aslaug.archetype, aslaug.build.points_unspent) == ([], "", 6)


@pytest.mark.parametrize(
    "play",
    [
        lambda cast: cast.give(fp=1),
        lambda cast: cast.give(fate=1) and spend_fate_point(cast.gm, cast.character),
    ],
    ids=["award", "fate"],
)
def test_an_archetype_stays_once_play_has_begun(cast, play):
    archetype = take_archetype(cast.owner, cast.character, "mage", {})
    play(cast)
    assert refusal(undo, cast, archetype) == "Play has begun, so only the GM can undo it."


def test_nothing_is_undone_twice_and_an_undoing_is_final(cast):
    purchase = cast.buy("life")
    reversal = undo(cast, purchase)
    assert refusal(undo, cast, purchase) == refusal(undo, cast, purchase, "gm") == "That is already undone."
    assert refusal(undo, cast, reversal, "gm") == "This entry cannot be undone."


def test_the_gm_reverses_any_purchase_unless_another_rests_on_it(cast):
    life, medium, heavy = (
        cast.buy(code) for code in ("life", "armour_training:medium", "armour_training:heavy")
    )
    undo(cast, life, "gm")
    reason = refusal(undo, cast, medium, "gm").lower()
    assert "heavy armour” must go first" in reason
    assert cast.fresh().build.points_unspent == 4
    undo(cast, heavy, "gm")
    undo(cast, medium, "gm")
    assert cast.fresh().build.points_unspent == 6


def test_an_award_that_is_spent_cannot_be_reversed_and_the_gm_is_told_why(cast):
    award = cast.give(fp=6, fate=1)
    purchase = cast.buy("attribute:wisdom", "attribute:wisdom", "life")
    reason = refusal(undo, cast, award, "gm")
    assert reason == "It takes 6 FP, but Aslaug has 5 FP. Undo what they were spent on first."
    assert (cast.fresh().build.level, cast.fresh().fate_points) == (2, 1)
    undo(cast, purchase, "gm")
    undo(cast, award, "gm")
    assert (cast.fresh().build.level, cast.fresh().fate_points) == (1, 0)


def test_the_history_says_who_what_when_and_why_and_erases_nothing(cast):
    award = cast.give(fp=2, fate=1, reason="Trollet föll")
    undo(cast, award, "gm", "Fel figur")
    page = text_of(client_of(cast.other).get(reverse("characters:history", args=[cast.character.pk])))
    what = "Aslaug received 2 FP, 1 fate point"
    for words in (f"<s>{what}</s>", "Undone", "Trollet föll", "Fel figur", "Gunnar"):
        assert words in page
    assert award.created_at.isoformat() in page


def test_a_long_history_is_read_a_page_at_a_time_with_nothing_left_out(cast):
    awards = [cast.give(fate=1) for _ in range(51)]
    client, url = client_of(cast.owner), reverse("characters:history", args=[cast.character.pk])
    first = text_of(client.get(url))
    assert f'href="?before={awards[1].pk}"' in first
    both = first + text_of(client.get(url, {"before": awards[1].pk}))
    assert [both.count(f'id="entry-{award.pk}"') for award in awards] == [1] * 51


PRICES = {"attribute:constitution": 3, "miracle_grade": 2, "spell_grade": 2} | dict.fromkeys(
    ["life", "stamina", "read_spells", "armour_training:medium", "armour_training:heavy"], 1
)
STEPS = st.one_of(
    st.tuples(st.just("award"), st.integers(1, 7)),
    st.tuples(st.just("buy"), st.sampled_from(sorted(PRICES))),
    st.tuples(st.sampled_from(["gm", "owner"]), st.integers(0, 5)),
)


def play(cast, steps):
    """The steps that went through and still stand."""
    standing = [(cast.character.history.unfiltered().get(kind="award"), "award", 6)]
    for kind, value in steps:
        with suppress(Refused):
            if kind in ("award", "buy"):
                standing.insert(0, (cast.give(fp=value) if kind == "award" else cast.buy(value), kind, value))
            elif standing:
                undo(cast, standing[value % len(standing)][0], kind)
                del standing[value % len(standing)]
    return [(kind, value) for _entry, kind, value in standing]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(STEPS, min_size=8, max_size=16))
def test_any_awards_purchases_and_reversals_keep_the_ledger_whole(cast, steps):
    with transaction.atomic():
        standing = play(cast, steps)
        aslaug = cast.fresh()
        lines = list(aslaug.ledger.filter(currency=Currency.IMPROVEMENT))
        transaction.set_rollback(True)

    received = sum(value for kind, value in standing if kind == "award")
    bought = [value for kind, value in standing if kind == "buy"]
    assert [line.sequence for line in lines] == list(range(1, len(lines) + 1))
    assert [line.balance_after for line in lines] == list(accumulate(line.amount for line in lines))
    assert lines[-1].balance_after == aslaug.build.points_unspent == received - sum(map(PRICES.get, bought))
    assert aslaug.build.level == received // 6
    assert sorted(row.choice.code for row in aslaug.bought) == sorted(bought)
    assert "armour_training:medium" in bought or "armour_training:heavy" not in bought
    assert ("miracle_grade" if "read_spells" in bought else "spell_grade") not in bought
    constitution = 2 + bought.count("attribute:constitution")
    assert aslaug.vitals.life == aslaug.vitals.maximum_life == 5 + constitution + bought.count("life")
    assert aslaug.vitals.stamina == sum(die + constitution for die in aslaug.build.stamina_dice)
