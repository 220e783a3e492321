import pytest
from django.urls import reverse

from characters.creation import actions as creation
from characters.gear import purse
from characters.magic import spells
from characters.models import Character, Currency
from tests.cast import ASLAUG, BJORNULF, Cast, at_once, attributes, client_of, refusal, text_of


def from_paper(cast, name="Björnulf", fp=6, **options):
    return creation.enter_character(cast.gm, name, BJORNULF, {Currency.IMPROVEMENT: fp}, **options)


def test_a_new_character_has_six_points_level_one_and_full_life(cast):
    aslaug = cast.fresh()
    assert (aslaug.build.points_unspent, aslaug.build.level) == (6, 1)
    assert (aslaug.vitals.life, aslaug.vitals.maximum_life, aslaug.vitals.stamina) == (5 + 2, 5 + 2, 0)


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        (attributes(strength=2), "The attributes sum to +2, but must sum to +3."),
        (attributes(strength=5, wisdom=-2), "Strength is +5, but must be from −4 to +4."),
    ],
)
def test_attributes_keep_to_their_range_and_sum(cast, values, reason):
    assert refusal(creation.create_character, cast.other, "Ärla", values) == reason


def test_changed_options_bind_new_characters_and_leave_the_old(cast):
    cast.set_options(attribute_sum=0, starting_points=0)
    assert "must sum to +0" in refusal(creation.create_character, cast.other, "Ärla", ASLAUG)
    peasant = creation.create_character(cast.other, "Ärla", attributes())
    assert (cast.fresh(peasant).build.level, cast.fresh(peasant).vitals.life) == (0, 5)
    cast.buy("life")
    assert cast.fresh().build.points_unspent == 5


def test_the_warrior_is_made_in_one_form_with_the_players_picks(cast, dice):
    dice.append(4)
    typed = {"name": "Ärla", **ASLAUG, "archetype": "warrior", "warrior_melee": "weapon_training:greataxe"}
    typed |= {"warrior_ranged": "weapon_training:longbow", "warrior_extra": "save:reflex"}
    reply = client_of(cast.other).post(reverse("characters:create", args=[cast.campaign.pk]), typed)
    warrior = cast.fresh(cast.other.characters.get())
    assert reply.url == warrior.get_absolute_url()
    assert {choice.code for choice in warrior.build.held} == {
        "stamina",
        "armour_training:medium",
        "combat_value",
        "weapon_training:greataxe",
        "weapon_training:longbow",
        "save:reflex",
    }
    assert (warrior.build.points_unspent, warrior.vitals.stamina) == (0, 4 + 2)


def test_the_priest_gets_turning_for_nothing(cast):
    priest = cast.fresh(creation.create_character(cast.other, "Örjan", ASLAUG, archetype="priest"))
    assert (priest.build.count("turning"), priest.build.points_spent) == (1, 6)


def test_an_archetype_that_the_points_do_not_cover_makes_no_character(cast):
    cast.set_options(starting_points=5)
    assert "costs 6 FP" in refusal(creation.create_character, cast.other, "Ärla", ASLAUG, archetype="mage")
    assert not cast.other.characters.exists()


def test_a_second_character_waits_for_the_gms_approval(cast):
    second = creation.create_character(cast.owner, "Ärla", ASLAUG)
    assert (cast.character.approved, second.approved) == (True, False)
    creation.approve(cast.gm, second)
    assert cast.fresh(second).approved


def test_the_gm_enters_a_veteran_from_paper_and_plays_it_for_a_guest(cast):
    typed = {"name": "Björnulf", **BJORNULF, "points_received": 20, "fate_points": 2, "guest_name": "Moa"}
    reply = client_of(cast.gm).post(reverse("characters:enter", args=[cast.campaign.pk]), typed)
    veteran = cast.fresh(cast.campaign.creatures.get(name="Björnulf"))
    assert reply.url == reverse("characters:improve", args=[veteran.pk])
    cast.buy("defence", character=veteran)
    veteran = cast.fresh(veteran)
    assert (veteran.build.level, veteran.build.points_unspent, veteran.fate_points) == (3, 19, 2)
    assert (veteran.owner, veteran.player_name) == (None, "Moa")


