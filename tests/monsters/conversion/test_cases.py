"""Small inputs in each form, with results that were worked out beforehand."""

import pytest

from monsters.conversion import convert
from tests.monsters.conversion.reading import WORKBOOKS, case, figures, one, refusal, routines, sample, warned

WARDEN = (33, 2, (16, 12, 14), (3, 1, 2, -1, 1, -2), (3, 2, 3))
SAVED_AS = {
    "as it is": lambda text: text,
    "on Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "in UTF-16": lambda text: text.encode("utf-16"),
    "with empty lines around": lambda text: f"\n\n{text}\n\n",
}


def extras(attack):
    return [(each.damage, each.type) for each in attack.extra_damage]


def said(monster, field):
    return " ".join(each.message.en for each in monster.warnings if each.field == field)


@pytest.mark.parametrize("saving", SAVED_AS)
@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 12, 13])
def test_the_warden_is_the_same_in_every_form(number, saving):
    warden = one(SAVED_AS[saving](case(number)))
    assert (warden.name, figures(warden), warden.speed) == ("Fen Warden", WARDEN, {"foot": 9, "swim": 6})
    spear = warden.attacks[0]
    assert (spear.name, spear.bonus, spear.damage) == ("Reed Spear", 5, "1t6+3")
    assert warden.warnings == []


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("Fen Warden", "FEN WARDEN").replace("Actions", "ACTIONS"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("one target. ", "one\ntarget. ").replace("plus 2 ", "plus 2\n"),
        lambda text: text.replace("Armor Class", "Armour Class:").replace("Hit Points", "Hit Points:"),
        lambda text: f"Chapter 3: The Fen\n\n{text}",
    ],
)
def test_5th_edition_text_as_it_is_copied_keeps_its_routine_and_its_poison(retyped):
    warden = one(retyped(case(1)))
    assert (warden.name, figures(warden)) == ("Fen Warden", WARDEN)
    assert routines(warden) == [[(2, "Reed Spear", 5, "1t6+3")]]
    assert extras(warden.attacks[0]) == [("1t4", "poison")]


def test_the_2024_layout_states_initiative():
    assert one(case(2)).initiative == 4


def test_the_text_of_an_action_counts_before_the_figures_beside_it():
    spear, tail = one(case(5)).attacks
    assert (extras(spear), tail.bonus, tail.damage) == ([("2t6", "poison")], 5, "1t8+3")


def test_traits_come_along():
    assert "Mud Walker" in [each.name for each in one(case(13)).abilities]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (case(6), "Pathfinder 2e"),
        (case(7), "old school"),
        (case(8), "old school"),
        (case(14), "Foundry VTT"),
        (case(4).replace("ac: 16", "ac 16"), "broken at line 4"),
        ('{"Name": "Ork", "HP": {"Value": 15}, "AC": {"Value": 13}}', "Improved Initiative"),
    ],
)
def test_a_form_that_is_not_read_is_refused_by_its_name(text, name):
    assert name in refusal(text)


def test_a_block_of_another_game_among_others_is_counted_and_named():
    warden = one(f"{case(1)}\n\n{case(6)}")
    assert figures(warden) == WARDEN
    assert "Pathfinder 2e" in said(warden, "passed_over")


def test_3_0_has_its_damage_on_a_line_of_its_own():
    monster = one(case(9))
    assert [each.damage for each in monster.attacks] == ["1t4+3", "1t6+1", "1t6+3"]
    assert monster.defence["touch"] == 12


def test_a_flat_damage_and_a_second_paragraph_of_attacks():
    bite = one(case(10)).attacks[0]
    assert (bite.bonus, bite.damage, bite.note) == (4, "1", "plus poison")
    assert (5, "1t8+3") in [(each.bonus, each.damage) for each in one(case(11)).attacks]


def test_a_were_creature_is_kept_with_its_first_defence_and_a_warning():
    _warden, stoat = convert(case(15))
    assert (stoat.name, stoat.life, stoat.defence["normal"]) == ("Werestoat", 27, 11)
    assert "defence.normal" in warned(stoat)


@pytest.mark.parametrize(
    "data",
    [
        *(each.read_bytes() for each in sorted(WORKBOOKS.iterdir())),
        "Namn;Liv;Livstärningar;Försvar;Attacker;CR\n"
        "Myrvätte;5;1t8+1;14;spjut +2 (1t6);01-feb\nStenbjörn;40;4t8;15;bett +6 (1t8+4);3",
    ],
    ids=["ods", "xlsx", "csv"],
)
def test_a_spreadsheet_warns_of_a_date_and_of_life_that_its_dice_cannot_give(data):
    goblin, bear = convert(data)
    assert (goblin.name, goblin.life, goblin.defence["normal"]) == ("Myrvätte", 5, 14)
    assert routines(bear) == [[(1, "bett", 6, "1t8+4")]]
    assert "date" in said(goblin, "challenge_rating")
    assert goblin.challenge_rating in (None, "1/2")
    assert "4d8, give about 18" in said(bear, "hit_dice")


@pytest.mark.parametrize("older", ["bog_wight.txt", "toll_keeper.txt"])
@pytest.mark.parametrize("number", [1, 2])
def test_a_block_of_an_older_edition_after_one_of_the_fifth_is_whole(number, older):
    both, apart = convert(f"{case(number)}\n\n{sample(older)}"), [one(case(number)), one(sample(older))]
    assert [(each.name, figures(each), each.abilities) for each in both] == [
        (each.name, figures(each), each.abilities) for each in apart
    ]


def test_a_record_without_figures_is_counted_and_named():
    warden = one(f'[{case(5)}, {{"name": "Broken Thing", "size": "Medium"}}]')
    assert "(1): Broken Thing" in said(warden, "passed_over")
