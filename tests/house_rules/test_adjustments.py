import pytest

from characters.adjustments.actions import add_adjustment, end_adjustment
from characters.adjustments.forms import number_choices
from characters.undo.reversals import undo_entry
from rules.tables.book import BOOK
from rules.text import Refused
from tests.cast import client_of, text_of


def curse(cast, number="attribute.constitution", amount=-3):
    entry = add_adjustment(cast.gm, cast.character, number, amount, "Häxans öga")
    return entry, cast.fresh().adjusted[-1].pk


def test_every_number_is_offered_once():
    offered = [key for _, choices in number_choices(BOOK) for key, _ in choices]
    assert sorted(offered) == sorted(BOOK.numbers)


def test_a_named_penalty_shows_in_the_breakdown_of_every_number_that_it_reaches(cast):
    form = {"label": "Häxans öga", "number": "save", "amount": "−2"}
    client_of(cast.gm).post(f"/characters/{cast.character.pk}/adjustments/", form)
    saves = cast.fresh().sheet.saves
    assert [save.total for save in saves.values()] == [0, -2, -3]
    sheet = text_of(client_of(cast.owner).get(cast.character.get_absolute_url()))
    assert sheet.count('<th scope="row">Häxans öga</th><td>−2</td>') == 3


def test_life_follows_an_adjustment_its_end_and_the_undoing_of_each(cast):
    given, pk = curse(cast)
    lives = [cast.fresh().vitals.life]
    ended = end_adjustment(cast.gm, cast.character, pk)
    lives.append(cast.fresh().vitals.life)
    for entry in (ended, given):
        undo_entry(cast.gm, cast.character, entry.pk)
        lives.append(cast.fresh().vitals.life)
    assert lives == [4, 7, 4, 7]


def test_undoing_the_end_does_not_bring_back_what_was_itself_undone(cast):
    given, pk = curse(cast)
    ended = end_adjustment(cast.gm, cast.character, pk)
    with pytest.raises(Refused, match="already ended"):
        end_adjustment(cast.gm, cast.character, pk)
    undo_entry(cast.gm, cast.character, given.pk)
    with pytest.raises(Refused, match="cannot return"):
        undo_entry(cast.gm, cast.character, ended.pk)
    assert cast.fresh().adjusted == []


def test_a_player_cannot_undo_a_penalty(cast):
    with pytest.raises(Refused, match="Only the GM"):
        undo_entry(cast.owner, cast.character, curse(cast)[0].pk)


@pytest.mark.parametrize(
    ("number", "amount", "why"), [("luck", 1, "no such"), ("life", 0, "not 0"), ("life", 100, "99")]
)
def test_an_adjustment_needs_a_real_number_and_an_amount(cast, number, amount, why):
    with pytest.raises(Refused, match=why):
        curse(cast, number, amount)
