from django.urls import reverse

from characters.advancement.improvements import reroll_stamina
from characters.undo.reversals import undo_entry
from tests.cast import client_of, refusal, text_of


def test_fate_rolls_the_latest_stamina_die_again_until_the_next_purchase(cast, dice):
    cast.give(fate=3)
    dice += [4, 2]
    roll = cast.buy("stamina").rolls.get()
    first, client = roll.latest.pk, client_of(cast.owner)
    button = reverse("characters:reroll_stamina", args=[cast.character.pk, first])
    assert button in text_of(client.get(reverse("characters:improve", args=[cast.character.pk])))
    reroll_stamina(cast.owner, cast.character, first)
    assert cast.fresh().vitals.stamina == 2 + 2
    assert "no longer open" in refusal(reroll_stamina, cast.owner, cast.character, first)
    cast.buy("life")
    assert "no longer open" in refusal(reroll_stamina, cast.owner, cast.character, roll.latest.pk)
    assert cast.fresh().fate_points == 2


def test_undoing_and_buying_again_shows_the_die_that_fate_gave(cast, dice):
    cast.give(fate=1)
    dice += [6, 1]
    undo_entry(cast.gm, cast.character, (first := cast.buy("stamina")).pk)
    second = cast.buy("stamina")
    reroll_stamina(cast.owner, cast.character, first.rolls.get().latest.pk)
    undo_entry(cast.gm, cast.character, second.pk)
    cast.buy("stamina")
    assert cast.fresh().build.stamina_dice == [1]


def test_an_award_that_cannot_be_undone_names_all_that_is_spent(cast, dice):
    award = cast.give(fp=1, fate=1)
    dice += [1, 1]
    cast.buy("attribute:strength", "attribute:strength")
    reroll_stamina(cast.owner, cast.character, cast.buy("stamina").rolls.get().latest.pk)
    reason = refusal(undo_entry, cast.gm, cast.character, award.pk)
    assert "It takes 1 FP" in reason
    assert "It takes 1 fate point" in reason