def test_only_by_saying_so_does_the_gm_enter_another_sum(cast):
    giant = (cast.gm, "Jätte", attributes(strength=4), {})
    assert "must sum to +3" in refusal(creation.enter_character, *giant)
    assert creation.enter_character(*giant, any_sum=True).attributes["strength"] == 4


def test_a_player_claims_a_paper_character_and_nobody_after(cast):
    paper = from_paper(cast, guest_name="Moa")
    creation.claim(cast.other, paper)
    claimed = cast.fresh(paper)
    assert (claimed.player_name, claimed.approved) == ("Bertil", True)
    assert refusal(creation.claim, cast.owner, paper) == "Someone has already claimed Björnulf."
    creation.assign(cast.gm, paper, None)
    assert refusal(creation.claim, cast.owner, paper) == "That character is not free to claim."


def test_a_character_that_the_gm_offered_stays_approved_as_someones_second(cast):
    paper = from_paper(cast)
    creation.claim(cast.owner, paper)
    assert cast.fresh(paper).approved


def test_a_character_from_paper_has_the_papers_coins_and_die_and_rolls_no_gold(cast):
    form = {"name": "Tuva", "points_received": 6, "fate_points": 0, "archetype": "warrior", **ASLAUG}
    address = reverse("characters:enter", args=[cast.campaign.pk])
    assert client_of(cast.gm).post(address, form | {"die": 5, "copper": "3 gp"}).status_code == 303
    tuva = cast.fresh(Character.objects.get(name="Tuva"))
    assert (tuva.copper, [row.die for row in tuva.bought if row.key == "stamina"]) == (300, [5])
    assert "only once" in refusal(purse.roll_starting_gold, cast.gm, tuva)
    purse.roll_starting_gold(cast.gm, from_paper(cast, is_new=True), [1, 1, 1])


def test_the_spells_on_the_paper_are_the_masters_four(cast):
    mage = from_paper(cast, archetype="mage")
    for key in "sleep", "shield", "magic_missile", "web":
        spells.provide_spell(cast.gm, mage, key, outright=True)
    assert "has 0 left" in refusal(spells.choose_starting_spells, cast.gm, mage, ["light"])


@pytest.mark.django_db(transaction=True)
def test_of_two_who_claim_at_once_one_gets_the_character():
    cast = Cast()
    paper = from_paper(cast)
    at_once(lambda: creation.claim(cast.owner, paper), lambda: creation.claim(cast.other, paper))
    assert paper.history.unfiltered().get(kind="claimed").actor == cast.fresh(paper).owner


def test_corrected_values_move_every_number_and_stand_in_the_history(cast, dice):
    dice.append(3)
    cast.buy("stamina")
    entry = creation.correct_attributes(cast.gm, cast.character, ASLAUG | {"constitution": 1, "wisdom": 0})
    vitals = cast.fresh().vitals
    assert (vitals.life, vitals.maximum_life, vitals.stamina) == (5 + 1, 5 + 1, 3 + 1)
    assert (
        entry.text.sv == "Rättade startvärdena för Aslaug från Fysik +2, Visdom −1 till Fysik +1, Visdom +0"
    )


def test_a_correction_cannot_lift_a_bought_attribute_past_the_cap(cast):
    cast.buy("attribute:strength", "attribute:strength")
    stronger = ASLAUG | {"strength": 3, "constitution": 1}
    reason = refusal(creation.correct_attributes, cast.gm, cast.character, stronger)
    assert reason == "With what is bought, Strength would be +5, but it stops at +4."
    cast.set_options(attribute_cap=False)
    creation.correct_attributes(cast.gm, cast.character, stronger)
    assert cast.fresh().build.attribute("strength") == 5


def test_the_party_stands_in_swedish_order(cast):
    for name in ("Örn", "Åke", "Zloss", "Ärla", "bodil"):
        from_paper(cast, name)
    page = text_of(client_of(cast.gm).get(cast.campaign.get_absolute_url()))
    order = ["Aslaug", "bodil", "Zloss", "Åke", "Ärla", "Örn"]
    assert sorted(order, key=lambda name: page.index(f">{name}<")) == order
    assert cast.campaign.creatures.get(name__icontains="ÄRLA").name == "Ärla"
